// Package config holds pips's settings.
package config

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"pips/runtime/process"
)

// Mode says what pips does with bash in a command.
type Mode string

// The modes. With none set, each pips command has its own default.
const (
	Off  Mode = "off"
	Hint Mode = "hint"
	Auto Mode = "auto"
)

const defaultIdle = 10 * time.Minute

// Settings are the user's choices.
type Settings struct {
	// Home holds all of pips's state. It is empty where the user has no home folder.
	Home string
	// Executable is the PowerShell to use; empty means the first that is found.
	Executable string
	// Translate is empty unless the user chose a mode.
	Translate Mode
	// Strict, UTF8 and LoadProfile apply to PowerShell input.
	Strict, UTF8, LoadProfile bool
	// KillTree ends a stopped command's descendants too.
	KillTree bool
	// Warm keeps PowerShell resident, until it has had no work for Idle.
	Warm bool
	Idle time.Duration
	Lint Lint
}

// Lint holds the settings of pips lint and pips lsp.
type Lint struct {
	Exclude, Select, Ignore  []string
	Target, FailOn, Baseline string
	// Folder is that of the file that set them. Exclude and Baseline are relative to it.
	Folder string
}

// Load returns the settings for a command that runs in the folder dir with the environment env.
func Load(dir string, env []string) (Settings, error) {
	get := func(name string) string { return process.Getenv(env, "PI_PS_"+name) }
	s := Settings{
		Home: absolute(get("HOME"), dir), Executable: get("EXEC"), Translate: Mode(get("TRANSLATE")),
		Strict: get("STRICT") == "1", UTF8: get("UTF8") != "0", LoadProfile: get("LOAD_PROFILE") == "1",
		KillTree: get("KILL_TREE") != "0", Warm: get("WARM") != "0", Idle: defaultIdle,
	}
	if home, err := os.UserHomeDir(); s.Home == "" && err == nil {
		s.Home = filepath.Join(home, ".pi-ps")
	}
	if m := s.Translate; m != "" && m != Off && m != Hint && m != Auto {
		return s, fmt.Errorf("PI_PS_TRANSLATE is %q; use off, hint or auto", m)
	}
	if text := get("IDLE"); text != "" {
		var err error
		if s.Idle, err = time.ParseDuration(text); err != nil || s.Idle <= 0 {
			return s, fmt.Errorf("PI_PS_IDLE is %q; use a time such as 10m", text)
		}
	}
	return s, nil
}

func absolute(path, dir string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

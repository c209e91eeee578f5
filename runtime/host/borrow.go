package host

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"pips/rules/helpers"
	"pips/runtime/process"
)

// A caller sends its keeper one line, and gets one back.
const (
	wordLend   = "lend"   // answered by wordHost, wordBusy or wordFailed
	wordHost   = "host"   // then the major version and the loaded helpers; the pipes come along
	wordBusy   = "busy"   // run cold
	wordFailed = "failed" // then the quoted reason why PowerShell does not start
	wordDone   = "done"   // then the loaded helpers. Hanging up without it kills the host.
	wordStatus = "status"
	wordStop   = "stop"

	addressSuffix  = ".sock"
	keeperPatience = 5 * time.Second
)

// errNoKeeper means that the command should run cold. Nothing of it has run.
var errNoKeeper = errors.New("no warm host")

func folder(home string) string { return filepath.Join(home, "hosts") }

// address names the keeper for everything that a host's behaviour or rights depend on.
func address(options Options, rights string) (string, error) {
	key := fnv.New64a()
	_, _ = fmt.Fprintln(key, rights, options.Home, int64(options.Idle), process.Getenv(options.Env, "TZ"))
	for _, program := range []string{options.Self, options.PowerShell} {
		info, err := os.Stat(program)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintln(key, program, info.Size(), info.ModTime().UnixNano())
	}
	return filepath.Join(folder(options.Home), strconv.FormatUint(key.Sum64(), 36)+addressSuffix), nil
}

// borrow also returns the keeper's address, where nothing listens at it.
func borrow(ctx context.Context, options Options) (h *Host, vacant string, err error) {
	if options.Home == "" {
		return nil, "", errNoKeeper
	}
	rights, err := rightsOf(os.Getpid())
	if err != nil {
		return nil, "", errNoKeeper
	}
	where, err := address(options, rights)
	if err != nil {
		return nil, "", errNoKeeper
	}
	keeper, err := dial(where)
	if err != nil {
		return nil, where, errNoKeeper
	}
	if h, err = ask(ctx, keeper, rights); err != nil {
		keeper.close()
	}
	return h, "", err
}

func ask(ctx context.Context, keeper *connection, rights string) (*Host, error) {
	if !keeper.sharesRights(rights) || keeper.send(wordLend) != nil {
		return nil, errNoKeeper
	}
	stop := context.AfterFunc(ctx, keeper.interrupt)
	line, files, err := keeper.receive()
	if !stop() {
		closeFiles(files)
		return nil, context.Cause(ctx)
	}
	word, rest, _ := strings.Cut(line, " ")
	if reason, malformed := strconv.Unquote(rest); word == wordFailed && malformed == nil {
		return nil, errors.New(reason)
	}
	major, set, _ := strings.Cut(rest, " ")
	h := &Host{keeper: keeper}
	if err == nil && word == wordHost && len(files) == 2 {
		h.To, h.From = files[0], files[1]
		h.Major, _ = strconv.Atoi(major)
		if h.Loaded, err = helpers.ParseSet(set); err == nil {
			return h, nil
		}
	}
	closeFiles(files)
	return nil, errNoKeeper
}

func closeFiles(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// startKeeper returns once a keeper listens, or has given up. Without one, the next command runs cold too.
func startKeeper(options Options, where string) {
	if os.MkdirAll(folder(options.Home), 0o700) != nil {
		return
	}
	p, err := process.Detach(process.Spec{
		Path: options.Self, Dir: neutralFolder(), Env: options.Env, Verbatim: true,
		Args: []string{options.Self, "host", "keep", "--idle", options.Idle.String(), "--", where, options.PowerShell},
	})
	for deadline := time.Now().Add(keeperPatience); err == nil && time.Now().Before(deadline); {
		select {
		case <-p.Done():
			return
		case <-time.After(2 * time.Millisecond):
		}
		if keeper, err := dial(where); err == nil {
			keeper.close()
			return
		}
	}
}

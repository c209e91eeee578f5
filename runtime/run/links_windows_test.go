package run_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// junction makes a link to a folder beside its parent. Wine has no junctions, but shows a Unix link as a reparse point.
func (d desktop) junction(link, target string) {
	d.Helper()
	command := exec.Command("cmd", "/c", "mklink", "/J", link, target)
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		dir, err := exec.Command("winepath", "-u", d.Dir).Output()
		if err != nil {
			d.Fatal(err)
		}
		command = exec.Command("cmd", "/c", "start", "/unix", "/bin/ln", "-s", "../"+target, strings.TrimSpace(string(dir))+"/"+filepath.ToSlash(link))
	}
	command.Dir = d.Dir
	_ = command.Run() // Wine cannot wait for a Unix program
	d.Await(link, func() bool {
		_, err := os.Lstat(filepath.Join(d.Dir, link))
		return err == nil
	})
}

func TestJunctionsAreNotFollowed(t *testing.T) {
	d := newDesktop(t)
	for i, command := range []string{
		"find tree", "grep -r . tree", "du -a tree", "ls -R tree", "shopt -s globstar; echo tree/**",
		"rm -rf tree", "rm -rv tree", "rm -rf tree/link", "rm -rf tree/link/", "rm -rf tree/*", "find tree -delete",
		"find tree -type f -exec rm {} +", "mv tree moved",
	} {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			d := d.in(t)
			precious := d.Write("keep/precious.txt", "precious")
			d.Write("tree/plain.txt", "plain")
			d.junction(`tree\link`, "keep")
			result := d.Run("run", command)
			t.Logf("%+v", result)
			if _, err := os.Stat(precious); err != nil || strings.Contains(result.Out, "precious") {
				t.Errorf("%s went through: %+v, %v", command, result, err)
			}
		})
	}
}

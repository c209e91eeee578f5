//go:build unix

package run

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"pips/runtime/process"
)

// workingFolder holds no link, unlike $PWD.
func workingFolder() (string, error) { return syscall.Getwd() }

func realFolder(dir string) (string, error) { return filepath.EvalSymlinks(dir) }

// handOver passes text to a program through a descriptor. It returns the PowerShell that opens it, and a function to call once the program has ended.
func handOver(spec *process.Spec, text string) (open string, done func(), err error) {
	const descriptor = 3
	r, w, err := os.Pipe()
	if err != nil {
		return "", nil, err
	}
	go func() { _, _ = w.WriteString(text); _ = w.Close() }()
	spec.Files[descriptor] = r
	open = "[IO.FileStream]::new([Microsoft.Win32.SafeHandles.SafeFileHandle]::new(" + strconv.Itoa(descriptor) + ", $true), 'Read')"
	return open, func() { _ = r.Close() }, nil
}

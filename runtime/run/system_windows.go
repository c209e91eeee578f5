package run

import (
	"errors"
	"os"

	"pips/rules/ps"
	"pips/runtime/process"
)

func workingFolder() (string, error) { return os.Getwd() }

// realFolder keeps links and mapped drives, since Windows itself reads `..` by the text.
func realFolder(dir string) (string, error) {
	_, err := os.Stat(dir)
	return dir, err
}

// handOver passes text to a program through a private file, which goes as soon as it is read.
// It returns the PowerShell that opens it, and a function to call once the program has ended.
func handOver(_ *process.Spec, text string) (open string, done func(), err error) {
	file, err := os.CreateTemp("", "pips-*.txt")
	if err != nil {
		return "", nil, err
	}
	done = func() { _ = os.Remove(file.Name()) }
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		done()
		return "", nil, err
	}
	return "[IO.FileStream]::new(" + string(ps.String(file.Name())) + ", 'Open', 'Read', 'Read, Delete', 4096, 'DeleteOnClose')", done, nil
}

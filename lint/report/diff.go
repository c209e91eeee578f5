package report

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"pips/lint"
)

// Diff prints the fixes as a unified diff. For a terminal, control characters are replaced.
func Diff(w io.Writer, results []lint.Result, terminal bool) error {
	var b strings.Builder
	for _, r := range results {
		if r.Fixed == 0 {
			continue
		}
		path := strings.TrimPrefix(filepath.ToSlash(r.Path), "/")
		for line := range strings.Lines(udiff.Unified("a/"+path, "b/"+path, r.File.Text, r.Text)) {
			if terminal {
				line = Visible(strings.TrimRight(line, "\r\n")) + "\n"
			}
			b.WriteString(line)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

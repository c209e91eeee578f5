package main

import (
	"os"
	"runtime"

	"golang.org/x/term"
)

// hasColour reports whether the file is a terminal that should get colour. Windows' old console shows escapes as text.
func hasColour(f *os.File) bool {
	modern := runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "" || os.Getenv("TERM_PROGRAM") != ""
	return modern && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(f.Fd()))
}

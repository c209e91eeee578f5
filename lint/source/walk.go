package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Entry is a file to look at, or a path that could not be read.
type Entry struct {
	Path string
	// Named says that the user gave this very path.
	Named bool
	Err   error
}

// Walk lists the files among the paths and under them, once each.
// In a folder it leaves out links, node_modules and what git ignores.
func Walk(paths []string, excluded Patterns) []Entry {
	w := walker{excluded: excluded, seen: map[string]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		absolute, absErr := filepath.Abs(path)
		switch {
		case err != nil:
			w.entries = append(w.entries, Entry{path, true, err})
		case absErr != nil:
			w.entries = append(w.entries, Entry{path, true, absErr})
		case info.IsDir():
			w.folder(path, absolute, inherited(absolute))
		case !excluded.Covers(path):
			w.add(absolute, Entry{Path: path, Named: true})
		}
	}
	return w.entries
}

type walker struct {
	excluded Patterns
	seen     map[string]bool
	entries  []Entry
}

func (w *walker) add(absolute string, entry Entry) {
	if !w.seen[absolute] {
		w.seen[absolute] = true
		w.entries = append(w.entries, entry)
	}
}

func (w *walker) folder(path, absolute string, ignored Patterns) {
	entries, err := os.ReadDir(path)
	if err != nil {
		w.add(absolute, Entry{Path: path, Err: err})
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" && e.Type().IsRegular() }) {
		ignored = ignored.withFile(absolute, ".gitignore")
	}
	for _, entry := range entries {
		name := entry.Name()
		inside := filepath.Join(absolute, name)
		switch {
		case name == ".git" || name == "node_modules" || ignored.match(inside, entry.IsDir()) || w.excluded.match(inside, entry.IsDir()):
		case entry.IsDir():
			w.folder(filepath.Join(path, name), inside, ignored)
		case entry.Type().IsRegular():
			w.add(inside, Entry{Path: filepath.Join(path, name)})
		}
	}
}

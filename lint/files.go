package lint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"pips/lint/snippet"
	"pips/lint/source"
)

// Result is what became of one file.
type Result struct {
	Path string
	// File is as it was read, and nil where it could not be.
	File *source.File
	Outcome
	Err error
}

// Files checks the files side by side, and works out their fixed texts. It writes nothing.
func Files(entries []source.Entry, o Options, fixes Fixes) []Result {
	results := make([]Result, len(entries))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(entries)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(entries); i = int(next.Add(1)) - 1 {
				results[i] = checkEntry(entries[i], o, fixes)
			}
		})
	}
	workers.Wait()
	return results
}

func checkEntry(entry source.Entry, o Options, fixes Fixes) Result {
	kind := snippet.KindOfName(entry.Path)
	if entry.Err == nil && kind == snippet.Unknown && !entry.Named && !mayBeScript(entry.Path) {
		return Result{Path: entry.Path}
	}
	file, err := (*source.File)(nil), entry.Err
	if err == nil {
		file, err = source.Open(entry.Path)
	}
	if err != nil {
		if withPath, ok := errors.AsType[*fs.PathError](err); ok {
			err = withPath.Err
		}
		return Result{Path: entry.Path, Err: err}
	}
	if kind == snippet.Unknown {
		kind = snippet.KindOfText(file.Text)
	}
	result := File(file, kind, o, fixes)
	if kind == snippet.Unknown && entry.Named {
		result.Err = errors.New("not a kind of file that pips lint reads: a PowerShell or shell script, Markdown, a workflow or package.json")
	} else if kind == snippet.YAML && !entry.Named && !isWorkflowPath(entry.Path) {
		result.Err = nil // other YAML is often a template
	}
	if result.Fixed == 0 {
		result.File, result.Text = nil, ""
	}
	return result
}

// File checks one file that has been read.
func File(file *source.File, kind snippet.Kind, o Options, fixes Fixes) Result {
	if kind == snippet.Package && choosesScriptShell(filepath.Dir(file.Path)) {
		kind = snippet.Unknown
	}
	o.folder = filepath.Dir(file.Path)
	outcome, err := Fix(kind, file.Text, o, fixes)
	return Result{file.Path, file, outcome, err}
}

// mayBeScript reports a file with no extension that starts with #!.
func mayBeScript(path string) bool {
	if strings.LastIndexByte(filepath.Base(path), '.') > 0 {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, err := source.Read(path, io.LimitReader(f, 256))
	return err == nil && snippet.KindOfText(head.Text) != snippet.Unknown
}

func isWorkflowPath(path string) bool {
	path, _ = filepath.Abs(path)
	path = strings.ToLower(filepath.ToSlash(path))
	name := filepath.Base(path)
	return strings.HasSuffix(path, "/workflows/"+name) || strings.HasPrefix(name, "action.") || strings.Contains(name, "azure-pipelines")
}

// choosesScriptShell reports whether the folder's .npmrc has npm run scripts in something other than cmd.exe.
func choosesScriptShell(folder string) bool {
	file, err := source.Open(filepath.Join(folder, ".npmrc"))
	if err != nil {
		return false
	}
	for line := range strings.Lines(file.Text) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "script-shell" {
			return !strings.Contains(strings.ToLower(value), "cmd")
		}
	}
	return false
}

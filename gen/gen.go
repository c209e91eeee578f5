// Package gen compiles the rules and indexes the helpers: it writes Go tables and the rule reference.
package gen

import (
	"errors"
	"os"
	"path/filepath"

	"pips/dsl"
)

// Write regenerates the files of the module at root.
func Write(root string) error {
	names, _ := filepath.Glob(filepath.Join(root, "rules/helpers/*.ps1"))
	var files []dsl.Source
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		files = append(files, dsl.Source{Name: "rules/helpers/" + filepath.Base(name), Text: string(text)})
	}
	var problems dsl.Problems
	index := indexHelpers(files, &problems)
	if len(problems) > 0 {
		return errors.New(problems.Report(files))
	}
	return index.table().Save(filepath.Join(root, "rules/helpers/index_gen.go"))
}

// Package exact renders bash as PowerShell that gives exactly what bash gives.
//
// The output is statements on the shell's state, $sh, which call the helpers in rules/helpers.
// Whatever a command expands is first computed into temporaries, in bash's order.
package exact

import (
	"maps"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"pips/rules/ps"
	"pips/runtime/bash"
	"pips/runtime/emit"
)

// Options say what surrounds the text.
type Options struct {
	// Installed reports whether the real utility is on PATH, to do what no rule covers. It may be nil.
	Installed func(name string) bool
	// Open says that the text joins a shell which may have any functions and options, as eval's does.
	Open bool
}

// Result is a translation.
type Result struct {
	Code ps.Code
	// Names lists the utilities and builtins that the code stands for.
	Names []string
}

// features are what the code has to look out for. Each costs a check for each command,
// so a text that cannot turn one on goes without.
type features struct {
	errexit, trace, foldCase, anyFunction bool
	pipeStatus, lastArgument, oddIFS      bool
}

type generator struct {
	emit.Writer
	options Options
	features
	source    *bash.Source
	functions map[string]bool
	names     []string
	err       error

	// tested is set where a failure does not count for set -e.
	tested bool
	// inCondition is set inside [[ ]], where extended patterns need no option.
	inCondition bool
	// substitutions is the table that closes the present command's process substitutions.
	substitutions ps.Code
	// discards says that the present line can be cut short by a failed expansion or assignment.
	discards bool
	// launch holds the switches for a native program that is a whole pipeline stage or job.
	launch ps.Code
}

// Script translates a command line or a script. A refusal is a *bash.Error.
func Script(source *bash.Source, o Options) (Result, error) {
	known := featuresOf(source.Text, "", o.Open)
	functions := definedFunctions(source, nil)
	for {
		g := &generator{options: o, features: known, source: source, functions: functions}
		g.lines(source.File.Stmts)
		result := Result{g.Code(), g.names}
		found := featuresOf(source.Text, string(result.Code), o.Open || known.anyFunction)
		if g.err != nil || found == known {
			return result, g.err
		}
		known = found
	}
}

// featuresOf judges by the helpers that a first translation calls.
func featuresOf(text, code string, open bool) features {
	calls := func(helper string) bool { return strings.Contains(code, helper) }
	open = open || calls("Invoke-Words") || calls("Invoke-Eval") || calls("Invoke-Source")
	return features{
		anyFunction:  open,
		errexit:      open || calls("Set-Option 'errexit'") || calls("Set-Trap"),
		trace:        open || calls("Set-Option 'xtrace'"),
		foldCase:     open || calls("Set-Option 'nocasematch'"),
		oddIFS:       open || strings.Contains(text, "IFS"),
		pipeStatus:   strings.Contains(text, "PIPESTATUS"),
		lastArgument: strings.Contains(text, "$_") || strings.Contains(text, "${_"),
	}
}

func definedFunctions(source *bash.Source, outer map[string]bool) map[string]bool {
	names := maps.Clone(outer)
	for node := range syntax.Preorder(source.File) {
		if f, ok := node.(*syntax.FuncDecl); ok && f.Name != nil {
			if names == nil {
				names = map[string]bool{}
			}
			names[f.Name.Value] = true
		}
	}
	return names
}

// refuse records the first reason why the text cannot be translated.
func (g *generator) refuse(at syntax.Node, format string, args ...any) {
	if g.err == nil {
		g.err = g.source.Errorf(at, format, args...)
	}
}

// lines writes the top level. Bash reads it a line at a time, and some errors drop the rest of a line.
func (g *generator) lines(stmts []*syntax.Stmt) {
	if len(stmts) == 0 {
		g.Line("$sh.Status = 0")
	}
	for len(stmts) > 0 {
		n := 1
		for n < len(stmts) && stmts[n].Pos().Line() <= lastLine(stmts[n-1]) {
			n++
		}
		line := stmts[:n]
		stmts = stmts[n:]
		start := g.Mark()
		g.discards = false
		g.statements(line)
		if g.discards && len(stmts) > 0 {
			g.Enclose(start, "Invoke-Line")
		}
		if len(stmts) > 0 && changesAliases(g.Since(start)) {
			g.aliased(stmts)
			return
		}
	}
}

// lastLine leaves out a here-document, which follows the line that it belongs to.
func lastLine(s *syntax.Stmt) uint {
	if s.Semicolon.IsValid() {
		return s.Semicolon.Line()
	}
	return s.Pos().Line()
}

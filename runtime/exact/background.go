package exact

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"pips/rules/ps"
	"pips/runtime/bash"
)

// background starts a native program directly, and anything else in a pips of its own,
// unless the text is sure to wait for it.
func (g *generator) background(s *syntax.Stmt) {
	job := *s
	job.Background, job.Semicolon = false, syntax.Pos{}
	text := ps.Bytes(bash.Print(&job))
	if !g.startsProgram(&job) && g.awaitsJobs() {
		g.Open("Start-Background -Inside ", text)
		g.subshell([]*syntax.Stmt{&job})
		g.Close()
		return
	}
	start := g.Mark()
	g.Open("Start-Background ", text)
	if _, simple := job.Cmd.(*syntax.CallExpr); simple && !job.Negated {
		g.whileTested(func() { g.launching(&job, " -Background") })
	} else {
		g.statement(&job)
	}
	g.Close()
	if !g.startsProgram(&job) {
		g.Rewind(start)
		g.Line("Start-Background ", text)
	} else if name, _ := bash.Literal(job.Cmd.(*syntax.CallExpr).Args[0]); g.anyFunction {
		g.Enclose(start, "if (-not $sh.Functions["+ps.Bytes(name)+"])")
		g.Line("else { Start-Background ", text, " }")
	}
}

func (g *generator) startsProgram(s *syntax.Stmt) bool {
	call, simple := s.Cmd.(*syntax.CallExpr)
	if !simple || s.Negated || len(call.Args) == 0 || hasSubstitution(s) {
		return false
	}
	name := call.Args[0].Lit()
	return name != "" && !strings.ContainsAny(name, `*?[{~\`) && !g.functions[name] && lookup(name) == nil
}

// awaitsJobs reports whether the text waits for all its jobs, and has no other use for their process ids.
func (g *generator) awaitsJobs() bool {
	if g.awaits == nil {
		g.awaits = new(!g.anyFunction && onlyAwaits(g.source))
	}
	return *g.awaits
}

func onlyAwaits(source *bash.Source) bool {
	var starts, loops, waits, ids int
	var lastStart, lastWait syntax.Pos
	waitsForAll := false
	for node := range syntax.Preorder(source.File) {
		switch node := node.(type) {
		case *syntax.Stmt:
			if node.Background {
				starts, lastStart = starts+1, node.Pos()
			}
		case *syntax.ForClause, *syntax.WhileClause, *syntax.FuncDecl:
			loops++
		case *syntax.Assign:
			ids += strings.Count(source.Slice(node.Pos(), node.End()), "$!")
		case *syntax.CallExpr:
			if len(node.Args) > 0 && node.Args[0].Lit() == "wait" {
				waits, lastWait, waitsForAll = waits+1, node.Pos(), len(node.Args) == 1
				ids += strings.Count(source.Slice(node.Args[0].Pos(), node.End()), "$!")
			}
		}
	}
	mentions := func(word string) bool { return strings.Contains(source.Text, word) }
	if ids < strings.Count(source.Text, "$!") || slices.ContainsFunc([]string{"kill", "ps ", "pgrep", "disown", "jobs -", "${!}", ".pid"}, mentions) {
		return false
	}
	return lastWait.After(lastStart) && (waitsForAll || loops == 0 && waits >= starts)
}

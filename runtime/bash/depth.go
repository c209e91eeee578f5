package bash

import (
	"fmt"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var errTooDeep = fmt.Errorf("the command nests more than %d levels deep", MaxDepth)

// shallowReader stops the recursive parser before a deeply nested text can exhaust the stack.
// The parser reads a little at a time, so reads are a chance to see how deep it is.
type shallowReader struct {
	strings.Reader
	unchecked int
}

func (r *shallowReader) Read(p []byte) (int, error) {
	const mostFrames, stride = 50_000, 16 << 10
	if r.unchecked >= stride {
		var frame [1]uintptr
		if r.unchecked = 0; runtime.Callers(mostFrames, frame[:]) > 0 {
			return 0, errTooDeep
		}
	}
	n, err := r.Reader.Read(p)
	r.unchecked += n
	return n, err
}

// checkDepth bounds the recursion of everything that walks the tree, PowerShell's parser included.
func (s *Source) checkDepth() (err error) {
	if len(s.Text) < MaxDepth {
		return nil
	}
	const longestChain = 10_000
	var levels []int
	level := 0
	syntax.Walk(s.File, func(n syntax.Node) bool {
		if n == nil {
			level, levels = levels[len(levels)-1], levels[:len(levels)-1]
			return true
		}
		switch {
		case err != nil:
			return false
		case level > MaxDepth:
			err = s.Errorf(n, "%v", errTooDeep)
			return false
		case len(levels) > 2*longestChain:
			err = &Error{s.Text, 0, fmt.Sprintf("more than %d commands or operators are chained", longestChain)}
			return false
		}
		levels = append(levels, level)
		switch n.(type) {
		case *syntax.Block, *syntax.Subshell, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause,
			*syntax.CmdSubst, *syntax.ProcSubst, *syntax.ParamExp, *syntax.ArithmExp, *syntax.ParenArithm, *syntax.ParenTest,
			*syntax.UnaryTest, *syntax.UnaryArithm, *syntax.TimeClause:
			level++
		}
		return true
	})
	return err
}

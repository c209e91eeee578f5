package run

import (
	"context"
	"fmt"
	"os"

	"pips/runtime/process"
)

// runPowerShell gives PowerShell input, which can change anything, a process of its own.
func (c *Command) runPowerShell(ctx context.Context, tree *process.Tree, powerShell, script string) (Result, error) {
	spec := process.Spec{Path: powerShell, Dir: c.Dir, Env: c.Env, Verbatim: true, Files: map[int]*os.File{0: c.Files[0], 1: c.Files[1], 2: c.Files[2]}}
	open, done, err := handOver(&spec, script)
	if err != nil {
		return Result{}, err
	}
	defer done()
	spec.Args = []string{powerShell, "-NoLogo", "-NoProfile", "-Command", ". ([scriptblock]::Create([IO.StreamReader]::new(" + open + ").ReadToEnd())); if (-not $?) { exit 1 }; exit $LASTEXITCODE"}
	p, err := tree.Start(spec)
	if err != nil {
		return Result{}, fmt.Errorf("starting %s: %w", powerShell, err)
	}
	select {
	case <-p.Done():
		return Result{Status: p.Status()}, nil
	case <-ctx.Done():
		return Result{}, context.Cause(ctx)
	}
}

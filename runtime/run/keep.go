package run

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"strings"
	"time"

	"pips/runtime/dialect"
	"pips/runtime/host"
	"pips/runtime/process"
)

// drills holds a command on each line. PowerShell turns a function into machine code only after many calls.
//
//go:embed drills.txt
var drills string

const drillRounds = 18

// Keep is the whole life of a keeper of warm hosts.
func Keep(address, powerShell string, idle time.Duration) error {
	folder := address + ".drills"
	defer func() { _ = os.RemoveAll(folder) }()
	var all []host.Drill
	for range drillRounds {
		for text := range strings.Lines(drills) {
			all = append(all, func(ctx context.Context, h *host.Host) error { return drill(ctx, h, folder, text) })
		}
	}
	return host.Keep(address, host.Options{PowerShell: powerShell, Env: os.Environ(), Idle: idle}, all)
}

// drill runs a command in a folder that is gone again afterwards, and drops its output.
func drill(ctx context.Context, h *host.Host, folder, text string) error {
	const sample = "alpha 1 one\nbeta 2 two\ngamma 3 three\n"
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer null.Close()
	defer func() { _ = os.RemoveAll(folder) }()
	c := Command{Text: text, Dialect: dialect.Bash, Checked: true, Dir: folder, Env: []string{}, Files: [3]*os.File{null, null, null}, stopper: &stopper{}}
	if err := errors.Join(os.MkdirAll(folder+"/d", 0o700), os.WriteFile(folder+"/d/f.txt", []byte(sample), 0o600), c.Complete()); err != nil {
		return err
	}
	program, err := c.Translate()
	if err != nil {
		return err
	}
	tree, err := process.NewTree(process.TreeOptions{})
	if err != nil {
		return err
	}
	defer tree.Release()
	outcome, err := c.order(ctx, h, tree, program)
	if err == nil && !outcome.Reusable {
		err = errors.New("a drill has left the host busy")
	}
	return err
}

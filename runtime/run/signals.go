package run

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilSignal returns a context that a signal to end this process cancels, with a Signal as its cause.
// From then on, a write to a closed stdout is an error and no longer ends the process.
func UntilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(Signal(number))
	}()
	return ctx
}

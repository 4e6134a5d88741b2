package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilInterrupted is for a command that must tidy up before it ends: stop an
// adapter, which has a process group of its own, or remove half a bundle.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}

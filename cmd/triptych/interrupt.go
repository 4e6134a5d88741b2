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
	return untilHungUp(ctx, os.Interrupt, syscall.SIGTERM)
}

// untilHungUp ends a context on the signals that would otherwise end the program on the spot, and on some more.
func untilHungUp(ctx context.Context, more ...os.Signal) (context.Context, context.CancelFunc) {
	signals := append(more, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}

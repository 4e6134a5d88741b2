// Command triptych explores and checks cross-language conformance results.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"triptych/model"
)

// The exit statuses.
const (
	exitPass     = 0
	exitFail     = 1
	exitUnusable = 2
)

// errFail ends a command that has already said why its answer is FAIL.
var errFail = errors.New("FAIL")

func main() {
	tuneCollector(usualFloor, usualGrowth)
	os.Exit(execute(context.Background()))
}

func execute(ctx context.Context) int {
	root := newRootCommand()
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitPass
	case errors.Is(err, errFail):
		return exitFail
	default:
		root.PrintErrln("triptych:", escapeLines(err.Error()))
		return exitUnusable
	}
}

// escapeLines keeps a message's line breaks and nothing else that could steer a terminal.
func escapeLines(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = model.Escape(line)
	}
	return strings.Join(lines, "\n")
}

// exitWith turns a verdict into a command's outcome.
func exitWith(verdict model.Status) error {
	if verdict == model.Pass {
		return nil
	}
	return errFail
}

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

package adapters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/fixtures/runner"
	"triptych/model"
)

// Step is what is being done with an adapter.
type Step struct {
	Adapter string
	// Building is set while its build runs. Otherwise Done of Total requests are settled, and both are 0 while it starts.
	Building    bool
	Done, Total int
}

// Started is an adapter that has been built and seen to start.
type Started struct {
	*runner.Adapter
	Jobs int
}

// Name returns the id of the adapter's implementation.
func (s Started) Name() string { return s.Implementation().ID }

// Start builds and greets every adapter, so that none fails after time was spent on
// another. A build that several share runs once. The error of one holds its last output.
// Without an error, they must be closed.
func Start(ctx context.Context, all []*Adapter, progress func(Step)) ([]Started, error) {
	return start(ctx, all, progress, ignoreFailure)
}

// failureHandler is told of an adapter that cannot be built or started.
type failureHandler func(ctx context.Context, command runner.Command, why string) error

func ignoreFailure(context.Context, runner.Command, string) error { return nil }

// start goes on after an adapter has failed, so that each one that does is handed to failed, with the reason.
func start(ctx context.Context, all []*Adapter, progress func(Step), failed failureHandler) (started []Started, err error) {
	for _, a := range all {
		if len(a.Command.Args) == 0 {
			return nil, errors.Join(fmt.Errorf("%s: fill in %s", a.place, expectations["command"]), failed(ctx, a.Command, notStarted))
		}
	}
	unbuilt, err := buildAll(ctx, all, progress)
	for _, a := range all {
		if ctx.Err() != nil {
			break
		}
		if unbuilt[a] {
			err = errors.Join(err, failed(ctx, a.Command, notBuilt))
			continue
		}
		progress(Step{Adapter: a.Name})
		adapter, startErr := runner.Start(ctx, a.Command)
		if startErr != nil {
			err = errors.Join(err, about(a.Name, startErr), failed(ctx, a.Command, notStarted))
			continue
		}
		started = append(started, Started{adapter, a.Jobs})
		// Only the first is needed at once, and many that wait would take much memory.
		if len(started) > mostWaiting {
			adapter.Close()
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		Close(started)
		return nil, err
	}
	return started, nil
}

// buildAll returns the adapters whose build failed, and why.
func buildAll(ctx context.Context, all []*Adapter, progress func(Step)) (unbuilt map[*Adapter]bool, err error) {
	unbuilt = map[*Adapter]bool{}
	for i, a := range all {
		if len(a.Build) == 0 || ctx.Err() != nil {
			continue
		}
		if at := slices.IndexFunc(all[:i], a.sharesBuild); at >= 0 {
			unbuilt[a] = unbuilt[all[at]]
			continue
		}
		progress(Step{Adapter: a.Name, Building: true})
		buildErr := a.build(ctx)
		unbuilt[a] = buildErr != nil
		err = errors.Join(err, buildErr)
	}
	return unbuilt, err
}

func (a *Adapter) sharesBuild(other *Adapter) bool {
	return slices.Equal(other.Build, a.Build) && slices.Equal(other.Command.Env, a.Command.Env) && other.Command.Dir == a.Command.Dir
}

func about(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (a *Adapter) build(ctx context.Context) error {
	var output ending
	command := a.Command
	command.Args = a.Build
	if err := runner.Build(ctx, command, &output); err != nil {
		return fmt.Errorf("%s: the build failed: %s: %w%s", a.Name, model.CommandLine(a.Build...), err, command.Masker().Replace(output.lines()))
	}
	return nil
}

// ending keeps the end of a build's output, where its errors are.
type ending struct{ text []byte }

func (e *ending) Write(p []byte) (int, error) {
	const most = 64 << 10
	if e.text = append(e.text, p...); len(e.text) > 2*most {
		e.text = e.text[:copy(e.text, e.text[len(e.text)-most:])]
	}
	return len(p), nil
}

// lines returns the last ones without their colours, each after a line break.
func (e *ending) lines() (text string) {
	const most = 200
	lines := slices.Collect(strings.Lines(ansi.Strip(string(e.text))))
	for _, line := range lines[max(len(lines)-most, 0):] {
		text += "\n" + strings.TrimRight("  "+strings.ReplaceAll(line, "\t", "    "), " \r\n")
	}
	return text
}

func (s Step) String() string {
	switch {
	case s.Building:
		return "building " + s.Adapter
	case s.Total == 0:
		return "starting " + cmp.Or(s.Adapter, "the adapter")
	}
	return s.Adapter + ": " + model.Number(s.Done) + " of " + model.Number(s.Total)
}

const mostWaiting = 4

// Close ends the processes that were started and never used.
func Close(started []Started) {
	for _, adapter := range started {
		adapter.Close()
	}
}

package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/model"
)

// Step reports progress with one adapter.
type Step struct {
	Adapter string
	// Building is set while its build runs, and Testing while a test runner does.
	Building, Testing bool
	// Otherwise Done of Total requests are settled. Both are 0 while it starts.
	Done, Total int
}

// Started is an adapter that has been built and started.
type Started struct {
	*runner.Adapter
	Jobs int
}

// Name returns the id of the adapter's implementation.
func (s Started) Name() string { return s.Implementation().ID }

// What a report is told of a failed adapter. The particulars stay out of it, as they may hold paths and secrets.
const (
	NotBuilt   = "the build failed"
	NotStarted = "the adapter did not start"
)

// FailureHandler is called for an adapter that cannot be built or started.
type FailureHandler func(ctx context.Context, command runner.Command, why string) error

// IgnoreFailure is a [FailureHandler] that does nothing.
func IgnoreFailure(context.Context, runner.Command, string) error { return nil }

// Start builds and starts all adapters before any runs, so that a broken one fails early. A build that several
// share runs once. failed is called for every adapter that fails. If there is no error, the adapters must be closed.
func Start(ctx context.Context, all []*Adapter, progress func(Step), failed FailureHandler) (started []Started, err error) {
	const maxIdle = 4 // more idle processes would only take memory
	for _, a := range all {
		if a.IsTestRunner() {
			return nil, fmt.Errorf("%s is a test runner, which cannot be given an input", a.Name)
		}
		if err := a.checkCommand(); err != nil {
			return nil, errors.Join(err, failed(ctx, a.Command, NotStarted))
		}
	}
	unbuilt, err := BuildAll(ctx, all, progress)
	for _, a := range all {
		if ctx.Err() != nil {
			break
		}
		if unbuilt[a] {
			err = errors.Join(err, failed(ctx, a.Command, NotBuilt))
			continue
		}
		progress(Step{Adapter: a.Name})
		adapter, startErr := runner.Start(ctx, a.Command)
		if startErr != nil {
			err = errors.Join(err, about(a.Name, startErr), failed(ctx, a.Command, NotStarted))
			continue
		}
		started = append(started, Started{adapter, a.Jobs})
		if len(started) > maxIdle {
			adapter.Close()
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		Close(started)
		return nil, err
	}
	return started, nil
}

func (a *Adapter) checkCommand() error {
	if len(a.Command.Args) == 0 {
		return fmt.Errorf("%s: fill in %s", a.place, expectations["command"])
	}
	return nil
}

// BuildAll runs each build once, and returns the adapters whose build failed, and why.
func BuildAll(ctx context.Context, all []*Adapter, progress func(Step)) (unbuilt map[*Adapter]bool, err error) {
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

// about prefixes an error with an adapter's name, if it has one.
func about(name string, err error) error {
	if name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (a *Adapter) build(ctx context.Context) error {
	command := a.Command
	command.Args = a.Build
	if err := runner.Build(ctx, command); err != nil {
		return fmt.Errorf("%s: the build failed: %s: %w", a.Name, model.CommandLine(a.Build...), err)
	}
	return nil
}

func (s Step) String() string {
	switch {
	case s.Building:
		return "building " + s.Adapter
	case s.Testing:
		return "running the tests of " + s.Adapter
	case s.Total == 0:
		return "starting " + cmp.Or(s.Adapter, "the adapter")
	}
	return s.Adapter + ": " + model.Number(s.Done) + " of " + model.Number(s.Total)
}

// Close stops the adapters' idle processes.
func Close(started []Started) {
	for _, adapter := range started {
		adapter.Close()
	}
}

// RunWithProgress runs a corpus with the adapter's own number of jobs.
func (s Started) RunWithProgress(ctx context.Context, corpus *model.Corpus, options runner.Options, progress func(Step)) (*runner.Outcome, error) {
	options.Jobs = s.Jobs
	options.Progress = func(done, total int) { progress(Step{Adapter: s.Name(), Done: done, Total: total}) }
	return s.Run(ctx, corpus, options)
}

// Try runs adapters over a corpus and compares their answers, with nothing written.
func Try(ctx context.Context, started []Started, corpus *model.Corpus, progress func(Step)) (*compare.Comparison, error) {
	workspace := &model.Workspace{Corpus: corpus}
	for _, adapter := range started {
		outcome, err := adapter.RunWithProgress(ctx, corpus, runner.Options{}, progress)
		if err == nil {
			err = outcome.Seal()
		}
		if err != nil {
			return nil, about(adapter.Name(), err)
		}
		workspace.Reports = append(workspace.Reports, outcome.Report)
	}
	return compare.Evaluate(workspace, nil), nil
}

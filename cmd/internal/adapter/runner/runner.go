// Package runner drives an adapter over a corpus and returns the report.
//
//	adapter, err := runner.Start(ctx, runner.Command{Args: args, Startup: time.Minute, Timeout: time.Second})
//	defer adapter.Close()
//	outcome, err := adapter.Run(ctx, corpus, runner.Options{Jobs: 4})
//
// A crash, a hang or a bad reply fails only that one fixture. A run stops early only
// if ctx ends, or if the adapter keeps failing to start or to reply.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"triptych/fixtures/format/decode"
	"triptych/model"
)

// Protocol is how the runner and an adapter talk.
type Protocol string

// The protocols.
const (
	// Typed is triptych.adapter/1, and the default.
	Typed Protocol = "typed"
	// Lines is a line of plain JSON each way, with no greeting.
	Lines Protocol = "lines"
	// OneShot starts a process for each fixture, with the input on its standard input.
	OneShot Protocol = "command"
)

// Output is the form of a OneShot adapter's answer.
type Output string

// The forms of output.
const (
	// JSONOutput is the default.
	JSONOutput  Output = "json"
	TextOutput  Output = "text"
	BytesOutput Output = "bytes"
)

// isExact reports whether every byte that is printed is part of the answer.
func (o Output) isExact() bool { return o == TextOutput || o == BytesOutput }

// Command says how to start an adapter.
type Command struct {
	// Args is the program and its arguments.
	Args []string
	// Startup bounds the wait for a greeting, and Timeout that for each reply.
	Startup, Timeout time.Duration
	// Dir is the working directory. Env holds additional variables, as NAME=value.
	Dir      string
	Env      []string
	Protocol Protocol
	// Implementation identifies an adapter that does not greet. A greeting must have the same id, if one is set.
	Implementation model.Implementation
	// Output says how to read what a OneShot adapter prints.
	Output Output
	// Repository is a folder of the implementation's git repository, where that is not the one around Dir.
	Repository string
	// Rejects, if set, names the uncaught exceptions by which a OneShot adapter refuses an input.
	Rejects *ExceptionPattern

	// secrets is set by [Start].
	secrets *strings.Replacer
}

func (c Command) greets() bool { return c.Protocol == "" || c.Protocol == Typed }

// Adapter is a command that is known to start. It must be closed, and is not for concurrent use.
type Adapter struct {
	command Command
	// greeting is zero if the protocol has none.
	greeting   decode.Greeting
	hasReplied atomic.Bool
	// hasSucceeded is set once a process has answered with no sign of failure, which shows that the adapter starts.
	hasSucceeded atomic.Bool
	// idleExit returns how a process exits when it was asked nothing, for which no fixture is to blame.
	idleExit func() exit
	// startErr is the result of startCheck.
	startCheck sync.Once
	startErr   error
	// idle holds the processes that no run is using: the one that greeted, and those kept by [Options.KeepAlive].
	idle []*process
}

// Start starts the adapter and reads its greeting, if it has one. The process is kept for the first run.
func Start(ctx context.Context, command Command) (*Adapter, error) {
	command.secrets = command.Masker()
	a := &Adapter{command: command}
	a.idleExit = sync.OnceValue(func() exit {
		p, err := startProcess(context.WithoutCancel(ctx), command)
		if err != nil {
			return exit{}
		}
		return p.stop()
	})
	if command.Protocol == OneShot {
		if _, err := command.program(); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrCannotStart, err)
		}
		return a, nil
	}
	p, err := startProcess(ctx, command)
	if errors.Is(err, errTimeout) { // a cold start can be slow once
		p, err = startProcess(ctx, command)
	}
	if err != nil {
		return nil, err
	}
	a.greeting = p.greeting
	if want, got := command.Implementation.ID, a.Implementation().ID; want != "" && got != want {
		p.kill()
		return nil, fmt.Errorf("the adapter for %s greets as %s", model.Quote(want), model.Quote(got))
	}
	a.idle = []*process{p}
	return a, nil
}

// Command returns how the adapter is started.
func (a *Adapter) Command() Command { return a.command }

// Close stops the idle processes. The adapter can still be run, and then starts new ones.
func (a *Adapter) Close() {
	var wg sync.WaitGroup
	for _, p := range a.idle {
		wg.Go(func() { p.stop() })
	}
	wg.Wait()
	a.idle = nil
}

// takeIdle returns an idle process, or nil. Unless allowUsed is set, it has been asked nothing.
func (a *Adapter) takeIdle(allowUsed bool) *process {
	for len(a.idle) > 0 {
		p := a.idle[0]
		a.idle = a.idle[1:]
		if !p.hasExited() && (allowUsed || p.replies == 0) {
			return p
		}
		p.stop()
	}
	return nil
}

// Implementation returns the implementation that the adapter greeted as, completed from its command.
func (a *Adapter) Implementation() model.Implementation {
	own, given := a.greeting.Implementation, a.command.Implementation
	own.ID, own.Version = cmp.Or(own.ID, given.ID), cmp.Or(own.Version, given.Version)
	return own
}

// claims returns the profiles and versions that the adapter supports. Without a greeting, it supports all.
func (a *Adapter) claims(corpus *model.Corpus) ([]string, model.Versions) {
	if a.command.greets() {
		return a.greeting.Profiles, a.greeting.VersionSupport
	}
	versions := model.Versions{}
	for _, required := range corpus.Profiles {
		for family, numbers := range required {
			versions[family] = slices.Compact(slices.Sorted(slices.Values(append(versions[family], numbers...))))
		}
	}
	return slices.Sorted(maps.Keys(corpus.Profiles)), versions
}

// Run puts every selected fixture to the adapter. If it returns an error, the run
// stopped early and the outcome holds partial results.
func (a *Adapter) Run(ctx context.Context, corpus *model.Corpus, options Options) (*Outcome, error) {
	s := newSession(a, corpus, options)
	if options.Fixtures == nil {
		options.Fixtures = corpus.Fixtures
	}
	var all []*series
	for _, fixture := range options.Fixtures {
		if options.reports(fixture) {
			all = append(all, s.plan(fixture, options.Selects(fixture)))
		}
	}
	stopCheckpoints := s.checkpoints(all)
	err := s.run(ctx, all)
	stopCheckpoints()
	outcome := s.outcome(all)
	outcome.Report.Partial = outcome.Report.Partial || err != nil
	return outcome, err
}

// Options configure a run. The zero Options run every fixture, one at a time.
type Options struct {
	// Jobs is the maximum number of processes that run at once.
	Jobs int
	// Fixtures, if set, are run instead of the corpus's own.
	Fixtures []*model.Fixture
	// KeepAlive shares processes with other runs that set it, instead of starting fresh ones and
	// checking how they exit. It suits quick tries of inputs, not repeats, budgets or a report to keep.
	KeepAlive bool
	// Only, unless empty, leaves out the fixtures whose id matches none of its
	// globs. They are those of [path.Match], but with "/" an ordinary character.
	Only []string
	// Selected, if set, leaves out the fixtures for which it is false too.
	Selected func(*model.Fixture) bool
	// Kind, if set, makes the report one of the performance fixtures alone, or of all others (§10).
	Kind model.FixtureKind
	// Shard, if set, makes the report one of that shard's fixtures alone.
	Shard model.Shard
	// KeepGoing runs every fixture however many in a row time out.
	KeepGoing bool
	// Environment names the machine, in place of a name made from what it is.
	Environment string
	// Version is that of Triptych, for the report.
	Version string
	// Sources are what [Command.Sources] found, for the report.
	Sources model.Sources
	// Progress is told how many requests are settled, by one goroutine at a time.
	Progress func(done, total int)
	// Checkpoint is called with the outcome so far, at most a few times a second.
	Checkpoint func(*Outcome)
}

// Selects reports whether a run with these options puts a fixture to the adapter.
func (o Options) Selects(f *model.Fixture) bool {
	isNamed := len(o.Only) == 0 || slices.ContainsFunc(o.Only, func(glob string) bool { return matches(glob, f.ID) })
	return o.reports(f) && isNamed && (o.Selected == nil || o.Selected(f))
}

// reports reports whether a fixture belongs in the report, selected or not.
func (o Options) reports(f *model.Fixture) bool {
	isOfKind := o.Kind == "" || (o.Kind == model.Performance) == (f.Kind == model.Performance)
	return f.State != model.Retired && isOfKind && o.Shard.Takes(f.ID)
}

// Check returns an error if a run would be useless: the corpus has no input or is not sealed, or the options select nothing.
func (o Options) Check(corpus *model.Corpus) error {
	switch {
	case !corpus.HasValues():
		return fmt.Errorf("this workspace was imported from %s results and has no input to run; run those tests and import them again, or name their runners in triptych.toml", corpus.Imported.From)
	case o.Kind != "" && !slices.ContainsFunc(corpus.Fixtures, Options{Kind: o.Kind}.reports):
		return fmt.Errorf("the corpus has no %s fixture", o.Kind)
	}
	return cmp.Or(corpus.CheckSealed(), checkGlobs(o.Only, corpus))
}

func matches(glob, id string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(id, "/", "\x00")) // checkGlobs reports a malformed one
	return matched
}

// checkGlobs refuses a glob that matches nothing, which is almost surely a typo.
func checkGlobs(globs []string, corpus *model.Corpus) error {
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil {
			return fmt.Errorf("--only %s: %w", model.Quote(glob), err)
		}
		if !slices.ContainsFunc(corpus.Fixtures, func(f *model.Fixture) bool { return f.State != model.Retired && matches(glob, f.ID) }) {
			return fmt.Errorf("--only %s matches no fixture; it must match a whole id, such as %s", model.Quote(glob), model.Quote(corpus.Fixtures[0].ID))
		}
	}
	return nil
}

package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/history"
	"triptych/model"
)

// Run is a run of some adapters over a corpus, one after another, into their reports.
type Run struct {
	// Store may name one report, which then takes the results.
	Store   fixtures.Store
	Corpus  *fixtures.Corpus
	Options runner.Options
	// Selected, if set, leaves out the fixtures for which it is false.
	Selected func(implementation string, f *model.Fixture) bool
	// Stamp says more about the run, for its reports and for history.
	Stamp Stamp
	// Unrecorded keeps the run out of history, as naming a report does.
	Unrecorded bool
	// Live saves the results as they come.
	Live     bool
	Progress func(adapter.Step)
	// Finished, if set, is handed each adapter's result once that is saved.
	Finished func(RunResult)
}

// IsRerun reports whether only some fixtures are selected.
func (r Run) IsRerun() bool { return r.Selected != nil || len(r.Options.Only) > 0 }

// optionsFor returns the options with which one implementation runs.
func (r Run) optionsFor(implementation string) runner.Options {
	options := r.Options
	if r.Selected != nil {
		options.Selected = func(f *model.Fixture) bool { return r.Selected(implementation, f) }
	}
	return options
}

// Do builds, starts and runs the adapters. With an error, what was finished by then is saved all the same,
// and the reports of an adapter that cannot be built or started are marked so.
func (r Run) Do(ctx context.Context, declared []*adapter.Adapter) ([]RunResult, error) {
	started, err := r.start(ctx, declared, r.markFailedBuild)
	if err != nil {
		return nil, err
	}
	defer adapter.Close(started)
	return r.runStarted(ctx, started)
}

// start starts the adapters for which some fixture is selected. They must be closed.
func (r Run) start(ctx context.Context, declared []*adapter.Adapter, onFailure adapter.FailureHandler) ([]adapter.Started, error) {
	if err := r.Options.Check(r.Corpus.Corpus); err != nil {
		return nil, err
	}
	if err := r.Stamp.check(r.Corpus.Corpus); err != nil {
		return nil, err
	}
	isIdle := func(name string) bool {
		// A shard with no fixture still needs its report.
		return name != "" && r.Options.Shard.IsZero() && !slices.ContainsFunc(r.Corpus.Fixtures, r.optionsFor(name).Selects)
	}
	needed := slices.DeleteFunc(slices.Clone(declared), func(a *adapter.Adapter) bool { return isIdle(a.Name) })
	started, err := adapter.Start(ctx, needed, r.Progress, onFailure)
	if len(started) == 1 && isIdle(started[0].Name()) { // one from the command line has a name only now
		adapter.Close(started)
		return nil, nil
	}
	return started, err
}

func (r Run) runStarted(ctx context.Context, started []adapter.Started) (results []RunResult, err error) {
	destinations := make([]*fixtures.Destination, len(started))
	sources := make([]model.Sources, len(started))
	for i, a := range started {
		if sources[i], err = a.Command().Sources(ctx, r.ownOutput()); err != nil {
			return nil, fmt.Errorf("%s: %w", a.Name(), err)
		}
		plan := fixtures.RunPlan{Implementation: a.Name(), Kind: r.Options.Kind, Shard: r.Options.Shard, IsRerun: r.IsRerun()}
		if destinations[i], err = r.Store.Destination(ctx, r.Corpus, plan); err != nil {
			return nil, err
		}
		if len(r.Store.Reports) > 0 && slices.ContainsFunc(destinations[i].Earlier(), r.holdsOtherKind) {
			return nil, fmt.Errorf("%s has results that are not of %s fixtures, which would be lost; name another file", r.Store.Reports[0], r.Options.Kind)
		}
	}
	for i, a := range started {
		r.Options.Sources = sources[i]
		result, err := r.runOne(ctx, a, destinations[i])
		if len(result.Saved) > 0 {
			results = append(results, result)
			if r.Finished != nil {
				r.Finished(result)
			}
		} else if errors.Is(err, runner.ErrCannotStart) {
			err = errors.Join(err, r.markFailedBuild(ctx, a.Command(), adapter.NotStarted))
		}
		if err != nil {
			return results, fmt.Errorf("%s: %w", a.Name(), err)
		}
	}
	return results, nil
}

func (r Run) runOne(ctx context.Context, a adapter.Started, destination *fixtures.Destination) (RunResult, error) {
	began := time.Now()
	saveCtx := context.WithoutCancel(ctx) // an interrupted run keeps what it has finished
	options := r.optionsFor(a.Name())
	if r.Live {
		options.Checkpoint = func(outcome *runner.Outcome) {
			r.setCommit(outcome.Report)
			_, _ = destination.Save(saveCtx, outcome.Run) // the last save reports any error
		}
	}
	outcome, runErr := a.RunWithProgress(ctx, r.Corpus.Corpus, options, r.Progress)
	result := RunResult{Outcome: outcome, Earlier: destination.Earlier(), run: r}
	if errors.Is(runErr, runner.ErrGaveUp) {
		result.GaveUp = runErr
		runErr = nil
	}
	if runErr != nil && len(outcome.Finished) == 0 {
		return result, runErr
	}
	r.setCommit(outcome.Report)
	saved, err := destination.Save(saveCtx, outcome.Run)
	if err != nil {
		return result, err
	}
	result.Saved = saved
	result.Took = time.Since(began)
	result.Recorded, result.HistoryErr = r.recordResult(saveCtx, a, result, destination)
	return result, runErr
}

// markFailedBuild keeps the reports that an adapter was to replace from passing for those of today's code.
// An interruption shows nothing about the code, and marks none.
func (r Run) markFailedBuild(ctx context.Context, command runner.Command, why string) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return r.Store.Update(ctx, func(tx *fixtures.Tx) error {
		// Where the reports cannot be listed, none is read from there either.
		paths, _ := tx.ReportsOf(ctx, fixtures.Origin{Implementation: command.Implementation.ID, Command: command.Fingerprint(), Shard: r.Options.Shard})
		for _, path := range paths {
			if err := tx.MarkFailedBuild(ctx, path, why); err != nil {
				return err
			}
		}
		return nil
	})
}

// ownOutput lists the files and folders that Triptych writes, which are no part of a build.
func (r Run) ownOutput() (paths []string) {
	for _, name := range []string{fixtures.ReportsFolder, fixtures.CorpusFolder, fixtures.ReviewFile, history.Folder} {
		paths = append(paths, r.Store.Path(name))
	}
	for _, report := range r.Store.Reports {
		paths = append(paths, report, strings.TrimSuffix(report, ".json")+".log")
	}
	return paths
}

func (r Run) holdsOtherKind(report *model.Report) bool {
	ofKind := runner.Options{Kind: r.Options.Kind}
	return slices.ContainsFunc(report.Results, func(result *model.Result) bool {
		f := r.Corpus.Fixture(result.FixtureID)
		return f != nil && f.State != model.Retired && !ofKind.Selects(f)
	})
}

// Repeat runs the selected fixtures as if each asked for so many repeats, and writes no report.
// What it finds is kept in the local history.
// finished is handed the comparison of each adapter's answers alone.
func (r Run) Repeat(ctx context.Context, declared []*adapter.Adapter, repeats int, finished func(*compare.Comparison) error) error {
	started, err := r.start(ctx, declared, adapter.IgnoreFailure)
	if err != nil {
		return err
	}
	defer adapter.Close(started)
	var historyErr error
	for _, a := range started {
		corpus := *r.Corpus.Corpus
		corpus.Implementations = []string{a.Name()}
		corpus.Fixtures = nil
		options := r.optionsFor(a.Name())
		for _, fixture := range r.Corpus.Fixtures {
			if options.Selects(fixture) {
				repeated := *fixture
				repeated.RepeatCount = model.Count(repeats)
				corpus.Fixtures = append(corpus.Fixtures, &repeated)
			}
		}
		c, err := adapter.Try(ctx, []adapter.Started{a}, &corpus, r.Progress)
		if err != nil {
			return err
		}
		// The finding counts for more than its record, so an error there comes last.
		historyErr = errors.Join(historyErr, r.recordRepeats(ctx, a, c))
		if err := finished(c); err != nil {
			return err
		}
	}
	if historyErr != nil {
		return fmt.Errorf("the repeats are not recorded in history: %w", historyErr)
	}
	return nil
}

// ToRerun returns a value for [Run.Selected]: the selection's fixtures, for the implementations that its cause is about.
func (s *Selection) ToRerun(onlyFailed bool) func(implementation string, f *model.Fixture) bool {
	cases := map[string]*compare.Case{}
	for _, k := range s.Cases {
		cases[k.Fixture.ID] = k
	}
	return func(implementation string, f *model.Fixture) bool {
		k := cases[f.ID]
		if k == nil {
			return false
		}
		if answer := k.Answer(implementation); onlyFailed && answer != nil && answer.Passes() {
			return false
		}
		return s.Cause == nil || len(s.Cause.Implementations) == 0 || slices.Contains(s.Cause.Implementations, implementation)
	}
}

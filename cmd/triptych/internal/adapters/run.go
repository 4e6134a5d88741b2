package adapters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/review"
	"triptych/fixtures/runner"
	"triptych/model"
)

// Run is a run of some adapters over a corpus, one after another, into their reports.
type Run struct {
	Corpus *fixtures.Corpus
	// Reports is the workspace's folder of them, unless Out names one file.
	Reports, Out string
	Options      runner.Options
	// Selected, if set, leaves out the fixtures for which it is false.
	Selected func(implementation string, f *model.Fixture) bool
	Progress func(Step)
	// Live saves the results as they come.
	Live bool
}

// Result is one adapter's part of a run.
type Result struct {
	*runner.Outcome
	// Saved is empty where the run stopped before anything was finished.
	Saved []runner.Saved
	// Earlier are the reports that were there before.
	Earlier []*model.Report
	Took    time.Duration
	// GaveUp says why, if the adapter kept timing out.
	GaveUp error
}

// IsRerun reports whether only some fixtures are selected.
func (r Run) IsRerun() bool { return r.Selected != nil || len(r.Options.Only) > 0 }

// OptionsFor returns the options with which one implementation runs.
func (r Run) OptionsFor(implementation string, jobs int) runner.Options {
	options := r.Options
	options.Jobs = jobs
	options.Progress = func(done, total int) { r.Progress(Step{Adapter: implementation, Done: done, Total: total}) }
	if r.Selected != nil {
		options.Selected = func(f *model.Fixture) bool { return r.Selected(implementation, f) }
	}
	return options
}

// Start starts the adapters for which some fixture is selected. They must be closed. It writes nothing.
func (r Run) Start(ctx context.Context, all []*Adapter) ([]Started, error) {
	return r.start(ctx, all, ignoreFailure)
}

func (r Run) start(ctx context.Context, all []*Adapter, failed failureHandler) ([]Started, error) {
	if err := r.Options.Check(r.Corpus.Corpus); err != nil {
		return nil, err
	}
	isIdle := func(name string) bool {
		return name != "" && !slices.ContainsFunc(r.Corpus.Fixtures, r.OptionsFor(name, 1).Selects)
	}
	started, err := start(ctx, slices.DeleteFunc(slices.Clone(all), func(a *Adapter) bool { return isIdle(a.Name) }), r.Progress, failed)
	if len(started) == 1 && isIdle(started[0].Name()) { // one from the command line has a name only now
		Close(started)
		return nil, nil
	}
	return started, err
}

// Do is Start and then Record. The reports of an adapter that cannot be built or started are marked so.
func (r Run) Do(ctx context.Context, all []*Adapter, finished func(Result)) error {
	started, err := r.start(ctx, all, r.markFailedBuild)
	if err != nil {
		return err
	}
	defer Close(started)
	return r.Record(ctx, started, finished)
}

// Record runs the adapters and hands over each one's result. With an error, what was finished by then is saved all the same.
func (r Run) Record(ctx context.Context, started []Started, finished func(Result)) (err error) {
	destinations := make([]*runner.Destination, len(started))
	sources := make([]model.Sources, len(started))
	for i, adapter := range started {
		if sources[i], err = adapter.Sources(ctx, r.ownOutput()); err != nil {
			return about(adapter.Name(), err)
		}
		if r.Out != "" {
			destinations[i], err = adapter.DestinationAt(ctx, r.Corpus, r.Out, r.IsRerun())
		} else {
			destinations[i], err = adapter.DestinationIn(ctx, r.Corpus, r.Reports, r.IsRerun())
		}
		if err != nil {
			return err
		}
		if r.Out != "" && slices.ContainsFunc(destinations[i].Earlier(), r.holdsOtherKind) {
			return fmt.Errorf("%s has results that are not of %s fixtures, which would be lost; name another file", r.Out, r.Options.Kind)
		}
	}
	if r.Out == "" {
		if err := fixtures.RecordSeal(r.Reports, r.Corpus.Corpus); err != nil {
			return err
		}
	}
	for i, adapter := range started {
		r.Options.Sources = sources[i]
		result, err := r.one(ctx, adapter, destinations[i])
		if errors.Is(err, runner.ErrCannotStart) && len(result.Saved) == 0 {
			err = errors.Join(err, r.markFailedBuild(ctx, adapter.Command(), notStarted))
		}
		if len(result.Saved) > 0 {
			finished(result)
		}
		if err != nil {
			return about(adapter.Name(), err)
		}
	}
	return nil
}

// ownOutput lists the files and folders that Triptych writes, which are no part of a build.
func (r Run) ownOutput() []string {
	workspace := filepath.Dir(r.Reports)
	paths := []string{r.Reports}
	for _, name := range []string{fixtures.CorpusFolder, review.File, "history"} {
		paths = append(paths, filepath.Join(workspace, name))
	}
	if r.Out != "" {
		paths = append(paths, r.Out, strings.TrimSuffix(r.Out, ".json")+".log")
	}
	return paths
}

// OtherBuild says how the build differs from that of the results which a run of one kind has left standing. It is empty if it does not.
func (r Run) OtherBuild(result Result) string {
	for _, earlier := range result.Earlier {
		if difference := earlier.Build().Difference(result.Report.Build()); difference != "" && r.holdsOtherKind(earlier) {
			return difference
		}
	}
	return ""
}

func (r Run) one(ctx context.Context, adapter Started, destination *runner.Destination) (result Result, err error) {
	began, options := time.Now(), r.OptionsFor(adapter.Name(), adapter.Jobs)
	if r.Live {
		options.Checkpoint = func(outcome *runner.Outcome) { _, _ = destination.Save(outcome) } // the last saving tells of any fault
	}
	result.Earlier = destination.Earlier()
	if result.Outcome, err = adapter.Run(ctx, r.Corpus.Corpus, options); errors.Is(err, runner.ErrGaveUp) {
		result.GaveUp, err = err, nil
	}
	if err != nil && len(result.Finished) == 0 {
		return result, err
	}
	saved, saveErr := destination.Save(result.Outcome)
	if saveErr != nil {
		return result, saveErr
	}
	result.Saved, result.Took = saved, time.Since(began)
	return result, err
}

// Passed counts the finished results that pass. A draft has nothing to pass.
func (r Result) Passed(corpus *model.Corpus) (count int) {
	for _, result := range r.Finished {
		if result.Status == model.Pass && !corpus.Fixture(result.FixtureID).Draft {
			count++
		}
	}
	return count
}

// IsPartial reports whether a report was left that is pieced together.
func (r Result) IsPartial() bool {
	return slices.ContainsFunc(r.Saved, func(saved runner.Saved) bool { return saved.Report.Partial })
}

// Changes compares the reports of a run with those that they replaced; nil if there were none.
func Changes(corpus *model.Corpus, results []Result) *compare.Comparison {
	only := *corpus
	only.Implementations = nil
	now, before := &model.Workspace{Corpus: &only}, &model.Workspace{Corpus: &only}
	for _, result := range results {
		if len(result.Earlier) == 0 {
			continue
		}
		only.Implementations, before.Reports = append(only.Implementations, result.Report.Implementation.ID), append(before.Reports, result.Earlier...)
		for _, saved := range result.Saved {
			now.Reports = append(now.Reports, saved.Report)
		}
	}
	if len(now.Reports) == 0 {
		return nil
	}
	return compare.Evaluate(now, before)
}

// Try runs adapters over a corpus and compares their answers, with nothing written.
func Try(ctx context.Context, started []Started, corpus *model.Corpus, progress func(Step)) (*compare.Comparison, error) {
	workspace, run := &model.Workspace{Corpus: corpus}, Run{Progress: progress}
	for _, adapter := range started {
		outcome, err := adapter.Run(ctx, corpus, run.OptionsFor(adapter.Name(), adapter.Jobs))
		if err := cmp.Or(err, outcome.Seal()); err != nil {
			return nil, about(adapter.Name(), err)
		}
		workspace.Reports = append(workspace.Reports, outcome.Report)
	}
	return compare.Evaluate(workspace, nil), nil
}

func (r Run) holdsOtherKind(report *model.Report) bool {
	return slices.ContainsFunc(report.Results, func(result *model.Result) bool {
		f := r.Corpus.Fixture(result.FixtureID)
		return f != nil && f.State != model.Retired && !(runner.Options{Kind: r.Options.Kind}).Selects(f)
	})
}

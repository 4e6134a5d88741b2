package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/importer"
	"triptych/model"
)

// TestRun is a run of some test runners, one after another. The results of each are imported as soon as it ends.
type TestRun struct {
	// Run gives the Store, the Stamp, the Progress, and the Version and Environment of its Options.
	Run
	// Declared names all the workspace's test runners, those that do not run too.
	Declared []string
	// Replace drops the implementations that are not Declared.
	Replace bool
	// RetireMissing retires the tests that no implementation has any more, if all have finished.
	RetireMissing bool
}

// TestResult is one test runner's part of a run.
type TestResult struct {
	Report *model.Report
	// Earlier is the report that it replaced, or nil.
	Earlier *model.Report
	Took    time.Duration
	Imported
}

// Name returns the id of the implementation.
func (r TestResult) Name() string { return r.Report.Implementation.ID }

// TestResults are those of the runners that left a report, in the order in which they ran.
type TestResults []TestResult

// Corpus returns the corpus as the last runner left it, with the tests of all. There must be a result.
func (results TestResults) Corpus() *model.Corpus { return results[len(results)-1].Fresh.Corpus }

// Compare sets one runner's report against the tests of all, with the report that it replaced as the baseline.
func (results TestResults) Compare(result TestResult) *compare.Comparison {
	corpus := *results.Corpus()
	corpus.Implementations = []string{result.Name()}
	var before *model.Workspace
	if result.Earlier != nil {
		before = &model.Workspace{Corpus: &corpus, Reports: []*model.Report{result.Earlier}}
	}
	return compare.Evaluate(&model.Workspace{Corpus: &corpus, Reports: []*model.Report{result.Report}}, before)
}

// Do builds and runs the test runners. One that fails does not stop the others: the error tells of all that did not finish.
// Only an interruption leaves the earlier report of a runner as it was.
func (r TestRun) Do(ctx context.Context, chosen []*adapter.Adapter) (results TestResults, err error) {
	if err := r.check(ctx, chosen); err != nil {
		return nil, err
	}
	unbuilt, err := adapter.BuildAll(ctx, chosen, r.Progress)
	// The failed builds are marked first, as the run may be interrupted.
	for _, a := range chosen {
		if unbuilt[a] {
			err = errors.Join(err, r.markNotRun(ctx, a, adapter.NotBuilt))
		}
	}
	for _, a := range chosen {
		if unbuilt[a] || ctx.Err() != nil {
			continue
		}
		result, runErr := r.runTests(ctx, a)
		if result.Report != nil {
			results = append(results, result)
			if len(results) == 1 {
				err = errors.Join(err, r.markUndeclared(ctx, results.Corpus()))
			}
		}
		if runErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", a.Name, runErr))
		}
	}
	return results, cmp.Or(ctx.Err(), err)
}

// check refuses, before any time is spent, what no results could be imported into.
func (r TestRun) check(ctx context.Context, chosen []*adapter.Adapter) error {
	if err := r.Stamp.check(&model.Corpus{Implementations: r.Declared}); err != nil {
		return err
	}
	var formats []string
	for _, a := range chosen {
		formats = append(formats, string(a.Command.Protocol))
	}
	return r.Store.Preview(ctx, func(tx *fixtures.Tx) error { return importer.CheckTestWorkspace(ctx, tx, formats, r.Declared) })
}

func (r TestRun) runTests(ctx context.Context, a *adapter.Adapter) (TestResult, error) {
	r.Progress(adapter.Step{Adapter: a.Name, Testing: true})
	result := TestResult{Earlier: r.reportOf(ctx, a)}
	began := time.Now()
	tested, err := a.RunTests(ctx, r.Options, r.ownOutput())
	if err != nil {
		return result, errors.Join(err, r.markNotRun(ctx, a, adapter.NotStarted))
	}
	defer tested.Close()
	result.Took = time.Since(began)
	tested.Earlier = result.Earlier

	ctx = context.WithoutCancel(ctx) // an interrupted run keeps what it has finished
	result.Imported, err = r.save(ctx, a, tested)
	switch {
	case errors.Is(err, importer.ErrOvertaken):
		return result, err
	case err != nil:
		return result, errors.Join(err, r.markFailedBuild(ctx, a.Command, "its results could not be saved"))
	case result.Fresh != nil:
		result.Report = result.Fresh.Reports[0]
	}
	if result.Unfinished != "" {
		return result, tested.Explain(result.Unfinished)
	}
	return result, nil
}

func (r TestRun) save(ctx context.Context, a *adapter.Adapter, tested *adapter.Tested) (Imported, error) {
	r.setCommit(&tested.Head)
	tested.Declared = r.Declared
	tested.Results.Replace = r.Replace
	tested.Results.RetireMissing = r.RetireMissing
	write, err := tested.Read(ctx)
	if err != nil {
		return Imported{}, err
	}
	return saveImport(ctx, r.Store, write, recording{stamp: r.Stamp, commands: map[string]runner.Command{a.Name: a.Command}})
}

// reportOf returns nil where the runner has no report, or none that can be read.
func (r TestRun) reportOf(ctx context.Context, a *adapter.Adapter) (report *model.Report) {
	_ = r.Store.View(ctx, func(files *fixtures.Snapshot) error { // saving says what is wrong with the workspace
		report = importer.ReportOf(ctx, files, a.Name)
		return nil
	})
	return report
}

// markNotRun keeps the workspace from passing without a runner that could not begin.
// One that is new to the workspace has no report to mark, and gets one with no results.
func (r TestRun) markNotRun(ctx context.Context, a *adapter.Adapter, why string) error {
	if ctx.Err() != nil || r.reportOf(ctx, a) != nil {
		return r.markFailedBuild(ctx, a.Command, why)
	}
	_, err := r.save(ctx, a, a.NotRun(r.Options, why))
	return err
}

// markUndeclared keeps the report of a test runner that is no longer declared from passing for one of today's code.
// Results that were imported from files never had a runner, and stand.
func (r TestRun) markUndeclared(ctx context.Context, corpus *model.Corpus) error {
	const why = "its test runner is no longer in " + fixtures.ConfigFile + "; put it back, or drop its results with: triptych run --replace"
	undeclared := r.Undeclared(corpus)
	if len(undeclared) == 0 {
		return nil
	}
	ctx = context.WithoutCancel(ctx) // the other runner's results are saved already
	var marked error
	err := r.Store.Update(ctx, func(tx *fixtures.Tx) error {
		for _, name := range undeclared {
			if report := importer.ReportOf(ctx, &tx.Snapshot, name); report == nil || report.Runner.Name == "" {
				continue
			}
			if err := tx.MarkFailedBuild(ctx, tx.Store.ReportPath(name), why); err != nil {
				return err
			}
			marked = errors.Join(marked, fmt.Errorf("%s: %s", name, why))
		}
		return nil
	})
	return errors.Join(marked, err)
}

// Undeclared lists the implementations of a corpus that have no test runner.
func (r TestRun) Undeclared(corpus *model.Corpus) []string {
	return slices.DeleteFunc(slices.Clone(corpus.Implementations), func(name string) bool { return slices.Contains(r.Declared, name) })
}

// TestRunners names the workspace's test runners. It has none if its triptych.toml cannot be read.
func (w Workspace) TestRunners() []string {
	declared, _ := w.Adapters() // running them says what is wrong
	return adapter.Names(slices.DeleteFunc(declared, func(a *adapter.Adapter) bool { return !a.IsTestRunner() }))
}

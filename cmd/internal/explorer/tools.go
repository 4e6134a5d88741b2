package explorer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/app"
	"triptych/cmd/internal/probe"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
	"triptych/tui"
)

// tools lets the explorer run the workspace's adapters and change its corpus.
func (w *workspace) tools() *tui.Tools {
	tools := &tui.Tools{Edit: w.edit, Revise: w.revise, Accept: w.accept, Suspend: suspend}
	tools.Evidence, tools.StartEvidence, tools.CreateBundle = w.evidence, w.files.StartEvidence, w.createBundle
	// A run writes to reports/, which the explorer does not show when it is given reports by name.
	if len(w.files.Store.Reports) == 0 {
		tools.Adapters = w.adapters
		tools.HasTestRunners = w.hasTestRunners.Load
	}
	return tools
}

func (w *workspace) adapters() (tui.Adapters, error) {
	declared, err := w.files.Adapters()
	commands := map[string][]string{}
	for _, a := range declared {
		commands[a.Name] = append([]string{}, a.Commands()...)
	}
	return tui.Adapters{
		Commands: commands,
		Run: func(ctx context.Context, ids map[string][]string, progress tui.Progress) (string, bool, error) {
			if adapter.AreTestRunners(declared) {
				return w.runTests(ctx, declared, slices.Collect(maps.Keys(ids)), progress)
			}
			return w.run(ctx, declared, ids, progress)
		},
		Repeat: func(ctx context.Context, fixture *model.Fixture, implementations []string, repeats int, progress tui.Progress) (*compare.Case, error) {
			return w.repeat(ctx, among(declared, implementations), fixture.ID, repeats, progress)
		},
		Shrink: func(ctx context.Context, fixture *model.Fixture, progress tui.Progress) (*compare.Case, error) {
			return w.shrink(ctx, declared, fixture.ID, progress)
		},
	}, err
}

func (w *workspace) run(ctx context.Context, declared []*adapter.Adapter, ids map[string][]string, progress tui.Progress) (summary string, passed bool, err error) {
	corpus, err := w.files.LoadCorpus(ctx)
	if err != nil {
		return "", false, err
	}
	run := app.Run{
		Store: w.files.Store, Corpus: corpus, Options: runner.Options{Version: w.version}, Selected: selectorOf(ids), Live: true,
		Progress: func(step adapter.Step) { progress(step.String(), step.Done, step.Total) },
	}
	results, err := run.Do(ctx, among(declared, slices.Collect(maps.Keys(ids))))
	var parts []string
	passed = true
	for _, result := range results {
		judged, failing := len(result.Judged()), len(result.Failing())
		parts = append(parts, describePassing(result.Name(), judged-failing, judged))
		passed = passed && failing == 0
		if result.GaveUp != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", result.Name(), result.GaveUp))
		}
		if result.HistoryErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w: %w", result.Name(), tui.ErrNotRecorded, result.HistoryErr))
		}
	}
	summary = strings.Join(parts, ", ")
	if passed && slices.ContainsFunc(results, app.RunResult.IsPartial) {
		summary += "; PASS needs a whole run: ctrl+r"
	}
	return summary, passed, err
}

// runTests runs the test runners of some implementations, which always run whole.
func (w *workspace) runTests(ctx context.Context, declared []*adapter.Adapter, implementations []string, progress tui.Progress) (summary string, passed bool, err error) {
	run := app.TestRun{Declared: adapter.Names(declared), Run: app.Run{
		Store: w.files.Store, Options: runner.Options{Version: w.version},
		Progress: func(step adapter.Step) { progress(step.String(), 0, 0) },
	}}
	results, err := run.Do(ctx, among(declared, implementations))
	var parts []string
	passed = err == nil
	for _, result := range results {
		c := results.Compare(result)
		parts = append(parts, describePassing(result.Name(), c.Totals[compare.Pass], len(c.Cases)))
		passed = passed && c.Totals[compare.Pass] == len(c.Cases)
		if result.HistoryErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w: %w", result.Name(), tui.ErrNotRecorded, result.HistoryErr))
		}
	}
	return strings.Join(parts, ", "), passed, err
}

func describePassing(implementation string, passing, total int) string {
	return fmt.Sprintf("%s passed %s of %s", implementation, model.Number(passing), model.Number(total))
}

// among returns the adapters of some implementations.
func among(declared []*adapter.Adapter, implementations []string) []*adapter.Adapter {
	return slices.DeleteFunc(slices.Clone(declared), func(a *adapter.Adapter) bool { return !slices.Contains(implementations, a.Name) })
}

// repeat sets the answers of all the adapters side by side in one case.
func (w *workspace) repeat(ctx context.Context, adapters []*adapter.Adapter, id string, repeats int, progress tui.Progress) (*compare.Case, error) {
	corpus, err := w.loadCorpusWith(ctx, id)
	if err != nil {
		return nil, err
	}
	run := app.Run{
		Store: w.files.Store, Corpus: corpus, Options: runner.Options{Version: w.version},
		Selected: func(_ string, f *model.Fixture) bool { return f.ID == id },
		Progress: func(step adapter.Step) { progress(step.String(), step.Done, step.Total) },
	}
	var tried model.Workspace
	var names []string
	err = run.Repeat(ctx, adapters, repeats, func(c *compare.Comparison) error {
		names = append(names, c.Corpus.Implementations...)
		repeated := *c.Corpus
		repeated.Implementations = names
		tried = model.Workspace{Corpus: &repeated, Reports: append(tried.Reports, c.Reports...)}
		return nil
	})
	if tried.Corpus == nil {
		return nil, cmp.Or(err, fmt.Errorf("no adapter runs %s", model.Quote(id)))
	}
	return compare.Evaluate(&tried, nil).Case(id), err
}

// loadCorpusWith refuses a corpus that has lost the fixture since it was shown.
func (w *workspace) loadCorpusWith(ctx context.Context, id string) (*fixtures.Corpus, error) {
	corpus, err := w.files.LoadCorpus(ctx)
	if err == nil && corpus.Fixture(id) == nil {
		return nil, fmt.Errorf("there is no fixture %s any more", model.Quote(id))
	}
	return corpus, err
}

// selectorOf returns nil, for a whole run, where no implementation has ids.
func selectorOf(ids map[string][]string) func(string, *model.Fixture) bool {
	selected := map[[2]string]bool{}
	for implementation, some := range ids {
		for _, id := range some {
			selected[[2]string{implementation, id}] = true
		}
	}
	if len(selected) == 0 {
		return nil
	}
	return func(implementation string, f *model.Fixture) bool { return selected[[2]string{implementation, f.ID}] }
}

func (w *workspace) accept(ctx context.Context, cases []*compare.Case, from, decision string) error {
	return w.files.Accept(ctx, app.Acceptance{Cases: cases, From: from, Decision: decision})
}

func (w *workspace) revise(ctx context.Context, decision string) error {
	return w.files.Seal(ctx, fixtures.SealOptions{Decision: decision})
}

func (w *workspace) edit(ctx context.Context, fixture *model.Fixture) (unrevised []string, err error) {
	// The path is absolute, so that no editor takes it for a flag.
	path, err := filepath.Abs(w.files.Store.CorpusPath(fixture.Path))
	if err != nil {
		return nil, err
	}
	// With a record of what the fixture is, a new title needs no decision.
	// An error here may be what the user is about to mend, and sealing reports it if not.
	_ = w.files.RecordSeal(ctx)
	if err := runEditor(path, fixture.Line); err != nil {
		return nil, err
	}
	err = w.files.Seal(ctx, fixtures.SealOptions{})
	if refusal, ok := errors.AsType[*fixtures.UnrevisedError](err); ok {
		return refusal.IDs, nil
	}
	return nil, err
}

func (w *workspace) shrink(ctx context.Context, declared []*adapter.Adapter, id string, progress tui.Progress) (*compare.Case, error) {
	corpus, err := w.loadCorpusWith(ctx, id)
	if err != nil {
		return nil, err
	}
	search, err := app.StartSearch(ctx, corpus.Corpus, declared, func(step adapter.Step) { progress(step.String(), 0, 0) })
	if err != nil {
		return nil, err
	}
	defer search.Close()
	shrunk, err := search.Shrink(ctx, corpus.Fixture(id), probe.DefaultShrinkTries, func(tries, size int) { progress(app.ShrinkProgress(tries, size), 0, 0) })
	if err != nil {
		return nil, err
	}
	c, err := search.Compare(context.WithoutCancel(ctx), shrunk.Draft)
	if err != nil {
		return nil, err
	}
	return c.Cases[0], nil
}

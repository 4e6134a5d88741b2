// Package app holds each use case once, for the commands and the explorer alike.
// It wires the store, the adapters and the comparison together, and prints nothing.
package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"triptych/cmd/internal/adapter"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// Workspace is the files that a use case works on, and how they are compared.
type Workspace struct {
	Store fixtures.Store
	// Baseline, if set, is the folder of an earlier workspace.
	Baseline string
	// Since, if set, names the recorded runs that take the place of a Baseline, as [compare.History.At] takes it.
	Since string
	// Only, if set, narrows the comparison to some implementations.
	Only []string
	// WithHistory adds the recorded runs to each comparison.
	WithHistory bool
}

// At returns the workspace in a folder.
func At(dir string) Workspace { return Workspace{Store: fixtures.Store{Dir: dir}} }

// HasBaseline reports whether the workspace is compared with an earlier one, or with recorded runs.
func (w Workspace) HasBaseline() bool { return w.Baseline != "" || w.Since != "" }

// Compare reads the workspace and any baseline, and applies the rules. progress may be nil.
func (w Workspace) Compare(ctx context.Context, progress *fixtures.Progress) (*compare.Comparison, error) {
	w.Store.Needed = w.Only
	needsHistory := w.WithHistory || w.Since != ""
	recorded := sync.OnceValue(func() *model.History { return w.historyOrWarning(ctx) })
	if needsHistory {
		go recorded() // it is read while the reports are
	}
	current, err := w.Store.Load(ctx, progress)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return nil, w.explainNoCorpus(err)
	}
	if err != nil {
		return nil, err
	}
	if err := RequireImplementations(current.Corpus, w.Only...); err != nil {
		return nil, err
	}
	var baseline *model.Workspace
	if w.Baseline != "" {
		baseline, err = fixtures.Store{Dir: w.Baseline, Needed: w.Only}.Load(ctx, progress)
		if err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
	}
	c := compare.Evaluate(current, baseline)
	c.BaselineFolder = w.Baseline
	if within, err := filepath.Rel(w.Store.Dir, w.Baseline); err == nil && filepath.IsLocal(within) && within != "." && w.Baseline != "" {
		c.BaselineFolder = within
	}
	if needsHistory {
		c.AddHistory(recorded())
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if w.Since != "" {
		runs, err := c.History().At(w.Since)
		if err != nil {
			return nil, fmt.Errorf("--since: %w", withWarnings(err, c.History()))
		}
		c = c.Since(runs...)
	}
	return c.Narrow(w.Only...), nil
}

// testRunnerExample is for a user who has only each implementation's own tests.
const testRunnerExample = `To run an implementation's own tests, name their runner in triptych.toml:
  [adapter.python]
  protocol = "junit"
  command = ["pytest", "--junitxml=results.xml"]
  results = "results.xml"`

func (w Workspace) explainNoCorpus(err error) error {
	if len(w.TestRunners()) > 0 {
		return fmt.Errorf("%w\nIts test runners have no results yet. In that folder, run: triptych run", err)
	}
	return fmt.Errorf("%w\nA workspace holds corpus/manifest.json and reports/*.json.\nTo see one, run: triptych demo\n%s", err, testRunnerExample)
}

// historyOrWarning turns a history that cannot be read at all into a warning, as it does a damaged file.
func (w Workspace) historyOrWarning(ctx context.Context) *model.History {
	recorded, err := w.ReadHistory(ctx)
	if err != nil {
		return &model.History{Warnings: []string{"history cannot be read: " + err.Error()}}
	}
	return recorded
}

// withWarnings adds the damage that may be why history lacks a run.
func withWarnings(err error, history *compare.History) error {
	if len(history.Warnings) == 0 {
		return err
	}
	return fmt.Errorf("%w\nSome of history is damaged:\n  %s", err, strings.Join(history.Warnings, "\n  "))
}

// BaselineCorpus returns the corpus of the baseline, or nil if there is none.
// That of recorded runs knows only each fixture's revision, and whether it has changed.
func (w Workspace) BaselineCorpus(ctx context.Context) (*model.Corpus, error) {
	switch {
	case w.Since != "":
		c, err := w.Compare(ctx, nil)
		if err != nil {
			return nil, err
		}
		return c.Baseline.Corpus, nil
	case w.Baseline != "":
		earlier, err := fixtures.Store{Dir: w.Baseline}.LoadCorpus(ctx)
		if err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
		return earlier.Corpus, nil
	}
	return nil, nil
}

// Reviewed is a comparison with the decisions on it.
type Reviewed struct {
	*compare.Comparison
	Reviews *compare.Reviews
	// Warnings name the lines of the review log that were skipped, and what history lacks.
	Warnings []string

	// skippedLines are the warnings about the review log.
	skippedLines []string
}

// Review is Compare with the decisions, and with history if one of them needs it.
// Where only the review log is unreadable, the comparison comes with the error.
func (w Workspace) Review(ctx context.Context) (Reviewed, error) {
	c, err := w.Compare(ctx, nil)
	if err != nil {
		return Reviewed{}, err
	}
	log, err := w.Store.Decisions(ctx)
	if err != nil {
		return Reviewed{Comparison: c, Warnings: historyWarnings(c)}, err
	}
	reviews := compare.NewReviews(c, log.Decisions)
	if c.History() == nil && reviews.NeedHistory() {
		c.AddHistory(w.historyOrWarning(ctx))
		reviews = compare.NewReviews(c, log.Decisions)
	}
	return Reviewed{Comparison: c, Reviews: reviews, Warnings: slices.Concat(log.Warnings, historyWarnings(c)), skippedLines: log.Warnings}, nil
}

func historyWarnings(c *compare.Comparison) (warnings []string) {
	if history := c.History(); history != nil {
		warnings = slices.Clone(history.Warnings)
	}
	if lacking := c.WithoutBaselineRun(); len(lacking) > 0 {
		warnings = append(warnings, "--since finds no run of "+model.FirstFew(lacking)+", whose answers count as new")
	}
	return warnings
}

// ReviewIfPossible is for a result that does not depend on the decisions. An unreadable review log is only a warning.
func (w Workspace) ReviewIfPossible(ctx context.Context) (Reviewed, error) {
	reviewed, err := w.Review(ctx)
	if err != nil && reviewed.Comparison != nil {
		reviewed.Warnings = append(reviewed.Warnings, err.Error())
		return reviewed, nil
	}
	return reviewed, err
}

// LoadCorpus is for the use cases that make reports, whose user wants a workspace of their own rather than the demo.
func (w Workspace) LoadCorpus(ctx context.Context) (*fixtures.Corpus, error) {
	corpus, err := w.Store.LoadCorpus(ctx)
	return corpus, withInitHint(err)
}

func withInitHint(err error) error {
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return fmt.Errorf("%w\nName a workspace with -C DIR, or start one with: triptych init DIR", err)
	}
	return err
}

// RequireImplementations refuses a name that the corpus does not list. It passes over empty ones.
func RequireImplementations(corpus *model.Corpus, names ...string) error {
	for _, name := range names {
		if name != "" && !slices.Contains(corpus.Implementations, name) {
			return fmt.Errorf("there is no implementation %s; the corpus has %s", model.Quote(name), model.Series(corpus.Implementations))
		}
	}
	return nil
}

// UnknownFixture returns the error for an id that has no case.
func UnknownFixture(corpus *model.Corpus, id string) error {
	if corpus.Fixture(id) != nil {
		return fmt.Errorf("the fixture %s is retired", model.Quote(id))
	}
	return fmt.Errorf("there is no fixture %s; to find one, run: triptych list --query WORD", model.Quote(id))
}

// Adapters returns those of the workspace's triptych.toml that are named, or all.
func (w Workspace) Adapters(names ...string) ([]*adapter.Adapter, error) {
	all, err := adapter.Read(w.Store.Dir)
	if errors.Is(err, adapter.ErrNoAdapters) {
		return nil, fmt.Errorf("%w\nDeclare each implementation's adapter there:\n  [adapter.rust]\n  command = [\"target/release/adapter\"]\n%s", err, testRunnerExample)
	}
	if err != nil {
		return nil, err
	}
	return adapter.Named(all, names...)
}

// Package app holds each use case once, for the commands and the explorer alike.
// It wires the store, the adapters and the comparison together, and prints nothing.
package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	// Only, if set, narrows the comparison to some implementations.
	Only []string
	// WithHistory adds the recorded runs to each comparison.
	WithHistory bool
}

// At returns the workspace in a folder.
func At(dir string) Workspace { return Workspace{Store: fixtures.Store{Dir: dir}} }

// Compare reads the workspace and any baseline, and applies the rules. progress may be nil.
func (w Workspace) Compare(ctx context.Context, progress *fixtures.Progress) (*compare.Comparison, error) {
	w.Store.Needed = w.Only
	current, err := w.Store.Load(ctx, progress)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return nil, fmt.Errorf("%w\nA workspace holds corpus/manifest.json and reports/*.json.\nTo see one, run: triptych demo", err)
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
	if w.WithHistory {
		recorded, err := w.ReadHistory(ctx)
		if err != nil {
			return nil, err
		}
		c.AddHistory(recorded)
	}
	return c.Narrow(w.Only...), nil
}

// Reviewed is a comparison with the decisions on it.
type Reviewed struct {
	*compare.Comparison
	Reviews *compare.Reviews
	// Warnings name the lines of the review log that were skipped.
	Warnings []string
}

// Review is Compare with the decisions. Where only the review log is unreadable, the comparison comes with the error.
func (w Workspace) Review(ctx context.Context) (Reviewed, error) {
	c, err := w.Compare(ctx, nil)
	if err != nil {
		return Reviewed{}, err
	}
	log, err := w.Store.Decisions(ctx)
	if err != nil {
		return Reviewed{Comparison: c}, err
	}
	return Reviewed{Comparison: c, Reviews: compare.NewReviews(c, log.Decisions), Warnings: log.Warnings}, nil
}

// ReviewIfPossible is for a result that does not depend on the decisions. An unreadable review log is only a warning.
func (w Workspace) ReviewIfPossible(ctx context.Context) (Reviewed, error) {
	reviewed, err := w.Review(ctx)
	if err != nil && reviewed.Comparison != nil {
		reviewed.Warnings = []string{err.Error()}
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
		return nil, fmt.Errorf("%w\nDeclare each implementation's adapter there:\n  [adapter.rust]\n  command = [\"target/release/adapter\"]", err)
	}
	if err != nil {
		return nil, err
	}
	return adapter.Named(all, names...)
}

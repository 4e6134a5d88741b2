// Package probe looks for inputs on which implementations disagree, and shrinks them.
//
// It runs adapters through the runner, and compares their answers with the model's equality.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/probe/inputs"
	"triptych/compare"
	"triptych/model"
)

// Panel puts inputs to several implementations at once.
type Panel struct {
	corpus  *model.Corpus
	started []adapter.Started
	// ignoresOutputs is set where the corpus asks only whether inputs are accepted. Its drafts then ask no more.
	ignoresOutputs bool
}

// NewPanel returns a panel that owns the adapters. It must be closed.
func NewPanel(corpus *model.Corpus, started []adapter.Started) *Panel {
	ignoresOutputs := corpus.TakesAnyArtifact() && !slices.ContainsFunc(corpus.Fixtures, (*model.Fixture).ComparesArtifacts)
	return &Panel{corpus: corpus, started: started, ignoresOutputs: ignoresOutputs}
}

// Close ends the adapters' processes. The panel can still be used, and then starts new ones.
func (p *Panel) Close() { adapter.Close(p.started) }

// run runs drafts on all adapters at once. With [runner.ErrGaveUp] it still returns every outcome.
func (p *Panel) run(ctx context.Context, drafts []*model.Fixture) ([]*runner.Outcome, error) {
	outcomes := make([]*runner.Outcome, len(p.started))
	errs := make([]error, len(p.started))
	var wg sync.WaitGroup
	for i, adapter := range p.started {
		wg.Go(func() {
			outcomes[i], errs[i] = adapter.Run(ctx, p.corpus, runner.Options{Jobs: adapter.Jobs, Fixtures: drafts, KeepAlive: true})
		})
	}
	wg.Wait()
	var gaveUp error
	for i, err := range errs {
		if errors.Is(err, runner.ErrGaveUp) {
			gaveUp = fmt.Errorf("%s: %w", p.started[i].Name(), err)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", p.started[i].Name(), err)
		}
	}
	return outcomes, gaveUp
}

// draftOf returns a draft with a fixture's input.
func (p *Panel) draftOf(f *model.Fixture) *model.Fixture {
	draft := inputs.Draft(f)
	draft.AnyArtifact = draft.AnyArtifact || p.ignoresOutputs
	return draft
}

// answers holds each implementation's result for one input.
type answers []*model.Result

// ask runs each fixture's input as a draft, and returns the answers. With [runner.ErrGaveUp], the results that were not reached are SKIPPED.
func (p *Panel) ask(ctx context.Context, fixtures ...*model.Fixture) ([]answers, error) {
	drafts := make([]*model.Fixture, len(fixtures))
	for i, f := range fixtures {
		drafts[i] = p.draftOf(f)
		drafts[i].ID = "probe." + strconv.Itoa(i) // inputs derived from one fixture share its id
	}
	outcomes, err := p.run(ctx, drafts)
	all := make([]answers, len(drafts))
	for _, outcome := range outcomes {
		for i, result := range outcome.Report.Results {
			all[i] = append(all[i], result)
		}
	}
	return all, err
}

// Compare runs drafts in fresh processes and compares the answers.
func (p *Panel) Compare(ctx context.Context, drafts ...*model.Fixture) (*compare.Comparison, error) {
	p.Close()
	outcomes, err := p.run(ctx, drafts)
	if err != nil {
		return nil, err
	}
	// The corpus has only the drafts and the panel's implementations.
	workspace := &model.Workspace{Corpus: &model.Corpus{
		Suite: p.corpus.Suite, Version: p.corpus.Version, Profiles: p.corpus.Profiles, Diagnostics: p.corpus.Diagnostics, Components: p.corpus.Components,
		Normalizer: p.corpus.Normalizer,
		Fixtures:   slices.SortedFunc(slices.Values(drafts), func(a, b *model.Fixture) int { return cmp.Compare(a.ID, b.ID) }),
	}}
	for i, outcome := range outcomes {
		workspace.Corpus.Implementations = append(workspace.Corpus.Implementations, p.started[i].Name())
		outcome.Report.CorpusDigest = workspace.Corpus.Digest
		if err := outcome.Seal(); err != nil {
			return nil, err
		}
		workspace.Reports = append(workspace.Reports, outcome.Report)
	}
	return compare.Evaluate(workspace, nil), nil
}

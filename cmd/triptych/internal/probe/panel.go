// Package probe looks for inputs on which implementations disagree, and shrinks them.
//
// It only drives adapters, through the runner, and holds their answers to one another with the model's equality.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/compare"
	"triptych/fixtures/runner"
	"triptych/model"
)

// Panel puts inputs to several implementations at once.
type Panel struct {
	corpus   *model.Corpus
	started  []adapters.Started
	sessions []*runner.Session
	// asking is the time for which the adapters have had requests in hand.
	asking time.Duration
}

// NewPanel takes the adapters over. The panel must be closed.
func NewPanel(corpus *model.Corpus, started []adapters.Started) *Panel {
	p := &Panel{corpus: corpus, started: started}
	for _, adapter := range started {
		p.sessions = append(p.sessions, adapter.Open(corpus, runner.Options{Jobs: adapter.Jobs}))
	}
	return p
}

// Close ends the adapters' processes. What is asked next meets fresh ones.
func (p *Panel) Close() {
	var closing sync.WaitGroup
	for _, session := range p.sessions {
		closing.Go(session.Close)
	}
	adapters.Close(p.started)
	closing.Wait()
}

// answers holds each implementation's result for one input.
type answers []*model.Result

// ask has answers with [runner.ErrGaveUp] too, in which those that were not reached are none.
func (p *Panel) ask(ctx context.Context, drafts ...*model.Fixture) ([]answers, error) {
	all := make([]answers, len(drafts))
	numbered := make([]*model.Fixture, len(drafts))
	for i, draft := range drafts {
		own := *draft
		own.ID = "probe." + strconv.Itoa(i)
		numbered[i], all[i] = &own, make(answers, len(p.sessions))
	}
	defer func(began time.Time) { p.asking += time.Since(began) }(time.Now())
	var asking sync.WaitGroup
	faults := make([]error, len(p.sessions))
	for at, session := range p.sessions {
		asking.Go(func() {
			results, err := session.Ask(ctx, numbered)
			for i, result := range results {
				all[i][at] = result
			}
			if err != nil {
				faults[at] = fmt.Errorf("%s: %w", p.started[at].Name(), err)
			}
		})
	}
	asking.Wait()
	if at := slices.IndexFunc(faults, func(err error) bool { return err != nil && !errors.Is(err, runner.ErrGaveUp) }); at >= 0 {
		return nil, faults[at]
	}
	return all, cmp.Or(faults...)
}

// corpusOf returns a corpus of some drafts, in which the panel's implementations are compared.
func (p *Panel) corpusOf(drafts ...*model.Fixture) *model.Corpus {
	corpus := &model.Corpus{
		Suite: p.corpus.Suite, Version: p.corpus.Version, Profiles: p.corpus.Profiles, Diagnostics: p.corpus.Diagnostics, Components: p.corpus.Components,
		Fixtures: slices.SortedFunc(slices.Values(drafts), func(a, b *model.Fixture) int { return cmp.Compare(a.ID, b.ID) }),
	}
	for _, adapter := range p.started {
		corpus.Implementations = append(corpus.Implementations, adapter.Name())
	}
	return corpus
}

// Compare runs some drafts in fresh processes, and compares the answers.
func (p *Panel) Compare(ctx context.Context, drafts ...*model.Fixture) (*compare.Comparison, error) {
	return adapters.Try(ctx, p.started, p.corpusOf(drafts...), func(adapters.Step) {})
}

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/review"
	"triptych/model"
)

// Record adds decisions to the review log. It signs those that have no author.
func (w Workspace) Record(ctx context.Context, decisions []model.Decision) error {
	decisions = signed(decisions, review.Author())
	for i := range decisions {
		decisions[i].Time = time.Now()
	}
	w.Store.Reports = nil
	return w.Store.Update(ctx, func(tx *fixtures.Tx) error { return tx.Decide(ctx, decisions...) })
}

// signed returns a copy of the decisions in which those that had no author have this one.
func signed(decisions []model.Decision, author string) []model.Decision {
	decisions = slices.Clone(decisions)
	for i := range decisions {
		decisions[i].Author = cmp.Or(decisions[i].Author, author)
	}
	return decisions
}

// SaveDraft writes Markdown beside the review log, and never over an earlier draft, which may have been edited.
func (w Workspace) SaveDraft(ctx context.Context, name string, text []byte) (path string, err error) {
	err = w.Store.Update(ctx, func(tx *fixtures.Tx) error {
		path = tx.WriteNew(ctx, filepath.Join(filepath.Dir(w.Store.ReviewPath()), fixtures.FileName(name)+".md"), text)
		return nil
	})
	return path, err
}

// DecisionRequest asks for one decision on each of some answers.
type DecisionRequest struct {
	// IDs name the fixtures. Without any, Filter picks them.
	IDs    []string
	Filter Filter
	// Implementations, if set, keeps it to their answers.
	Implementations []string
	// Template has no ruling when decisions are taken back.
	Template model.Decision
}

// DecisionPlan is what a request comes to.
type DecisionPlan struct {
	// Decisions are for [Workspace.Record], and Replaced counts the earlier ones that they replace.
	Decisions []model.Decision
	Replaced  int
	// LeftOut says why each answer that a filter picked cannot take the ruling.
	LeftOut []string
}

// Plan returns the decisions that a request comes to. An answer that cannot take
// the ruling is an error if its fixture was named, or if no other answer can.
func (r Reviewed) Plan(request DecisionRequest) (plan DecisionPlan, err error) {
	orphans := request.clearedOrphans(r.Reviews)
	if err := RequireImplementations(r.Corpus, request.Implementations...); err != nil && orphans == nil {
		return DecisionPlan{}, err
	}
	var answers []*compare.Answer
	if len(request.IDs) == 0 {
		answers, err = request.filteredAnswers(r)
	} else {
		answers, err = request.namedAnswers(r, orphans)
	}
	if err != nil {
		return DecisionPlan{}, err
	}
	plan.Decisions = orphans
	for _, a := range answers {
		if why := a.WhyNotFlaky(); request.isFlaky() && why != "" {
			plan.LeftOut = append(plan.LeftOut, fmt.Sprintf("%s in %s cannot be called flaky, since %s", a.Implementation, model.Quote(a.Case.Fixture.ID), why))
			continue
		}
		decision := r.Reviews.Decide(a, request.Template)
		earlier := r.Reviews.OfAnswer(a)
		if earlier.Decision != nil && !request.clears() {
			plan.Replaced++
		}
		// Confirming a stale decision, or adding to a flaky one, keeps what was written with it.
		if earlier.Decision != nil && (earlier.State == compare.Stale || request.isFlaky()) && earlier.Decision.Ruling == decision.Ruling {
			decision.Note = cmp.Or(decision.Note, earlier.Decision.Note)
			decision.Link = cmp.Or(decision.Link, earlier.Decision.Link)
		}
		plan.Decisions = append(plan.Decisions, decision)
	}
	if len(plan.LeftOut) > 0 && (len(request.IDs) > 0 || len(plan.Decisions) == 0) {
		return DecisionPlan{}, errors.New("nothing was decided: " + plan.LeftOut[0])
	}
	return plan, nil
}

func (d DecisionRequest) clears() bool { return d.Template.Ruling == "" }

func (d DecisionRequest) isFlaky() bool { return d.Template.Ruling == model.Flaky }

func (d DecisionRequest) covers(implementation string) bool {
	return len(d.Implementations) == 0 || slices.Contains(d.Implementations, implementation)
}

func (d DecisionRequest) clearedOrphans(reviews *compare.Reviews) (cleared []model.Decision) {
	for _, orphan := range reviews.Orphans {
		if d.clears() && slices.Contains(d.IDs, orphan.FixtureID) && d.covers(orphan.Implementation) {
			cleared = append(cleared, model.Decision{FixtureID: orphan.FixtureID, Implementation: orphan.Implementation})
		}
	}
	return cleared
}

// candidates lists the answers to a fixture that could take the decision.
func (d DecisionRequest) candidates(k *compare.Case, reviews *compare.Reviews) (answers []*compare.Answer) {
	switch {
	case d.clears():
		for _, decided := range reviews.Decided(k) {
			answers = append(answers, decided.Answer)
		}
	case d.isFlaky() && len(d.IDs) > 0 && len(d.Implementations) > 0:
		answers = slices.Clone(k.Answers)
	case d.isFlaky() && len(d.IDs) > 0:
		answers = k.FlakyCandidates()
	case d.isFlaky():
		// A filter may select thousands, so it takes no answer that has shown nothing.
		answers = slices.DeleteFunc(slices.Clone(k.Answers), func(a *compare.Answer) bool { return a.Passes() && !a.ComesAndGoes() })
	default:
		answers = k.AtFault()
	}
	return slices.DeleteFunc(answers, func(a *compare.Answer) bool { return !d.covers(a.Implementation) })
}

func (d DecisionRequest) filteredAnswers(r Reviewed) (answers []*compare.Answer, err error) {
	selection, err := r.Select(d.Filter, d.Implementations...)
	if err != nil {
		return nil, err
	}
	for _, k := range selection.Cases {
		if k.Class == compare.Pass && !d.clears() && !d.isFlaky() {
			continue
		}
		candidates := d.candidates(k, r.Reviews)
		if selection.Cause != nil {
			candidates = slices.DeleteFunc(candidates, func(a *compare.Answer) bool { return !selection.IsAbout(k, a.Implementation) })
		}
		answers = append(answers, selection.query.Answers(candidates, r.Reviews)...)
	}
	return answers, nil
}

func (d DecisionRequest) namedAnswers(r Reviewed, orphans []model.Decision) (answers []*compare.Answer, err error) {
	for _, id := range d.IDs {
		k := r.Case(id)
		switch {
		case k == nil && slices.ContainsFunc(orphans, func(orphan model.Decision) bool { return orphan.FixtureID == id }):
			continue
		case k == nil:
			return nil, fmt.Errorf("nothing was decided: %w", UnknownFixture(r.Corpus, id))
		}
		candidates := d.candidates(k, r.Reviews)
		if len(candidates) == 0 && d.isFlaky() {
			return nil, fmt.Errorf("nothing was decided: no answer to %s has been seen to fail; say whose is flaky with --implementation", model.Quote(id))
		}
		if len(candidates) == 0 && !d.clears() {
			return nil, fmt.Errorf("nothing was decided: in %s there is no failing answer of %s", model.Quote(id), model.Series(d.Implementations))
		}
		answers = append(answers, candidates...)
	}
	return answers, nil
}

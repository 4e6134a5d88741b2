package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/review"
	"triptych/model"
)

// Acceptance makes an answer the reference of some fixtures.
type Acceptance struct {
	Cases []*compare.Case
	// From is the implementation whose answer is taken; empty for the one that all agree on.
	From     string
	Decision string
	// SkipUnchanged passes over the fixtures that have that reference already.
	SkipUnchanged bool
	// Into, if set, is the folder of another workspace, to whose corpus the fixtures are added.
	Into   string
	DryRun bool
	// BeforeWriting, if set, is shown what will be written. Its error stops that.
	BeforeWriting func(revisions []*model.Fixture, changes []fixtures.FileChange) error
}

// Accept writes the next revision of every fixture and seals the corpus or, if one cannot be changed, changes none.
func (w Workspace) Accept(ctx context.Context, a Acceptance) error {
	revisions, err := a.revisions()
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	store := w.Store
	store.Reports = nil
	if a.Into != "" {
		store = fixtures.Store{Dir: a.Into}
		for _, next := range revisions {
			next.Digest = model.Digest{}
		}
	}
	update := store.Update
	if a.DryRun {
		update = store.Preview
	}
	author := review.Author()
	return update(ctx, func(tx *fixtures.Tx) error {
		sealing, err := tx.Seal(ctx, fixtures.SealOptions{Revisions: revisions})
		if err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
		if a.Into == "" && !a.DryRun {
			if err := a.recordErrata(ctx, tx, revisions, author); err != nil {
				return fmt.Errorf("nothing was changed: %w", err)
			}
		}
		if a.BeforeWriting == nil {
			return nil
		}
		return a.BeforeWriting(revisions, sealing.Changes)
	})
}

// recordErrata adds what the review log lacks for the errata behind the revisions to count as applied.
func (a Acceptance) recordErrata(ctx context.Context, tx *fixtures.Tx, revisions []*model.Fixture, author string) error {
	log, err := tx.Decisions(ctx)
	if err != nil {
		return err
	}
	c := a.Cases[0].Comparison()
	reviews := compare.NewReviews(c, log.Decisions)
	var decisions []model.Decision
	for _, next := range revisions {
		decisions = append(decisions, reviews.Applying(c.Case(next.ID), a.Decision)...)
	}
	return tx.Decide(ctx, signed(decisions, author)...)
}

func (a Acceptance) revisions() (revisions []*model.Fixture, err error) {
	var refusals []string
	for _, k := range a.Cases {
		if corpus := k.Comparison().Corpus; !corpus.TakesRevisions() {
			return nil, fmt.Errorf("this workspace was imported from %s results; change those tests, and import them again", corpus.Imported.From)
		}
		next, err := k.NextRevision(a.From, a.Decision)
		switch {
		case err == nil:
			revisions = append(revisions, next)
		case !a.SkipUnchanged || !errors.Is(err, compare.ErrNothingToRevise):
			refusals = append(refusals, model.Escape(k.Fixture.ID+": "+err.Error()))
		}
	}
	if len(refusals) > 0 {
		lines := append([]string{model.Plural(len(refusals), "fixture") + " cannot be accepted"}, ListFirstFew(refusals)...)
		if a.From == "" && slices.ContainsFunc(a.Cases, lacksOnlyAgreement) {
			lines = append(lines, "To take one implementation's answer all the same, add: --from ID")
		}
		return nil, errors.New(strings.Join(lines, "\n"))
	}
	if len(revisions) == 0 {
		return nil, errors.New("no selected fixture needs another reference")
	}
	return revisions, nil
}

func lacksOnlyAgreement(k *compare.Case) bool {
	return slices.Contains([]compare.Obstacle{compare.Unanswered, compare.Disagreement, compare.Alone}, k.Obstacle())
}

// MaxFew is the most lines that [ListFirstFew] shows.
const MaxFew = 6

// ListFirstFew indents the first of some lines, and counts the rest.
func ListFirstFew(all []string) (lines []string) {
	shown, more := model.Head(all, MaxFew-1)
	for _, line := range shown {
		lines = append(lines, "  "+line)
	}
	if more > 0 {
		lines = append(lines, "  and "+model.Number(more)+" more")
	}
	return lines
}

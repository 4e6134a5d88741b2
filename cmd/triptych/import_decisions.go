package main

import (
	"context"
	"path/filepath"
	"slices"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/importer"
	"triptych/fixtures/review"
	"triptych/model"
)

// moveDecisions decides each answer whose every failure had a fresh decision under a numbered id, and returns how many.
func moveDecisions(ctx context.Context, dir string, renumbering *importer.Renumbering) (int, error) {
	path := filepath.Join(dir, review.File)
	decisions, _, err := review.Read(path)
	if err != nil || len(decisions) == 0 {
		return 0, err
	}
	workspace, err := fixtures.Load(ctx, fixtures.Source{Dir: dir}, nil)
	if err != nil {
		return 0, err
	}
	before := compare.Evaluate(renumbering.Earlier, nil)
	reviewsBefore := compare.NewReviews(before, decisions)
	now := compare.Evaluate(workspace, nil)
	reviewsNow := compare.NewReviews(now, decisions)
	var moved, cleared []model.Decision
	for _, heir := range renumbering.Heirs {
		former := make([]*model.Decision, len(heir.Former))
		for i, id := range heir.Former {
			former[i] = freshDecision(before.Case(id), heir.Implementation, reviewsBefore)
		}
		k := now.Case(heir.ID)
		if k == nil || slices.Contains(former, nil) {
			continue
		}
		if freshDecision(k, heir.Implementation, reviewsNow) == nil {
			moved = append(moved, k.Answer(heir.Implementation).Decide(*former[0]))
		}
		for _, d := range former {
			if now.Case(d.FixtureID) == nil {
				cleared = append(cleared, model.Decision{FixtureID: d.FixtureID, Implementation: heir.Implementation, Author: d.Author})
			}
		}
	}
	return len(moved), review.Append(path, append(moved, cleared...)...)
}

// freshDecision returns nil where an implementation's answer has none, or there is no such case.
func freshDecision(k *compare.Case, implementation string, reviews *compare.Reviews) *model.Decision {
	if k == nil || k.Answer(implementation) == nil {
		return nil
	}
	if decided := reviews.OfAnswer(k.Answer(implementation)); decided.State == compare.Fresh {
		return decided.Decision
	}
	return nil
}

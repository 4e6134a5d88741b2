package compare_test

import (
	"testing"

	"triptych/compare"
	"triptych/model"
)

func TestAnAppliedErratumAttachesToNoLaterAnswer(t *testing.T) {
	failing := func() *scene {
		s := twoFixtures()
		s.fails(rust, 0, rejected("x"))
		return s
	}
	for name, test := range map[string]struct {
		ruling   model.Ruling
		later    *scene
		revision model.Count
		state    compare.ReviewState
		applied  int
	}{
		"not yet revised":      {model.Erratum, failing(), 1, compare.Fresh, 0},
		"it passes":            {model.Erratum, twoFixtures(), 2, compare.Unreviewed, 1},
		"it fails anew":        {model.Erratum, twoFixtures().fails(rust, 0, rejected("y")), 2, compare.Unreviewed, 1},
		"it fails as before":   {model.Erratum, failing(), 2, compare.Unreviewed, 1},
		"a bug is not applied": {model.ImplementationBug, failing(), 2, compare.Stale, 0},
	} {
		t.Run(name, func(t *testing.T) {
			decision := failing().first().Answers[rust].Decide(model.Decision{Ruling: test.ruling})
			if test.revision > 1 {
				test.later.revise(test.revision, "E1")
				test.later.fixture().Alternatives = []*model.Observation{rejected("allowed")}
			}
			k := test.later.first()
			reviews := compare.NewReviews(k.Comparison(), []model.Decision{decision})
			expect(t, "state", reviews.OfAnswer(k.Answers[rust]).State, test.state)
			expect(t, "applied", len(reviews.Applied), test.applied)
			isOpen := !k.Answers[rust].Passes() && test.state != compare.Fresh
			expect(t, "unsettled", len(reviews.Unsettled([]*compare.Case{k})) > 0, isOpen)
		})
	}
}

func TestOnlyAChangeToWhatPassesAppliesAnErratum(t *testing.T) {
	for name, test := range map[string]struct {
		edit    func(*model.Fixture)
		applied int
	}{
		"a new title":     {func(f *model.Fixture) { f.Title = "another" }, 0},
		"a new reference": {func(f *model.Fixture) { f.Expected = rejected("x") }, 1},
		"a new budget":    {func(f *model.Fixture) { f.Budget.DurationNanos = new(model.Count(5)) }, 1},
		"any output":      {func(f *model.Fixture) { f.AnyArtifact = true }, 1},
		"an alternative":  {func(f *model.Fixture) { f.Alternatives = append(f.Alternatives, rejected("x")) }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := twoFixtures().fails(rust, 0, rejected("x"))
			decision := s.first().Answers[rust].Decide(model.Decision{Ruling: model.Erratum})
			s.fixture().Digest = digestOf("revised")
			s.fixture().Revision++
			test.edit(s.fixture())
			k := s.first()
			reviews := compare.NewReviews(k.Comparison(), []model.Decision{decision})
			expect(t, "applied", len(reviews.Applied), test.applied)
			expect(t, "still in force", len(reviews.Decided(k)), 1-test.applied)
		})
	}
}

func TestAnErratumStoresTheSameDemandsInEveryRelease(t *testing.T) {
	s := twoFixtures().fails(rust, 0, rejected("x"))
	s.fixture().Budget.DurationNanos = new(model.Count(5))
	decision := s.first().Answers[rust].Decide(model.Decision{Ruling: model.Erratum})
	expect(t, "demands", decision.Demands.Short(), "046dc061")
}

package compare_test

import (
	"strings"
	"testing"

	"triptych/compare"
	"triptych/model"
)

// revise gives the first fixture a new digest, of which every result knows.
func (s *scene) revise(revision model.Count, decision string) *scene {
	fixture := s.fixture()
	fixture.Digest, fixture.Revision, fixture.Decision = digestOf("revised"), revision, decision
	for side := range s.Reports {
		s.result(side).FixtureDigest = fixture.Digest
	}
	return s
}

func TestChangesSinceTheBaseline(t *testing.T) {
	failing := func(reason string) *scene { return twoFixtures().fails(rust, 0, rejected(reason)) }
	slower, silent := twoFixtures(), failing("x")
	slower.result(rust).DurationNanos, silent.Reports[swift].Results = new(model.Count(5)), nil
	for _, test := range []struct {
		earlier, now *scene
		change       compare.Change
	}{
		{newScene(), failing("x"), compare.New},
		{twoFixtures(), failing("x").revise(2, "D-1"), compare.Regressed},
		{failing("x"), twoFixtures(), compare.Fixed},
		{twoFixtures(), twoFixtures().revise(2, "D-1"), compare.Revised},
		{failing("x"), failing("y"), compare.Changed},
		{failing("x"), silent, compare.Regressed},
		{failing("x"), failing("x"), compare.Same},
		{twoFixtures(), slower, compare.Same},
	} {
		expect(t, "change", compare.Evaluate(&test.now.Workspace, &test.earlier.Workspace).Cases[0].Change, test.change)
	}
}

func TestFixturesChangeOnlyByDecision(t *testing.T) {
	retire := func(s *scene) {
		s.fixture().State = model.Retired
		for _, report := range s.Reports {
			report.Results = report.Results[1:]
		}
	}
	for _, test := range []struct {
		name     string
		change   func(*scene)
		findings string
		lost     int
	}{
		{"revised and decided", func(s *scene) { s.revise(2, "D-2") }, "", 0},
		{"the same revision", func(s *scene) { s.revise(1, "D-2") }, "unexplained-revision", 0},
		{"the same decision", func(s *scene) { s.revise(2, "D-1") }, "unexplained-revision", 0},
		{"the decision dropped", func(s *scene) { s.revise(2, "") }, "unexplained-revision", 0},
		{"a blank decision", func(s *scene) { s.revise(2, " ") }, "unexplained-revision", 0},
		{"its class dropped", func(s *scene) { s.revise(2, "D-1").fixture().RegressionClass = "" }, "lost-fixture, unexplained-revision", 0},
		{"retired by decision", func(s *scene) { retire(s.revise(2, "D-2")) }, "", 1},
		{"retired quietly", func(s *scene) { retire(s.revise(2, "D-1")) }, "lost-fixture, unexplained-revision", 1},
		{"removed", func(s *scene) { retire(s); s.Corpus.Fixtures = s.Corpus.Fixtures[1:] }, "lost-fixture", 1},
	} {
		earlier, now := twoFixtures(), twoFixtures()
		for _, s := range []*scene{earlier, now} {
			s.fixture().RegressionClass, s.fixture().Decision = "historical", "D-1"
		}
		test.change(now)
		c := compare.Evaluate(&now.Workspace, &earlier.Workspace)
		expect(t, test.name, strings.Join(named(c.Findings), ", "), test.findings)
		expect(t, test.name+": lost", len(c.Lost), test.lost)
		expect(t, test.name+": passes", c.Verdict() == model.Pass, test.findings == "")
	}
}

func TestAFindingIsNewWhenItIsOfAnotherImplementationOrNamesAnotherFixture(t *testing.T) {
	extra := func(side int, ids ...string) *scene {
		s := twoFixtures()
		for _, id := range ids {
			result := *s.result(side)
			result.FixtureID = id
			s.Reports[side].Results = append(s.Reports[side].Results, &result)
		}
		return s
	}
	for _, test := range []struct {
		name   string
		now    *scene
		gained int
	}{
		{"the same", extra(rust, "x", "y"), 0},
		{"fewer fixtures", extra(rust, "x"), 0},
		{"another fixture", extra(rust, "x", "z"), 1},
		{"another implementation", extra(swift, "x", "y"), 1},
	} {
		expect(t, test.name, len(compare.Evaluate(&test.now.Workspace, &extra(rust, "x", "y").Workspace).Worsening(nil).Gained), test.gained)
	}
}

func TestAPartialComparisonNeedsNoOtherReportAndQuarantinesNothing(t *testing.T) {
	alike := twoFixtures().fails(swift, 0, rejected("x")).fails(rust, 0, rejected("x")).fails(dotnet, 0, rejected("x"))
	expect(t, "whole", alike.first().Class, compare.Quarantined)
	expect(t, "partial", alike.compare().Narrow("rust", "swift").Cases[0].Class, compare.Failed)
	alone := twoFixtures()
	alone.Reports = alone.Reports[rust : rust+1]
	c := compare.Evaluate(&alone.Workspace, &twoFixtures().Workspace).Narrow("rust")
	expect(t, "verdict", c.Verdict(), model.Pass)
	expect(t, "drift", c.Drift().IsZero(), true)
	expect(t, "official", c.Corpus.WhyUnofficial()[0], "the comparison is partial: it leaves out swift and dotnet")
	expect(t, "whole set", c.Conditions(nil)[1].Met, false)
}

func TestAnUnsoundRunNeverPassesAGate(t *testing.T) {
	s := newScene(accepted(number(1)))
	s.Reports[rust].Partial = true
	c := compare.Evaluate(&s.Workspace, &s.Workspace)
	expect(t, "the worsening", named(c.Worsening(nil).Gained), []string{"partial-run rust"})
	expect(t, "the drift", named(c.Drift().Gained), []string{"partial-run rust"})
}

func TestOnlyAFailureThatTheBaselineShowsIsKnown(t *testing.T) {
	crashed := &model.Observation{ExecutionState: model.Crashed}
	failing := func() *scene { return twoFixtures().fails(rust, 0, rejected("x")) }
	change := func(s *scene, change func(*scene)) *scene {
		change(s)
		return s
	}
	missing := func(s *scene) { s.Reports[rust].Results = s.Reports[rust].Results[1:] }
	stale := func(s *scene) { s.result(rust).FixtureDigest = digestOf("older") }
	duplicated := func(s *scene) { s.Reports[rust].Results = append(s.Reports[rust].Results, s.result(rust)) }
	withoutRust := func(s *scene) { s.Corpus.Implementations = []string{"swift", "dotnet"} }
	draft := func(s *scene) {
		s.fixture().MakeDraft()
		for side := range s.Reports {
			s.result(side).Expected = s.fixture().Expected
		}
	}
	for _, test := range []struct {
		name         string
		earlier, now *scene
		isNew        bool
	}{
		{"the same failure", failing(), failing(), false},
		{"another failure", twoFixtures().fails(rust, 0, rejected("y")), failing(), false},
		{"missing in both", change(twoFixtures(), missing), change(twoFixtures(), missing), false},
		{"missing before", change(twoFixtures(), missing), failing(), true},
		{"stale before", change(failing(), stale), failing(), true},
		{"duplicated before", change(failing(), duplicated), failing(), true},
		{"a new implementation", change(twoFixtures(), withoutRust), failing(), true},
		{"another answer to a draft", change(twoFixtures(), draft), change(failing(), draft), false},
		{"a crash on a draft", change(twoFixtures(), draft), change(twoFixtures().fails(rust, 0, crashed), draft), true},
		{"a draft's new reference is missed", change(twoFixtures(), draft), failing().revise(2, "D-1"), true},
	} {
		if test.now.fixture().Draft && test.now.result(rust).Actual != crashed {
			test.now.result(rust).Status = model.Pass
		}
		worsening := compare.Evaluate(&test.now.Workspace, &test.earlier.Workspace).Worsening(nil)
		expect(t, test.name, len(worsening.NewFailures) == 1, test.isNew)
		expect(t, test.name+": regressed fixtures", len(worsening.Cases), 0)
	}
}

package compare_test

import (
	"testing"

	"triptych/compare"
	"triptych/model"
)

func flaky() *scene {
	s := twoFixtures().repeats(number(1), number(2), number(1))
	s.fixture().Budget.DurationNanos = new(model.Count(2000))
	s.result(swift).Setup = []model.SetupStep{{Name: "draft", Source: model.Untrusted}}
	s.result(dotnet).Diagnostics = []string{"panic"}
	s.says(rust, 0, model.Fail).Reason = "nondeterministic"
	return s
}

// Stored decisions hold fingerprints: another value here turns every one of them stale.
func TestTheFingerprintIsFixedForGood(t *testing.T) {
	expect(t, "fingerprint", flaky().first().Fingerprint().String(), "sha256:8cb46567d344d884a731b7fff8b020eafd695cae89bf74f549349e20bb0bf358")
}

func TestADecisionIsStaleOnceItsEvidenceChanges(t *testing.T) {
	decision := model.Decision{FixtureID: "f00000", Ruling: model.AdapterBug, Fingerprint: flaky().first().Fingerprint()}
	for _, test := range []struct {
		name  string
		rerun func(*scene)
		state compare.ReviewState
	}{
		{"other timings", func(s *scene) {
			s.result(rust).DurationNanos, s.result(rust).ResidentBytes = new(model.Count(2000)), nil
		}, compare.Fresh},
		{"the first repeat varies", func(s *scene) { s.repeats(number(2), number(1), number(1)) }, compare.Fresh},
		{"two repeats vary", func(s *scene) { s.repeats(number(1), number(2), number(2)) }, compare.Fresh},
		{"another build and line", func(s *scene) { s.Reports[rust].Implementation.Version, s.result(rust).Line = "2", 9 }, compare.Fresh},
		{"an allowed diagnostic", func(s *scene) { s.result(rust).Diagnostics = []string{"coldStart"} }, compare.Fresh},
		{"another fixture fails", func(s *scene) { s.fails(swift, 1, rejected("x")) }, compare.Fresh},
		{"a new variant", func(s *scene) { s.repeats(number(1), number(2), number(3)) }, compare.Stale},
		{"no more variation", func(s *scene) { s.repeats(number(1), number(1), number(1)) }, compare.Stale},
		{"a revised fixture", func(s *scene) { s.revise(2, "D-1") }, compare.Stale},
		{"another side fails", func(s *scene) { s.fails(swift, 0, rejected("x")) }, compare.Stale},
		{"a result gone", func(s *scene) { s.Reports[swift].Results = nil }, compare.Stale},
		{"over budget", func(s *scene) { s.result(rust).DurationNanos = new(model.Count(2001)) }, compare.Stale},
		{"another leak", func(s *scene) { s.result(dotnet).Diagnostics = []string{"segfault"} }, compare.Stale},
		{"another route", func(s *scene) { s.result(swift).Setup[0].Source = model.HostInput }, compare.Stale},
		{"the profile unclaimed", func(s *scene) { s.Reports[swift].Profiles = nil }, compare.Stale},
		{"repeats withheld", func(s *scene) { s.result(swift).Repeats = nil }, compare.Stale},
	} {
		s := flaky()
		test.rerun(s)
		c := s.compare()
		expect(t, test.name, compare.NewReviews(c, []model.Decision{decision}).Of(c.Cases[0]).State, test.state)
	}
}

func TestTheLastDecisionIsInForce(t *testing.T) {
	c := flaky().fails(swift, 1, rejected("x")).compare()
	reviews := compare.NewReviews(c, []model.Decision{
		{FixtureID: "f00000", Ruling: model.AdapterBug},
		{FixtureID: "f00001", Ruling: model.Erratum, Fingerprint: c.Cases[1].Fingerprint()},
		{FixtureID: "gone", Ruling: model.SpecQuestion},
		{FixtureID: "f00000", Ruling: model.ImplementationBug, Fingerprint: c.Cases[0].Fingerprint()},
		{FixtureID: "f00001"},
	})
	expect(t, "overruled", reviews.Of(c.Cases[0]).Decision.Ruling, model.ImplementationBug)
	expect(t, "cleared", reviews.Of(c.Cases[1]).State, compare.Unreviewed)
	expect(t, "orphans", reviews.Orphans, []model.Decision{{FixtureID: "gone", Ruling: model.SpecQuestion}})
	reviewed, total := reviews.Progress(c.Cases)
	expect(t, "progress", []int{reviewed, total}, []int{1, 2})
	expect(t, "without a log", (*compare.Reviews)(nil).Of(c.Cases[0]).State, compare.Unreviewed)
}

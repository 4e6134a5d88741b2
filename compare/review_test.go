package compare_test

import (
	"strings"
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
	tally := reviews.Tally(c.Cases, nil)
	reviewed, total := tally.Reviewed, tally.Total
	expect(t, "progress", []int{reviewed, total}, []int{1, 2})
	expect(t, "without a log", (*compare.Reviews)(nil).Of(c.Cases[0]).State, compare.Unreviewed)
}

func TestTheFingerprintOfAnAnswerIsFixedForGood(t *testing.T) {
	var got []string
	for _, a := range flaky().first().Answers {
		got = append(got, a.Fingerprint().Short())
	}
	expect(t, "fingerprints", strings.Join(got, " "), "64f96a63 838bd37b d0023529")
}

func decided(a *compare.Answer, ruling model.Ruling) model.Decision {
	return a.Decide(model.Decision{Ruling: ruling})
}

func TestADecisionFollowsItsOwnAnswerAlone(t *testing.T) {
	wrong := func() *scene { return twoFixtures().fails(rust, 0, rejected("x")).fails(swift, 0, rejected("y")) }
	decision := decided(wrong().first().Answers[rust], model.WontFix)
	for _, test := range []struct {
		name  string
		now   *scene
		state compare.ReviewState
	}{
		{"nothing changes", wrong(), compare.Fresh},
		{"another's answer changes", wrong().fails(swift, 0, rejected("z")), compare.Fresh},
		{"another is fixed", twoFixtures().fails(rust, 0, rejected("x")), compare.Fresh},
		{"all come to agree", wrong().fails(swift, 0, rejected("x")).fails(dotnet, 0, rejected("x")), compare.Fresh},
		{"its answer changes", wrong().fails(rust, 0, rejected("z")), compare.Stale},
		{"the fixture changes", wrong().revise(2, "D-1"), compare.Stale},
		{"it passes", twoFixtures().fails(swift, 0, rejected("y")), compare.Resolved},
	} {
		for _, c := range []*compare.Comparison{test.now.compare(), test.now.compare().Narrow("rust")} {
			reviews := compare.NewReviews(c, []model.Decision{decision})
			expect(t, test.name, reviews.OfAnswer(c.Cases[0].Answer("rust")).State, test.state)
			expect(t, test.name+": decided answers", len(reviews.Decided(c.Cases[0])), 1)
		}
	}
}

func TestAnInvalidAnswerGoesStaleWithItsContent(t *testing.T) {
	invalid := func(content string) *compare.Answer {
		s := twoFixtures()
		s.result(rust).FormatError = "unknown member"
		s.result(rust).SetSeal(model.Seal{Content: digestOf(content)})
		return s.first().Answers[rust]
	}
	expect(t, "the same", invalid("a").Fingerprint(), invalid("a").Fingerprint())
	expect(t, "another", invalid("a").Fingerprint() == invalid("b").Fingerprint(), false)
}

func TestANondeterministicAnswerGoesStaleOnlyWhenOtherPathsVary(t *testing.T) {
	grant := func(scopes node, id int) node { return record(field("scopes", scopes), field("id", number(id))) }
	fingerprint := func(repeats ...node) model.Digest {
		s := newScene(accepted(grant(numbers(1, 2, 3), 1))).repeats(repeats...)
		s.says(rust, 0, model.Fail).Reason = "nondeterministic"
		return s.first().Answers[rust].Fingerprint()
	}
	known := fingerprint(grant(numbers(1, 2, 3), 1), grant(numbers(2, 1, 3), 1), grant(numbers(1, 2, 3), 1))
	for name, test := range map[string]struct {
		got   model.Digest
		fresh bool
	}{
		"other orders":           {fingerprint(grant(numbers(3, 2, 1), 1), grant(numbers(2, 3, 1), 1), grant(numbers(1, 3, 2), 1)), true},
		"an item comes too":      {fingerprint(grant(numbers(3, 2, 1), 1), grant(numbers(1, 2, 3, 4), 1), grant(numbers(1, 2, 3), 1)), true},
		"the id varies too":      {fingerprint(grant(numbers(1, 2, 3), 1), grant(numbers(2, 1, 3), 2), grant(numbers(1, 2, 3), 1)), false},
		"the id is always wrong": {fingerprint(grant(numbers(1, 2, 3), 2), grant(numbers(2, 1, 3), 2), grant(numbers(1, 2, 3), 2)), false},
	} {
		expect(t, name, test.got == known, test.fresh)
	}
}

func TestKnownFailuresAreSettledOnlyWhenAllAreFreshAndNoneResolved(t *testing.T) {
	known := twoFixtures().fails(rust, 0, rejected("x"))
	decisions := []model.Decision{decided(known.first().Answers[rust], model.ImplementationBug)}
	unlike, held := twoFixtures(), twoFixtures().fails(rust, 0, rejected("x"))
	unlike.result(swift).Reason, held.Corpus.Fixtures[1].State = "fine", model.Quarantined
	for want, s := range map[string]*scene{
		"":                          known,
		" ":                         held,
		"swift unreviewed":          twoFixtures().fails(rust, 0, rejected("x")).fails(swift, 0, rejected("x")),
		"rust stale":                twoFixtures().fails(rust, 0, rejected("y")),
		"rust resolved":             twoFixtures(),
		"unreviewed, rust resolved": unlike,
	} {
		c := s.compare()
		var got []string
		for _, d := range compare.NewReviews(c, decisions).Unsettled(c.Cases) {
			got = append(got, d.Implementation+" "+string(d.State))
		}
		expect(t, "unsettled", strings.TrimSpace(strings.Join(got, ", ")), strings.TrimSpace(want))
	}
}

func TestALaterLineOverridesOnlyWhatItCovers(t *testing.T) {
	c := twoFixtures().fails(rust, 0, rejected("x")).fails(swift, 0, rejected("y")).compare()
	k := c.Cases[0]
	whole := model.Decision{FixtureID: k.Fixture.ID, Ruling: model.Erratum, Fingerprint: k.Fingerprint()}
	own, cleared := decided(k.Answers[rust], model.WontFix), decided(k.Answers[rust], "")
	for want, decisions := range map[string][]model.Decision{
		"swift erratum, rust wont-fix": {whole, own},
		"swift erratum, rust erratum":  {own, whole},
		"swift erratum":                {whole, cleared},
		"":                             {own, {FixtureID: k.Fixture.ID}},
	} {
		var got []string
		for _, d := range compare.NewReviews(c, decisions).Decided(k) {
			got = append(got, d.Implementation+" "+string(d.Decision.Ruling))
		}
		expect(t, "in force", strings.Join(got, ", "), want)
	}
	gone := model.Decision{FixtureID: k.Fixture.ID, Implementation: "go", Ruling: model.WontFix}
	expect(t, "orphans", compare.NewReviews(c.Narrow("swift"), []model.Decision{own, gone}).Orphans, []model.Decision{gone})
}

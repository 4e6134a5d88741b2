package compare_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
)

// breaches spoil a passing workspace, in rust where one implementation can be
// at fault, and list every finding that follows. The rules that need a baseline are in baseline_test.go.
var breaches = []struct {
	name     string
	spoil    func(*scene)
	class    compare.Class
	findings string
}{
	{"no result", func(s *scene) { s.Reports[rust].Results = s.Reports[rust].Results[1:] }, compare.Unavailable, "missing-result rust"},
	{"one result twice", func(s *scene) {
		s.Reports[rust].Results = slices.Insert(s.Reports[rust].Results, 0, s.result(rust))
	}, compare.Invalid, "duplicate-result rust"},
	{"a malformed result", func(s *scene) {
		*s.result(rust) = model.Result{FixtureID: s.fixture().ID, FormatError: "broken", Report: s.Reports[rust]}
	}, compare.Invalid, "invalid-result rust"},
	{"a stale fixture", func(s *scene) { s.result(rust).FixtureDigest = digestOf("old") }, compare.Invalid, "fixture-digest rust, pair-mismatch"},
	{"its own reference", func(s *scene) { s.result(rust).Expected = rejected("x") }, compare.Invalid, "expected-changed rust, pair-mismatch"},
	{"unsupported but claimed", func(s *scene) { s.says(rust, 0, model.UnsupportedVersion) }, compare.Invalid, "not-run rust, wrong-status rust"},
	{"run but unclaimed", func(s *scene) { s.Reports[rust].Profiles = nil }, compare.Invalid, "profile-unclaimed rust, wrong-status rust"},
	{"an input without a step", func(s *scene) {
		s.fixture().Input = []model.Input{{Name: "draft", Source: model.Untrusted}}
		s.result(swift).Setup = []model.SetupStep{{Name: "draft", Source: model.Untrusted}}
		s.result(dotnet).Setup = s.result(swift).Setup
	}, compare.Invalid, "source-class rust"},
	{"a right step and a wrong one", func(s *scene) {
		s.fixture().Input = []model.Input{{Name: "draft", Source: model.Untrusted}}
		for side := range s.Reports {
			s.result(side).Setup = []model.SetupStep{{Name: "draft", Source: model.Untrusted}}
		}
		s.result(rust).Setup = append(s.result(rust).Setup, model.SetupStep{Name: "draft", Source: model.HostInput})
	}, compare.Invalid, "source-class rust"},
	{"more repeats exported than run", func(s *scene) { s.result(rust).Repeats = slices.Repeat([]*model.Observation{s.fixture().Expected}, 2) }, compare.Invalid, "repeat-count rust"},
	{"repeats withheld", func(s *scene) { s.repeats(number(1), number(1)).result(rust).Repeats = nil }, compare.Invalid, "repeat-count rust"},
	{"the last repeat differs", func(s *scene) { s.repeats(number(1), number(1), number(2)) },
		compare.Nondeterministic, "false-pass rust, nondeterministic rust"},
	{"a repeat admits it", func(s *scene) {
		s.repeats(number(1), number(1)).result(rust).Repeats[1].Determinism = model.Nondeterministic
	},
		compare.Nondeterministic, "false-pass rust, nondeterministic rust"},
	{"a wrong answer", func(s *scene) { s.fails(rust, 0, accepted(number(2))) },
		compare.Failed, "pair-mismatch, reference-mismatch rust, reported-failure rust"},
	{"a wrong answer as PASS", func(s *scene) { s.result(rust).Actual = accepted(number(2)) },
		compare.Failed, "false-pass rust, pair-mismatch, reference-mismatch rust"},
	{"one past the budget", func(s *scene) {
		s.fixture().Budget.DurationNanos, s.result(rust).DurationNanos = new(model.Count(1000)), new(model.Count(1001))
	}, compare.Failed, "false-pass rust, over-budget rust"},
	{"a leak", func(s *scene) { s.result(rust).Diagnostics = []string{"coldStart", "0x7ffe"} }, compare.Failed, "false-pass rust, leak rust"},
	{"a leak from a skip", func(s *scene) { s.says(rust, 0, model.Skipped).Diagnostics = []string{"\x1b[2J"} }, compare.Failed, "leak rust, not-run rust"},
	{"FAIL with the right answer", func(s *scene) { s.says(rust, 0, model.Fail) }, compare.Failed, "pair-mismatch, reported-failure rust"},
	{"a skip", func(s *scene) { s.says(rust, 0, model.Skipped) }, compare.Unavailable, "not-run rust"},
	{"a reason for a PASS", func(s *scene) { s.result(rust).Reason = "cached" }, compare.Failed, "pair-mismatch"},
	{"a reason for a PASS beside a skip", func(s *scene) { s.says(swift, 0, model.Skipped); s.result(rust).Reason = "cached" },
		compare.Failed, "not-run swift, pair-mismatch"},
	{"quarantine", func(s *scene) { s.fixture().State = model.Quarantined }, compare.Quarantined, "quarantined"},

	{"a stale manifest", func(s *scene) { s.Corpus.BrokenSeals = []model.BrokenSeal{{Subject: "fixture f"}} }, compare.Pass, "corpus-seal"},
	{"no report", func(s *scene) { s.Reports = s.Reports[:dotnet] }, compare.Unavailable, "missing-report dotnet, missing-result dotnet"},
	{"a stranger", func(s *scene) {
		s.Reports = append(s.Reports, &model.Report{Implementation: model.Implementation{ID: "zig"}})
	},
		compare.Pass, "unknown-implementation zig"},
	{"two builds", func(s *scene) {
		s.Reports[rust].Implementation.Version = "1"
		other := *s.Reports[rust]
		other.Implementation.Version, other.Results = "2", nil
		s.Reports = append(s.Reports, &other)
	}, compare.Pass, "mixed-builds rust"},
	{"an altered result", func(s *scene) { s.result(rust).SetSeal(model.Seal{Present: true, Stated: digestOf("x")}) }, compare.Pass, "report-digest rust"},
	{"an altered report", func(s *scene) { s.Reports[rust].Seal.Stated = digestOf("x") }, compare.Pass, "report-digest rust"},
	{"another corpus", func(s *scene) { s.Reports[rust].CorpusDigest = digestOf("x") }, compare.Pass, "corpus-digest rust"},
	{"a retired fixture's result", func(s *scene) {
		s.Corpus.Fixtures[1].State = model.Retired
		s.Reports[swift].Results, s.Reports[dotnet].Results = s.Reports[swift].Results[:1], s.Reports[dotnet].Results[:1]
	}, compare.Pass, "extra-result rust"},
	{"a nameless result", func(s *scene) {
		s.Reports[rust].Results = append(s.Reports[rust].Results, &model.Result{FormatError: "broken"})
	},
		compare.Pass, "invalid-result rust"},
	{"results reversed", func(s *scene) { slices.Reverse(s.Reports[rust].Results) }, compare.Pass, "result-order rust"},
	{"a gloomy report", func(s *scene) { s.Reports[rust].Status = model.Fail }, compare.Pass, "report-status rust"},
	{"a budget and no time", func(s *scene) {
		s.fixture().Budget.DurationNanos, s.result(rust).DurationNanos = new(model.Count(1000)), nil
	},
		compare.Pass, "missing-evidence rust"},
	{"a version lacking", func(s *scene) { s.Reports[rust].VersionSupport = model.Versions{"Challenge": {2}} }, compare.Pass, "version-support rust"},
	{"a partial run", func(s *scene) { s.Reports[rust].Partial = true }, compare.Pass, "partial-run rust"},
	{"a failed build", func(s *scene) { s.Reports[rust].FailedBuild = "the build failed" }, compare.Pass, "failed-build rust"},
	{"a draft", func(s *scene) {
		s.fixture().MakeDraft()
		for _, report := range s.Reports {
			report.Results[0].Expected = s.fixture().Expected
		}
	}, compare.Quarantined, "quarantined"},
	{"another machine", func(s *scene) { s.fixture().Kind, s.Reports[rust].Environment.ID = model.Performance, "laptop" }, compare.Pass, "environment"},
}

func twoFixtures() *scene { return newScene(accepted(number(1)), accepted(number(1))) }

func TestEveryBreachFailsTheRun(t *testing.T) {
	expect(t, "unspoiled", twoFixtures().compare().Verdict(), model.Pass)
	seen := map[compare.Rule]bool{compare.LostFixture: true, compare.LostImplementation: true, compare.UnexplainedRevision: true}
	for _, breach := range breaches {
		s := twoFixtures()
		breach.spoil(s)
		c := s.compare()
		findings := slices.Concat(c.Findings, c.Cases[0].Findings)
		expect(t, breach.name+": verdict", c.Verdict(), model.Fail)
		expect(t, breach.name+": class", c.Cases[0].Class, breach.class)
		expect(t, breach.name+": findings", strings.Join(named(findings), ", "), breach.findings)
		checkExplained(t, c.Cases[0])
		for _, finding := range findings {
			seen[finding.Rule] = true
		}
	}
	for _, rule := range compare.Rules() {
		expect(t, "a case for "+string(rule), seen[rule], true)
	}
}

func TestNothingComparedIsNoPass(t *testing.T) {
	expect(t, "verdict", newScene().compare().Verdict(), model.Fail)
}

func TestGradeIgnoresWhatAResultSays(t *testing.T) {
	s := twoFixtures()
	expect(t, "a right answer", compare.Grade(s.Corpus, s.fixture(), s.says(rust, 0, model.Fail)), nil)
	wrong := s.result(swift)
	wrong.Actual, wrong.Diagnostics = rejected("x"), []string{"panic"}
	expect(t, "a wrong one", compare.Grade(s.Corpus, s.fixture(), wrong), []compare.Rule{compare.ReferenceMismatch, compare.Leak})
}

func TestOddOneOut(t *testing.T) {
	for side, name := range model.OfficialImplementations() {
		expect(t, "one differs", twoFixtures().fails(side, 0, rejected("x")).first().OddOneOut(), name)
	}
	expect(t, "all agree", twoFixtures().first().OddOneOut(), "")
	expect(t, "all differ", twoFixtures().fails(swift, 0, rejected("x")).fails(rust, 0, rejected("y")).first().OddOneOut(), "")
	expect(t, "two are wrong alike", twoFixtures().fails(swift, 0, rejected("x")).fails(rust, 0, rejected("x")).first().OddOneOut(), "")
}

func TestRatiosNeedOneEnvironment(t *testing.T) {
	s := twoFixtures()
	s.fixture().Kind, s.result(rust).DurationNanos = model.Performance, new(model.Count(500))
	c := s.compare()
	expect(t, "one environment", c.Ratios(c.Cases[0]), []float64{2, 1, 2})
	expect(t, "a semantic fixture", c.Ratios(c.Cases[1]), nil)
	s.Reports[rust].Runner.Limits = model.Properties{"jobs": "8"}
	c = s.compare()
	expect(t, "other limits", c.Ratios(c.Cases[0]), nil)
}

func TestRoundingNeverHidesAnExcess(t *testing.T) {
	fixture := &model.Fixture{Budget: model.Budget{DurationNanos: new(model.Count(1_000_000))}}
	measures := compare.Measures(fixture, &model.Result{DurationNanos: new(model.Count(1_000_001))})
	expect(t, "time", measures[0].String(), "time 1000001 ns against a budget of 1000000 ns")
	expect(t, "memory", measures[1].String(), "memory not measured")
}

func TestTheManualNamesEverything(t *testing.T) {
	manual, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	slotFaults := []compare.SlotFaultKind{compare.Collapsed, compare.Split, compare.Rebound, compare.Undeclared}
	for _, name := range slices.Concat(spelled(compare.Rules()), spelled(diff.DifferenceKinds()),
		spelled(compare.Classes()), spelled(compare.Changes()), spelled(slotFaults)) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/rules.md does not name %s", name)
		}
	}
}

func spelled[T ~string](values []T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return names
}

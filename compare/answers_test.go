package compare_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// answers are what a separate implementation of the rules makes of a workspace.
type answers struct {
	Baseline         string
	Verdict          model.Status
	Findings         []string
	Totals           compare.Totals
	RegressionTotals map[string]compare.Totals
	Fixtures         map[string]struct {
		Class       compare.Class
		Change      compare.Change
		Pairs       map[string]compare.PairState
		Findings    []string
		Differences map[string][]string
	}
}

func TestWorkspacesMatchTheirAnswers(t *testing.T) {
	paths, err := filepath.Glob("../fixtures/testdata/cases/*/answers.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no workspaces: %v", err)
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var want answers
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if err := json.Unmarshal(data, &want); err != nil {
				t.Fatal(err)
			}
			var baseline *model.Workspace
			if want.Baseline != "" {
				baseline = loadWorkspace(t, filepath.Join(dir, want.Baseline))
			}
			comparison := compare.Evaluate(loadWorkspace(t, dir), baseline)
			want.check(t, comparison)
			for _, k := range comparison.Cases {
				checkExplained(t, k)
			}
		})
	}
}

func loadWorkspace(t *testing.T, dir string) *model.Workspace {
	t.Helper()
	workspace, err := fixtures.Store{Dir: dir}.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func (want answers) check(t *testing.T, c *compare.Comparison) {
	t.Helper()
	expect(t, "verdict", c.Verdict(), want.Verdict)
	expect(t, "findings", named(c.Findings), want.Findings)
	expect(t, "totals", c.Totals, want.Totals)
	expect(t, "regression totals", c.RegressionTotals, want.RegressionTotals)
	expect(t, "fixtures", len(c.Cases), len(want.Fixtures))
	for _, k := range c.Cases {
		id := k.Fixture.ID
		answer := want.Fixtures[id]
		expect(t, id+" class", k.Class, answer.Class)
		expect(t, id+" change", k.Change, answer.Change)
		expect(t, id+" findings", named(k.Findings), answer.Findings)
		for _, pair := range c.Pairs {
			expect(t, id+" "+pair.Name, k.PairState(pair), answer.Pairs[pair.Name])
		}
		for _, side := range k.Answers {
			if answer.Differences != nil {
				expect(t, id+" "+side.Implementation, located(side.Differences()), answer.Differences[side.Implementation])
			}
		}
	}
}

// checkExplained checks that a case has causes and a summary exactly when it does not pass.
func checkExplained(t *testing.T, k *compare.Case) {
	t.Helper()
	id, passes := k.Fixture.ID, k.Class == compare.Pass
	expect(t, id+" has no cause", len(k.Causes) == 0, passes)
	expect(t, id+" has no summary", k.Summary() == "", passes)
	if utf8.RuneCountInString(k.Summary()) > 28 || model.Escape(k.Summary()) != k.Summary() {
		t.Errorf("%s: the summary %q is too long or not escaped", id, k.Summary())
	}
	for i, cause := range k.Causes {
		expect(t, id+" sentence", cause.Sentence(), model.Escape(cause.Sentence()))
		if i == 0 {
			expect(t, id+" class of the first cause", cause.Rule.Class(), k.Class)
		}
	}
}

func TestOnlyRightAnswersMayDifferUnderAlternatives(t *testing.T) {
	s := newScene(accepted(number(1)))
	s.fixture().Alternatives = []*model.Observation{accepted(number(2))}
	s.result(rust).Actual = accepted(number(2))
	expect(t, "two right answers", s.first().Class, compare.Pass)
	expect(t, "the change", compare.Evaluate(&s.Workspace, &newScene(accepted(number(1))).Workspace).Cases[0].Change, compare.Same)
	s.result(rust).Reason = "remark"
	expect(t, "one with a reason", named(s.first().Findings), []string{"pair-mismatch"})
}

func TestOneImplementationIsNoAgreement(t *testing.T) {
	s := newScene(accepted(number(1))).fails(0, 0, accepted(number(2)))
	s.Corpus.Implementations, s.Reports = s.Corpus.Implementations[:1], s.Reports[:1]
	expect(t, "the obstacle", s.first().Obstacle(), compare.Alone)
}

func TestWhatPassesOrCompletesComesFirst(t *testing.T) {
	s := newScene(accepted(number(1))).fails(0, 0, &model.Observation{ExecutionState: model.Crashed}).fails(1, 0, &model.Observation{ExecutionState: model.Crashed})
	expect(t, "the first group", s.first().Groups()[0].Implementations(), []string{"dotnet"})
	s.fixture().Draft = true
	expect(t, "a draft's stand-in", s.first().StandIn().Implementation, "dotnet")
	expect(t, "its cause", s.first().Causes[0].Sentence(), "swift and rust crashed, unlike dotnet")
}

func TestOnlyLikeDecisionsAreMerged(t *testing.T) {
	like := model.Decision{Ruling: model.WontFix, Note: "n", Link: "l", Author: "a"}
	all := []compare.Decided{{Review: compare.Review{Decision: &like}}, {Review: compare.Review{Decision: &like}}, {Review: compare.Review{Decision: &like, State: compare.Stale}}}
	for _, change := range []func(*model.Decision){
		func(d *model.Decision) { d.Ruling = model.Erratum }, func(d *model.Decision) { d.Note = "" }, func(d *model.Decision) { d.Link = "" }, func(d *model.Decision) { d.Author = "" },
	} {
		other := like
		change(&other)
		all = append(all, compare.Decided{Review: compare.Review{Decision: &other}})
	}
	expect(t, "the groups", len(compare.MergeDecided(all)), len(all)-1)
}

func TestADecisionOnAPassIsResolvedAndOnAnotherTeamsFailureIsNot(t *testing.T) {
	s := newScene(accepted(number(1))).fails(rust, 0, accepted(number(2)))
	c := s.compare()
	onFixture := []model.Decision{{FixtureID: s.fixture().ID, Ruling: model.WontFix, Fingerprint: c.Cases[0].Fingerprint()}}
	expect(t, "in swift's view", compare.NewReviews(c.Narrow("swift"), onFixture).CountResolved(), 0)
	expect(t, "once it passes", compare.NewReviews(newScene(accepted(number(1))).compare(), onFixture).CountResolved(), 1)
}

func TestASkippedPerformanceFixtureNeedsNoLikeMachine(t *testing.T) {
	s := newScene(accepted(number(1)))
	s.fixture().Kind, s.Reports[rust].Environment.ID = model.Performance, "elsewhere"
	s.says(rust, 0, model.Skipped)
	expect(t, "the findings", named(s.compare().Findings), nil)
}

func TestHowRepeatsVaryWithinAFieldLeavesADecisionFresh(t *testing.T) {
	unsteady := func(first int) model.Digest {
		return newScene(accepted(record(field("a", record(field("b", number(0))))))).
			repeats(record(field("a", record(field("b", number(first))))), record(field("a", record(field("b", number(9)))))).first().Answers[rust].Fingerprint()
	}
	expect(t, "the fingerprint", unsteady(1), unsteady(2))
}

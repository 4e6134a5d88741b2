package compare_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

const conditionCases = "../fixtures/testdata/cases"

func workspaceForConditions(t *testing.T, name string) *model.Workspace {
	t.Helper()
	workspace, err := fixtures.Store{Dir: filepath.Join(conditionCases, name)}.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

// unmetConditions returns their numbers side by side, such as "136".
func unmetConditions(t *testing.T, conditions []compare.Condition) string {
	t.Helper()
	var numbers strings.Builder
	for i, condition := range conditions {
		if condition.Why == "" || condition.Met != (len(condition.Obstacles) == 0) {
			t.Errorf("condition %d does not say why: %+v", i+1, condition)
		}
		if !condition.Met {
			fmt.Fprint(&numbers, i+1)
		}
	}
	return numbers.String()
}

func TestConditionsOfEachCase(t *testing.T) {
	want := map[string]string{
		"pass": "", "pass-respelled": "", "pass-split-reports": "",
		"environment": "1", "missing-evidence": "1", "mixed-builds": "1", "report-digest": "1", "report-status": "1",
		"result-order": "1", "unknown-implementation": "1", "version-support": "1",
		"extra-result": "2", "corpus-digest": "7", "corpus-seal": "1567",
		"missing-report": "12356", "profile-unclaimed": "1356", "fixture-rules": "123456",
	}
	found, err := os.ReadDir(conditionCases)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range found {
		if !entry.IsDir() {
			continue
		}
		c := compare.Evaluate(workspaceForConditions(t, entry.Name()), nil)
		got := unmetConditions(t, c.Conditions(nil))
		if (got == "") != (c.Verdict() == model.Pass) {
			t.Errorf("%s: the verdict is %s, with conditions %q unmet", entry.Name(), c.Verdict(), got)
		}
		if numbers, pinned := want[entry.Name()]; pinned && got != numbers {
			t.Errorf("%s: conditions %q are unmet, want %q", entry.Name(), got, numbers)
		}
	}
}

func TestNoRuleAboutTheRunLeavesAllConditionsMet(t *testing.T) {
	c := compare.Evaluate(workspaceForConditions(t, "pass"), nil)
	for _, rule := range append(compare.Rules(), "a-later-rule") {
		c.Findings = compare.Findings{{Rule: rule}}
		if got := unmetConditions(t, c.Conditions(nil)); len(got) != 1 {
			t.Errorf("%s: conditions %q are unmet, want one", rule, got)
		}
	}
}

func TestAFaultOfOneResultMeetsOnlyItsOwnConditions(t *testing.T) {
	wrong := func(r *model.Result) { r.Actual = &model.Observation{ExecutionState: model.Completed} }
	for name, test := range map[string]struct {
		kind  model.FixtureKind
		spoil func(*model.Result)
		want  string
	}{
		"a wrong vector":      {model.Canonicalization, wrong, "1346"},
		"a wrong observation": {model.Semantic, wrong, "1356"},
		"a leak":              {model.Semantic, func(r *model.Result) { r.Diagnostics = []string{"trace"} }, "16"},
	} {
		workspace := workspaceForConditions(t, "pass")
		fixture := workspace.Corpus.Fixtures[0]
		fixture.Kind, fixture.RegressionClass = test.kind, ""
		test.spoil(workspace.Reports[0].Results[0])
		if got := unmetConditions(t, compare.Evaluate(workspace, nil).Conditions(nil)); got != test.want {
			t.Errorf("%s: conditions %q are unmet, want %q", name, got, test.want)
		}
	}
}

func TestGapsInTheEvidenceAreEscapedAndSummedUp(t *testing.T) {
	gaps := []string{"a\x1b", "b", "c", "d", "e"}
	conditions := compare.Evaluate(workspaceForConditions(t, "pass"), nil).Conditions(gaps)
	if last := conditions[6]; unmetConditions(t, conditions) != "7" || last.Why != `a\x1b; b; c; and 2 more` || len(last.Obstacles) != 5 {
		t.Errorf("got %+v", conditions)
	}
}

func TestConditionsSayWhatNoFixtureTests(t *testing.T) {
	for name, reference := range map[string]*model.Observation{
		"items":  accepted(record(field("a", numbers(1, 2)), field("b", number(1)))),
		"values": {ExecutionState: model.Completed, OrderedValues: list()},
	} {
		if untested := newScene(reference).compare().Conditions(nil)[4].Untested; slices.Contains(untested, "ordering") {
			t.Errorf("%s: %q are untested", name, untested)
		}
	}
	s := newScene(rejected("first"))
	expect(t, "the caveat", s.compare().Conditions(nil)[4].Caveat(), "for ordering, equality, boundaries and regressions it holds only because the corpus has no such fixture")
	s.fixture().Precedence = []model.Failure{{Reason: "first"}, {Reason: "second"}}
	expect(t, "with a precedence", s.compare().Conditions(nil)[4].Untested, []string{"equality", "boundaries", "regressions"})
	expect(t, "with nothing untested", s.compare().Conditions(nil)[0].Caveat(), "")
	conditions := s.fails(rust, 0, rejected("second")).compare().Conditions(nil)
	expect(t, "where it is not met", conditions[4].Caveat(), "")
	expect(t, "a report that says FAIL", conditions[0].Obstacles, []string{"rust.json says FAIL"})
}

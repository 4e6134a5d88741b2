package coverage_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/coverage"
	"triptych/compare/query"
	"triptych/fixtures"
	"triptych/fixtures/demo"
	"triptych/fixtures/synthetic"
	"triptych/model"
)

var (
	expired = model.Failure{Reason: "expired"}
	tooMany = model.Failure{Reason: "limitExceeded", Field: "scopes", HasField: true, Limit: "16"}
	tooLong = model.Failure{Reason: "limitExceeded", Field: "name", HasField: true, Limit: "64"}
)

// fixture has one untrusted input, a draft that states a version.
func fixture(id, transition, version string, ladder ...model.Failure) *model.Fixture {
	stated := &model.Node{Kind: model.Integer, Type: "GrantVersion", Value: version}
	draft := &model.Node{Kind: model.Record, Type: "Draft", Fields: []model.Field{{Name: "version", Value: stated}}}
	f := &model.Fixture{
		ID: id, Kind: model.Semantic, State: model.Active, RepeatCount: 1, Profile: "p", Transition: transition, Precedence: ladder,
		Input:    []model.Input{{Name: "draft", Source: model.Untrusted, Value: draft}},
		Expected: &model.Observation{ExecutionState: model.Completed},
	}
	if len(ladder) > 0 {
		f.Expected.StableFailure = ladder[0]
	}
	return f
}

func compared(all ...*model.Fixture) *compare.Comparison {
	profiles := map[string]model.Versions{"p": {"GrantVersion": {1}}}
	return compare.Evaluate(&model.Workspace{Corpus: &model.Corpus{Implementations: []string{"a", "b"}, Profiles: profiles, Fixtures: all}}, nil)
}

func tableOf(t *testing.T, c *compare.Comparison, requirements ...model.Requirement) *coverage.Table {
	t.Helper()
	table, err := coverage.Of(c, requirements)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func with(f *model.Fixture, change func(*model.Fixture)) *model.Fixture {
	change(f)
	return f
}

func TestGaps(t *testing.T) {
	refusal := fixture("z", "parse", "2", expired)
	retire := func(f *model.Fixture) { f.State = model.Retired }
	for name, test := range map[string]struct {
		fixtures []*model.Fixture
		want     string
	}{
		"none":                         {[]*model.Fixture{refusal}, ""},
		"a lower rung":                 {[]*model.Fixture{fixture("a", "parse", "2", expired, tooMany)}, "lower-rung-only limitExceeded scopes 16"},
		"the rung on top elsewhere":    {[]*model.Fixture{fixture("a", "parse", "2", expired, tooMany), fixture("b", "parse", "1", tooMany)}, ""},
		"its reason for another field": {[]*model.Fixture{fixture("a", "parse", "2", tooLong, tooMany)}, "lower-rung-only limitExceeded scopes 16"},
		"failing with a good version":  {[]*model.Fixture{fixture("a", "parse", "1", expired)}, "version-never-rejected GrantVersion"},
		"accepting a bad version":      {[]*model.Fixture{fixture("a", "parse", "2"), fixture("b", "parse", "v1", expired)}, "version-never-rejected GrantVersion"},
		"the family at fault":          {[]*model.Fixture{fixture("a", "parse", "1", model.Failure{Reason: "absent", Field: "grantVersion", HasField: true})}, ""},
		"only positive":                {[]*model.Fixture{fixture("a", "issue", "1"), refusal}, "no-negative-fixture issue"},
		"a retired negative": {
			[]*model.Fixture{fixture("a", "issue", "1"), with(fixture("b", "issue", "1", expired), retire), refusal}, "no-negative-fixture issue",
		},
		"plain vectors": {[]*model.Fixture{with(fixture("a", "encode", "1"), func(f *model.Fixture) { f.Input[0].Source = "" }), refusal}, ""},
		"equality":      {[]*model.Fixture{with(fixture("a", "equals", "1"), func(f *model.Fixture) { f.Expected.EqualityRelation = "equal" }), refusal}, ""},
	} {
		var got []string
		for _, gap := range tableOf(t, compared(test.fixtures...)).Gaps {
			got = append(got, string(gap.Kind)+" "+gap.Subject)
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestARequirementNeedsAFixtureWithAReference(t *testing.T) {
	c := compared(
		with(fixture("draft", "parse", "1"), (*model.Fixture).MakeDraft),
		fixture("live", "parse", "1", expired),
		with(fixture("retired", "parse", "1"), func(f *model.Fixture) { f.State = model.Retired }))
	for text, want := range map[string]model.Status{"id:live": model.Pass, "id:draft": model.Fail, "id:retired": model.Fail, "tag:none": model.Fail} {
		if got := tableOf(t, c, model.Requirement{ID: "R", Query: text}).Verdict(); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	table := tableOf(t, c, model.Requirement{ID: "R", Query: "transition:parse"})
	if trace := table.Requirements[0]; table.Drafts != 1 || trace.Count != (coverage.Count{Fixtures: 1, Negative: 1, Answers: 2}) || !slices.Equal(trace.FixtureIDs, []string{"live"}) {
		t.Errorf("%d drafts, and %+v", table.Drafts, trace)
	}
}

func TestARequirementCannotDependOnTheAnswers(t *testing.T) {
	for _, text := range []string{"class:pass", "a:fail", "tag:x or not is:flaky", "actual:x", "(tag:x"} {
		_, err := coverage.Of(compared(), []model.Requirement{{ID: "R", Query: text, Path: "r.toml", QueryLine: 4}})
		if fault, ok := errors.AsType[*model.RequirementError](err); !ok || fault.Line != 4 {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestEveryRowOfTheDemoCountsWhatItsQuerySelects(t *testing.T) {
	store := fixtures.Store{Dir: t.TempDir()}
	if err := demo.Write(t.Context(), store); err != nil {
		t.Fatal(err)
	}
	workspace, err := store.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	c := compare.Evaluate(workspace, nil)
	table := tableOf(t, c)
	for _, rows := range [][]coverage.Row{table.Transitions, table.Failures, table.Types, table.VersionFamilies, table.BoundaryPositions, table.RegressionClasses} {
		if len(rows) == 0 {
			t.Error("the demo lacks a kind of row")
		}
		for _, row := range rows {
			for _, each := range append([]coverage.Row{row}, row.Parts...) {
				if fixtureCount, passing := selected(t, c, each.Query); each.Fixtures != fixtureCount || each.Passing != passing || each.Answers != 3*fixtureCount {
					t.Errorf("%+v, but its query selects %d fixtures with %d passing answers", each, fixtureCount, passing)
				}
			}
		}
	}
}

func selected(t *testing.T, c *compare.Comparison, text string) (fixtureCount, passing int) {
	t.Helper()
	q, err := query.ParseAboutFixtures(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range c.Cases {
		if q.Match(k, nil) {
			fixtureCount++
			passing += len(slices.DeleteFunc(slices.Clone(k.Answers), func(a *compare.Answer) bool { return !a.Passes() }))
		}
	}
	return fixtureCount, passing
}

func BenchmarkOf(b *testing.B) {
	c := compare.Evaluate(synthetic.Shape{Fixtures: 50_000, FailEvery: 150}.Workspace(), nil)
	for b.Loop() {
		if _, err := coverage.Of(c, nil); err != nil {
			b.Fatal(err)
		}
	}
}

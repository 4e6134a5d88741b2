package view

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/fixtures"
	"triptych/model"
)

func load(t *testing.T, name string) *model.Workspace {
	t.Helper()
	workspace, err := fixtures.Store{Dir: "../../fixtures/testdata/cases/" + name}.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func everyRule(t *testing.T) *compare.Comparison {
	t.Helper()
	return compare.Evaluate(load(t, "fixture-rules"), nil)
}

// lines returns a page's words, with "|" between cells.
func lines(page Page) (all []string) {
	for _, section := range page {
		all = append(all, section.Title)
		for _, row := range append([][]Text{section.Table.Head}, section.Table.Rows...) {
			all = append(all, strings.Join(lists.Map(row, Text.String), "|"))
		}
		for _, note := range section.Notes {
			all = append(all, words(note.Mark, note.Text, note.Detail).String())
		}
	}
	return all
}

func expectLines(t *testing.T, got []string, prefixes ...string) {
	t.Helper()
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(got, func(line string) bool { return strings.HasPrefix(line, prefix) }) {
			t.Errorf("no line begins with %q:\n%s", prefix, strings.Join(got, "\n"))
		}
	}
}

func TestPagesNameTheFault(t *testing.T) {
	c := everyRule(t)
	expectLines(t, lines(Slots(c.Case("slot.collapsed"))),
		"slot|bound by input|in the reference at|swift|rust|dotnet", "✗ rust collapsed domain-a and domain-b", "swift and dotnet|all|as in the reference")
	expectLines(t, lines(Precedence(c.Case("failure.later-in-precedence"))),
		"1|unsupportedVersion version|✓|✓|✓|skipped", "✗ dotnet gave the 3rd failure")
	expectLines(t, lines(Input(c.Case("evidence.harness-in-positive-case"))), "Source classes and setup", "! rust: ")
	expectLines(t, lines(Evidence(c.Case("status.skipped"), nil)), "Findings", "○ ", "regression class|historical")
	expectLines(t, lines(Run(c, c.Conditions(nil), Section{}, compare.NewReviews(c, nil), []string{"line 3 is cut short"})),
		"! line 3 is cut short", "swift-rust|= ", "Performance against budget")
}

func TestAPageSurvivesJSON(t *testing.T) {
	c := everyRule(t)
	pages := []Page{Run(c, c.Conditions(nil), Section{}, compare.NewReviews(c, nil), nil), {Legend()}}
	for _, k := range c.Cases {
		pages = append(pages, Slots(k), Precedence(k), Input(k), Evidence(k, nil))
	}
	for _, page := range pages {
		encoded, err := json.Marshal(page, json.FormatNilSliceAsNull(true))
		if err != nil {
			t.Fatal(err)
		}
		var decoded Page
		if err := json.Unmarshal(encoded, &decoded); err != nil || !reflect.DeepEqual(decoded, page) {
			t.Fatalf("%v: %s", err, encoded)
		}
	}
}

func TestManyImplementationsShareColumns(t *testing.T) {
	for count, want := range map[int]string{
		3: "key|p0|p1|p2",
		8: "key|p0 and 6 more|p1",
	} {
		k := &compare.Case{}
		for i := range count {
			k.Answers = append(k.Answers, &compare.Answer{Implementation: fmt.Sprint("p", i)})
		}
		builder := newAnswerTable(k, heads("key")...)
		builder.addRow(func(a *compare.Answer) Text { return check(a.Implementation != "p1") }, Plain.Text("row"))
		expectLines(t, lines(Page{{Table: builder.table()}}), want, "row|✓|✗")
	}
}

func TestSummaryOfChanges(t *testing.T) {
	summary := Summarize(compare.Evaluate(load(t, "release-2"), load(t, "release-1")), nil, 3)
	if summary.Verdict != model.Fail || !slices.Contains(summary.Changes, Fact{"1 fixture regressed", "r.regressed: rust"}) ||
		!slices.Contains(summary.Totals, Fact{"Guards", "historical 0/1"}) {
		t.Errorf("got %+v", summary)
	}
}

func TestSummaryCountsWhatItLeavesOut(t *testing.T) {
	c := everyRule(t)
	summary := Summarize(c, nil, 1)
	if len(summary.Causes) != maxCauses || len(summary.Causes)+summary.MoreCauses != len(c.Causes) {
		t.Errorf("%d causes and %d more, of %d", len(summary.Causes), summary.MoreCauses, len(c.Causes))
	}
	for _, cause := range summary.Causes {
		if cause.Fixtures != len(c.Cause(cause.ID).Cases) || len(cause.Examples) > 2 {
			t.Errorf("got %+v", cause)
		}
	}
}

func TestOpeningTabShowsTheFault(t *testing.T) {
	c := everyRule(t)
	for id, want := range map[string]Tab{
		"same.plain":                        DiffTab,
		"slot.collapsed":                    DiffTab,
		"repeat.three-outcomes":             RepeatsTab,
		"evidence.harness-in-positive-case": InputTab,
	} {
		k := c.Case(id)
		if got := OpeningTab(k, k.AtFault(), FlaggedTabs(k)); got != want {
			t.Errorf("%s opens on %s, not %s", id, got, want)
		}
	}
}

func TestNoFoldHidesADifference(t *testing.T) {
	for _, k := range everyRule(t).Cases {
		tree := NewTree(k, Zooms(k)[0].Columns...)
		tree.FoldTo(1)
		if k.Findings.Has(compare.ReferenceMismatch) && len(tree.Stops) == 0 {
			t.Errorf("%s has no stop", k.Fixture.ID)
		}
		for _, entry := range tree.Entries {
			for _, row := range entry.Run {
				if row.Differs() && (!entry.IsRoutine() || !row.IsVerdict() && row.Member() != model.MemberRepeatCount) {
					t.Errorf("%s folds %s away", k.Fixture.ID, row.Path(0))
				}
			}
		}
		for _, row := range tree.Stops {
			for column := range row.Cells {
				if row.Cells[column].Counts() && tree.Cell(row, column).Mark == nil {
					t.Errorf("%s has no mark at %s in column %d", k.Fixture.ID, row.Path(0), column)
				}
			}
		}
	}
}

func TestTreeExplainsSearchesAndResumes(t *testing.T) {
	k := everyRule(t).Case("slot.collapsed")
	tree := NewTree(k, Zooms(k)[0].Columns...)
	row := tree.Current().Row
	expectLines(t, []string{tree.Path(), tree.Explain(row, tree.Values(row)[1]).String()}, "artifact.audience", "rust collapsed domain-a and domain-b")
	if !tree.Search("SINGLEuse") || tree.Search("nowhere") {
		t.Error("the search is wrong")
	}
	zoomed := NewTree(k, AnswerZoom(k.Answer("rust")).Columns...)
	zoomed.Resume(tree)
	expectLines(t, []string{zoomed.Path()}, "artifact.singleUse")
	zoomed.Next(1)
	expectLines(t, []string{zoomed.Path()}, "artifact.audience")
}

func TestWalkerStartsAtTheFirstDivergence(t *testing.T) {
	w := NewWalker(everyRule(t).Case("repeat.three-outcomes"))
	repeat, against := w.Position()
	expectLines(t, lists.Map([]Text{repeat, against, w.Current.Tally(3), w.Current.Variation()}, Text.String),
		"repeat 2 of 20", "against the first", "4 distinct; A is the reference  A×17  B×1", "first diverges at repeat 2; varies at outcome")
	if w.Current.Answer.Implementation != "dotnet" || len(w.Tree.Stops) == 0 {
		t.Errorf("at %s, with %d differences", w.Current.Answer.Implementation, len(w.Tree.Stops))
	}
	w.GoTo(0)
	if len(w.Tree.Stops) != 0 || w.NextChange(-1) || !w.NextChange(1) || w.Repeat != 1 {
		t.Errorf("at repeat %d", w.Repeat)
	}
}

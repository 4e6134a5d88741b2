package view

import (
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

func wholeTree(k *compare.Case) *Tree { return NewTree(k, Zooms(k)[0].Columns...) }

// listedRows names the rows that have a line of their own.
func listedRows(tree *Tree) []string {
	return lists.Map(lists.Filter(tree.Entries, func(e Entry) bool { return e.Run == nil }), func(e Entry) string { return e.Row.Path(0) })
}

func TestBookkeepingHasARowOnlyWhereItIsTheNews(t *testing.T) {
	c := everyRule(t)
	for id, want := range map[string][]string{
		"same.plain":                  nil,
		"slot.collapsed":              nil,
		"status.skipped":              {"status", "reason"},
		"status.reason-alone-differs": {"reason"},
	} {
		got := lists.Filter(listedRows(wholeTree(c.Case(id))), func(name string) bool {
			return slices.Contains([]string{"status", "reason", "expected", "repeatCountExecuted"}, name)
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s lists %v, not %v", id, got, want)
		}
	}
}

func TestEveryColumnThatDiffersHasAMark(t *testing.T) {
	for _, k := range everyRule(t).Cases {
		for _, zoom := range Zooms(k) {
			tree := NewTree(k, zoom.Columns...)
			tree.FoldTo(1)
			for column, head := range tree.Columns {
				differs := slices.ContainsFunc(tree.Entries, func(e Entry) bool { return e.Row.Cells[column].Differs })
				marked := slices.ContainsFunc(tree.Entries, func(e Entry) bool { return e.Run == nil && tree.Cell(e.Row, column).Mark != nil })
				if differs && !marked || head.falsePass && !slices.Contains(listedRows(tree), "status") {
					t.Errorf("%s, %s: nothing shows what is wrong with %s", k.Fixture.ID, zoom.Name, head.Name)
				}
			}
		}
	}
}

func TestEvidenceStatesEachFaultOnce(t *testing.T) {
	c := everyRule(t)
	for _, k := range c.Cases {
		if faults := k.Faults(); (len(faults) == 0) != (k.Class == compare.Pass) {
			t.Errorf("%s is %s, with the faults %v", k.Fixture.ID, k.Class, faults)
		}
	}
	if got := Evidence(c.Case("slot.collapsed"), nil)[0].Notes; len(got) != 1 || !strings.Contains(got[0].Text.String(), "rust  collapsed slots") {
		t.Errorf("got %v", got)
	}
}

func TestAFixtureHasOnlyTheTabsThatItNeeds(t *testing.T) {
	c := everyRule(t)
	for id, want := range map[string][]Tab{
		"slot.collapsed":              {SlotsTab},
		"failure.later-in-precedence": {PrecedenceTab},
	} {
		got := lists.Filter(Tabs(c.Case(id)), func(tab Tab) bool { return tab == SlotsTab || tab == PrecedenceTab || tab == RepeatsTab })
		if !slices.Equal(got, want) {
			t.Errorf("%s has %v, not %v", id, got, want)
		}
	}
	for _, k := range c.Cases {
		if opening := OpeningTab(k, k.AtFault(), FlaggedTabs(k)); !slices.Contains(Tabs(k), opening) {
			t.Errorf("%s opens on %s, which it lacks", k.Fixture.ID, opening)
		}
	}
}

func TestADraftHasNoReference(t *testing.T) {
	for _, answered := range []bool{true, false} {
		workspace := load(t, "fixture-rules")
		for _, fixture := range workspace.Corpus.Fixtures {
			fixture.MakeDraft()
		}
		if !answered {
			workspace.Reports = nil
		}
		for _, k := range compare.Evaluate(workspace, nil).Cases {
			trees := []*Tree{wholeTree(k)}
			if w := NewWalker(k); w != nil {
				w.SetAgainst(Reference)
				trees = append(trees, w.Tree)
			}
			for _, tree := range trees {
				if tree.Columns[0].Name == "reference" || len(tree.Entries) == 0 {
					t.Errorf("%s has %d rows, against %s", k.Fixture.ID, len(tree.Entries), tree.Columns[0].Name)
				}
			}
		}
	}
}

func TestAgreementIsInWords(t *testing.T) {
	c := everyRule(t)
	for id, want := range map[string]string{"same.plain": "all agree", "slot.collapsed": "swift and dotnet agree"} {
		if got := Agreement(c.Case(id))[0].String(); got != want {
			t.Errorf("%s: %q, not %q", id, got, want)
		}
	}
}

func TestOnlyPlainJSONGetsJSONsNames(t *testing.T) {
	list := &model.Node{Kind: model.List, Items: []*model.Node{{Kind: model.Decimal, Value: "1"}}}
	plain, typed := NamingOf(list, nil), NamingOf(list, &model.Node{Kind: model.Set})
	got := []string{plain.Text(list), plain.aKind(list), plain.Signature(list.Items[0]), typed.Text(list), typed.aKind(list)}
	if want := []string{"array of 1", "an array", "number", "list of 1", "a list"}; !slices.Equal(got, want) {
		t.Errorf("got %q, not %q", got, want)
	}
}

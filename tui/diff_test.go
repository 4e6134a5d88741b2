package tui

import (
	"testing"

	"triptych/model"
)

// twoFaults has the first side wrong in its first item, and the second in its last.
func twoFaults() *model.Workspace {
	list := func(items ...*model.Node) *model.Node { return &model.Node{Kind: model.Tuple, Items: items} }
	a, m, z := text("a"), text("m"), text("z")
	return oneFixture(list(a, m, z), list(text("wrong"), m, z), list(a, m, z, text("amiss")), list(a, m, z))
}

func TestAZoomStaysOnADifferenceAndNamesWhatItHides(t *testing.T) {
	open(t, twoFaults(), nil).keys("enter").isAt("wrong").
		keys("z").isAt("wrong").shows("also rust ✗").
		keys("z").isAt("amiss").shows("also swift ✗")
}

func TestACauseOpensOnItsOwnDifference(t *testing.T) {
	d := open(t, twoFaults(), nil).keys("2 j").isAt("amiss")
	d.keys("enter enter").isAt("amiss")
}

func TestEachFaultShowsAtOnce(t *testing.T) {
	for id, texts := range map[string][]string{
		"status.reason-alone-differs":       {"rust is the odd one out"},
		"repeat.not-exported":               {"Repeats•", "after 3 repeats but exports 0", "▲ repeat 1"},
		"evidence.memberwise-predecessor":   {"✗ no via", "✓ via"},
		"evidence.harness-in-positive-case": {"✗ malformedTestOnly"},
	} {
		open(t, caseWorkspace(t, "fixture-rules"), nil).openFixture(id).shows(texts...)
	}
}

func TestADocumentShowsBeneathAShortDiff(t *testing.T) {
	workspace := oneFixture(text("a"), text("a"), text("a"))
	workspace.Corpus.Fixtures[0].Input = []model.Input{{Name: "document", Value: text("[table]\nkey = 1\n")}}
	refused := *workspace.Corpus.Fixtures[0].Expected
	refused.Outcome, refused.Artifact = "rejected", nil
	workspace.Reports[0].Results[0].Actual = &refused
	open(t, workspace, nil).keys("enter").shows("document  │ [table]")
}

func TestWhatDiffersGetsTheWidth(t *testing.T) {
	openDemo(t).openFixture("p7.validate.precedence.006").isAt("unsupportedVersion").isAt("≠limitExceeded").isAt("same").hides("Slots").hides("Repeats")
}

func TestPlainJSONHasItsOwnNames(t *testing.T) {
	object := &model.Node{Kind: model.Record, Type: model.PlainType, Fields: []model.Field{{Name: "a", Value: text("b")}}}
	array := &model.Node{Kind: model.List, Items: []*model.Node{text("b")}}
	null := &model.Node{Kind: model.Optional, Type: model.PlainType}
	d := open(t, oneFixture(object, array, null, object), nil).shows("array, not object").keys("enter")
	d.shows("gave array instead of object", "swift gave an array where the reference has an object", "rust gave null", "array of 1")
	d.hides("list").hides("record").hides("optional")
}

func TestBeforeOpensOnTheImplementationThatChanged(t *testing.T) {
	a, wrong := text("a"), text("wrong")
	d := open(t, oneFixture(a, wrong, a, text("new")), oneFixture(a, wrong, a, a)).keys("enter")
	d.keys("b").shows("dotnet before").keys("b").shows("│ reference").keys("z b").shows("dotnet before")
}

func TestKeysThatCannotWorkAreNotOffered(t *testing.T) {
	alone := oneFixture(text("a"), text("b"))
	open(t, alone, alone).keys("enter").hides("z zoom").hides("b before").hides("[ ] fixture").hides("enter fold")
}

func TestFoldedBookkeepingOpens(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b"), text("a")), nil).keys("enter").hides("≠FAIL").hides("repeatCount")
	d.keys("G").isAt("⋯ status").keys("enter").isAt("≠FAIL").keys("e").shows("expected").keys("G").isAt("repeatCount")
}

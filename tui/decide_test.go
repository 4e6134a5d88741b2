package tui

import (
	"errors"
	"testing"

	"triptych/model"
)

func TestDecideUndoAndClear(t *testing.T) {
	d := openDemo(t).keys("2 d 2 signed tab https://example.com/1 enter").shows("saved 4 answers: adapter bug", "4/16 fixtures", "FAIL")
	if got := d.files.decisions[3]; got.Ruling != model.AdapterBug || got.Note != "signed" || got.Link != "https://example.com/1" ||
		got.Fingerprint != d.comparison.Case(got.FixtureID).Answer("dotnet").Fingerprint() {
		t.Errorf("recorded %+v", got)
	}
	d.keys("d").shows("signed", "replaces 4 decisions").keys("3 enter").isAt("✎ erratum")
	d.keys("U").isAt("✎ adapter bug")
	d.keys("d 7 enter").shows("0/16 fixtures").keys("U").shows("4/16 fixtures").keys("U").shows("0/16 fixtures")
}

func TestOneDecisionCoversTheMarkedFixtures(t *testing.T) {
	d := openDemo(t).keys("space space d").shows("Decide 2 fixtures").keys("4 enter").shows("2/16 fixtures").hides("marked")
	d.keys("g u").isAt("p7.delegate.clamp.004")
}

func TestDecidingDownAListOfUnreviewedSkipsNone(t *testing.T) {
	for _, next := range []string{"]", "u"} {
		d := openDemo(t).keys("/ diff:slot space is:unreviewed enter enter")
		d.keys("d 1 enter " + next).shows("p7.challenge.cross-domain.005")
		d.keys("d 1 enter " + next).shows("p7.delegate.cross-domain.003")
	}
}

func TestAnUnwritableLogKeepsTheNote(t *testing.T) {
	d := openDemo(t)
	d.files.logErr = errors.New("not saved: review.jsonl: no space left on device")
	d.keys("d 1 precious enter").shows("no space left on device", "precious", "0/16 fixtures").hides("saved 1")
	d.files.logErr = nil
	d.keys("enter").shows("saved 1 answer")
	if d.files.decisions[0].Note != "precious" {
		t.Errorf("recorded %+v", d.files.decisions)
	}
}

func TestADecisionIsAboutTheEvidenceThatWasLookedAt(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b"), text("a")), nil).keys("enter d 1")
	d.files.current = oneFixture(text("a"), text("c"), text("a"))
	d.run(d.load())
	d.keys("enter").shows("✎? swift stale")
}

func TestADecisionOnAFixtureThatIsGoneIsOrphaned(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b"), text("a")), nil).keys("enter d 3 enter")
	d.files.current = caseWorkspace(t, "pass")
	d.keys("r").shows("no longer compared").keys("esc 3").shows("only  orphaned")
}

func TestDecidingACauseKeepsWhatWasDecidedUnderAnother(t *testing.T) {
	d := openDemo(t).keys("/ comment.003 enter d 3 enter esc 2 d")
	d.shows("keeps 1 decision: p7.response.comment.003 (dotnet, erratum)", "1 ● implementation bug")
	d.keys("1 enter").shows("saved 3 answers").isAt("several rulings")
	d.keys("U d ctrl+r").shows("replaces 1 decision").keys("1 enter").isAt("✎ implementation bug")
}

func TestASentenceTypedAtOnceIsTheNote(t *testing.T) {
	d := openDemo(t).keys("d because space 3 space is space wrong enter")
	if got := d.files.decisions[0]; got.Ruling != model.ImplementationBug || got.Note != "because 3 is wrong" {
		t.Errorf("recorded %+v", got)
	}
}

func TestDecidingAgainKeepsAnUntouchedNoteExactly(t *testing.T) {
	const note = "two\nlines, e\u0301"
	d := open(t, oneFixture(text("a"), text("b"), text("a")), nil)
	d.files.decisions = []model.Decision{{FixtureID: "only", Ruling: model.Erratum, Note: note}}
	d.keys("r").shows("1 stale").keys("d enter enter").hides("stale")
	if got := d.files.decisions[1]; got.Ruling != model.Erratum || got.Note != note {
		t.Errorf("recorded %+v", got)
	}
}

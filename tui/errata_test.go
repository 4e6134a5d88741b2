package tui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/model"
)

const clamp = "p7.delegate.clamp.004"

func TestAnErratumGoesFromUndecidedToApplied(t *testing.T) {
	d := openDemo(t)
	d.tools.Accept = func(_ context.Context, cases []*compare.Case, from, decision string) error {
		next, err := cases[0].NextRevision(from, decision)
		if err != nil {
			return err
		}
		next.Digest = model.Digest{1}
		revised, corpus := *demoWorkspace, *demoWorkspace.Corpus
		corpus.Fixtures = slices.Clone(corpus.Fixtures)
		corpus.Fixtures[slices.Index(corpus.Fixtures, cases[0].Fixture)] = next
		revised.Corpus = &corpus
		d.files.current = &revised
		return nil
	}
	d.keys("4").isAt("undecided").shows(clamp, "expiresAt")
	d.keys("d enter ends space first enter").isAt("ready").shows("│ ends first")
	d.keys("f enter").shows("give the address").keys("https://example.com/7 enter").isAt("filed").shows("https://example.com/7", "│ ends first")
	d.keys("U").isAt("ready").keys("f ERR-7 enter A").shows("old reference", "new reference", "expiresAt").hides("@@")
	d.keys("enter").isAt("applied").isAt("ERR-7").shows("revision 1 → 2", "ends first")
	for _, row := range d.home.tabs[errataTab].(*errata).Rows {
		if row.draft != nil && slices.Contains(row.ids, clamp) {
			t.Errorf("it is still in the draft %q", row.draft.Title())
		}
	}
}

func TestFilingKeepsWhatWasDecided(t *testing.T) {
	d := openDemo(t)
	first := d.comparison.Case("p7.challenge.cross-domain.004").Answer("rust")
	earlier := first.Decide(model.Decision{Ruling: model.AdapterBug, Note: "mine", Link: "#1"})
	d.files.decisions = []model.Decision{earlier}
	d.keys("r 4 tab tab").isAt("collapsed slots").keys("f").shows("as implementation bug")
	d.files.logErr = errors.New("the disk is full")
	d.keys("backspace 2 enter").shows("the disk is full", "#2")
	d.files.logErr = nil
	d.keys("enter").isAt("filed")
	if got := d.files.decisions[1:]; len(got) != 2 || got[0].Ruling != model.ImplementationBug || got[0].Link != "#2" || got[0].FixtureID == earlier.FixtureID {
		t.Errorf("recorded %+v", got)
	}
	d.keys("f backspace 3 enter")
	if got := d.reviews.OfAnswer(d.comparison.Case(earlier.FixtureID).Answer("rust")).Decision; got.Ruling != model.AdapterBug || got.Note != "mine" || got.Link != "#3" {
		t.Errorf("filing again left %+v", got)
	}
}

func TestFilingAnErratumReplacesNoBugReport(t *testing.T) {
	d := openDemo(t).keys("4 d 1 enter").isAt("undecided").keys("f").shows("no fault of the reference")
	if len(d.files.decisions) != 3 {
		t.Errorf("recorded %+v", d.files.decisions)
	}
}

func TestOneDraftOrAllAreWritten(t *testing.T) {
	d := openDemo(t).keys("4 tab tab w").shows("wrote bug-rust-672d2e16.md").keys("W").shows("wrote bugs-rust.md")
	one, all := d.files.drafts["bug-rust-672d2e16"], d.files.drafts["bugs-rust"]
	if strings.Count(one, "# Bug") != 1 || !strings.HasPrefix(all, one) || !strings.Contains(all, "p6.policy.scope-order.003") {
		t.Errorf("wrote %q", d.files.drafts)
	}
}

func TestADraftLeadsToItsFixturesAndBack(t *testing.T) {
	d := openDemo(t).keys("4 tab tab enter").shows("draft: collapsed slots", "3 of 60")
	d.keys("esc").isAt("collapsed slots")
}

func TestNoDraftShowsMarkdown(t *testing.T) {
	d := openDemo(t).keys("4")
	for _, row := range d.home.tabs[errataTab].(*errata).Rows {
		for _, line := range drawDraftRow(row, 79) {
			if text := line.String(); strings.Contains(text, "`") || strings.Contains(text, "**") || line.Width() > 79 {
				t.Errorf("%s has the line %q", row.subject, text)
			}
		}
	}
}

func TestConfirmingFlakyKeepsTheAnswersThatItCovered(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b")), nil)
	elsewhere := model.Digest{7}
	d.files.decisions = []model.Decision{{FixtureID: "only", Implementation: "swift", Ruling: model.Flaky, Seen: []model.Digest{elsewhere}}}
	d.keys("r d enter enter")
	if got := d.files.decisions[1]; got.Ruling != model.Flaky || !slices.Contains(got.Seen, elsewhere) {
		t.Errorf("recorded %+v", got)
	}
}

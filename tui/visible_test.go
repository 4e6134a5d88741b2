package tui

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"pgregory.net/rapid"

	"triptych/compare"
	"triptych/model"
)

var marked = regexp.MustCompile(`│[≠−+↕]`)

func TestEveryRuleCaseShowsWhoAndWhere(t *testing.T) {
	d := open(t, caseWorkspace(t, "fixture-rules"), nil)
	for _, k := range d.comparison.Cases {
		d.openFixture(k.Fixture.ID).keys("1")
		header, _, _ := strings.Cut(d.screen(), "1 Diff")
		if k.Class == compare.Pass && marked.MatchString(d.screen()) {
			t.Errorf("a passing fixture has a mark:\n%s", d.screen())
		}
		for _, answer := range k.Answers {
			if len(answer.Findings) > 0 && k.Class != compare.Quarantined && !strings.Contains(header, answer.Implementation) {
				t.Errorf("the header does not name %s:\n%s", answer.Implementation, d.screen())
			}
		}
		for _, answer := range k.Answers {
			if !answer.Completed() {
				continue
			}
			for _, difference := range answer.Differences() {
				found := false
				for range 10 {
					found = found || strings.Contains(d.screen(), "\n "+difference.Path+" ") && marked.MatchString(d.cursorLine())
					d.keys("n")
				}
				if !found {
					t.Errorf("n never stops on a mark at %s:\n%s", difference.Path, d.screen())
				}
			}
		}
	}
}

func TestUnlikeTextsNeverLookAlike(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "а", "b", " ", "·", "\u00a0", "é", "e\u0301", "\u200b", "\\", `\u200b`, "\n", `"`, "…", "漢", "😀", strings.Repeat("x", 70)})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(rt *rapid.T) {
		before, after := texts.Draw(rt, "before"), texts.Draw(rt, "after")
		want, got := before+texts.Draw(rt, "want")+after, before+texts.Draw(rt, "got")+after
		d := open(t, oneFixture(text(want), text(want), text(got), text(want)), nil)
		d.resize(rapid.IntRange(80, 130).Draw(rt, "width"), 24)
		d.keys("enter")
		cells := strings.Split(strings.TrimSuffix(d.cursorLine(), "┃"), "│")
		reference, rust := strings.TrimSpace(cells[1]), strings.TrimSpace(strings.TrimPrefix(cells[3], "≠"))
		if (reference == rust) != (want == got) || strings.HasPrefix(cells[3], "≠") != (want != got) {
			rt.Fatalf("%q and %q are drawn as:\n%s", want, got, d.screen())
		}
	})
}

func TestEachColumnShowsItsOwnDifference(t *testing.T) {
	long := strings.Repeat("-", 300)
	open(t, oneFixture(text("a"+long+"z"), text("A"+long+"z"), text("a"+long+"Z")), nil).keys("enter").isAt(`"A--`).isAt(`--Z"`)
}

func TestManyImplementationsZoomToTheOneAtFault(t *testing.T) {
	same := text("same")
	d := open(t, oneFixture(same, same, same, same, text("other"), same, same), nil).keys("enter")
	d.shows("│ go ✗").hides("│ swift").keys("z").shows("│ swift ✓")
	d.resize(200, 50)
	d.keys("Z Z").shows("│ swift ✓", "│ go ✗", "│ zig ✓")
}

func TestAlignmentByPositionSaysSo(t *testing.T) {
	open(t, oneFixture(numbers(200, func(i int) int { return i }), numbers(300, func(i int) int { return 1000 + i }), numbers(1, func(int) int { return 0 })), nil).
		keys("enter").shows("by position")
}

func TestTextFromFilesStaysText(t *testing.T) {
	const hostile = "\x1b]52;c;aGk=\a\x1b[2J\u009b\r\u202e"
	slot := &model.Node{Kind: model.Slot, Type: hostile, Value: hostile}
	record := func(value *model.Node) *model.Node {
		return &model.Node{Kind: model.Record, Type: hostile, Fields: []model.Field{{Name: hostile, Value: value}, {Name: "slot", Value: slot}}}
	}
	workspace := oneFixture(record(text(hostile)), record(text(hostile+hostile)), record(slot))
	fixture, report := workspace.Corpus.Fixtures[0], workspace.Reports[0]
	workspace.Corpus.Suite, workspace.Corpus.Version, fixture.Title, fixture.Decision, fixture.Transition, fixture.Path = hostile, hostile, hostile, hostile, hostile, hostile
	fixture.Tags, fixture.Slots, fixture.Input = []string{hostile}, []string{hostile}, []model.Input{{Name: hostile, Value: text(hostile + "\n")}}
	report.Path, report.ID, report.Implementation.Version, report.Environment.ID, report.Runner.Limits = hostile, hostile, hostile, hostile, model.Properties{hostile: hostile}
	report.Results[0].Diagnostics, report.Results[0].Setup = []string{hostile}, []model.SetupStep{{Name: hostile, Via: hostile}}
	report.Results[0].Actual.StableFailure = model.Failure{Reason: "r", Field: hostile, HasField: true}

	d := start(t, workspace, nil)
	d.files.decisions = []model.Decision{{FixtureID: "only", Ruling: model.Erratum, Note: hostile, Link: hostile, Author: hostile}, {FixtureID: hostile, Ruling: model.Erratum}}
	d.run(d.load())
	d.resize(200, 60)
	check := func(output string) {
		if strings.ContainsAny(output, "\x1b\a\u009b\r\u202e") {
			t.Fatalf("a control character came through:\n%q", output)
		}
	}
	for word := range strings.FieldsSeq("2 3 4 tab 1 / tag: tab esc enter e n v esc n 2 3 4 5 6 d tab") {
		check(d.keys(word).View())
	}
	var shown bytes.Buffer
	k := d.comparison.Cases[0]
	if err := Show(&shown, k, ShowOptions{Reviews: d.reviews, Width: 100, Views: Views(), Unfold: true}); err != nil {
		t.Fatal(err)
	}
	check(shown.String())
	if !strings.Contains(shown.String(), `\x1b[2J`) {
		t.Errorf("the text is not shown escaped:\n%s", &shown)
	}
}

func TestNoKeysBreakAFrame(t *testing.T) {
	words := slices.Concat(strings.Split("jkhlgGnNzZbevyYaiuUdrw123456[]<>/?:(", ""),
		strings.Fields("enter enter enter esc esc tab shift+tab space backspace up down left right pgdown pgup rust:fail is:unreviewed"))
	workspaces := []*model.Workspace{demoWorkspace, demoBaseline, caseWorkspace(t, "release-2"), caseWorkspace(t, "missing-report"), caseWorkspace(t, "pass")}
	rapid.Check(t, func(rt *rapid.T) {
		d := openDemo(t)
		for range 40 {
			switch rapid.IntRange(0, 19).Draw(rt, "event") {
			case 19:
				d.resize(rapid.IntRange(30, 170).Draw(rt, "width"), rapid.IntRange(10, 45).Draw(rt, "height"))
			case 18:
				d.deliver(tea.MouseMsg{X: rapid.IntRange(0, 80).Draw(rt, "x"), Y: rapid.IntRange(0, 24).Draw(rt, "y"), Button: tea.MouseButtonLeft})
			case 17:
				d.files.current = workspaces[rapid.IntRange(0, len(workspaces)-1).Draw(rt, "workspace")]
				d.run(d.load())
			default:
				d.keys(rapid.SampledFrom(words).Draw(rt, "key"))
			}
			if err := fits(d); err != nil {
				rt.Fatal(err)
			}
		}
	})
}

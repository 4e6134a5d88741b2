package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"triptych/compare"
	"triptych/model"
)

// openHistory opens the demo with its history, and no baseline.
func openHistory(tb testing.TB) *driver {
	tb.Helper()
	d := start(tb, demoWorkspace, nil)
	d.files.history = *demoHistory
	d.run(d.load())
	return d
}

var historyScenes = []struct{ name, keys string }{
	{"history-list", ""},
	{"history", "6"},
	{"history-worst-first", "6 tab"},
	{"history-run", "6 tab enter"},
	{"history-fixture", "6 tab enter enter"},
	{"history-flaky", "/ is:flaky enter G enter 7"},
	{"history-baseline", "6 tab b 1"},
	{"history-decide", "/ is:flaky enter G d"},
}

func TestHistoryGoldenFrames(t *testing.T) {
	for _, s := range historyScenes {
		golden(t, s.name+"-80x24", openHistory(t).keys(s.keys).screen())
	}
	wide := openHistory(t)
	wide.resize(130, 36)
	golden(t, "history-list-130x36", wide.screen())
	golden(t, "history-130x36", wide.keys("6 G k k").screen())
}

func TestEveryHistoryFrameFits(t *testing.T) {
	for _, s := range historyScenes {
		d := openHistory(t).keys(s.keys)
		for _, width := range []int{40, 41, 53, 76, 80, 139, 140, 200} {
			for _, height := range []int{12, 13, 17, 24, 50} {
				d.width, d.height = width, height
				if err := fits(d); err != nil {
					t.Fatalf("%s at %d×%d: %v", s.name, width, height, err)
				}
			}
		}
	}
}

func TestAnyKeysInHistoryLeaveAFrameThatFits(t *testing.T) {
	keys := strings.Fields("6 6 7 1 5 enter enter esc tab j j k G g b B left right i a ] [ r space < > n")
	rapid.Check(t, func(r *rapid.T) {
		d := openHistory(t)
		d.resize(rapid.IntRange(minWidth, 160).Draw(r, "width"), rapid.IntRange(minHeight, 40).Draw(r, "height"))
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 5, 15).Draw(r, "keys") {
			if err := fits(d.keys(key)); err != nil {
				r.Fatal(err)
			}
		}
	})
}

func TestOneRunIsNoHistory(t *testing.T) {
	d := openHistory(t).keys("6")
	d.files.history.Runs = nil
	for _, recording := range compare.Record(demoWorkspace) {
		for id, answer := range recording.Answers.ByID() {
			recording.Run.Changes = append(recording.Run.Changes, model.RecordedChange{FixtureID: id, RecordedAnswer: answer})
		}
		d.files.history.Runs = append(d.files.history.Runs, recording.Run)
	}
	without := open(t, demoWorkspace, nil)
	d.keys("r k j")
	for _, key := range []string{"6", "b", "enter", "7", "?"} {
		if got, want := d.keys(key).screen(), without.keys(key).screen(); got != want {
			t.Fatalf("after %s, with one run:\n%s\nwith none:\n%s", key, got, want)
		}
	}
}

func TestARunLeadsToItsFixturesAndBack(t *testing.T) {
	d := openHistory(t).keys("6 tab").isAt("dac7fca5").shows("git log 8d505eb3..dac7fca5", "3 ✗ collapsed slots")
	d.keys("enter").shows("broke, and still broken 4", "changed by rust dac7fca5").hides("p6.canon.grant.004")
	d.keys("r enter").shows("↓ broke at dac7fca5").isAt("audience")
	d.keys("]").shows("cross-domain.005", "↓ broke at dac7fca5")
	d.keys("esc esc").isAt("dac7fca5").keys("tab").isAt("dac7fca5")
}

func TestARunThatWasMendedNamesItsCause(t *testing.T) {
	d := openHistory(t).keys("6")
	d.home.tabs[historyTab].(*historyList).PointAt(func(r historyRow) bool {
		return r.Run != nil && r.Run.Implementation == "rust" && len(r.Run.Broke) > 0 && len(r.StillBroken) == 0
	})
	run := d.home.tabs[historyTab].(*historyList).Current().Run
	d.shows(d.comparison.CausesOf(run.Broke)[0].Text[:20]).keys("enter").shows("broke, and passed again later", run.Broke[0].FixtureID)
}

func TestRunsWithNoChangeUnfold(t *testing.T) {
	d := openHistory(t).keys("6 g").isAt("3 runs with no change").hides("..ed2fd4c9")
	d.keys("enter j").isAt("..ed2fd4c9").keys("enter").shows("changed no answer")
	d.keys("r").isAt("..ed2fd4c9").keys("k enter").hides("..ed2fd4c9")
}

func TestWalkingAFixturesAnswers(t *testing.T) {
	d := openHistory(t).openFixture("p7.validate.precedence.006").keys("shift+tab").shows("dotnet  ✗×8 → ✗×8", "answer 2 of 2", "against the previous", "changed at")
	d.keys("a").shows("against the reference", "│ reference")
	d.keys("a left").shows("answer 1 of 2", "first seen").keys("r").shows("answer 1 of 2")
	d.keys("i").shows("swift  ✓×16")
}

func TestAChosenBaselineLastsUntilItIsTakenBack(t *testing.T) {
	d := openHistory(t).hides(" vs ").keys("6 tab b").shows("vs dac7fca5 2025-09-19").isAt("◆")
	name := d.comparison.BaselineName()
	d.keys("1").shows("↓ regressed")
	if d.keys("r"); d.comparison.BaselineName() != name || len(d.comparison.BaselineRuns()) != 3 {
		t.Errorf("after a reload the baseline is %q, not %q", d.comparison.BaselineName(), name)
	}
	d.keys("B").hides(" vs ").hides("regressed")
}

func TestTakingABaselineBackRestoresTheFolder(t *testing.T) {
	d := openHistory(t)
	d.files.baseline = demoBaseline
	folder := d.keys("r").comparison.BaselineName()
	if d.keys("6 b").comparison.BaselineName() == folder || d.keys("B").comparison.BaselineName() != folder {
		t.Errorf("the baseline is %q, and was %q", d.comparison.BaselineName(), folder)
	}
}

func TestAPrunedBaselineIsDroppedAloud(t *testing.T) {
	d := openHistory(t).keys("6 b")
	d.files.history.Runs = d.files.history.Runs[:6]
	d.keys("r").shows("no longer in the history").hides(" vs ")
}

func TestHistorysWarningsShow(t *testing.T) {
	d := openHistory(t)
	d.files.history.Warnings = []string{"history/rust/a.json is cut short", "history/rust/b.json needs it"}
	d.keys("r 6").shows("a.json is cut short", "2 warnings").keys("3").shows("b.json needs it")
	d.files.history.Runs = nil
	d.keys("r 1").shows("3 Run (history)")
}

func TestAPassingAnswerCanBeRuledFlaky(t *testing.T) {
	d := openHistory(t).keys("/ dotnet:is:flaky enter d").shows("for   dotnet", "● flaky").keys("enter enter").isAt("✎ ")
	if got := d.files.decisions; len(got) != 1 || got[0].Ruling != model.Flaky || got[0].Implementation != "dotnet" || len(got[0].Seen) != 1 {
		t.Fatalf("recorded %+v", got)
	}
	d.keys("d 1 enter").shows("no chosen answer can take that").keys("esc")
	d.keys("d 7 enter").hides("✎ p").keys("U").isAt("✎ ")
}

func TestFlakyMovesFromAFixtureToAnAnswer(t *testing.T) {
	d := openHistory(t).keys("/ class:pass enter enter d").shows("the fixture itself").keys("6 enter")
	if got := d.files.decisions; len(got) != 1 || got[0].Implementation != "swift" {
		t.Errorf("recorded %+v", got)
	}
}

// withAdapters lets the explorer try a fixture, and returns what it was asked for.
func (d *driver) withAdapters(err error) *[]string {
	asked := new([]string)
	d.tools.Adapters = func() (Adapters, error) {
		return Adapters{
			Commands: map[string][]string{"swift": {"./swift"}, "rust": {"./rust"}},
			Repeat: func(_ context.Context, f *model.Fixture, names []string, repeats int, _ Progress) (*compare.Case, error) {
				*asked = append(*asked, fmt.Sprint(f.ID, names, repeats))
				if err != nil {
					return nil, err
				}
				varying := withRepeats(oneFixture(text("a"), text("a")), repeats, func(repeat int) *model.Node { return text(map[int]string{8: "b"}[repeat] + "a") })
				return compare.Evaluate(varying, nil).Cases[0], nil
			},
			Run: func(context.Context, map[string][]string, Progress) (string, bool, error) { return "ran", true, err },
		}, nil
	}
	return asked
}

func TestTryingAFixtureOpensItsRepeats(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("a"), text("a"), text("a")), nil)
	asked := d.withAdapters(nil)
	if d.keys("T").shows("Run the adapters?", "$ ./swift").keys("esc"); len(*asked) > 0 {
		t.Fatalf("ran %q without approval", *asked)
	}
	loaded := d.loaded
	d.keys("T y").shows("repeat 9 of 50", "flaky: swift gave different answers").isAt(`≠"ba"`)
	if !slices.Equal(*asked, []string{"only[swift rust] 50"}) || d.loaded == loaded {
		t.Errorf("asked for %q; reloaded: %t", *asked, d.loaded != loaded)
	}
	d.keys("r").shows("repeat 9 of 50").keys("esc").shows("1 Fixtures")
}

func TestATryThatEndsEarlySaysWhy(t *testing.T) {
	for message, err := range map[string]error{"stopped": context.Canceled, "it does not build": errors.New("it does not build")} {
		d := open(t, oneFixture(text("a"), text("a"), text("b")), nil)
		asked := d.withAdapters(err)
		if d.keys("T y").shows(message, "1 Fixtures"); (*asked)[0] != "only[rust] 50" {
			t.Errorf("asked for %q", *asked)
		}
	}
}

func TestARunThatIsNotRecordedSaysSo(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b")), nil)
	d.withAdapters(fmt.Errorf("swift: %w: history is a file, and not a folder", ErrNotRecorded))
	d.keys("R y").shows("The run is not in the history", "the results are saved")
}

func TestShowPrintsAFixturesHistory(t *testing.T) {
	show := func(c *compare.Comparison, views ...string) string {
		var out strings.Builder
		if err := Show(&out, c.Case("p6.canon.grant.004"), ShowOptions{Width: 80, Views: views}); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	golden(t, "show-history", show(openHistory(t).comparison, "history"))
	without := compare.Evaluate(demoWorkspace, nil)
	if !strings.Contains(show(without, "history"), "No recorded run") || strings.Contains(show(without, Views()...), "History") {
		t.Errorf("without a history:\n%s", show(without, Views()...))
	}
}

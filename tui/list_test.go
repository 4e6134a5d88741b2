package tui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
)

// importedSuite makes a workspace of tests that only pass or fail, as an import gives them.
// failing says how many of the three implementations fail a test, from the last.
func importedSuite(ids []string, failing func(id string) int) *model.Workspace {
	passed := &model.Observation{ExecutionState: model.Completed, Outcome: "passed"}
	failed := &model.Observation{ExecutionState: model.Completed, Outcome: "failed"}
	corpus := &model.Corpus{Suite: "web", Implementations: []string{"chrome", "firefox", "safari"}, Imported: &model.Import{}}
	for _, id := range slices.Sorted(slices.Values(ids)) {
		corpus.Fixtures = append(corpus.Fixtures, &model.Fixture{ID: id, Profile: "p", Kind: model.Semantic, State: model.Active, RepeatCount: 1, Expected: passed})
	}
	workspace := &model.Workspace{Corpus: corpus}
	for i, name := range corpus.Implementations {
		report := &model.Report{Implementation: model.Implementation{ID: name}, Profiles: []string{"p"}}
		for _, f := range corpus.Fixtures {
			result := &model.Result{FixtureID: f.ID, Status: model.Pass, Expected: passed, Actual: passed, RepeatCountExecuted: 1, Report: report}
			if i >= len(corpus.Implementations)-failing(f.ID) {
				result.Status, result.Actual = model.Fail, failed
			}
			report.Results = append(report.Results, result)
		}
		workspace.Reports = append(workspace.Reports, report)
	}
	return workspace
}

func numbered(format string, count int) (ids []string) {
	for n := range count {
		ids = append(ids, fmt.Sprintf(format, n+1))
	}
	return ids
}

// webSuite has most failures in css/grid, and the lowest share that passes in css/ruby.
func webSuite() *model.Workspace {
	ids := slices.Concat(numbered("css/grid/area-%d.html", 120), numbered("css/grid/subgrid/gap-%d.html", 30), numbered("css/ruby/base-%d.html", 12),
		numbered("css/color/hex-%d.html", 40), numbered("dom/events/click.html | step %d", 3), []string{"dom/events/click.html", "dom/only/one.html", "smoke"})
	return importedSuite(ids, func(id string) int {
		switch {
		case strings.Contains(id, "ruby"):
			return 3
		case strings.Contains(id, "area"), strings.HasSuffix(id, "step 2"):
			return 1
		}
		return 0
	})
}

func TestABigSuiteOpensAsFolders(t *testing.T) {
	d := open(t, webSuite(), nil).isAt("grid/")
	golden(t, "folders-80x24", d.screen())
	d.keys("s").isAt("ruby/").keys("enter j").isAt("base-1.html").keys("j").isAt("base-2.html").shows("css/ruby")
	d.keys("h").isAt("▸ ruby/").keys("h").isAt("▸ css/").keys("j l j").isAt("events/click.html").keys("l")
	d.shows("step 2", "only/one.html", "in no folder")
	d.resize(200, 50)
	golden(t, "folders-200x50", d.screen())
}

func TestAFolderThatWasSkippedIsNotTheWeakest(t *testing.T) {
	workspace := webSuite()
	for _, report := range workspace.Reports {
		for _, result := range report.Results {
			if strings.Contains(result.FixtureID, "ruby") {
				result.Status, result.Actual, result.RepeatCountExecuted = model.Skipped, nil, 0
			}
		}
	}
	open(t, workspace, nil).keys("s").isAt("grid/").keys("j").isAt("ruby/").keys("j").isAt("color/")
}

func TestAFilteredScoreSaysWhatItIsOf(t *testing.T) {
	open(t, webSuite(), nil).shows("share passing").keys("/ class:failed enter g").shows("of the matches")
}

func TestAFolderIsFilteredDecidedAndRerunWhole(t *testing.T) {
	d := open(t, webSuite(), nil)
	if rerun := d.home.list.toRerun(); len(rerun) != 120 {
		t.Errorf("%d fixtures would be rerun, want the 120 that fail in css/grid", len(rerun))
	}
	d.keys("f").shows("150 of 208", "/ folder:css/grid").hides("ruby").keys("esc").shows("ruby")
	d.keys("/ ruby space or space hex enter g j f").shows("12 of 208", "(ruby or hex) folder:css/ruby")
	d.keys("g d 2 enter")
	if len(d.files.decisions) != 3*12 {
		t.Errorf("%d decisions, want one for each answer in css/ruby", len(d.files.decisions))
	}
}

func TestKeysReachFailuresInFoldedFolders(t *testing.T) {
	open(t, webSuite(), nil).keys("u").isAt("area-1.html")
	open(t, webSuite(), nil).keys("s enter j enter").shows("base-1.html").keys(strings.Repeat("] ", 12)).shows("css/grid/area-1.html")
}

func TestEveryGroupingHoldsEachFixtureAndCountsItsPasses(t *testing.T) {
	for _, workspace := range []*model.Workspace{webSuite(), demoWorkspace} {
		catalog := view.NewCatalog(compare.Evaluate(workspace, nil))
		for _, grouping := range catalog.Groupings {
			rows := map[*compare.Case]int{}
			for _, row := range appendRows(nil, catalog.Group(grouping, view.Weakest, catalog.Cases), func(*view.FixtureGroup) bool { return false }) {
				if row.k != nil {
					rows[row.k]++
					continue
				}
				for i, passes := range row.group.Passes {
					passing := slices.DeleteFunc(slices.Clone(row.group.Cases), func(k *compare.Case) bool { return !k.Answers[i].Passes() })
					if passes != len(passing) {
						t.Errorf("%s %s counts %d passes, want %d", grouping, row.group.Name, passes, len(passing))
					}
				}
			}
			for _, k := range catalog.Cases {
				want := 1
				if grouping == view.ByTag {
					want = max(len(k.Fixture.Tags), 1)
				}
				if rows[k] != want {
					t.Errorf("by %s, %s has %d rows, want %d", grouping, k.Fixture.ID, rows[k], want)
				}
			}
		}
	}
}

func TestAnIDThatSaysNothingHasACaption(t *testing.T) {
	workspace := importedSuite([]string{"url.0565cddd", "url.11aa22bb", "url.99887766", "url.eeee0000", "url.named"}, func(string) int { return 1 })
	for i, f := range workspace.Corpus.Fixtures {
		f.Title = []string{"http://own", "../x", "../x", "", "its title"}[i]
		f.Input = []model.Input{{Name: "input", Value: text(f.Title)}, {Name: "base", Value: text(fmt.Sprint("base", i))}}
	}
	workspace.Corpus.Fixtures[0].Title = "its own words"
	open(t, workspace, nil).shows("url.0565cddd its own words", `url.11aa22bb "../x" "base1"`, `url.99887766 "../x" "base2"`, `url.eeee0000 "" "base3"`).hides("its title")
}

func TestTheCursorStartsOnTheGravestFailure(t *testing.T) {
	d := openDemo(t)
	for range d.home.list.catalog.Groupings {
		if d.home.list.grouping == view.ByChange {
			d.shows("− lost", "↓ regressed 6   3 in rust, 2 in swift, 1 in dotnet").isAt("p6.canon.grant.004")
		} else {
			d.isAt("!")
		}
		d.keys("tab")
	}
}

func TestARetiredFixtureCanBeFoundAndOpened(t *testing.T) {
	workspace := oneFixture(text("a"), text("b"))
	retired := *workspace.Corpus.Fixtures[0]
	retired.ID, retired.State, retired.Decision, retired.Expected = "withdrawn", model.Retired, "replaced by only", new(*retired.Expected)
	retired.Input, retired.Slots, retired.RepeatCount = []model.Input{{Name: "in", Value: text("x")}}, []string{"a"}, 2
	workspace.Corpus.Fixtures = append(workspace.Corpus.Fixtures, &retired)
	d := open(t, workspace, nil).shows("▸ retired 1").isAt("only")
	d.keys("/ is:unreviewed enter").hides("retired").keys("esc / withdrawn enter").isAt("replaced by only").hides("d decide")
	d.keys("enter").shows("withdrawn", `"a"`).hides("✓")
	golden(t, "retired-80x24", d.screen())
	for range view.AllTabs() {
		d.keys("z n b v esc enter tab")
	}
}

func TestAResolvedDecisionDoesNotHideAnUndecidedAnswer(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b"), text("a")), nil).keys("d 2 enter").isAt("✎ only")
	d.files.current = oneFixture(text("a"), text("a"), text("c"))
	d.keys("r").isAt("✎… only")
	d.files.current = oneFixture(text("a"), text("a"), text("a"))
	d.keys("r").isAt("✎✓ only").isAt("fixed since decided")
}

func TestAFindingIsNotCalledReviewed(t *testing.T) {
	open(t, oneFixture(text("a"), text("b")), nil).keys("d 2 enter u").shows("but the run has").hides("everything is reviewed")
}

func BenchmarkFolders(b *testing.B) {
	nested := numbered("css/all-in-one/a-name-that-is-too-long-for-its-column-and-must-be-cut-%d.html", 20_000)
	for module := range 100 {
		for part := range 5 {
			nested = append(nested, numbered(fmt.Sprintf("css/module-%d/part-%d/test-%%d.html", module, part), 60)...)
		}
	}
	d := openLarge(b, importedSuite(nested, func(id string) int { return int(id[len(id)-len("0.html")]) % 4 }))
	d.isAt("all-in-one/")
	timeKeys(b, d, "move among folders", "", "j j j j k k k k")
	timeKeys(b, d, "fold a folder of 20000", "g j", "enter")
	d.isAt("all-in-one/")
	b.Run("first unfolding of it", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			clear(d.home.list.layout.shorteners)
			clear(d.home.list.overviews)
			d.home.list.setFolded(d.home.list.Current().group, true)
			b.StartTimer()
			d.keys("enter")
		}
	})
	timeKeys(b, d, "move among fixtures", "u", "j")
	timeKeys(b, d, "fold the whole suite", "g", "enter")
	timeKeys(b, d, "sort", "", "s")
}

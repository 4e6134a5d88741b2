package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"triptych/model"
)

// manyImplementations has one fixture, to which implementation i gives the answer that of returns.
func manyImplementations(count int, of func(i int) string) *model.Workspace {
	artifacts := []*model.Node{text("right")}
	for i := range count {
		artifacts = append(artifacts, text(of(i)))
	}
	return oneFixture(artifacts...)
}

func sixAnswers(i int) string {
	if i < 40 {
		return "right"
	}
	return "wrong " + strconv.Itoa(i%5)
}

func TestManyImplementationsShowAsTheirDistinctAnswers(t *testing.T) {
	regressed := func(i int) string {
		if i == 7 {
			return "newly wrong"
		}
		return sixAnswers(i)
	}
	d := open(t, manyImplementations(54, regressed), manyImplementations(54, sixAnswers))
	golden(t, "many-list-80x24", d.keys("shift+tab").shows("only", "15/54", "↓ port7").screen())
	golden(t, "many-diff-80x24", d.keys("enter").shows("regressed: port7", "G port7", "newly wrong", "← 4").screen())
	d.keys("< <").shows("A 39 agree", "4 more →").keys("w").shows("port53").keys("esc esc")
	golden(t, "many-implementations-80x24", d.keys("5").isAt("port7").screen())
	d.keys("enter").shows("only port7", "partial, unofficial").keys("d 5 enter esc").isAt("port7")
	if got := d.files.decisions; len(got) != 1 || got[0].Implementation != "port7" || got[0].Ruling != model.WontFix {
		t.Errorf("recorded %+v", got)
	}
	for _, keys := range []string{"1", "enter", "2", "3", "4", "5", "6", "1 z", "b", "d", "esc esc 2", "3", "4", "5"} {
		d.resize(80, 24)
		d.keys(keys)
		for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 50}} {
			d.resize(size[0], size[1])
			if fits(d) != nil {
				t.Errorf("after %s at %v: %v", keys, size, fits(d))
			}
		}
	}
}

func TestTheFormDecidesForWhomItSays(t *testing.T) {
	d := open(t, oneFixture(text("a"), text("b"), text("c"), text("a")), nil)
	d.keys("d").shows("for   swift and rust").keys("right right").shows("for   rust").keys("1 enter").shows("✎…", "0/1 fixtures")
	d.keys("enter z d").shows("for   swift  ").keys("2 enter esc").shows("1/1 fixtures")
	d.files.current = oneFixture(text("a"), text("a"), text("c"), text("a"))
	d.keys("r").shows("1 resolved", "✎✓").keys("d right right").shows("for   swift  ", "● no decision").keys("enter enter").hides("resolved")
}

func TestEveryChangeInALongTextShows(t *testing.T) {
	var want, got strings.Builder
	for line := range 200 {
		fmt.Fprintf(&want, "line %d is quick\n", line+1)
		fmt.Fprintf(&got, "line %d is %s\n", line+1, map[bool]string{true: "quack", false: "quick"}[line%40 == 6])
	}
	d := open(t, oneFixture(text(want.String()), text(got.String()), text(want.String())), nil).keys("enter")
	golden(t, "diff-long-text-80x24", d.shows("line 7 is quack", "39 equal lines", "more changes", "change 1/5").screen())
	d.keys("n n n n").shows("line 167 is quack", "change 5/5").keys("n").shows("change 1/5").keys("N").shows("change 5/5")
	d.resize(80, 40)
	d.keys("v").shows("line 7 is quack", "line 167 is quack")
}

func TestSeveralChangesFitAnyHeight(t *testing.T) {
	filler := strings.Repeat("equal\n", 9)
	list := func(word string) *model.Node {
		items := append([]*model.Node{text(word + "\n" + filler + word)}, slices.Repeat([]*model.Node{text(word)}, 30)...)
		return &model.Node{Kind: model.Tuple, Items: items}
	}
	d := open(t, oneFixture(list("quick"), list("quack"), list("quick")), nil).keys("enter").shows("change 1/2")
	for height := minHeight; height < 50; height++ {
		d.resize(80, height)
		if err := fits(d); err != nil {
			t.Errorf("at height %d: %v", height, err)
		}
	}
}

func TestIDsThatDifferInTheMiddleStayApart(t *testing.T) {
	var ids []string
	for _, store := range []string{"index", "store"} {
		for _, verb := range []string{"add", "get", "put"} {
			ids = append(ids, "interoperability.database."+store+".operations."+verb+".must-reject-a-caller-without-the-object")
		}
	}
	for width := 16; width < 90; width++ {
		short, seen := newShortener(ids, width), map[string]bool{}
		for _, id := range ids {
			line := short.of(id)
			if seen[line.String()] || line.Width() > width {
				t.Fatalf("at %d cells: %s", width, line)
			}
			seen[line.String()] = true
		}
	}
}

func TestManySlotsOpenAtOnce(t *testing.T) {
	const count = 20_000
	want, got := &model.Node{Kind: model.List}, &model.Node{Kind: model.List}
	var names []string
	for i := range count {
		names = append(names, "s"+strconv.Itoa(i))
		want.Items, got.Items = append(want.Items, &model.Node{Kind: model.Slot, Value: names[i]}), append(got.Items, &model.Node{Kind: model.Slot, Value: "leaked" + names[i]})
	}
	workspace := oneFixture(want, got, want)
	workspace.Corpus.Fixtures[0].Slots = names
	d := open(t, workspace, nil).keys("enter 2").shows("undeclared")
	if lines := len(d.top().(*fixture).body().(*pager).lines); lines > count/10 {
		t.Errorf("the page has %d lines", lines)
	}
}

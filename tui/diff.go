package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// diff is a case's tree, with a choice of columns.
type diff struct {
	app   *app
	k     *compare.Case
	zooms []zoom
	// suspect is the implementation that the user came for, if any.
	suspect string
	// wanted is the user's zoom, and shown the one that there is room for.
	wanted, shown int
	narrow        bool
	tree          *tree.View
}

func newDiff(a *app, k *compare.Case, suspect string) *diff {
	d := &diff{app: a, k: k, zooms: zoomsOf(k), suspect: suspect}
	d.align()
	d.tree.FirstOf(suspect)
	return d
}

func (d *diff) align() {
	earlier, shown := d.tree, d.zooms[d.shown]
	d.tree = tree.New(d.k, shown.columns()...)
	d.tree.Resume(earlier)
	lead := paint.Dim.Text("also")
	for _, side := range shown.hidden {
		d.tree.Corner, lead = append(d.tree.Corner, paint.Spaced(1, lead, paint.Dim.Text(side.Implementation), look.Side(side))), nil
	}
}

func (d *diff) show(zoom int) {
	if d.wanted = zoom; d.narrow && zoom == 0 {
		zoom = firstAtFault(d.zooms, d.suspect)
	}
	if zoom == d.shown {
		return
	}
	wasOnDifference := d.tree.OnDifference()
	d.shown = zoom
	if d.align(); wasOnDifference && !d.tree.OnDifference() {
		d.tree.Next(1)
	}
}

func (d *diff) draw(width, height int) []paint.Line {
	d.narrow = !tree.Fits(len(d.k.Sides)+1, width)
	d.show(d.wanted)
	return d.tree.Draw(width, height, d.input(width, d.tree.Spare(width, height))...)
}

// input fills the room that the tree leaves with what a reviewer asks for next.
func (d *diff) input(width, height int) []paint.Line {
	if height < 2 {
		return nil
	}
	title := paint.Dim.Text("input to " + d.k.Fixture.Transition)
	lines, whole := pages.InputInBrief(d.k.Fixture, width, height-1)
	if len(lines) == 0 {
		return nil
	}
	if !whole {
		title = paint.Join(title, paint.Dim.Text(", in part"))
	}
	return append([]paint.Line{inRule(title, width)}, lines...)
}

func (d *diff) refresh() {
	if now := d.app.comparison.Case(d.k.Fixture.ID); now != nil && now != d.k {
		name := d.zooms[d.shown].name
		d.k, d.zooms = now, zoomsOf(now)
		d.shown = max(slices.IndexFunc(d.zooms, func(z zoom) bool { return z.name == name }), 0)
		d.wanted = min(d.wanted, 1) * d.shown
		d.align()
	}
}

func (d *diff) click(_, y int) { d.tree.Click(y) }

func (d *diff) actions() []action {
	own := treeActions(d.app, d.tree)
	before := on("set each result in the baseline beside the present one", d.cycleEarlier, "b").hinted("before")
	hasEarlier, hasChanged := len(d.choices(true)) > 1, d.k.Change != compare.Same
	return slices.Concat([]action{
		on("next difference", func() { d.tree.Next(1) }, "n").hinted("next diff").when(d.tree.Differences() > 1),
		on("zoom to two columns: the reference with each, then each pair", func() { d.cycle(1) }, "z").hinted("zoom"),
		before.when(hasEarlier && hasChanged), // where it matters, its hint comes early
		on("next difference", func() { d.tree.Next(1) }, "n").when(d.tree.Differences() == 1),
		on("previous difference", func() { d.tree.Next(-1) }, "N").when(d.tree.Differences() > 0),
		on("zoom the other way round", func() { d.cycle(-1) }, "Z"),
		before.when(hasEarlier && !hasChanged),
		on("unfold, or step in", d.tree.Open, "right", "l"),
		on("fold, or step out", d.tree.Close, "left", "h"),
	}, own)
}

// choices lists the zooms that one key goes round: all columns, and then the most telling first.
func (d *diff) choices(earlier bool) []int {
	var telling, rest []int
	for i, z := range d.zooms {
		switch {
		case i == 0 || z.earlier != earlier:
		case z.side != nil && (len(z.side.Findings) > 0 || earlier && len(earlierSide(d.k, z.side).Findings) > 0):
			telling = append(telling, i)
		default:
			rest = append(rest, i)
		}
	}
	if d.narrow && !earlier {
		return slices.Concat(telling, rest)
	}
	return slices.Concat([]int{0}, telling, rest)
}

func (d *diff) cycle(direction int) { d.goRound(d.choices(false), direction) }
func (d *diff) cycleEarlier()       { d.goRound(d.choices(true), 1) }

func (d *diff) goRound(choices []int, direction int) {
	at := max(slices.Index(choices, d.shown), 0)
	d.show(choices[(at+direction+len(choices))%len(choices)])
}

// treeActions are the keys of any tree.
func treeActions(a *app, view *tree.View) []action {
	showWhole := func() { a.showSheet("Value", view.Detail) }
	return slices.Concat([]action{
		on("fold or unfold, or show a value whole", func() {
			if !view.Toggle() {
				showWhole()
			}
		}, "enter", " ").hinted("fold"),
		on("show the values whole", showWhole, "v").hinted("value"),
		on("unfold everything, or only the differences", view.ToggleAll, "e").hinted("unfold all"),
		on("search the names and values", func() { askSearch(a, view) }, "/").hinted("search"),
		onCmd("copy the path", func() tea.Cmd { return a.copyText("path", view.Path()) }, "y").hinted("copy path"),
		onCmd("copy the value", func() tea.Cmd { return copyValue(a, view.Value()) }, "Y").when(view.Value() != nil),
	}, movement(view))
}

func askSearch(a *app, view *tree.View) {
	placeholder := "a name or a value"
	if a.lastSearch != "" {
		placeholder = model.Escape(a.lastSearch) + " (enter finds the next)"
	}
	a.ask(&prompt{sign: "/", placeholder: placeholder, accepted: func(text string) {
		if text != "" {
			a.lastSearch = text
		}
		if a.lastSearch != "" && !view.Search(a.lastSearch) {
			a.warn("nothing in this tree holds " + model.Quote(a.lastSearch))
		}
	}}, "")
}

// copyValue copies a scalar as it is, and a tree as JSON.
func copyValue(a *app, node *model.Node) tea.Cmd {
	if node.Kind != model.Record && node.Kind != model.Optional && node.Inner == nil && !node.Kind.IsSequence() {
		return a.copyText("value", node.Value)
	}
	text, err := json.Marshal(node)
	if err != nil {
		a.warn("not copied: " + err.Error())
		return nil
	}
	return a.copyText("value as JSON", string(text))
}

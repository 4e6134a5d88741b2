package tui

import (
	"cmp"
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

// diffScreen is a case's tree, with a choice of columns.
type diffScreen struct {
	app   *app
	k     *compare.Case
	zooms []zoom
	// suspect is the answer that the user came for, if any.
	suspect *compare.Answer
	// wanted is the user's zoom, and shown the one that there is room for.
	wanted, shown int
	narrow        bool
	// window stands in for all columns where there are many implementations; otherwise it is nil.
	window *groupWindow
	tree   *tree.View
}

func newDiff(a *app, k *compare.Case, suspect *compare.Answer) *diffScreen {
	d := &diffScreen{app: a, k: k, zooms: zoomsOf(k), suspect: suspect}
	if hasMany(k) {
		d.window = &groupWindow{groups: lettered(k)}
		d.resize(a.width)
		return d
	}
	d.align()
	d.tree.FirstOf(suspect)
	return d
}

// resize fits the window to a width, and goes to the suspect's first difference.
func (d *diffScreen) resize(width int) {
	if room := tree.Roomy(width) - 1; room != d.window.room {
		d.window.room, d.window.first, d.tree = room, 0, nil
		suspect := d.window.reveal(d.suspect)
		d.align()
		d.tree.FirstOf(suspect)
	}
}

func (d *diffScreen) inWindow() bool { return d.window != nil && d.shown == 0 }

func (d *diffScreen) align() {
	earlier, shown := d.tree, d.zooms[d.shown]
	if d.inWindow() {
		d.tree = tree.New(d.k, d.window.columns()...)
		d.tree.Corner = d.window.beyond()
	} else {
		d.tree = tree.New(d.k, shown.columns()...)
	}
	d.tree.Resume(earlier)
	lead := paint.Dim.Text("also")
	for _, a := range shown.hidden {
		d.tree.Corner, lead = append(d.tree.Corner, paint.Spaced(1, lead, paint.Dim.Text(a.Implementation), look.Answer(a))), nil
	}
}

func (d *diffScreen) show(zoom int) {
	if d.wanted = zoom; d.narrow && zoom == 0 {
		zoom = firstAtFault(d.zooms, d.suspect)
	}
	if zoom != d.shown {
		d.shown = zoom
		d.realign()
	}
}

// realign keeps the cursor on a difference if it was on one.
func (d *diffScreen) realign() {
	wasOnDifference := d.tree.OnDifference()
	if d.align(); wasOnDifference && !d.tree.OnDifference() {
		d.tree.Next(1)
	}
}

func (d *diffScreen) slide(direction int) {
	d.window.moveTo(d.window.first + direction*d.window.room)
	d.realign()
}

func (d *diffScreen) draw(width, height int) []paint.Line {
	return d.drawTree(width, height, func(spare int) []paint.Line {
		lines := d.log(width, spare)
		return append(lines, d.input(width, spare-len(lines))...)
	})
}

// drawTree lets fill use the room that the tree leaves.
func (d *diffScreen) drawTree(width, height int, fill func(spare int) []paint.Line) []paint.Line {
	if d.window == nil {
		d.narrow = !tree.Fits(len(d.k.Answers)+1, width)
		d.show(d.wanted)
	} else {
		d.resize(width)
		d.tree.Legend = legend(d.groupsOnShow(), width, max(height/8, 1))
	}
	return d.tree.Draw(width, height, fill(d.tree.Spare(width, height))...)
}

// log returns the last of what was logged for the suspect, or else for the first answer that has a log.
func (d *diffScreen) log(width, height int) []paint.Line {
	const mostLines = 6
	for _, a := range append([]*compare.Answer{d.suspect}, d.k.Answers...) {
		if a != nil && height >= 2 && len(a.Log()) > 0 {
			lines := pages.LogLines(a, width)
			return append([]paint.Line{inRule(paint.Dim.Text("log of "+a.Implementation), width)}, lines[max(len(lines)-min(height-1, mostLines), 0):]...)
		}
	}
	return nil
}

func (d *diffScreen) groupsOnShow() []letteredGroup {
	if d.inWindow() {
		return d.window.shown()
	}
	return slices.DeleteFunc(slices.Clone(d.window.groups), func(g letteredGroup) bool { return g.letter != d.zooms[d.shown].name })
}

// input fills the room that the tree leaves with what a reviewer asks for next.
func (d *diffScreen) input(width, height int) []paint.Line {
	if height < 2 {
		return nil
	}
	title := paint.Dim.Text("input to " + d.k.Fixture.Transition)
	if d.k.Comparison().Corpus.Imported != nil {
		title = paint.Dim.Text("input")
	}
	lines, whole := pages.InputInBrief(d.k.Fixture, width, height-1)
	if len(lines) == 0 {
		return nil
	}
	if !whole {
		title = paint.Join(title, paint.Dim.Text(", in part"))
	}
	return append([]paint.Line{inRule(title, width)}, lines...)
}

func (d *diffScreen) refresh() {
	now := d.app.comparison.Case(d.k.Fixture.ID)
	if now == nil || now == d.k {
		return
	}
	name, window := d.zooms[d.shown].name, cmp.Or(d.window, &groupWindow{room: 1})
	if d.suspect != nil {
		d.suspect = now.Answer(d.suspect.Implementation)
	}
	if d.k, d.zooms, d.window = now, zoomsOf(now), nil; hasMany(now) {
		d.window, d.narrow, window.groups = window, false, lettered(now)
		window.moveTo(window.first)
	}
	d.shown = max(slices.IndexFunc(d.zooms, func(z zoom) bool { return z.name == name }), 0)
	d.wanted = min(d.wanted, 1) * d.shown
	d.align()
}

func (d *diffScreen) click(_, y int) { d.tree.Click(y) }

func (d *diffScreen) actions() []action {
	own := treeActions(d.app, d.tree)
	before := on("set each result in the baseline beside the present one", d.cycleEarlier, "b").hinted("before")
	hasEarlier, hasChanged := len(d.choices(true)) > 1, d.k.Change != compare.Same
	slides := d.inWindow() && d.window.room < len(d.window.groups)
	return slices.Concat([]action{
		on("next difference", func() { d.tree.Next(1) }, "n").hinted("next diff").when(d.tree.HasSeveralStops()),
		on("the next distinct answers", func() { d.slide(1) }, ">").named("< >").hinted("answers").when(slides),
		on("zoom to two columns: the reference with each, then each pair", func() { d.cycle(1) }, "z").hinted("zoom"),
		before.when(hasEarlier && hasChanged), // where it matters, its hint comes early
		on("who gave which answer", d.showRoll, "w").hinted("who").when(d.window != nil),
		on("the previous distinct answers", func() { d.slide(-1) }, "<").when(slides),
		on("next difference", func() { d.tree.Next(1) }, "n").when(d.tree.Differences() > 0 && !d.tree.HasSeveralStops()),
		on("previous difference", func() { d.tree.Next(-1) }, "N").when(d.tree.Differences() > 0),
		on("zoom the other way round", func() { d.cycle(-1) }, "Z"),
		before.when(hasEarlier && !hasChanged),
		on("unfold, or step in", d.tree.Open, "right", "l"),
		on("fold, or step out", d.tree.Close, "left", "h"),
	}, own)
}

func (d *diffScreen) showRoll() {
	groups := d.window.groups
	d.app.showSheet("Who gave which answer", func(width int) []paint.Line { return roll(groups, width) })
}

// choices lists the zooms that one key goes round: all columns, then the suspect's, then the others at fault.
func (d *diffScreen) choices(earlier bool) []int {
	var suspected, failing, rest []int
	for i, z := range d.zooms {
		switch {
		case i == 0 || z.earlier != earlier:
		case slices.Contains(z.answers, d.suspect):
			suspected = append(suspected, i)
		case z.atFault():
			failing = append(failing, i)
		default:
			rest = append(rest, i)
		}
	}
	if d.narrow && !earlier {
		return slices.Concat(suspected, failing, rest)
	}
	return slices.Concat([]int{0}, suspected, failing, rest)
}

func (d *diffScreen) cycle(direction int) { d.goRound(d.choices(false), direction) }
func (d *diffScreen) cycleEarlier()       { d.goRound(d.choices(true), 1) }

func (d *diffScreen) goRound(choices []int, direction int) {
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
	if node.IsPlain() {
		return a.copyText("value as JSON", string(node.AppendPlain(nil)))
	}
	text, err := json.Marshal(node)
	if err != nil {
		a.warn("not copied: " + err.Error())
		return nil
	}
	return a.copyText("value as JSON", string(text))
}

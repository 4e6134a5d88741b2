package tui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// diffScreen is a case's tree, with a choice of columns.
type diffScreen struct {
	app   *app
	k     *compare.Case
	zooms []view.Zoom
	// suspect is the answer in focus, or nil.
	suspect *compare.Answer
	// wanted is the user's zoom, and shown the one that there is room for.
	wanted, shown int
	narrow        bool
	// window stands in for all columns where there are many implementations; otherwise it is nil.
	window *groupWindow
	tree   *tree.View
}

func newDiff(a *app, k *compare.Case, suspect *compare.Answer) *diffScreen {
	d := &diffScreen{app: a, k: k, zooms: view.Zooms(k), suspect: suspect}
	if view.HasMany(k) {
		d.window = &groupWindow{groups: view.Groups(k)}
		d.resize(a.width)
		return d
	}
	d.align()
	d.tree.Focus(suspect)
	return d
}

// resize fits the window to a width, and goes to the suspect's first difference.
func (d *diffScreen) resize(width int) {
	if room := tree.ComfortableColumns(width) - 1; room != d.window.room {
		d.window.room = room
		d.window.first = 0
		d.tree = nil
		suspect := d.window.reveal(d.suspect)
		d.align()
		d.tree.Focus(suspect)
	}
}

func (d *diffScreen) inWindow() bool { return d.window != nil && d.shown == 0 }

// align rebuilds the tree for the columns that are shown, and keeps its cursor and folds.
func (d *diffScreen) align() {
	earlier, zoom := d.tree, d.zooms[d.shown]
	d.tree = &tree.View{}
	if d.inWindow() {
		zoom.Columns = view.GroupColumns(d.window.shown())
		d.tree.Corner = d.window.hiddenCounts()
	}
	d.tree.Tree = view.NewTree(d.k, zoom.Columns...)
	if earlier != nil {
		d.tree.Resume(earlier.Tree)
	}
	lead := paint.Dim.Text("also")
	for _, a := range zoom.Hidden {
		d.tree.Corner = append(d.tree.Corner, paint.Spaced(1, lead, paint.Dim.Text(a.Implementation), paint.Text(view.AnswerMark(a))))
		lead = nil
	}
}

func (d *diffScreen) show(zoom int) {
	d.wanted = zoom
	if d.narrow && zoom == 0 {
		zoom = view.FirstAtFault(d.zooms, d.suspect)
	}
	if zoom != d.shown {
		d.shown = zoom
		d.realign()
	}
}

// realign keeps the cursor on a difference if it was on one.
func (d *diffScreen) realign() {
	wasOnDifference := d.tree.Current().Row.Differs()
	d.align()
	if wasOnDifference && !d.tree.Current().Row.Differs() {
		d.tree.Next(1)
	}
}

func (d *diffScreen) slide(direction int) {
	d.window.moveTo(d.window.first + direction*d.window.room)
	d.realign()
}

func (d *diffScreen) draw(width, height int) []paint.Line {
	return d.drawTree(width, height, func(spare int) []paint.Line {
		var lines []paint.Line
		if answers := view.RightAnswersInBrief(d.k.Fixture); answers != nil && spare > 0 {
			lines = append(lines, paint.Text(answers).Indent(1).Cut(width))
		}
		lines = append(lines, d.log(width, spare-len(lines))...)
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
		d.tree.Legend = legend(d.visibleGroups(), width, max(height/8, 1))
	}
	return d.tree.Draw(width, height, fill(d.tree.Spare(width, height))...)
}

// log returns the last of what was logged for the suspect, or else for the first answer that has a log.
func (d *diffScreen) log(width, height int) []paint.Line {
	const maxLines = 6
	for _, a := range append([]*compare.Answer{d.suspect}, d.k.Answers...) {
		if a != nil && height >= 2 && len(a.Log()) > 0 {
			lines := pages.LogLines(a, width)
			return append([]paint.Line{inRule(paint.Dim.Text("log of "+a.Implementation), width)}, lines[max(len(lines)-min(height-1, maxLines), 0):]...)
		}
	}
	return nil
}

func (d *diffScreen) visibleGroups() []view.Group {
	if d.inWindow() {
		return d.window.shown()
	}
	return slices.DeleteFunc(slices.Clone(d.window.groups), func(g view.Group) bool { return g.Letter != d.zooms[d.shown].Name })
}

// input returns as much of the fixture's input as fits in height.
func (d *diffScreen) input(width, height int) []paint.Line {
	if height < 2 {
		return nil
	}
	title := paint.Dim.Text("input to " + d.k.Fixture.Transition)
	if !d.k.Comparison().Corpus.HasInputs() {
		title = paint.Dim.Text("input")
	}
	lines, whole := pages.BriefInput(d.k.Fixture, width, height-1)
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
	name := d.zooms[d.shown].Name
	window := cmp.Or(d.window, &groupWindow{room: 1})
	if d.suspect != nil {
		d.suspect = now.Answer(d.suspect.Implementation)
	}
	d.k = now
	d.zooms = view.Zooms(now)
	d.window = nil
	if view.HasMany(now) {
		d.window = window
		d.narrow = false
		window.groups = view.Groups(now)
		window.moveTo(window.first)
	}
	d.shown = max(slices.IndexFunc(d.zooms, func(z view.Zoom) bool { return z.Name == name }), 0)
	if d.wanted > 0 {
		d.wanted = d.shown
	}
	d.align()
}

func (d *diffScreen) click(_, y int) { d.tree.Click(y) }

func (d *diffScreen) actions() []action {
	own := treeActions(d.app, d.tree)
	canZoom := len(d.zooms[0].Columns) > 2
	slides := d.inWindow() && d.window.room < len(d.window.groups)
	return slices.Concat([]action{
		on("next difference", func() { d.tree.Next(1) }, "n").hinted("next diff").when(d.tree.HasSeveralStops()),
		on("the next distinct answers", func() { d.slide(1) }, ">").named("< >").hinted("answers").when(slides),
		on("set each result that changed beside the baseline's", d.cycleEarlier, "b").hinted("before").when(len(view.ChangedAnswers(d.k)) > 0),
		on("zoom to two columns: the reference with each, then each pair", func() { d.cycle(1) }, "z").hinted("zoom").when(canZoom),
		on("who gave which answer", d.showGroups, "w").hinted("who").when(d.window != nil),
		on("the previous distinct answers", func() { d.slide(-1) }, "<").when(slides),
		on("next difference", func() { d.tree.Next(1) }, "n").when(len(d.tree.Stops) > 0 && !d.tree.HasSeveralStops()),
		on("previous difference", func() { d.tree.Next(-1) }, "N").when(len(d.tree.Stops) > 0),
		on("zoom the other way round", func() { d.cycle(-1) }, "Z").when(canZoom),
		on("unfold, or step in", d.tree.Open, "right", "l"),
		on("fold, or step out", d.tree.Close, "left", "h"),
	}, own)
}

func (d *diffScreen) showGroups() {
	groups := d.window.groups
	d.app.showSheet("Who gave which answer", func(width int) []paint.Line { return listGroups(groups, width) })
}

// choices lists the zooms that z cycles through: all columns, then the suspect's, then the others at fault.
func (d *diffScreen) choices() []int {
	var suspected, failing, rest []int
	for i, z := range d.zooms {
		switch {
		case i == 0 || z.Baseline:
		case slices.Contains(z.Answers, d.suspect):
			suspected = append(suspected, i)
		case z.AtFault():
			failing = append(failing, i)
		default:
			rest = append(rest, i)
		}
	}
	if d.narrow {
		return slices.Concat(suspected, failing, rest)
	}
	return slices.Concat([]int{0}, suspected, failing, rest)
}

func (d *diffScreen) cycle(direction int) { d.show(cycle(d.choices(), d.shown, direction)) }

// cycleEarlier goes through the answers that changed, the suspect first, and then back to all columns.
func (d *diffScreen) cycleEarlier() {
	var suspected, others []int
	for i, z := range d.zooms {
		switch {
		case !z.Baseline || z.Answers[0].Change == compare.Same:
		case z.Answers[0] == d.suspect:
			suspected = append(suspected, i)
		default:
			others = append(others, i)
		}
	}
	order := slices.Concat(suspected, others, []int{0})
	d.show(order[(slices.Index(order, d.shown)+1)%len(order)])
}

// treeActions are the keys of any tree.
func treeActions(a *app, t *tree.View) []action {
	showWhole := func() { a.showSheet("Value", t.Detail) }
	enter := on("show the values whole", showWhole, "enter", " ").hinted("value")
	if at := t.Current(); at.Run != nil || at.Row.HasChildren() {
		enter = on("fold or unfold", func() { t.Toggle() }, "enter", " ").hinted("fold")
	}
	return slices.Concat([]action{
		enter,
		on("show the values whole", showWhole, "v"),
		on("unfold everything, or only the differences", t.ToggleAll, "e").hinted("unfold all"),
		on("search the names and values", func() { askSearch(a, t) }, "/").hinted("search"),
		onCmd("copy the path", func() tea.Cmd { return a.copyText("path", t.Path()) }, "y").hinted("copy path"),
		onCmd("copy the value", func() tea.Cmd { return copyValue(a, t.Value()) }, "Y").when(t.Value() != nil),
	}, movement(t))
}

func askSearch(a *app, t *tree.View) {
	placeholder := "a name or a value"
	if a.lastSearch != "" {
		placeholder = model.Escape(a.lastSearch) + " (enter finds the next)"
	}
	a.ask(&prompt{sign: "/", placeholder: placeholder, accepted: func(text string) {
		if text != "" {
			a.lastSearch = text
		}
		if a.lastSearch != "" && !t.Search(a.lastSearch) {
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

// groupMembers says who gave the answer, in a line of at most width.
func groupMembers(g view.Group, width int) paint.Line {
	style := paint.Plain
	if g.Group[0].Passes() {
		style = paint.Dim
	}
	return paint.Spaced(1, paint.Bold.Text(g.Letter+":"), pages.Names(g.Implementations(), width-len(g.Letter)-2, style)).Cut(width)
}

// groupWindow is the distinct answers that have a column, where not all fit.
type groupWindow struct {
	groups      []view.Group
	first, room int
}

func (w *groupWindow) shown() []view.Group {
	return w.groups[w.first:min(w.first+w.room, len(w.groups))]
}

// moveTo keeps the window full.
func (w *groupWindow) moveTo(first int) { w.first = max(min(first, len(w.groups)-w.room), 0) }

// reveal moves the window as little as it takes to show an answer, and returns the one that stands for it.
func (w *groupWindow) reveal(answer *compare.Answer) *compare.Answer {
	at := slices.IndexFunc(w.groups, func(g view.Group) bool { return slices.Contains(g.Group, answer) })
	if at < 0 {
		return nil
	}
	w.moveTo(max(min(w.first, at), at+1-w.room))
	return w.groups[at].Group[0]
}

// hiddenCounts counts the answers to either side: "← 1  2 more →".
func (w *groupWindow) hiddenCounts() (parts []paint.Line) {
	if w.first > 0 {
		parts = append(parts, paint.Accent.Text("← "+model.Number(w.first)))
	}
	if rest := len(w.groups) - w.first - w.room; rest > 0 {
		parts = append(parts, paint.Accent.Text(model.Number(rest)+" more →"))
	}
	return parts
}

// legend says who gave each of the groups' answers that fails, in at most height lines.
func legend(groups []view.Group, width, height int) (lines []paint.Line) {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g view.Group) bool { return g.Group[0].Passes() })
	for line := range slices.Chunk(groups, max((len(groups)+height-1)/max(height, 1), 1)) {
		var parts []paint.Line
		for _, group := range line {
			parts = append(parts, groupMembers(group, (width+1)/len(line)-3))
		}
		lines = append(lines, paint.Spaced(3, parts...).Indent(1))
	}
	return lines
}

// listGroups lists every implementation by the answer that it gave.
func listGroups(groups []view.Group, width int) (lines []paint.Line) {
	for _, group := range groups {
		answer, members := group.Describe()
		lines = append(lines, paint.Text(answer).Indent(1))
		lines = append(lines, paint.Paragraph(paint.Gap(4), paint.Text(members), width-1)...)
		lines = append(lines, nil)
	}
	return lines
}

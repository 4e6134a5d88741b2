package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// list is the fixtures, filtered and grouped.
type list struct {
	app      *app
	grouping string
	filter   string
	query    *query.Query
	// cause narrows the list to one cause, by id.
	cause string
	// folded holds the folds that the user has set, by grouping and heading.
	folded map[[2]string]bool
	// marked holds fixture ids.
	marked map[string]bool

	groups  []*group
	matched int
	rows    []listRow
	cursor  paint.Cursor
	layout  listLayout
	preview *fixture
}

// listRow is a fixture, or without one the heading of its group.
type listRow struct {
	group *group
	k     *compare.Case
}

func newList(a *app) *list {
	l := &list{app: a, grouping: byClass, folded: map[[2]string]bool{}, marked: map[string]bool{}}
	if a.options.ByChange && a.comparison.Baseline != nil {
		l.grouping = byChange
	}
	return l
}

// groupingAt gives the grouping so many steps from the present one.
func (l *list) groupingAt(steps int) grouping {
	all := groupingsFor(l.app.comparison)
	at := max(slices.IndexFunc(all, func(g grouping) bool { return g.name == l.grouping }), 0)
	return all[(at+steps+len(all))%len(all)]
}

func (l *list) current() listRow {
	if len(l.rows) == 0 {
		return listRow{}
	}
	return l.rows[min(l.cursor.At, len(l.rows)-1)]
}

func (l *list) currentCause() *compare.Cause {
	at := slices.IndexFunc(l.app.comparison.Causes, func(c *compare.Cause) bool { return c.ID == l.cause })
	if at < 0 {
		return nil
	}
	return l.app.comparison.Causes[at]
}

func (l *list) narrowed() bool { return l.filter != "" || l.cause != "" }

// refresh selects and groups anew, keeping the cursor on its fixture.
func (l *list) refresh() {
	c := l.app.comparison
	cases, lost := c.Cases, c.Lost
	if cause := l.currentCause(); cause != nil {
		cases, lost = cause.Cases, nil
	} else {
		l.cause = ""
	}
	if l.query != nil {
		cases = slices.DeleteFunc(slices.Clone(cases), func(k *compare.Case) bool { return !l.query.Match(k, l.app.reviews) })
		lost = slices.DeleteFunc(slices.Clone(lost), func(k *compare.Case) bool { return !l.query.Match(k, nil) })
	}
	l.groups, l.matched, l.preview = l.groupingAt(0).sort(cases), len(cases), nil
	if l.grouping == byChange && len(lost) > 0 {
		l.groups = slices.Insert(l.groups, 0, &group{name: lostGroup, cases: lost, lost: true})
	}
	l.layout.measure(c)
	l.flatten()
}

// isFolded hides what passes, unless that is all there is or it was asked for.
func (l *list) isFolded(g *group) bool {
	if folded, set := l.folded[[2]string{l.grouping, g.name}]; set {
		return folded
	}
	return g.allPass() && len(l.groups) > 1 && !l.narrowed() && g.name != string(compare.Fixed)
}

func (l *list) flatten() {
	at := l.current()
	l.rows = l.rows[:0]
	for _, g := range l.groups {
		l.rows = append(l.rows, listRow{group: g})
		if !l.isFolded(g) {
			for _, k := range g.cases {
				l.rows = append(l.rows, listRow{g, k})
			}
		}
	}
	switch {
	case at.group == nil:
		l.toFirstFixture()
	case at.k != nil && l.pointAt(at.k.Fixture.ID):
	case at.k != nil || !l.pointAtHeading(at.group.name):
		l.Move(0)
	}
}

func (l *list) toFirstFixture() {
	l.cursor.At = max(slices.IndexFunc(l.rows, func(r listRow) bool { return r.k != nil }), 0)
}

func (l *list) pointAt(id string) bool {
	return l.pointWhere(func(r listRow) bool { return r.k != nil && r.k.Fixture.ID == id })
}

func (l *list) pointAtHeading(name string) bool {
	return l.pointWhere(func(r listRow) bool { return r.k == nil && r.group.name == name })
}

func (l *list) pointWhere(is func(listRow) bool) bool {
	at := slices.IndexFunc(l.rows, is)
	if at >= 0 {
		l.cursor.At = at
	}
	return at >= 0
}

// Move implements mover.
func (l *list) Move(delta int) { l.cursor.Move(delta, len(l.rows)) }

// Page implements mover.
func (l *list) Page() int { return l.cursor.Page() }

func (l *list) actions() []action {
	at, next := l.current(), l.groupingAt(1)
	openHint := "open"
	if at.k == nil {
		openHint = "fold"
	}
	escapeHint := "clear"
	if len(l.marked) == 0 && l.filter == "" {
		escapeHint = "causes"
	}
	return slices.Concat([]action{
		on("open the fixture, or fold the group", l.open, "enter").hinted(openHint).when(at.group != nil),
		on("drop the marks, then the filter, then the cause", l.escape, "esc").hinted(escapeHint).when(l.narrowed() || len(l.marked) > 0),
		on("filter as you type", l.askFilter, "/").hinted("filter"),
		on("decide on the marked fixtures, or this one, or this group", l.decide, "d").hinted("decide").when(at.group != nil && l.app.toReview > 0),
		on("to the next unreviewed fixture", func() { l.toUnreviewed() }, "u").hinted("unreviewed").when(l.app.toReview > 0),
		on("group by class, regression class, profile or change", func() { l.regroup(1) }, "tab").hinted("by " + next.name),
		on("group the previous way", func() { l.regroup(-1) }, "shift+tab"),
		on("mark or unmark, for one decision on several", l.mark, " ").hinted("mark").when(at.group != nil && l.app.toReview > 0),
		on("unfold the group, or open the fixture", l.unfold, "right", "l").when(at.group != nil),
		on("fold the group", l.fold, "left", "h").when(at.group != nil),
		onCmd("copy the fixture's id", func() tea.Cmd { return l.app.copyText("id", at.k.Fixture.ID) }, "y").when(at.k != nil),
	}, movement(l))
}

func (l *list) click(x, y int) {
	if before := l.cursor.At; x < l.layout.width && l.cursor.Point(y-1, len(l.rows)) && l.cursor.At == before {
		l.open()
	}
}

func (l *list) open() {
	if at := l.current(); at.k == nil {
		l.setFolded(at.group, !l.isFolded(at.group))
	} else {
		l.app.push(newFixture(l.app, at.k))
	}
}

func (l *list) unfold() {
	if at := l.current(); at.k != nil || l.isFolded(at.group) {
		l.open()
	} else {
		l.Move(1)
	}
}

func (l *list) fold() {
	g := l.current().group
	l.pointAtHeading(g.name)
	l.setFolded(g, true)
}

func (l *list) setFolded(g *group, folded bool) {
	l.folded[[2]string{l.grouping, g.name}] = folded
	l.flatten()
}

func (l *list) regroup(direction int) {
	l.grouping = l.groupingAt(direction).name
	l.restart()
}

// restart shows a new selection from its top.
func (l *list) restart() {
	l.rows = l.rows[:0]
	l.refresh()
}

func (l *list) escape() {
	switch {
	case len(l.marked) > 0:
		clear(l.marked)
		return
	case l.filter != "":
		l.filter, l.query = "", nil
	default:
		l.cause = ""
		l.app.home.choose(causesTab)
	}
	l.refresh()
}

func (l *list) showCause(cause *compare.Cause) {
	l.cause, l.filter, l.query = cause.ID, "", nil
	l.restart()
	l.app.home.choose(fixturesTab)
}

func (l *list) askFilter() {
	before := l.filter
	l.app.ask(&prompt{
		sign: "/", placeholder: "rust:fail  diff:order  is:unreviewed  or any word", complete: l.app.vocabulary.Complete,
		changed: l.setFilter, cancelled: func() { _ = l.setFilter(before) }, // it was in force, so it parses
		moved: l.Move,
	}, l.filter)
}

func (l *list) setFilter(text string) error {
	parsed, err := l.app.vocabulary.Parse(text)
	if err == nil && text != l.filter {
		l.filter, l.query = text, parsed
		l.restart()
	}
	return err
}

// step moves to the next or previous fixture on show.
func (l *list) step(direction int) *compare.Case {
	for at := l.cursor.At + direction; at >= 0 && at < len(l.rows); at += direction {
		if l.rows[at].k != nil {
			l.cursor.At = at
			return l.rows[at].k
		}
	}
	return nil
}

// toUnreviewed moves to the next fixture that awaits a decision, folded or not, going round at the end.
func (l *list) toUnreviewed() *compare.Case {
	var first, next listRow
	here, passed := l.current(), false
	for _, g := range l.groups {
		passed = passed || g == here.group && here.k == nil
		for _, k := range g.cases {
			if next.k == nil && !g.lost && l.app.awaitsReview(k) {
				if passed {
					next = listRow{g, k}
				} else if first.k == nil {
					first = listRow{g, k}
				}
			}
			passed = passed || k == here.k
		}
	}
	if next.k == nil {
		next = first
	}
	if next.k == nil {
		l.app.sayAllReviewed()
		return nil
	}
	l.setFolded(next.group, false)
	l.pointAt(next.k.Fixture.ID)
	return next.k
}

// atCursor gives the fixture at the cursor, or those of its heading that do not pass.
func (l *list) atCursor() []*compare.Case {
	switch at := l.current(); {
	case at.group.lost:
		return nil
	case at.k != nil:
		return []*compare.Case{at.k}
	default:
		return slices.DeleteFunc(slices.Clone(at.group.cases), func(k *compare.Case) bool { return k.Class == compare.Pass })
	}
}

func (l *list) mark() {
	cases := l.atCursor()
	all := !slices.ContainsFunc(cases, func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] })
	for _, k := range cases {
		if l.marked[k.Fixture.ID] = true; all {
			delete(l.marked, k.Fixture.ID)
		}
	}
	if l.current().k != nil {
		l.step(1)
	}
}

func (l *list) decide() {
	if len(l.marked) == 0 {
		l.app.askDecision(l.atCursor(), "", nil)
		return
	}
	cases := slices.DeleteFunc(slices.Clone(l.app.comparison.Cases), func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] })
	l.app.askDecision(cases, "the "+model.Plural(len(cases), "marked fixture"), func() { clear(l.marked) })
}

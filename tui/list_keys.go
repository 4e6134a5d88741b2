package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/compare/view"
)

func (l *list) actions() []action {
	at := l.Current()
	next := l.groupingAt(1)
	openHint := "open"
	if at.k == nil {
		openHint = "fold"
		if at.group != nil && l.isFolded(at.group) {
			openHint = "unfold"
		}
	}
	escapeHint := "clear"
	if len(l.marked) == 0 && l.filter == "" {
		escapeHint = "causes"
		if l.run != nil {
			escapeHint = "history"
		} else if l.draft != nil {
			escapeHint = "errata"
		}
	}
	regroups := next != l.grouping && l.run == nil
	nextOrder := cycle(view.Orders(), l.order, 1)
	sort := on("sort the groups by most failing, by weakest or by name", func() { l.sortBy(nextOrder) }, "s").when(l.isScored() && at.group != nil)
	focus := on("filter by this folder or group", l.focusGroup, "f").when(at.group != nil && at.group.Key != "")
	if at.k == nil {
		sort, focus = sort.hinted("by "+string(nextOrder)), focus.hinted("only this")
	}
	return slices.Concat([]action{
		on("open the fixture, or fold the group", l.open, "enter").hinted(openHint).when(at.group != nil),
		on("drop the marks, then the filter, then the cause or run", l.escape, "esc").hinted(escapeHint).when(l.narrowed() || len(l.marked) > 0),
		sort,
		on("filter as you type", l.askFilter, "/").hinted("filter"),
		on("decide on the marked fixtures, or this one, or this group", l.decide, "d").hinted("decide").when((len(l.marked) > 0 || at.group != nil && !at.group.Gone) && (l.app.hasReview() || l.app.hasHistory)),
		l.app.rerunAction("the marked fixtures, or all that are filtered, or this one", l.toRerun, l.answersIn),
		on("group by class, folder, tag, transition, guard, profile or change", func() { l.regroup(1) }, "tab").hinted("by " + string(next)).when(regroups),
		on("to the next unreviewed fixture", func() { l.toUnreviewed() }, "u").hinted("unreviewed").when(l.app.hasReview()),
		focus,
		on("group the previous way", func() { l.regroup(-1) }, "shift+tab").when(regroups),
		on("mark or unmark, for one decision or rerun of several", l.mark, " ").hinted("mark").when(at.group != nil && !at.group.Gone && l.app.hasReview()),
		on("unfold the group, or open the fixture", l.unfold, "right", "l").when(at.group != nil),
		on("fold the group, or the folder around it", l.fold, "left", "h").when(at.group != nil),
		onCmd("copy the fixture's id", func() tea.Cmd { return l.app.copyText("id", at.k.Fixture.ID) }, "y").when(at.k != nil),
	}, l.app.fixtureTools(l.editable()), movement(l))
}

func (l *list) click(x, y int) {
	if x < l.layout.width && l.Click(y-1) {
		l.open()
	}
}

func (l *list) open() {
	if at := l.Current(); at.k == nil {
		l.setFolded(at.group, !l.isFolded(at.group))
	} else {
		l.app.push(newFixture(l.app, at.k, l.answersIn, l))
	}
}

func (l *list) unfold() {
	if at := l.Current(); at.k != nil || l.isFolded(at.group) {
		l.open()
	} else {
		l.Move(1)
	}
}

func (l *list) fold() {
	g := l.Current().group
	if l.isFolded(g) && g.Parent != nil {
		g = g.Parent
	}
	l.pointAtRow(listRow{group: g})
	l.setFolded(g, true)
}

// sortBy sorts the groups, and moves to the one that now leads at the cursor's level.
func (l *list) sortBy(order view.Order) {
	parent := l.Current().group.Parent
	l.order = order
	l.refresh()
	l.At = 0
	if parent != nil {
		l.pointAtRow(listRow{group: parent})
		l.Move(1)
	}
}

// focusGroup adds to the filter the term that selects the group at the cursor.
func (l *list) focusGroup() {
	g := l.Current().group
	delete(l.folded, l.keyOf(g))
	if err := l.setFilter(query.Narrowed(l.filter, g.Key, g.Name)); err != nil {
		l.app.warn(err.Error())
	}
}

func (l *list) regroup(direction int) {
	l.grouping = l.groupingAt(direction)
	l.restart()
}

func (l *list) escape() {
	switch {
	case len(l.marked) > 0:
		clear(l.marked)
		return
	case l.filter != "":
		l.filter, l.query = "", nil
	case l.draft != nil:
		l.draft = nil
		l.app.home.choose(errataTab)
	case l.run != nil:
		l.run = nil
		l.app.home.choose(historyTab)
	default:
		l.cause = nil
		l.app.home.choose(causesTab)
	}
	l.refresh()
}

func (l *list) askFilter() {
	before := l.filter
	l.app.ask(&prompt{
		sign: "/", placeholder: "rust:fail  diff:order  is:unreviewed  or any word", complete: l.app.vocabulary.Complete,
		changed: l.setFilter, cancelled: func() { _ = l.setFilter(before) }, // it was in force, so it parses
		moved: l.Move,
	}, l.filter)
}

// setFilter applies text or, while its last term is unfinished, the terms before that.
func (l *list) setFilter(text string) error {
	parsed, err := l.app.vocabulary.Parse(text)
	if err != nil {
		text = strings.TrimSpace(text[:strings.LastIndexByte(text, ' ')+1])
		parsed, _ = l.app.vocabulary.Parse(text) // if this fails too, the filter stays
	}
	if parsed != nil && text != l.filter {
		l.filter, l.query = text, parsed
		if strings.TrimSpace(text) == "" {
			l.query = nil
		}
		l.restart()
	}
	return err
}

// toUnreviewed moves to the next fixture that awaits a decision, even in a folded group. It wraps around.
func (l *list) toUnreviewed() *compare.Case {
	rows := l.rowsIf(func(*view.FixtureGroup) bool { return false })
	here := slices.Index(rows, l.Current())
	for i := range rows {
		if next := rows[(here+1+i)%len(rows)]; next.k != nil && l.app.awaitsReview(next.k, l.answersIn) {
			l.reveal(next)
			return next.k
		}
	}
	l.app.sayAllReviewed()
	return nil
}

// atCursor returns the fixture at the cursor, or those of its heading that need a decision made or cleared.
func (l *list) atCursor() []*compare.Case {
	switch at := l.Current(); {
	case at.group.Gone:
		return nil
	case at.k != nil:
		return []*compare.Case{at.k}
	default:
		return slices.DeleteFunc(slices.Clone(at.group.Cases), func(k *compare.Case) bool { return k.Class == compare.Pass && l.app.reviews.Decided(k) == nil })
	}
}

func (l *list) mark() {
	cases := l.atCursor()
	all := !slices.ContainsFunc(cases, func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] })
	for _, k := range cases {
		if all {
			delete(l.marked, k.Fixture.ID)
		} else {
			l.marked[k.Fixture.ID] = true
		}
	}
	if l.Current().k != nil {
		l.step(1)
	}
}

func (l *list) decide() {
	cases, subject := l.selection()
	l.app.askDecision(cases, l.answersIn, subject, func() { clear(l.marked) })
}

// selection returns the marked fixtures, or else those at the cursor, and a name for them.
func (l *list) selection() (cases []*compare.Case, subject string) {
	if len(l.marked) == 0 {
		if at := l.Current(); at.k == nil && at.group.Key != "" {
			subject = at.group.Key + " " + at.group.Name
		}
		return l.atCursor(), subject
	}
	return slices.DeleteFunc(slices.Clone(l.app.comparison.Cases), func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] }), "those marked"
}

// toRerun returns the selection or, unless the cursor is on a folder or the like, all of a narrowed list.
func (l *list) toRerun() []*compare.Case {
	at := l.Current()
	if len(l.marked) > 0 || at.group != nil && (!l.narrowed() || at.k == nil && at.group.Scored) {
		cases, _ := l.selection()
		return cases
	}
	return l.matched
}

// editable returns the fixture at the cursor, unless it is lost or retired.
func (l *list) editable() *compare.Case {
	if at := l.Current(); at.k != nil && !at.group.Gone {
		return at.k
	}
	return nil
}

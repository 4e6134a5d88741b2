package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
)

func (l *list) actions() []action {
	at := l.Current()
	next := l.groupingAt(1)
	openHint := "open"
	if at.k == nil {
		openHint = "fold"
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
	return slices.Concat([]action{
		on("open the fixture, or fold the group", l.open, "enter").hinted(openHint).when(at.group != nil),
		on("drop the marks, then the filter, then the cause or run", l.escape, "esc").hinted(escapeHint).when(l.narrowed() || len(l.marked) > 0),
		on("filter as you type", l.askFilter, "/").hinted("filter"),
		on("decide on the marked fixtures, or this one, or this group", l.decide, "d").hinted("decide").when(at.group != nil && (l.app.hasReview() || l.app.hasHistory)),
		l.app.rerunAction("the marked fixtures, or all that are filtered, or this one", l.toRerun, l.answersIn),
		on("to the next unreviewed fixture", func() { l.toUnreviewed() }, "u").hinted("unreviewed").when(l.app.hasReview()),
		on("group by class, regression class, profile or change", func() { l.regroup(1) }, "tab").hinted("by " + string(next)).when(regroups),
		on("group the previous way", func() { l.regroup(-1) }, "shift+tab").when(regroups),
		on("mark or unmark, for one decision or rerun of several", l.mark, " ").hinted("mark").when(at.group != nil && l.app.hasReview()),
		on("unfold the group, or open the fixture", l.unfold, "right", "l").when(at.group != nil),
		on("fold the group", l.fold, "left", "h").when(at.group != nil),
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
	l.pointAtHeading(g.Name)
	l.setFolded(g, true)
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
	rows := l.appendRows(nil, func(*view.FixtureGroup) bool { return false })
	here := slices.Index(rows, l.Current())
	for i := range rows {
		if next := rows[(here+1+i)%len(rows)]; next.k != nil && l.app.awaitsReview(next.k, l.answersIn) {
			l.setFolded(next.group, false)
			l.pointAt(next.k.Fixture.ID)
			return next.k
		}
	}
	l.app.sayAllReviewed()
	return nil
}

// atCursor returns the fixture at the cursor, or those of its heading that need a decision made or cleared.
func (l *list) atCursor() []*compare.Case {
	switch at := l.Current(); {
	case at.group.Lost:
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
		return l.atCursor(), ""
	}
	return slices.DeleteFunc(slices.Clone(l.app.comparison.Cases), func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] }), "those marked"
}

func (l *list) toRerun() (cases []*compare.Case) {
	if len(l.marked) > 0 || !l.narrowed() && l.Current().group != nil {
		cases, _ = l.selection()
		return cases
	}
	for _, g := range l.groups {
		if !g.Lost {
			cases = append(cases, g.Cases...)
		}
	}
	return cases
}

// editable returns the fixture at the cursor, unless it is lost.
func (l *list) editable() *compare.Case {
	if at := l.Current(); at.k != nil && !at.group.Lost {
		return at.k
	}
	return nil
}

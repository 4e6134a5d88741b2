package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// list is the fixtures, filtered and grouped.
type list struct {
	paint.List[listRow]
	app      *app
	grouping view.Grouping
	// wanted is a grouping to switch to once the comparison has it.
	wanted view.Grouping
	filter string
	query  *query.Query
	// cause narrows the list to its fixtures, and run to those that it changed. At most one is set.
	cause *compare.Cause
	run   *compare.PastRun
	// draft, if set, narrows it to the fixtures of an erratum or a bug report instead.
	draft *draftFilter
	// folded holds the folds that the user has set.
	folded map[foldKey]bool
	// marked holds fixture ids.
	marked map[string]bool

	groups  []*view.FixtureGroup
	matched int
	// gone counts the fixtures that run changed and that are no longer compared.
	gone    int
	layout  listLayout
	preview *fixture
}

type foldKey struct {
	grouping view.Grouping
	heading  string
}

// answersIn returns the failing answers that the list is about: those of its
// cause or run and its filter or, where it is grouped by change, those that regressed.
func (l *list) answersIn(k *compare.Case) []*compare.Answer {
	answers := k.AtFault()
	if !l.app.isCurrent(k) {
		return answers
	}
	if l.cause != nil {
		answers = l.cause.Answers(k)
	} else if own := l.draft.answerIn(k); own != nil {
		answers = []*compare.Answer{own}
	} else if own := l.answerOfRun(k); own != nil && !own.Passes() {
		answers = []*compare.Answer{own}
	} else if regressed := k.Changed(compare.Regressed); l.grouping == view.ByChange && l.query == nil && regressed != nil {
		answers = regressed
	}
	return l.query.Answers(answers, l.app.reviews)
}

// answerOfRun returns the present answer of the implementation whose run narrows the list, or nil.
func (l *list) answerOfRun(k *compare.Case) *compare.Answer {
	if l.run == nil {
		return nil
	}
	return k.Answer(l.run.Implementation)
}

// listRow is a fixture, or the heading of its group if k is nil.
type listRow struct {
	group *view.FixtureGroup
	k     *compare.Case
}

func newList(a *app) *list {
	l := &list{app: a, grouping: view.ByClass, folded: map[foldKey]bool{}, marked: map[string]bool{}}
	if a.options.ByChange && a.comparison.Baseline != nil {
		l.grouping = view.ByChange
	}
	return l
}

// groupingAt returns the grouping so many steps from the current one.
func (l *list) groupingAt(steps int) view.Grouping {
	return cycle(view.Groupings(l.app.comparison), l.grouping, steps)
}

func (l *list) narrowed() bool {
	return l.filter != "" || l.cause != nil || l.run != nil || l.draft != nil
}

// refresh filters and groups again, keeping the cursor on its fixture.
func (l *list) refresh() {
	c := l.app.comparison
	cases, lost := c.Cases, c.Lost
	if l.cause != nil {
		l.cause = c.Cause(l.cause.ID)
	}
	if l.cause != nil {
		cases, lost = l.cause.Cases, nil
	}
	if l.run != nil {
		l.run = findRun(c, keyOf(l.run))
	}
	if l.run != nil {
		cases, l.gone = view.ChangedIn(c, l.run)
	}
	if l.draft != nil {
		cases, lost = l.draft.keep(cases), nil
	}
	if l.query != nil {
		cases = slices.DeleteFunc(slices.Clone(cases), func(k *compare.Case) bool { return !l.query.Match(k, l.app.reviews) })
		lost = slices.DeleteFunc(slices.Clone(lost), func(k *compare.Case) bool { return !l.query.Match(k, nil) })
	}
	if slices.Contains(view.Groupings(c), l.wanted) {
		l.grouping, l.wanted = l.wanted, ""
		l.Rows = l.Rows[:0]
	}
	l.grouping = l.groupingAt(0) // a reload may have removed it
	if l.run != nil {
		l.groups = view.GroupByRun(l.run, cases)
	} else {
		l.groups = l.grouping.Group(cases, lost)
	}
	l.matched = len(cases)
	l.preview = nil
	l.layout.measure(c, l.app.hasHistory)
	l.flatten()
}

// isFolded folds a group that passes, unless it is the only one or the list is narrowed.
func (l *list) isFolded(g *view.FixtureGroup) bool {
	if folded, set := l.folded[foldKey{l.grouping, g.Name}]; set {
		return folded
	}
	return g.AllPass() && len(l.groups) > 1 && !l.narrowed() && g.Name != string(compare.Fixed)
}

// appendRows appends each group's heading and, unless it is folded, its fixtures.
func (l *list) appendRows(rows []listRow, isFolded func(*view.FixtureGroup) bool) []listRow {
	for _, g := range l.groups {
		rows = append(rows, listRow{group: g})
		if !isFolded(g) {
			for _, k := range g.Cases {
				rows = append(rows, listRow{g, k})
			}
		}
	}
	return rows
}

// flatten rebuilds the rows, and keeps the cursor on its fixture or heading.
func (l *list) flatten() {
	at := l.Current()
	l.Rows = l.appendRows(l.Rows[:0], l.isFolded)
	switch {
	case at.group == nil:
		l.At = max(slices.IndexFunc(l.Rows, func(r listRow) bool { return r.k != nil }), 0)
	case at.k != nil:
		l.pointAt(at.k.Fixture.ID)
	default:
		l.pointAtHeading(at.group.Name)
	}
	l.Move(0)
}

// pointAt moves the cursor to a fixture, if it has a row.
func (l *list) pointAt(id string) {
	l.PointAt(func(r listRow) bool { return r.k != nil && r.k.Fixture.ID == id })
}

func (l *list) pointAtHeading(name string) {
	l.PointAt(func(r listRow) bool { return r.k == nil && r.group.Name == name })
}

func (l *list) setFolded(g *view.FixtureGroup, folded bool) {
	l.folded[foldKey{l.grouping, g.Name}] = folded
	l.flatten()
}

// restart shows a new selection from its top.
func (l *list) restart() {
	l.Rows = l.Rows[:0]
	l.refresh()
}

// step moves to the next or previous fixture shown.
func (l *list) step(direction int) *compare.Case {
	for at := l.At + direction; at >= 0 && at < len(l.Rows); at += direction {
		if l.Rows[at].k != nil {
			l.At = at
			return l.Rows[at].k
		}
	}
	return nil
}

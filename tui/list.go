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
	catalog  *view.Catalog
	grouping view.Grouping
	order    view.Order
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
	matched []*compare.Case
	// tallies and overviews hold each heading's review and preview, worked out when first drawn.
	overviews map[*view.FixtureGroup]view.Page
	tallies   map[*view.FixtureGroup]compare.Tally
	// gone counts the fixtures that run changed and that are no longer compared.
	gone    int
	layout  listLayout
	preview *fixture
	// spareRows saves rowsIf an allocation for each key.
	spareRows []listRow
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

func newList(a *app) *list {
	l := &list{app: a, catalog: view.NewCatalog(a.comparison), order: view.MostFailing, folded: map[foldKey]bool{}, marked: map[string]bool{}}
	l.grouping = l.catalog.Opening()
	if a.options.ByChange && a.comparison.Baseline != nil {
		l.grouping = view.ByChange
	}
	return l
}

// groupingAt returns the grouping so many steps from the current one.
func (l *list) groupingAt(steps int) view.Grouping {
	return cycle(l.catalog.Groupings, l.grouping, steps)
}

func (l *list) narrowed() bool { return l.filter != "" || l.hasScope() }

// hasScope reports whether the list is about one cause, run or draft.
func (l *list) hasScope() bool { return l.cause != nil || l.run != nil || l.draft != nil }

// isScored reports whether the headings show what each implementation passes.
func (l *list) isScored() bool { return l.run == nil && l.grouping.IsScored() }

// refresh filters and groups again, keeping the cursor on its fixture.
func (l *list) refresh() {
	c := l.app.comparison
	if l.catalog.Comparison != c {
		l.catalog = view.NewCatalog(c)
	}
	if slices.Contains(l.catalog.Groupings, l.wanted) {
		l.grouping, l.wanted = l.wanted, ""
		l.Rows = l.Rows[:0]
	}
	l.grouping = l.groupingAt(0) // a reload may have removed it
	l.matched = l.matching(l.scope(), l.app.reviews)
	if l.run != nil {
		l.groups = view.GroupByRun(l.run, l.matched)
	} else {
		l.groups = l.catalog.Group(l.grouping, l.order, l.matched)
	}
	if !l.hasScope() {
		l.addGone()
	}
	l.tallies = map[*view.FixtureGroup]compare.Tally{}
	l.overviews = map[*view.FixtureGroup]view.Page{}
	l.preview = nil
	l.layout.measure(l.catalog, l.app.hasHistory)
	l.flatten()
}

// scope returns the cases of the list's cause, run or draft, as they are now, or else all cases.
func (l *list) scope() (cases []*compare.Case) {
	c := l.app.comparison
	if l.cause != nil {
		l.cause = c.Cause(l.cause.ID)
	}
	if l.run != nil {
		l.run = findRun(c, keyOf(l.run))
	}
	switch {
	case l.draft != nil:
		return l.draft.keep(l.catalog.Cases)
	case l.cause != nil:
		return l.catalog.Sorted(l.cause.Cases)
	case l.run != nil:
		cases, l.gone = view.ChangedIn(c, l.run)
		return l.catalog.Sorted(cases)
	}
	return l.catalog.Cases
}

// matching returns the cases that the filter selects. reviews may be nil.
func (l *list) matching(cases []*compare.Case, reviews *compare.Reviews) []*compare.Case {
	if l.query == nil {
		return cases
	}
	return slices.DeleteFunc(slices.Clone(cases), func(k *compare.Case) bool { return !l.query.Match(k, reviews) })
}

// addGone puts the lost fixtures before the changes, and the retired ones after any groups.
func (l *list) addGone() {
	if lost := l.matching(l.app.comparison.Lost, nil); len(lost) > 0 && l.grouping == view.ByChange {
		l.groups = slices.Insert(l.groups, 0, l.catalog.LostGroup(lost))
	}
	if l.query.AsksAboutAnswers() { // a retired fixture has none
		return
	}
	if retired := l.matching(l.catalog.Retired, nil); len(retired) > 0 {
		l.groups = append(l.groups, view.RetiredGroup(retired))
	}
}

// restart shows a new selection from its gravest failure.
func (l *list) restart() {
	l.Rows = l.Rows[:0]
	l.refresh()
}

package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// The tabs of the home screen.
const (
	fixturesTab = iota
	causesTab
	runTab
	errataTab
	implementationsTab
	// historyTab is there only while the comparison has a history.
	historyTab
)

// home is the header about the whole comparison, over one of its tabs.
type home struct {
	app  *app
	bar  tabBar
	list *list
	tabs []screen
	// coverage is laid over the tabs, and keeps its place between visits.
	coverage *coverageList
}

func newHome(a *app) *home {
	h := &home{app: a, list: newList(a), coverage: newCoverageList(a)}
	run := &pager{compose: func(width int) []paint.Line {
		c := a.comparison
		conditions := a.loadedConditions
		if c != a.loaded {
			conditions = c.Conditions(nil)
		}
		verdict := paint.Paragraph(paint.Join(paint.Gap(1), verdictBadge(c), paint.Gap(1)), paint.Plain.Text(view.VerdictReason(c)), width-1)
		return append(a.outdated(width), paint.Stack(verdict, unreadHistory(c, width), pages.Draw(view.Run(c, conditions, h.coverage.summary(), a.reviews, a.log.warnings), width))...)
	}}
	h.tabs = []screen{h.list, newCauseList(a), run, newErrata(a), &implementationList{app: a}, newHistoryList(a)}
	return h
}

// unreadHistory lists the history's warnings in full.
func unreadHistory(c *compare.Comparison, width int) (lines []paint.Line) {
	for _, warning := range historyWarnings(c) {
		lines = append(lines, paint.Unsteady.Sentence(warning, width)...)
	}
	if lines == nil {
		return nil
	}
	return append([]paint.Line{paint.Heading("History")}, lines...)
}

func (h *home) choose(tab int) { h.bar.chosen = tab }

// showCause lists the fixtures of one cause or, if it is nil, all fixtures.
func (h *home) showCause(cause *compare.Cause) { h.showList(cause, nil) }

// showRun lists the fixtures that a run changed.
func (h *home) showRun(run *compare.PastRun) { h.showList(nil, run) }

// showQuery lists the fixtures that a query selects.
func (h *home) showQuery(text string, q *query.Query) {
	h.showList(nil, nil)
	h.list.filter, h.list.query = text, q
	h.list.restart()
}

func (h *home) showList(cause *compare.Cause, run *compare.PastRun) {
	h.list.cause, h.list.run = cause, run
	h.list.draft = nil
	h.list.filter, h.list.query = "", nil
	h.list.restart()
	h.choose(fixturesTab)
}

func verdictBadge(c *compare.Comparison) paint.Line {
	return (paint.StyleOf(view.GoodIf(c.Verdict() == model.Pass)) | paint.Badge).Text(" " + string(c.Verdict()) + " ")
}

// normalizedLabel is nil unless the values that are shown have been through a normaliser.
func normalizedLabel(c *compare.Comparison) paint.Line {
	if !c.Corpus.IsNormalized() {
		return nil
	}
	return paint.Unsteady.Text("normalised")
}

func (h *home) draw(width, height int) []paint.Line {
	lines := append([]paint.Line{h.title(width)}, h.totals(width)...)
	h.bar.line = len(lines)
	lines = append(lines, h.bar.draw(h.tabNames(), view.ReviewTotals(h.app.tally, h.app.resolved), width)...)
	return append(lines, h.tabs[h.bar.chosen].draw(width, height-len(lines))...)
}

func (h *home) title(width int) paint.Line {
	c := h.app.comparison
	name := paint.Spaced(2, (paint.Accent | paint.Bold).Text("triptych"), paint.Bold.Text(c.Corpus.Suite))
	count, verdict := paint.Dim.Text(model.Plural(len(c.Cases), "fixture")), paint.Spaced(2, normalizedLabel(c), verdictBadge(c))
	if c.IsPartial() {
		partial := paint.Spaced(1, paint.Dim.Text("only"), pages.Names(c.Corpus.Implementations, width/4, paint.Accent).Cut(width/3))
		count, verdict = nil, paint.Spaced(2, partial, paint.Unsteady.Text("partial, unofficial"), verdict)
	}
	if h.app.loadErr != nil {
		count, verdict = nil, paint.Spaced(2, paint.Dim.Text("was "+string(c.Verdict())), (paint.Unsteady|paint.Badge).Text(" OUT OF DATE "))
	}
	// The baseline's name comes before the count and the suite's details.
	baseline := h.app.baselineLabel(min(max(width-name.Width()-verdict.Width()-6, width/3), width-verdict.Width()-len(" triptych     ")))
	if baseline != nil && paint.Spaced(2, name, baseline, count, verdict).Width() > width-2 {
		count = nil
	}
	right := paint.Spaced(2, baseline, count, verdict)
	suite := paint.Fitting(width-right.Width()-4, 2, name, paint.Plain.Text(c.Corpus.Version), paint.Dim.Text(c.Corpus.Digest.Short()))
	return paint.Spread(suite.Indent(1), paint.Join(right, paint.Gap(1)), width)
}

func (h *home) tabNames() []tab {
	c := h.app.comparison
	tabs := []tab{{name: "Fixtures"}, {name: "Causes"}, {name: "Run"}, {name: "Errata"}, {name: "Implementations", short: paint.Dim.Text("Impl.")}}
	if len(c.Causes) > 0 {
		tabs[causesTab].badge = paint.Dim.Text(" (" + model.Number(len(c.Causes)) + ")")
	}
	switch {
	case len(c.Findings) > 0:
		tabs[runTab].badge = paint.Bad.Text(" (" + model.Plural(len(c.Findings), "finding") + ")")
		tabs[runTab].mark = paint.Bad.Text("(" + model.Number(len(c.Findings)) + ")")
		tabs[runTab].short = paint.Spaced(1, paint.Dim.Text(tabs[runTab].name), tabs[runTab].mark)
	case len(h.app.log.warnings)+len(h.app.reviews.Orphans) > 0:
		tabs[runTab].badge = paint.Unsteady.Text(" (review log)")
	case len(historyWarnings(c)) > 0:
		tabs[runTab].badge = paint.Unsteady.Text(" (history)")
	}
	if h.app.hasHistory {
		tabs = append(tabs, tab{name: "History"})
	}
	// With six tabs in a usual window, the count of causes would push out the review's progress.
	const widthForAll = 100
	if h.app.hasHistory && h.app.width < widthForAll {
		tabs[causesTab].badge = nil
	}
	return tabs
}

func (h *home) actions() []action {
	back := on("back to the fixtures", func() { h.choose(fixturesTab) }, "esc").hinted("back").when(h.bar.chosen != fixturesTab)
	widen := on("show all implementations again", func() { h.app.showOnly("") }, "esc").hinted("all").when(h.app.only != "" && h.bar.chosen == fixturesTab)
	showCoverage := on("show what the corpus tests, and its gaps", func() { h.app.push(h.coverage) }, "C").when(hasCoverage(h.app.comparison, h.app.evidence))
	first := []action{showCoverage}
	if h.bar.chosen == runTab {
		first = slices.Concat([]action{showCoverage.hinted("coverage")}, h.app.bundleActions())
	}
	return slices.Concat(first, h.tabs[h.bar.chosen].actions(), []action{h.app.ownBaselineAction(), back, widen}, numberKeys(h.tabNames(), h.choose))
}

func (h *home) click(x, y int) { h.bar.click(x, y, h.choose, h.tabs[h.bar.chosen]) }

func (h *home) refresh() {
	if h.bar.chosen == historyTab && !h.app.hasHistory {
		h.choose(fixturesTab)
	}
	h.coverage.refresh()
	for _, s := range h.tabs {
		s.refresh()
	}
}

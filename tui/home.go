package tui

import (
	"maps"
	"slices"

	"triptych/model"
	"triptych/tui/internal/look"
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
)

// home is the header about the whole comparison, over one of its tabs.
type home struct {
	app  *app
	bar  tabBar
	list *list
	tabs []screen
}

func newHome(a *app) *home {
	h := &home{app: a, list: newList(a)}
	run := &pager{compose: func(width int) []paint.Line {
		return append(a.outdated(width), pages.Run(a.comparison, a.conditions(), a.reviews, a.log.warnings, width)...)
	}}
	h.tabs = []screen{h.list, newCauseList(a), run, newErrata(a), &implementationList{app: a}}
	return h
}

func (h *home) choose(tab int) { h.bar.chosen = tab }

func (h *home) draw(width, height int) []paint.Line {
	lines := append([]paint.Line{h.title(width)}, h.totals(width, height)...)
	h.bar.line = len(lines)
	lines = append(lines, h.bar.draw(h.tabNames(), width, func(room int) paint.Line {
		progress, stale := h.app.progress(), paint.Spaced(2, staleCount(h.app.tally.Stale), resolvedCount(h.app.resolved))
		for _, corner := range []paint.Line{paint.Spaced(2, stale, progress), stale, progress} {
			if corner != nil && corner.Width() <= room {
				return corner
			}
		}
		return nil
	})...)
	return append(lines, h.tabs[h.bar.chosen].draw(width, height-len(lines))...)
}

func (h *home) title(width int) paint.Line {
	c := h.app.comparison
	verdict := paint.Spaced(2, paint.Dim.Text(model.Plural(len(c.Cases), "fixture")), look.Verdict(c.Verdict()))
	if c.IsPartial() {
		partial := paint.Spaced(1, paint.Dim.Text("only"), pages.Names(c.Corpus.Implementations, width/4, paint.Accent).Cut(width/3))
		verdict = paint.Spaced(2, partial, paint.Unsteady.Text("partial, unofficial"), look.Verdict(c.Verdict()))
	}
	if h.app.loadFault != nil {
		verdict = paint.Spaced(2, paint.Dim.Text("was "+string(c.Verdict())), (paint.Unsteady | paint.Badge).Text(" OUT OF DATE "))
	}
	suite := paint.Fitting(width-verdict.Width()-4, 2,
		paint.Spaced(2, (paint.Accent|paint.Bold).Text("triptych"), paint.Bold.Text(c.Corpus.Suite)),
		paint.Plain.Text(c.Corpus.Version), paint.Dim.Text(c.Corpus.Digest.Short()))
	return paint.Spread(paint.Join(paint.Gap(1), suite), paint.Join(verdict, paint.Gap(1)), width)
}

// totals returns the counts by class, and those of the regression classes beside or beneath.
// Only a low window does without the classes' names.
func (h *home) totals(width, height int) []paint.Line {
	const heightForMore = 18
	c := h.app.comparison
	lines := []paint.Line{look.Totals(c.Totals, width-2)}
	if height >= heightForMore {
		lines = look.FlowedTotals(c.Totals, width-2)
	}
	lines = paint.Hang(paint.Gap(1), lines)
	if len(c.RegressionTotals) == 0 {
		return lines
	}
	parts := []paint.Line{paint.Dim.Text(" regression")}
	for _, class := range slices.Sorted(maps.Keys(c.RegressionTotals)) {
		parts = append(parts, paint.Spaced(1, paint.Plain.Text(class), look.Passing(c.RegressionTotals[class])))
	}
	regressions := paint.Join(paint.Spaced(2, parts...), paint.Gap(1))
	if last := &lines[len(lines)-1]; last.Width()+regressions.Width()+2 <= width {
		*last = paint.Spread(*last, regressions, width)
	} else if height >= heightForMore {
		lines = append(lines, regressions)
	}
	return lines
}

var homeTabNames = []string{"Fixtures", "Causes", "Run", "Errata", "Implementations"}

func (h *home) tabNames() []tab {
	c, tabs := h.app.comparison, make([]tab, len(homeTabNames))
	for i, name := range homeTabNames {
		tabs[i].name = name
	}
	if len(c.Causes) > 0 {
		tabs[causesTab].badge = paint.Dim.Text(" (" + model.Number(len(c.Causes)) + ")")
	}
	tabs[implementationsTab].short = paint.Dim.Text("Impl.")
	if len(c.Findings) > 0 {
		tabs[runTab].badge = paint.Bad.Text(" (" + model.Plural(len(c.Findings), "finding") + ")")
		tabs[runTab].mark = paint.Bad.Text("(" + model.Number(len(c.Findings)) + ")")
		tabs[runTab].short = paint.Spaced(1, paint.Dim.Text(homeTabNames[runTab]), tabs[runTab].mark)
	} else if len(h.app.log.warnings)+len(h.app.reviews.Orphans) > 0 {
		tabs[runTab].badge = paint.Unsteady.Text(" (review log)")
	}
	return tabs
}

func (h *home) actions() []action {
	back := on("back to the fixtures", func() { h.choose(fixturesTab) }, "esc").hinted("back").when(h.bar.chosen != fixturesTab)
	widen := on("show all implementations again", func() { h.app.goTo(toImplementation("")) }, "esc").hinted("all").when(h.app.only != "" && h.bar.chosen == fixturesTab)
	run := onCmd("run every fixture, as a report needs to pass", h.app.runAll, "R").hinted("run everything").when(h.bar.chosen == runTab && h.app.canRun())
	return slices.Concat([]action{run}, h.tabs[h.bar.chosen].actions(), []action{back, widen}, numberKeys(homeTabNames, h.choose))
}

func (h *home) click(x, y int) { h.bar.click(x, y, h.choose, h.tabs[h.bar.chosen]) }

func (h *home) refresh() {
	for _, s := range h.tabs {
		s.refresh()
	}
}

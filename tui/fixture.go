package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// focus returns those of a case's failing answers that the user is looking into.
type focus func(*compare.Case) []*compare.Answer

// fixture shows one case, under a header that says who differs and why.
type fixture struct {
	app   *app
	k     *compare.Case
	focus focus
	// list is what the screen steps through. It is nil in a preview, which takes no keys.
	list   *list
	bar    tabBar
	chosen view.Tab
	// views are the tabs that the fixture has, and flagged those that show something wrong.
	views, flagged []view.Tab
	// screens are made when their tab is first shown.
	screens map[view.Tab]screen
	// pinned is set once the user has chosen a tab, which then stays for each fixture that has it.
	pinned bool
	// gone is set if a reload has removed the fixture.
	gone bool
}

func newFixture(a *app, k *compare.Case, in focus, from *list) *fixture {
	f := &fixture{app: a, focus: in, list: from}
	f.show(k)
	return f
}

// show switches to a case, unless it is nil.
func (f *fixture) show(k *compare.Case) {
	if k == nil {
		return
	}
	f.k = k
	f.views = view.Tabs(k)
	f.flagged = view.FlaggedTabs(k)
	f.screens = map[view.Tab]screen{}
	f.gone = !f.app.isCurrent(k)
	if !f.pinned {
		f.chosen = view.OpeningTab(k, f.focus(k), f.flagged)
		if f.run() != nil {
			f.chosen = view.HistoryTab
		}
	}
}

// run returns the run whose changes the user is going through, or nil.
func (f *fixture) run() *compare.PastRun { return f.app.home.list.run }

// suspect returns the first answer in focus, or nil if all failing answers are.
func (f *fixture) suspect() *compare.Answer {
	if answers := f.focus(f.k); len(answers) < len(f.k.AtFault()) {
		return answers[0]
	}
	return nil
}

// choose switches to the tab with this index, wrapping around.
func (f *fixture) choose(index int) {
	f.chosen = cycle(f.views, view.DiffTab, index)
	f.pinned = true
}

// body returns the screen of the chosen tab.
func (f *fixture) body() screen {
	f.bar.chosen = max(slices.Index(f.views, f.chosen), 0)
	tab := f.views[f.bar.chosen]
	switch {
	case f.screens[tab] != nil:
	case tab == view.DiffTab:
		f.screens[tab] = newDiff(f.app, f.k, f.suspect())
	case tab == view.RepeatsTab:
		f.screens[tab] = &repeatsScreen{app: f.app, k: f.k, walker: view.NewWalker(f.k)}
	case tab == view.HistoryTab:
		f.screens[tab] = newPastScreen(f.app, f.k, f.suspect(), f.run())
	default:
		f.screens[tab] = &pager{
			compose: func(width int) []paint.Line { return drawPage(tab, f.k, f.suspect(), f.app.reviewsFor(f.k), width) },
			// A traceback ends with what matters, and a test's failure text begins with it.
			skipsAhead: tab == view.LogTab && f.app.comparison.Corpus.HasInputs(),
		}
	}
	return f.screens[tab]
}

// drawPage draws one of the tabs that are only read. suspect and reviews may be nil.
func drawPage(tab view.Tab, k *compare.Case, suspect *compare.Answer, reviews *compare.Reviews, width int) []paint.Line {
	switch tab {
	case view.SlotsTab:
		return pages.Draw(view.Slots(k), width)
	case view.PrecedenceTab:
		return pages.Draw(view.Precedence(k), width)
	case view.InputTab:
		return pages.Input(k, width)
	case view.LogTab:
		return pages.Logs(view.Logs(k, suspect), width)
	default:
		return pages.Draw(view.Evidence(k, reviews), width)
	}
}

func (f *fixture) refresh() {
	now := f.app.comparison.Case(f.k.Fixture.ID)
	f.gone = now == nil
	if now != nil && now != f.k {
		f.k = now
		f.views = view.Tabs(now)
		f.flagged = view.FlaggedTabs(now)
	}
	for _, s := range f.screens {
		s.refresh()
	}
}

func (f *fixture) tabs() []tab {
	tabs := make([]tab, len(f.views))
	for i, name := range f.views {
		tabs[i].name = string(name)
		if slices.Contains(f.flagged, name) {
			tabs[i].badge, tabs[i].mark = paint.Bad.Text("•"), paint.Bad.Text("•")
		}
	}
	return tabs
}

func (f *fixture) draw(width, height int) []paint.Line {
	var position paint.Line
	if f.list.Current().k == f.k {
		position = paint.Dim.Share(f.list.position())
	}
	lines := f.header(paint.Spaced(2, normalizedLabel(f.app.comparison), position), width, height)
	body := f.body()
	f.bar.line = len(lines)
	lines = append(lines, f.bar.draw(f.tabs(), view.Agreement(f.k), width)...)
	return append(lines, body.draw(width, height-len(lines))...)
}

func (f *fixture) drawPreview(width, height int) []paint.Line {
	lines := append(f.header(nil, width, height), paint.Rule(width))
	return paint.Fill(append(lines, f.body().draw(width, height-len(lines))...), height)
}

func (f *fixture) header(corner paint.Line, width, height int) []paint.Line {
	if f.k.Fixture.State == model.Retired {
		return retiredHeader(f.k.Fixture, corner, width)
	}
	lines := pages.Title(f.k, corner, width)
	maxLines := max(height/7+1-len(lines), 1)
	lines = append(lines, pages.Reasons(f.k, f.suspect(), width, maxLines)...)
	if f.gone {
		return append(lines, paint.Unsteady.Text(" This fixture is no longer compared; this is how it last stood."))
	}
	var decisions []paint.Line
	for _, decision := range view.Decisions(f.k, f.app.reviewsFor(f.k)) {
		decisions = append(decisions, paint.Text(decision).Indent(1))
	}
	if hidden := len(decisions) - maxLines; hidden > 0 {
		decisions = append(decisions[:maxLines-1], paint.Spread(decisions[maxLines-1], paint.Dim.Text("+"+model.Number(hidden)+" in Evidence "), width))
	}
	return append(lines, decisions...)
}

func (f *fixture) actions() []action {
	own := f.body().actions()
	// The view's three most useful hints lead, so that a narrow footer still shows how to go on and back.
	lead := afterHints(own, 3)
	canStep := len(f.list.matched) > 1 || f.successor() != nil
	decidable := !f.gone && (f.k.Class != compare.Pass || f.app.decided(f.k) != nil || f.app.hasHistory)
	var editable *compare.Case
	if !f.gone {
		editable = f.k
	}
	acceptable := !f.gone && f.k.Class != compare.Pass && f.app.canAccept() && slices.ContainsFunc(f.k.Answers, (*compare.Answer).Completed)
	accept := on("make the implementations' answer the reference", func() { f.app.askAcceptance(f.k) }, "A").when(acceptable)
	if f.k.Class == compare.Quarantined {
		accept = accept.hinted("accept")
	}
	return slices.Concat(own[:lead], []action{
		on("decide whose fault it is", func() { f.app.askDecision([]*compare.Case{f.k}, f.answersIn, "", nil) }, "d").hinted("decide").when(decidable),
		on("back to the list", f.app.pop, "esc", "backspace").hinted("back"),
		on("next fixture", func() { f.step(1) }, "]").named("[ ]").hinted("fixture").when(canStep),
		on("previous fixture", func() { f.step(-1) }, "[").when(canStep),
		f.app.rerunAction("this fixture", func() []*compare.Case { return []*compare.Case{f.k} }, f.answersIn).when(!f.gone && f.app.canRun()),
		accept,
		on("next unreviewed fixture", f.toUnreviewed, "u").hinted("unreviewed").when(f.app.hasReview()),
		on("next view", func() { f.choose(f.bar.chosen + 1) }, "tab").hinted("view"),
		on("previous view", func() { f.choose(f.bar.chosen - 1) }, "shift+tab"),
	}, own[lead:], f.app.fixtureTools(editable), numberKeys(f.tabs(), f.choose))
}

// afterHints returns the index that follows the first count of the actions' hints, or their last.
func afterHints(actions []action, count int) (end int) {
	for i, candidate := range actions {
		if count > 0 && candidate.hint != "" && candidate.Enabled() {
			count--
			end = i + 1
		}
	}
	return end
}

// answersIn returns the failing answers that the user has zoomed to, or else those in focus.
func (f *fixture) answersIn(k *compare.Case) []*compare.Answer {
	if d, ok := f.body().(*diffScreen); ok {
		if zoomed := slices.DeleteFunc(slices.Clone(d.zooms[d.wanted].Answers), (*compare.Answer).Passes); len(zoomed) > 0 {
			return zoomed
		}
	}
	return f.focus(k)
}

// successor returns the fixture at the list's cursor, if a decision has taken this one out of a filtered list.
func (f *fixture) successor() *compare.Case {
	if next := f.list.Current().k; next != f.k {
		return next
	}
	return nil
}

func (f *fixture) toUnreviewed() {
	if next := f.successor(); next != nil && f.app.awaitsReview(next, f.focus) {
		f.show(next)
	} else {
		f.show(f.list.toUnreviewed())
	}
}

func (f *fixture) step(direction int) {
	next := f.successor()
	if next == nil || direction < 0 {
		next = f.list.step(direction)
	}
	if next == nil {
		f.app.warn("no more fixtures that way")
	}
	f.show(next)
}

func (f *fixture) click(x, y int) { f.bar.click(x, y, f.choose, f.body()) }

package tui

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// fixture is one case, under a header that says who differs and why.
type fixture struct {
	app   *app
	k     *compare.Case
	focus focus
	// sequence is nil in a preview, which takes no keys.
	sequence sequence
	bar      tabBar
	chosen   view
	flagged  [len(viewNames)]bool
	// views are made when first shown.
	views [len(viewNames)]screen
	// kept is set once the user has chosen a view, which then stays from fixture to fixture.
	kept bool
	// gone is set when a reload has taken the fixture away.
	gone bool
}

func newPreview(a *app, k *compare.Case, from focus) *fixture {
	f := &fixture{app: a, focus: from}
	f.turnTo(k)
	return f
}

func newFixture(a *app, k *compare.Case, from sequence) *fixture {
	f := newPreview(a, k, from)
	f.sequence = from
	return f
}

func (f *fixture) turnTo(k *compare.Case) {
	if k == nil {
		return
	}
	f.k, f.flagged, f.views, f.gone = k, viewsWithFindings(k), [len(viewNames)]screen{}, !f.app.isCurrent(k)
	if !f.kept {
		f.chosen = openingView(k, f.focus.answersIn(k), f.flagged)
	}
}

// suspect returns the answer that the user came for; nil if they came for all alike.
func (f *fixture) suspect() *compare.Answer {
	if answers := f.focus.answersIn(f.k); len(answers) < len(f.k.AtFault()) {
		return answers[0]
	}
	return nil
}

// choose takes a place among the tabs.
func (f *fixture) choose(tab int) {
	views := f.app.views
	f.chosen, f.kept = views[(tab+len(views))%len(views)], true
}

func (f *fixture) view() screen {
	f.bar.chosen = max(slices.Index(f.app.views, f.chosen), 0)
	chosen := f.app.views[f.bar.chosen]
	switch {
	case f.views[chosen] != nil:
	case chosen == diffView:
		f.views[chosen] = newDiff(f.app, f.k, f.suspect())
	case chosen == repeatsView:
		f.views[chosen] = newRepeats(f.app, f.k)
	default:
		f.views[chosen] = &pager{
			compose: func(width int) []paint.Line { return page(chosen, f.k, f.suspect(), f.app.decided(f.k), width) },
			// A traceback ends with what matters, and a test's failure text begins with it.
			skipsAhead: chosen == logView && f.app.comparison.Corpus.Imported == nil,
		}
	}
	return f.views[chosen]
}

func (f *fixture) refresh() {
	now := f.app.comparison.Case(f.k.Fixture.ID)
	if f.gone = now == nil; !f.gone && now != f.k {
		if f.k, f.flagged = now, viewsWithFindings(now); f.chosen == logView && !f.flagged[logView] {
			f.chosen = diffView
		}
	}
	for _, view := range f.views {
		if view != nil {
			view.refresh()
		}
	}
}

func (f *fixture) draw(width, height int) []paint.Line {
	var place paint.Line
	if f.sequence.currentCase() == f.k {
		place = paint.Dim.Share(f.sequence.place())
	}
	lines := f.header(place, width, height)
	shown, tabs := f.view(), make([]tab, len(f.app.views))
	for i, v := range f.app.views {
		if tabs[i].name = viewNames[v]; f.flagged[v] {
			tabs[i].badge, tabs[i].mark = paint.Bad.Text("•"), paint.Bad.Text("•")
		}
	}
	f.bar.line = len(lines)
	lines = append(lines, f.bar.draw(tabs, width, func(room int) paint.Line { return pages.Pairs(f.k, room) })...)
	return append(lines, shown.draw(width, height-len(lines))...)
}

func (f *fixture) drawPreview(width, height int) []paint.Line {
	lines := append(f.header(nil, width, height), paint.Rule(width))
	return paint.Fill(append(lines, f.view().draw(width, height-len(lines))...), height)
}

func (f *fixture) header(corner paint.Line, width, height int) []paint.Line {
	lines := pages.Title(f.k, corner, width)
	most := max(height/7+1-len(lines), 1)
	lines = append(lines, pages.Why(f.k, f.suspect(), width, most)...)
	if f.gone {
		return append(lines, paint.Unsteady.Text(" This fixture is no longer compared; this is how it last stood."))
	}
	decisions := paint.Hang(paint.Gap(1), pages.Decisions(f.app.decided(f.k)))
	if hidden := len(decisions) - most; hidden > 0 {
		decisions = append(decisions[:most-1], paint.Spread(decisions[most-1], paint.Dim.Text("+"+model.Number(hidden)+" in Evidence "), width))
	}
	return append(lines, decisions...)
}

func (f *fixture) actions() []action {
	own := f.view().actions()
	// The view's three most useful hints lead, so that a narrow footer still has the way on and out.
	lead := min(3, len(own))
	decidable := !f.gone && (f.k.Class != compare.Pass || f.app.decided(f.k) != nil)
	var editable *compare.Case
	if !f.gone {
		editable = f.k
	}
	names := make([]string, len(f.app.views))
	for i, v := range f.app.views {
		names[i] = viewNames[v]
	}
	accept := on("make the implementations' answer the reference", func() { f.app.askAcceptance([][]*compare.Case{{f.k}}) }, "A").when(!f.gone && f.k.Class != compare.Pass && f.app.canAccept())
	if f.k.Class == compare.Quarantined {
		accept = accept.hinted("accept")
	}
	return slices.Concat(own[:lead], []action{
		on("decide whose fault it is", func() { f.app.askDecision([]*compare.Case{f.k}, f, "", nil) }, "d").hinted("decide").when(decidable),
		f.app.rerunAction("this fixture", func() []*compare.Case { return []*compare.Case{f.k} }, f).when(!f.gone && f.app.canRun()),
		accept,
		on("next fixture", func() { f.step(1) }, "]").named("[ ]").hinted("fixture"),
		on("previous fixture", func() { f.step(-1) }, "["),
		on("back to the list", f.app.pop, "esc", "backspace").hinted("back"),
		on("next unreviewed fixture", f.toUnreviewed, "u").hinted("unreviewed").when(f.app.hasReview()),
		on("next view", func() { f.choose(f.bar.chosen + 1) }, "tab").hinted("view"),
		on("previous view", func() { f.choose(f.bar.chosen - 1) }, "shift+tab"),
	}, own[lead:], f.app.fixtureTools(editable), numberKeys(names, f.choose))
}

// answersIn returns the failing answers that the user has zoomed to, or else came for.
func (f *fixture) answersIn(k *compare.Case) []*compare.Answer {
	if d, ok := f.view().(*diffScreen); ok {
		if zoomed := slices.DeleteFunc(slices.Clone(d.zooms[d.wanted].answers), (*compare.Answer).Passes); len(zoomed) > 0 {
			return zoomed
		}
	}
	return f.focus.answersIn(k)
}

// successor returns the fixture at the list's cursor, if a decision has taken this one out of a filtered list.
func (f *fixture) successor() *compare.Case {
	if next := f.sequence.currentCase(); next != f.k {
		return next
	}
	return nil
}

func (f *fixture) toUnreviewed() {
	if next := f.successor(); next != nil && f.app.awaitsReview(next, f.focus) {
		f.turnTo(next)
	} else {
		f.turnTo(f.sequence.toUnreviewed())
	}
}

func (f *fixture) step(direction int) {
	next := f.successor()
	if next == nil || direction < 0 {
		next = f.sequence.step(direction)
	}
	if next == nil {
		f.app.warn("no more fixtures that way")
	}
	f.turnTo(next)
}

func (f *fixture) click(x, y int) { f.bar.click(x, y, f.choose, f.view()) }

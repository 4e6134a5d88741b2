package tui

import (
	"slices"

	"triptych/compare"
	"triptych/tui/internal/look"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// fixture is one case, under a header that says who differs and why.
type fixture struct {
	app *app
	k   *compare.Case
	// suspect is the implementation whose cause led here, if one did.
	suspect string
	bar     tabBar
	flagged []bool
	// views are made when first shown.
	views []screen
	// kept is set once the user has chosen a view, which then stays from fixture to fixture.
	kept bool
	// gone is set when a reload has taken the fixture away.
	gone bool
}

// newFixture opens a case on what a cause is about; cause may be nil.
func newFixture(a *app, k *compare.Case, cause *compare.Cause) *fixture {
	f := &fixture{app: a}
	if cause != nil && len(cause.Implementations) > 0 {
		f.suspect = cause.Implementations[0]
	}
	f.turnTo(k)
	return f
}

func (f *fixture) turnTo(k *compare.Case) {
	if k == nil {
		return
	}
	f.k, f.flagged, f.views, f.gone = k, viewsWithFindings(k), make([]screen, len(viewNames)), f.app.comparison.Case(k.Fixture.ID) == nil
	if !f.kept {
		f.bar.chosen = openingView(k, f.flagged)
	}
}

func (f *fixture) choose(view int) { f.bar.chosen, f.kept = (view+len(viewNames))%len(viewNames), true }

func (f *fixture) view() screen {
	chosen := f.bar.chosen
	switch {
	case f.views[chosen] != nil:
	case chosen == diffView:
		f.views[chosen] = newDiff(f.app, f.k, f.suspect)
	case chosen == repeatsView:
		f.views[chosen] = newRepeats(f.app, f.k)
	default:
		f.views[chosen] = &pager{compose: func(width int) []paint.Line {
			return page(chosen, f.comparison(), f.k, f.app.reviewOf(f.k), width)
		}}
	}
	return f.views[chosen]
}

// comparison returns the one that the case belongs to.
func (f *fixture) comparison() *compare.Comparison {
	if c := f.app.comparison; c.Baseline != nil && slices.Contains(c.Lost, f.k) {
		return c.Baseline
	}
	return f.app.comparison
}

func (f *fixture) refresh() {
	now := f.app.comparison.Case(f.k.Fixture.ID)
	if f.gone = now == nil; !f.gone && now != f.k {
		f.k, f.flagged = now, viewsWithFindings(now)
	}
	for _, view := range f.views {
		if view != nil {
			view.refresh()
		}
	}
}

func (f *fixture) draw(width, height int) []paint.Line {
	var place paint.Line
	if list := f.app.home.list; list.current().k == f.k {
		place = paint.Dim.Share(list.place())
	}
	lines := f.header(place, width, height)
	tabs := make([]tab, len(viewNames))
	for i, name := range viewNames {
		if tabs[i].name = name; f.flagged[i] {
			tabs[i].badge = paint.Bad.Text("•")
		}
	}
	f.bar.line = len(lines)
	lines = append(lines, f.bar.draw(tabs, width, func(room int) paint.Line {
		if len(f.k.Pairs) != len(f.comparison().Pairs) {
			return nil
		}
		return pages.Pairs(f.comparison(), f.k, room)
	})...)
	return append(lines, f.view().draw(width, height-len(lines))...)
}

func (f *fixture) drawPreview(width, height int) []paint.Line {
	lines := append(f.header(nil, width, height), paint.Rule(width))
	return paint.Fill(append(lines, f.view().draw(width, height-len(lines))...), height)
}

func (f *fixture) header(corner paint.Line, width, height int) []paint.Line {
	lines := append([]paint.Line{pages.Title(f.k, corner, width)}, pages.Why(f.k, width, max(height/7, 1))...)
	if f.gone {
		return append(lines, paint.Unsteady.Text(" This fixture is no longer compared; this is how it last stood."))
	}
	if review := look.Review(f.app.reviewOf(f.k)); review != nil {
		lines = append(lines, paint.Join(paint.Gap(1), review))
	}
	return lines
}

func (f *fixture) actions() []action {
	own := f.view().actions()
	// The view's three most useful hints lead, so that a narrow footer still has the way on and out.
	lead := min(3, len(own))
	return slices.Concat(own[:lead], []action{
		on("decide whose fault it is", func() { f.app.askDecision([]*compare.Case{f.k}, "", nil) }, "d").hinted("decide").when(!f.gone && f.k.Class != compare.Pass),
		on("next fixture", func() { f.step(1) }, "]").named("[ ]").hinted("fixture"),
		on("previous fixture", func() { f.step(-1) }, "["),
		on("back to the list", f.app.pop, "esc", "backspace").hinted("back"),
		on("next unreviewed fixture", f.toUnreviewed, "u").hinted("unreviewed").when(f.app.toReview > 0),
		on("next view", func() { f.choose(f.bar.chosen + 1) }, "tab").hinted("view"),
		on("previous view", func() { f.choose(f.bar.chosen - 1) }, "shift+tab"),
	}, own[lead:], numberKeys(viewNames, f.choose))
}

// successor returns the fixture at the list's cursor, if a decision has taken this one out of a filtered list.
func (f *fixture) successor() *compare.Case {
	if next := f.app.home.list.current().k; next != f.k {
		return next
	}
	return nil
}

func (f *fixture) toUnreviewed() {
	if next := f.successor(); next != nil && f.app.awaitsReview(next) {
		f.turnTo(next)
	} else {
		f.turnTo(f.app.home.list.toUnreviewed())
	}
}

func (f *fixture) step(direction int) {
	next := f.successor()
	if next == nil || direction < 0 {
		next = f.app.home.list.step(direction)
	}
	if next == nil {
		f.app.warn("no more fixtures that way")
	}
	f.turnTo(next)
}

func (f *fixture) click(x, y int) { f.bar.click(x, y, f.choose, f.view()) }

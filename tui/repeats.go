package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// repeatsScreen shows a strip of repeats for each implementation, over the diff of one repeat.
type repeatsScreen struct {
	app *app
	k   *compare.Case
	// walker is nil if no implementation ran.
	walker *view.Walker
	diff   tree.View
	// diffLine is where the diff was last drawn.
	diffLine int
}

func (r *repeatsScreen) draw(width, height int) []paint.Line {
	const minDiffHeight = 18
	if r.walker == nil {
		return []paint.Line{paint.Dim.Text(" No implementation ran this fixture, so there are no repeats.")}
	}
	lines := append(pages.Strips(r.walker, width, height-len(r.k.Answers) >= minDiffHeight), paint.Rule(width))
	r.diffLine = len(lines)
	return append(lines, r.tree().Draw(width, height-len(lines))...)
}

// tree returns the diff of the repeat that the walker is at.
func (r *repeatsScreen) tree() *tree.View {
	if r.diff.Tree != r.walker.Tree {
		r.diff = tree.View{Tree: r.walker.Tree}
	}
	return &r.diff
}

func (r *repeatsScreen) refresh() {
	if now := r.app.comparison.Case(r.k.Fixture.ID); now != nil && now != r.k {
		earlier := r.walker
		r.k, r.walker = now, view.NewWalker(now)
		r.walker.Resume(earlier)
	}
}

func (r *repeatsScreen) click(_, y int) {
	if r.walker != nil {
		r.tree().Click(y - r.diffLine)
	}
}

func (r *repeatsScreen) nextChange(direction int) {
	if !r.walker.NextChange(direction) {
		r.app.warn("no more changes that way")
	}
}

func (r *repeatsScreen) actions() []action {
	w := r.walker
	if w == nil {
		return nil
	}
	several, varies := w.Count() > 1, len(w.Current.Variants) > 1
	return slices.Concat([]action{
		on("next repeat", func() { w.GoTo(w.Repeat + 1) }, "right", "l").named("← →").hinted("repeat").when(several),
		on("next repeat that is unlike the one before", func() { r.nextChange(1) }, "n").hinted("change").when(varies),
		on("diff against the first, the previous or the reference", w.NextAgainst, "a").hinted("against"),
		on("next implementation", w.NextImplementation, "i").hinted("implementation").when(len(w.All) > 1),
		on("previous repeat", func() { w.GoTo(w.Repeat - 1) }, "left", "h").when(several),
		on("previous change", func() { r.nextChange(-1) }, "N").when(varies),
		on("first repeat", func() { w.GoTo(0) }, "<").when(several),
		on("last repeat", func() { w.GoTo(w.Count()) }, ">").when(several),
	}, treeActions(r.app, r.tree()))
}

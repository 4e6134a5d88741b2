package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

const noPast = " No recorded run has this fixture."

// pastScreen shows a fixture's distinct answers over time, over the diff of one of them.
type pastScreen struct {
	app *app
	k   *compare.Case
	// walker is nil if no run has the fixture.
	walker *view.PastWalker
	diff   tree.View
	// diffLine is where the diff was last drawn.
	diffLine int
}

// newPastScreen starts at the answer that run gave. suspect and run may be nil.
func newPastScreen(a *app, k *compare.Case, suspect *compare.Answer, run *compare.PastRun) *pastScreen {
	p := &pastScreen{app: a, k: k, walker: view.NewPastWalker(k, suspect)}
	if p.walker != nil && run != nil {
		p.walker.GoToRun(run)
	}
	return p
}

func (p *pastScreen) draw(width, height int) []paint.Line {
	if p.walker == nil {
		return []paint.Line{paint.Dim.Text(noPast)}
	}
	lines := append(pages.Timelines(p.walker, width), paint.Rule(width))
	p.diffLine = len(lines)
	return append(lines, p.tree().Draw(width, height-len(lines))...)
}

// tree returns the diff of the answer that the walker is at.
func (p *pastScreen) tree() *tree.View {
	if p.diff.Tree != p.walker.Tree {
		p.diff = tree.View{Tree: p.walker.Tree}
	}
	return &p.diff
}

func (p *pastScreen) refresh() {
	if now := p.app.comparison.Case(p.k.Fixture.ID); now != nil && now != p.k {
		earlier := p.walker
		p.k, p.walker = now, view.NewPastWalker(now, nil)
		p.walker.Resume(earlier)
	}
}

func (p *pastScreen) click(_, y int) {
	if p.walker != nil {
		p.tree().Click(y - p.diffLine)
	}
}

func (p *pastScreen) actions() []action {
	w := p.walker
	if w == nil {
		return nil
	}
	count := len(w.Current.Spans)
	return slices.Concat([]action{
		on("the answer before", func() { w.GoTo(w.At - 1) }, "left", "h").named("← →").hinted("answer").when(count > 1),
		on("diff against the answer before, or the reference", w.NextAgainst, "a").hinted("against").when(w.HasChoice()),
		on("the answer after", func() { w.GoTo(w.At + 1) }, "right", "l").when(count > 1),
		on("next implementation", w.NextImplementation, "i").hinted("implementation").when(len(w.All) > 1),
		on("first answer", func() { w.GoTo(0) }, "<").when(count > 1),
		on("latest answer", func() { w.GoTo(count) }, ">").when(count > 1),
		on("next difference", func() { w.Tree.Next(1) }, "n").when(len(w.Tree.Stops) > 0),
		on("previous difference", func() { w.Tree.Next(-1) }, "N").when(len(w.Tree.Stops) > 0),
	}, treeActions(p.app, p.tree()))
}

package tui

import (
	"slices"

	"triptych/compare"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/walker"
)

// repeats is the walk through a case's repeats.
type repeats struct {
	app    *app
	k      *compare.Case
	walker *walker.Walker
	// treeLine is where the tree was last drawn.
	treeLine int
}

func newRepeats(a *app, k *compare.Case) *repeats {
	return &repeats{app: a, k: k, walker: walker.New(k)}
}

func (r *repeats) draw(width, height int) []paint.Line {
	const roomForTree = 18
	lines := r.walker.Strips(width, height-len(r.k.Answers) >= roomForTree)
	if r.walker.Tree == nil {
		return lines
	}
	lines = append(lines, paint.Rule(width))
	r.treeLine = len(lines)
	return append(lines, r.walker.Tree.Draw(width, height-len(lines))...)
}

func (r *repeats) refresh() {
	if now := r.app.comparison.Case(r.k.Fixture.ID); now != nil && now != r.k {
		earlier := r.walker
		r.k, r.walker = now, walker.New(now)
		r.walker.Resume(earlier)
	}
}

func (r *repeats) click(_, y int) {
	if r.walker.Tree != nil {
		r.walker.Tree.Click(y - r.treeLine)
	}
}

func (r *repeats) actions() []action {
	w := r.walker
	if w.Tree == nil {
		return nil
	}
	change := func(direction int) func() {
		return func() {
			if !w.NextChange(direction) {
				r.app.warn("no more changes that way")
			}
		}
	}
	return slices.Concat([]action{
		on("next repeat", func() { w.Step(1) }, "right", "l").named("← →").hinted("repeat"),
		on("next repeat that is unlike the one before", change(1), "n").hinted("change"),
		on("diff against the first, the previous or the reference", w.NextAgainst, "a").hinted("against"),
		on("next implementation", w.NextImplementation, "i").hinted("implementation"),
		on("previous repeat", func() { w.Step(-1) }, "left", "h"),
		on("previous change", change(-1), "N"),
		on("first repeat", func() { w.GoTo(0) }, "<"),
		on("last repeat", func() { w.GoTo(w.Count()) }, ">"),
	}, treeActions(r.app, w.Tree))
}

package tui

import (
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// indentWidth is the step from a folder to what it holds.
const indentWidth = 2

func (l *list) heading(g *view.FixtureGroup, width int) paint.Line {
	fold := paint.Dim.Text("▾ ")
	if l.isFolded(g) {
		fold = paint.Dim.Text("▸ ")
	}
	title := paint.Text(g.Title).With(paint.Bold)
	if !g.Scored {
		title = paint.Spaced(1, title, paint.Dim.Number(len(g.Cases)))
		return paint.Join(fold, paint.Spaced(3, title, paint.Abridged(g.Detail, width-title.Width()-5)))
	}
	layout := &l.layout
	if g.AllPass() {
		title = paint.Dim.Text(g.Title.String())
	}
	name := paint.Join(paint.Gap(1+layout.indent(g.Depth)), fold, title).Fit(marksWidth + layout.id)
	line := paint.Join(name, paint.Gap(1), l.scoreCells(g))
	return paint.Join(line, l.standing(g, width-line.Width())).Cut(width)
}

// scoreCells returns what each implementation passes in a group or, of many, how many do not pass all of it.
func (l *list) scoreCells(g *view.FixtureGroup) (line paint.Line) {
	layout := &l.layout
	if layout.hasMany() {
		failing := 0
		for _, passes := range g.Passes {
			if passes < len(g.Cases) {
				failing++
			}
		}
		return paint.Join(layout.failingCells(failing, len(g.Passes), g.Gravest()), paint.Gap(layout.distinct))
	}
	for i, width := range layout.answers {
		score := view.Percent(g.Passes[i], len(g.Cases))
		if layout.showsCounts {
			score = view.Share(g.Passes[i], len(g.Cases))
		}
		style := paint.Bad
		if g.Passes[i] == len(g.Cases) {
			style = paint.Dim
		}
		line = paint.Join(line, style.Text(score).Right(width-2).Fit(width))
	}
	return line
}

// standing shows the share of a group's answers that pass, how far its review has come, and what does not pass.
func (l *list) standing(g *view.FixtureGroup, width int) paint.Line {
	const shortBar, longBar, widthForLong, widthForNames = 5, 10, 40, 60
	if g.AllPass() {
		return nil
	}
	tally, known := l.tallies[g]
	if !known {
		tally = l.app.reviews.Tally(g.Cases, l.cause)
		l.tallies[g] = tally
	}
	cells := shortBar
	if width >= widthForLong {
		cells = longBar
	}
	passing, all := g.Answers()
	line := paint.Bar(passing, all, cells, paint.Dim)
	if l.layout.showsCounts || len(g.Passes) > 1 { // otherwise its column has said so
		line = paint.Spaced(1, line, paint.Plain.Text(view.Percent(passing, all)).Right(len("99%")))
	}
	if tally.Reviewed+tally.Stale > 0 {
		line = paint.Spaced(2, line, paint.Text(view.ReviewStatus(tally)))
	}
	return paint.Spaced(2, line, faultCounts(g.Faults(), width-line.Width()-2, width >= widthForNames))
}

// faultCounts returns as many whole counts as fit, since a number that is cut reads as a smaller one.
func faultCounts(counts []view.Text, width int, named bool) (line paint.Line) {
	for i, count := range counts {
		part := paint.Abridged(count, 0)
		if named {
			part = paint.Text(count)
		}
		room := width
		if i < len(counts)-1 {
			room -= 2 // for the sign that more follow
		}
		if paint.Spaced(2, line, part).Width() > room {
			return paint.Spaced(1, line, paint.Dim.Text("…"))
		}
		line = paint.Spaced(2, line, part)
	}
	return line
}

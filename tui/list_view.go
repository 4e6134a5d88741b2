package tui

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

func (l *list) draw(width, height int) []paint.Line {
	if width < previewFrom {
		return l.drawRows(width, height)
	}
	left := l.layout.besidePreview(width)
	return paint.Beside(l.drawRows(left, height), left, l.drawPreview(width-left-1, height))
}

func (l *list) drawRows(width, height int) []paint.Line {
	l.layout.fit(width, l.grouping == byChange)
	var foot []paint.Line
	if status := l.status(width); status != nil {
		foot = append(foot, status)
	}
	if len(l.rows) == 0 {
		advice := "Press / to change the filter, or esc to clear it."
		if l.app.prompt != nil {
			advice = "Type on, or press esc."
		}
		return append(paint.Notice(width, height-len(foot), paint.Bold.Text("No fixture matches."), paint.Dim.Text(advice)), foot...)
	}
	rows := l.cursor.Draw(width, height-1-len(foot), len(l.rows), func(at, width int) paint.Line {
		if row := l.rows[at]; row.k != nil {
			return l.fixtureRow(row, width)
		}
		return l.heading(l.rows[at].group, width)
	})
	return slices.Concat([]paint.Line{l.columnHeads()}, rows, foot)
}

// status describes what narrows the list, or else what a user should know before reading it.
func (l *list) status(width int) paint.Line {
	c := l.app.comparison
	var parts []paint.Line
	if len(l.marked) > 0 {
		parts = append(parts, paint.Accent.Text("● "+model.Number(len(l.marked))+" marked"))
	}
	if l.narrowed() {
		parts = append(parts, paint.Plain.Text(model.Number(l.matched)+" of "+model.Number(len(c.Cases))))
	}
	if l.filter != "" {
		parts = append(parts, paint.Accent.Text("/ "+l.filter))
	}
	if l.cause != nil {
		parts = append(parts, paint.Spaced(1, paint.Dim.Text("cause:"), paint.Accent.Text(l.cause.Sentence())))
	}
	switch missing := c.Findings.Of(compare.MissingReport); {
	case len(parts) > 0:
	case l.app.loadFault != nil:
		parts = append(parts, paint.Unsteady.Text("The files cannot be read now. Press 3 to see why."))
	case missing != nil:
		parts = append(parts, paint.Unsteady.Text(missing.Implementation+" has no report: put one in reports/, or make one with triptych run"))
	case c.Verdict() == model.Pass:
		parts = append(parts, paint.Good.Text("Everything passes. Press 3 for the conditions of §19."))
	case len(c.Causes) == 0:
		parts = append(parts, paint.Unsteady.Text("Every fixture passes, but the run has findings. Press 3 to read them."))
	default:
		return nil
	}
	return paint.Join(paint.Gap(1), paint.Spaced(2, parts...)).Cut(width)
}

func (l *list) columnHeads() paint.Line {
	y, regression := &l.layout, paint.Dim.Text("regression")
	if regression.Width() >= y.regression {
		regression = paint.Dim.Text("regr.")
	}
	line := paint.Join(paint.Gap(1+marksWidth), paint.Dim.Text("fixture").Fit(y.id), paint.Gap(1))
	for i, name := range l.app.comparison.Corpus.Implementations {
		line = paint.Join(line, paint.Dim.Text(name).Cut(y.sides[i]-1).Centre(y.sides[i]-1), paint.Gap(1))
	}
	return paint.Join(line, regression.Fit(y.regression), paint.Dim.Text("change").Fit(y.change), paint.Dim.Text("what"))
}

func (l *list) heading(g *group, width int) paint.Line {
	fold := "▾ "
	if l.isFolded(g) {
		fold = "▸ "
	}
	name, rest := paint.Bold.Text(g.name), look.Totals(g.totals, width-len(g.name)-12)
	switch {
	case g.lost:
		name, rest = paint.Bad.Text("− "+g.name).With(paint.Bold), paint.Dim.Text("in the baseline, and no longer compared")
	case l.grouping == byClass:
		name, rest = look.Class(compare.Class(g.name)).With(paint.Bold), nil
	case l.grouping == byChange && g.name != string(compare.Same):
		name = look.Change(compare.Change(g.name)).With(paint.Bold)
	}
	return paint.Join(paint.Dim.Text(fold), paint.Spaced(3, paint.Spaced(1, name, paint.Dim.Number(len(g.cases))), rest))
}

func (l *list) fixtureRow(row listRow, width int) paint.Line {
	y, k := &l.layout, row.k
	var mark paint.Line
	if l.marked[k.Fixture.ID] {
		mark = paint.Accent.Text("●")
	}
	line := paint.Join(mark.Fit(1), look.ReviewGlyph(l.app.reviewOf(k).State).Fit(2), shortened(k.Fixture.ID, y.id).Fit(y.id), paint.Gap(1))
	for i, name := range l.app.comparison.Corpus.Implementations {
		var glyph paint.Line
		if side := k.Side(name); side != nil && !row.group.lost {
			glyph = look.Side(side)
		}
		line = paint.Join(line, paint.Join(paint.Gap((y.sides[i]-2)/2), glyph).Fit(y.sides[i]))
	}
	what := paint.Plain.Text(k.SummaryOf(l.cause))
	if k.Class == compare.Pass || row.group.lost {
		what = paint.Dim.Text(k.Fixture.Title)
	} else if len(k.Causes) > 1 {
		what = paint.Spaced(1, what, paint.Dim.Text("+"+model.Number(len(k.Causes)-1)))
	}
	return paint.Join(line, paint.Doubtful.Text(k.Fixture.RegressionClass).Cut(y.regression-1).Fit(y.regression),
		look.Change(k.Change).Fit(y.change), what).Cut(width)
}

// shortened takes the middle out of an id, since ids tend to differ at their ends.
func shortened(id string, width int) paint.Line {
	letters := []rune(id)
	if len(letters) <= width || width < 3 {
		return paint.Plain.Text(id)
	}
	front := width / 4
	return paint.Join(paint.Plain.Text(string(letters[:front])), paint.Dim.Text("…"), paint.Plain.Text(string(letters[len(letters)-(width-front-1):])))
}

func (l *list) drawPreview(width, height int) []paint.Line {
	at := l.current()
	switch {
	case at.group == nil:
		return nil
	case at.k == nil:
		return paint.Notice(width, height, paint.Bold.Text(at.group.name), look.Totals(at.group.totals, width-2))
	case l.preview == nil || l.preview.k != at.k:
		l.preview = newFixture(l.app, at.k, l.cause)
	}
	return l.preview.drawPreview(width, height)
}

// place returns the cursor's place among the fixtures on show.
func (l *list) place() (at, count int) {
	headings := 0
	for _, g := range l.groups {
		if headings++; g == l.current().group {
			break
		}
	}
	return l.cursor.At + 1 - headings, len(l.rows) - len(l.groups)
}

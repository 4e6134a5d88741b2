package tui

import (
	"triptych/compare"
	"triptych/compare/view"
)

// previewFrom is the width from which the diff previews beside the list.
const previewFrom = 140

// marksWidth is the room before an id, for a mark and the sign of a decision.
const marksWidth = 3

// The widths of the columns.
const (
	minID, usualID, wideID                = 20, 40, 48
	minSummary, usualSummary              = 19, 28
	minAnswer                             = len("dotnet")
	shortRegression, changeWidth          = 7, 13
	failingWidth, barWidth, distinctWidth = len("failing "), 9, len("answers ")
)

// listLayout is how the list's width is shared out.
type listLayout struct {
	// measured is the comparison whose widest texts these are.
	measured                   *compare.Comparison
	widestID, widestRegression int

	width, id, regression, change int
	// answers has a width for each implementation. With many it is empty, and they are counted instead.
	answers       []int
	bar, distinct int
	ids           *shortener
}

// hasMany reports whether implementations are counted, instead of getting a column each.
func (l *listLayout) hasMany() bool {
	return len(l.measured.Corpus.Implementations) > view.FewImplementations
}

func (l *listLayout) measure(c *compare.Comparison) {
	if l.measured == c {
		return
	}
	*l = listLayout{measured: c, widestID: len("fixture")}
	for _, k := range c.Cases {
		// Passing fixtures are folded away, so they do not widen the column unless they are all there is.
		if k.Class != compare.Pass || len(c.Causes) == 0 {
			l.widestID = max(l.widestID, len(k.Fixture.ID))
		}
	}
	for class := range c.RegressionTotals {
		l.widestRegression = max(l.widestRegression, len("regression"), min(len(class), 16))
	}
}

// fit shares out width. A usual id comes first, then the summary, then the other columns.
func (l *listLayout) fit(width int, groupedByChange bool) {
	l.width = width
	l.regression, l.change = 0, 0
	room := width - 2 - marksWidth - 1
	room -= l.fitAnswers(room, groupedByChange)
	summary := usualSummary
	if l.hasMany() && groupedByChange { // it begins with who regressed
		summary = max(summary, room*5/9)
	}
	shared := room - min(l.widestRegression, shortRegression)
	l.id = max(min(l.widestID, max(shared-summary, min(shared-summary+usualSummary-minSummary, usualID))), min(minID, room))
	room -= l.id
	switch {
	case l.widestRegression == 0:
	case room >= summary+l.widestRegression+2:
		l.regression = l.widestRegression + 2
	case room >= minSummary+shortRegression:
		l.regression = shortRegression
	}
	room -= l.regression
	if l.measured.Baseline != nil && !groupedByChange && room >= usualSummary+changeWidth {
		l.change = changeWidth
	}
	l.id += max(min(room-l.change-summary, max(wideID, l.widestID)-l.id), 0)
	if l.ids == nil || l.ids.width != l.id {
		l.ids = newShortener(view.IDs(l.measured.Cases), l.id)
	}
}

// fitAnswers returns the width that it gives to the columns about implementations.
func (l *listLayout) fitAnswers(room int, groupedByChange bool) (used int) {
	implementations := l.measured.Corpus.Implementations
	l.answers = l.answers[:0]
	l.bar, l.distinct = 0, 0
	if l.hasMany() {
		spare := room - failingWidth - usualID - minSummary
		if groupedByChange {
			spare -= minID
		}
		if spare >= 0 {
			l.distinct = distinctWidth
		}
		if spare >= distinctWidth+barWidth {
			l.bar = barWidth
		}
		return failingWidth + l.bar + l.distinct
	}
	widest := min(max(room/(4*len(implementations)), minAnswer), (room-minID)/len(implementations)-1)
	for _, name := range implementations {
		width := max(min(len(name), widest), 2) + 1
		l.answers = append(l.answers, width)
		used += width
	}
	return used
}

// besidePreview returns the list's share of width. Ids that can be told apart come
// before a preview of all columns, which zooms by itself where it must.
func (l *listLayout) besidePreview(width int) int {
	const minPreview, widePreview = 57, 77
	frame := 2 + marksWidth + 1 + (minAnswer+1)*len(l.measured.Corpus.Implementations)
	if l.hasMany() {
		frame = 2 + marksWidth + 1 + failingWidth + barWidth + distinctWidth
	}
	needed := frame + min(l.widestID, usualID) + min(l.widestRegression, shortRegression) + minSummary
	wanted := frame + min(l.widestID, wideID) + usualSummary + l.widestRegression + 2
	return min(max(needed, min(max(wanted, width*2/5), width-widePreview)), width-minPreview)
}

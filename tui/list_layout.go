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
func (y *listLayout) hasMany() bool {
	return len(y.measured.Corpus.Implementations) > view.FewImplementations
}

func (y *listLayout) measure(c *compare.Comparison) {
	if y.measured == c {
		return
	}
	*y = listLayout{measured: c, widestID: len("fixture")}
	for _, k := range c.Cases {
		// Passing fixtures are folded away, so they do not widen the column unless they are all there is.
		if k.Class != compare.Pass || len(c.Causes) == 0 {
			y.widestID = max(y.widestID, len(k.Fixture.ID))
		}
	}
	for class := range c.RegressionTotals {
		y.widestRegression = max(y.widestRegression, len("regression"), min(len(class), 16))
	}
}

// fit shares out width. A usual id comes first, then the summary, then the other columns.
func (y *listLayout) fit(width int, groupedByChange bool) {
	y.width = width
	y.regression, y.change = 0, 0
	room := width - 2 - marksWidth - 1
	room -= y.fitAnswers(room, groupedByChange)
	summary := usualSummary
	if y.hasMany() && groupedByChange { // it begins with who regressed
		summary = max(summary, room*5/9)
	}
	shared := room - min(y.widestRegression, shortRegression)
	y.id = max(min(y.widestID, max(shared-summary, min(shared-summary+usualSummary-minSummary, usualID))), min(minID, room))
	room -= y.id
	switch {
	case y.widestRegression == 0:
	case room >= summary+y.widestRegression+2:
		y.regression = y.widestRegression + 2
	case room >= minSummary+shortRegression:
		y.regression = shortRegression
	}
	room -= y.regression
	if y.measured.Baseline != nil && !groupedByChange && room >= usualSummary+changeWidth {
		y.change = changeWidth
	}
	y.id += max(min(room-y.change-summary, max(wideID, y.widestID)-y.id), 0)
	if y.ids == nil || y.ids.width != y.id {
		y.ids = newShortener(view.IDs(y.measured.Cases), y.id)
	}
}

// fitAnswers returns the width that it gives to the columns about implementations.
func (y *listLayout) fitAnswers(room int, groupedByChange bool) (used int) {
	implementations := y.measured.Corpus.Implementations
	y.answers = y.answers[:0]
	y.bar, y.distinct = 0, 0
	if y.hasMany() {
		spare := room - failingWidth - usualID - minSummary
		if groupedByChange {
			spare -= minID
		}
		if spare >= 0 {
			y.distinct = distinctWidth
		}
		if spare >= distinctWidth+barWidth {
			y.bar = barWidth
		}
		return failingWidth + y.bar + y.distinct
	}
	widest := min(max(room/(4*len(implementations)), minAnswer), (room-minID)/len(implementations)-1)
	for _, name := range implementations {
		width := max(min(len(name), widest), 2) + 1
		y.answers = append(y.answers, width)
		used += width
	}
	return used
}

// besidePreview returns the list's share of width. Ids that can be told apart come
// before a preview of all columns, which zooms by itself where it must.
func (y *listLayout) besidePreview(width int) int {
	const minPreview, widePreview = 57, 77
	frame := 2 + marksWidth + 1 + (minAnswer+1)*len(y.measured.Corpus.Implementations)
	if y.hasMany() {
		frame = 2 + marksWidth + 1 + failingWidth + barWidth + distinctWidth
	}
	needed := frame + min(y.widestID, usualID) + min(y.widestRegression, shortRegression) + minSummary
	wanted := frame + min(y.widestID, wideID) + usualSummary + y.widestRegression + 2
	return min(max(needed, min(max(wanted, width*2/5), width-widePreview)), width-minPreview)
}

package tui

import "triptych/compare"

// previewFrom is the width from which the diff previews beside the list.
const previewFrom = 140

// marksWidth is the room before an id, for a mark and the sign of a decision.
const marksWidth = 3

// The widths of the columns.
const (
	leastID, usualID, roomyID    = 20, 40, 48
	leastSummary, usualSummary   = 19, 28
	leastSide                    = len("dotnet")
	shortRegression, changeWidth = 7, 13
)

// listLayout is how the list's width is shared out.
type listLayout struct {
	// measured is the comparison whose widest texts these are.
	measured                   *compare.Comparison
	widestID, widestRegression int

	width, id, regression, change int
	sides                         []int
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
	implementations := y.measured.Corpus.Implementations
	y.width, y.sides, y.regression, y.change = width, y.sides[:0], 0, 0
	room := width - 2 - marksWidth - 1
	widestSide := min(max(room/(4*len(implementations)), leastSide), (room-leastID)/len(implementations)-1)
	for _, name := range implementations {
		side := max(min(len(name), widestSide), 2) + 1
		y.sides, room = append(y.sides, side), room-side
	}
	shared := room - min(y.widestRegression, shortRegression)
	y.id = max(min(y.widestID, max(shared-usualSummary, min(shared-leastSummary, usualID))), min(leastID, room))
	room -= y.id
	switch {
	case y.widestRegression == 0:
	case room >= usualSummary+y.widestRegression+2:
		y.regression = y.widestRegression + 2
	case room >= leastSummary+shortRegression:
		y.regression = shortRegression
	}
	room -= y.regression
	if y.measured.Baseline != nil && !groupedByChange && room >= usualSummary+changeWidth {
		y.change = changeWidth
	}
	y.id += max(min(room-y.change-usualSummary, max(roomyID, y.widestID)-y.id), 0)
}

// besidePreview returns the list's share of width. Ids that can be told apart come
// before a preview of all columns, which zooms by itself where it must.
func (y *listLayout) besidePreview(width int) int {
	const leastPreview, roomyPreview = 57, 77
	frame := 2 + marksWidth + 1 + (leastSide+1)*len(y.measured.Corpus.Implementations)
	needed := frame + min(y.widestID, usualID) + min(y.widestRegression, shortRegression) + leastSummary
	wanted := frame + min(y.widestID, roomyID) + usualSummary + y.widestRegression + 2
	return min(max(needed, min(max(wanted, width*2/5), width-roomyPreview)), width-leastPreview)
}

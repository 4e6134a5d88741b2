package tui

import (
	"maps"
	"math"
	"slices"

	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// totals returns the header's counts of fixtures: by class, and in each regression class.
// Its height depends on the window and the corpus but never on the results or on a form beneath, so that the list stays put.
func (h *home) totals(width int) []paint.Line {
	const heightForTwo, widthForOne = 20, 140
	c := h.app.comparison
	counts := view.Counts(c.Totals)
	if len(c.RegressionTotals) == 0 {
		return []paint.Line{countsIn(counts, width-2).Indent(1)}
	}
	parts := []paint.Line{paint.Dim.Text("guards")}
	for _, class := range slices.Sorted(maps.Keys(c.RegressionTotals)) {
		parts = append(parts, paint.Spaced(1, paint.Plain.Text(class), paint.Text(view.Passing(c.RegressionTotals[class]))))
	}
	guards := paint.Join(paint.Spaced(2, parts...), paint.Gap(1))
	var lines []paint.Line
	if h.app.height >= heightForTwo && width < widthForOne {
		fitting := len(counts)
		for fitting > 0 && countsIn(counts[:fitting], math.MaxInt).Width() > width-2 {
			fitting--
		}
		lines = append(lines, countsIn(counts[:fitting], width-2).Indent(1))
		counts = counts[fitting:]
	}
	if len(counts) == 0 {
		return append(lines, guards.Indent(1).Cut(width))
	}
	last := countsIn(counts, width-guards.Width()-3).Indent(1)
	return append(lines, paint.Spread(last, guards.Cut(max(width-last.Width()-2, 0)), width))
}

// countsIn sets counts on one line. Where room is short, the mildest classes lose their names first.
func countsIn(counts []view.Text, width int) paint.Line {
	parts := make([]paint.Line, len(counts))
	for i, count := range counts {
		parts[i] = paint.Text(count)
	}
	for i := len(parts) - 1; i >= 0 && paint.Spaced(2, parts...).Width() > width; i-- {
		parts[i] = paint.Abridged(counts[i], parts[i].Width()-1)
	}
	return paint.Spaced(2, parts...)
}

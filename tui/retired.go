package tui

import (
	"triptych/model"
	"triptych/tui/internal/paint"
)

// retiredHeader stands over a retired fixture, which has no answers and so no class or reasons.
func retiredHeader(f *model.Fixture, corner paint.Line, width int) []paint.Line {
	title := paint.Spaced(2, paint.Bold.Text(f.ID), paint.Unsteady.Text("retired"), paint.Dim.Text(f.Title))
	why := "It is kept in the corpus, and not compared."
	if f.Decision != "" {
		why += " Decision: " + f.Decision
	}
	return append([]paint.Line{paint.Spread(title.Indent(1), corner, width-1)}, paint.Plain.Sentence(why, width)...)
}

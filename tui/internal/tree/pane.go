package tree

import (
	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

type paneKey struct {
	row                    *diff.Row
	passage, width, height int
}

type paneCache struct {
	key   paneKey
	lines []paint.Line
}

func (v *View) cachedPane(width, height int) []paint.Line {
	at := v.Current()
	if at.Run != nil {
		return paint.Text(v.ExplainRun(at.Run, width)).Sentence(width)
	}
	if key := (paneKey{at.Row, v.CurrentPassage(), width, height}); v.pane.key != key {
		v.pane = paneCache{key, v.explain(at.Row, key.passage, width, height)}
	}
	return v.pane.lines
}

// Detail explains the row at the cursor with its values in full, for a page of its own.
func (v *View) Detail(width int) []paint.Line {
	const maxLines = 5000
	return v.explain(v.Current().Row, 0, width, maxLines)
}

// explain lays out where a row is, how each column differs there, and the values from one passage on.
func (v *View) explain(row *diff.Row, fromPassage, width, height int) []paint.Line {
	const roomForPassages = 6
	lines := v.location(row, fromPassage, width)
	values, passages := v.Values(row), v.Passages(row)
	for _, value := range values[1:] {
		sentence := paint.Text(v.Explain(row, value)).Sentence(width)
		// If there is no room for both, a marked passage says more than the sentence about it.
		bothFit := fromPassage == 0 && len(lines)+len(sentence)+min(len(passages)+2, roomForPassages) <= height
		if passages == nil || value.Mark != diff.OtherValue || bothFit {
			lines = append(lines, sentence...)
		}
	}
	if warning := view.AlignmentWarning(row); warning != nil {
		lines = append(lines, paint.Text(warning).Indent(1))
	}
	var shown []paint.Line
	switch {
	case view.AreSpelledOut(values):
		return lines[:min(len(lines), height)]
	case passages != nil:
		shown = drawPassages(values[0], passages, fromPassage, width-1, height-len(lines))
	default:
		shown = drawValues(values, width-1, height-len(lines))
	}
	if height-len(lines) == 1 && len(shown) > 1 { // one value alone is no comparison
		return append(lines, paint.Dim.Text(" v shows the values"))
	}
	lines = append(lines, shown...)
	if len(lines) > height && height > 1 {
		lines[height-1] = paint.Spread(lines[height-1], paint.Dim.Text("v shows all "), width)
	}
	return lines[:min(len(lines), height)]
}

func (v *View) location(row *diff.Row, passage, width int) []paint.Line {
	position := paint.Text(v.Position(row, passage))
	if position != nil {
		position = paint.Join(position, paint.Gap(1))
	}
	lines := paint.Text(view.Location(row)).Sentence(width - position.Width() - 1)
	lines[0] = paint.Spread(lines[0], position, width)
	return lines
}

package tree

import (
	"slices"

	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/model"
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
	for _, value := range v.Departures(row) {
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
		shown = drawValues(values, v.Naming(row), width-1, height-len(lines))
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
	lines := paint.Text(v.Location(row)).Sentence(width - position.Width() - 1)
	lines[0] = paint.Spread(lines[0], position, width)
	return lines
}

// drawValues sets the distinct values of a row one above the other, in about height lines.
func drawValues(values []view.Value, naming view.Naming, width, height int) []paint.Line {
	base := values[0].Node
	compared := len(values) > 1
	values = slices.DeleteFunc(slices.Clone(values), func(h view.Value) bool { return h.Node == nil })
	if len(values) == 0 {
		return []paint.Line{paint.Dim.Text(" absent in every column")}
	}
	leads := leadsOf(values, compared, width)
	if node := values[0].Node; len(values) == 1 && node.Kind == model.Bytes && node.Value != "" && !node.ReadsAsText() {
		return hexDump(node.Value, leads[0], width, height)
	}
	var lines []paint.Line
	share := max(height/len(values), 1)
	for i, value := range values {
		// The first column is compared with the first that differs, and every other to the first column.
		other := value
		if base != nil {
			other = values[0]
		}
		if value.Column == 0 {
			other = values[min(1, len(values)-1)]
		}
		lines = append(lines, paint.Hang(leads[i], drawValue(value, other, naming, max(width-leads[i].Width(), 8), share))...)
	}
	return lines
}

func leadsOf(values []view.Value, named bool, width int) []paint.Line {
	leads := make([]paint.Line, len(values))
	widest := 0
	for i, value := range values {
		if named {
			leads[i] = paint.Dim.Text(value.Name())
			widest = max(widest, min(leads[i].Width(), width/3))
		}
	}
	for i := range leads {
		leads[i] = paint.Join(paint.Gap(1), leads[i].Fit(widest), paint.Gap(min(widest, 2)))
	}
	return leads
}

// drawValue formats a value in up to share lines.
func drawValue(value, other view.Value, naming view.Naming, width, share int) []paint.Line {
	node := value.Node
	room := width * share
	var signature paint.Line
	if other.Node.Signature() != node.Signature() {
		signature = paint.Dim.Text("(" + naming.Signature(node) + ")")
	}
	switch notation := notationOf(node, other.Node); {
	case isFailure(node):
		return paint.Plain.Text(diff.FailureText(node)).Wrap(width)
	case notation.prefix == "":
		lines := paint.Spaced(2, paint.Plain.Text(inline(value, other, room-width/4*(share-1))), signature).Wrap(width)
		return lines[:min(len(lines), share)]
	default:
		return paint.Spaced(2, notation.plain(notation.valueOf(node), paint.Plain, room), signature).Cut(room).Fold(width)
	}
}

// inline returns a tree on one line. Of a reordered sequence it returns the part in which the order shows.
func inline(value, other view.Value, room int) string {
	switch {
	case value.Mark == diff.OtherOrder && !value.Moved && other.Column == 0:
		_, got := diff.Difference{Kind: diff.OtherOrder, Want: other.Node, Got: value.Node}.Values(room)
		return got
	case other.Mark == diff.OtherOrder && !other.Moved && value.Column == 0:
		want, _ := diff.Difference{Kind: diff.OtherOrder, Want: value.Node, Got: other.Node}.Values(room)
		return want
	}
	return value.Node.Inline(room)
}

// isFailure reports whether a node is a stable failure, whose first field is a bare token.
func isFailure(node *model.Node) bool {
	return len(node.Fields) > 0 && node.Fields[0].Name == "reason" && node.Fields[0].Value.Kind == model.Token
}

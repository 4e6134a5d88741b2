package tree

import (
	"strings"

	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// cellPainter fits a cell's value to a width.
type cellPainter struct {
	view.Cell
	row    *diff.Row
	column int
	// open is set if the row's children are shown beneath it.
	open bool
}

// draw returns the cell's mark, followed by at most width cells of content.
func (p cellPainter) draw(width int) paint.Line {
	mark := paint.Text(p.Mark).Fit(1)
	node := p.row.Cells[p.column].Node
	if node == nil {
		return paint.Join(mark, paint.Text(p.Words).Cut(width))
	}
	lead := paint.Text(p.Lead)
	if view.HasMark(p.row, diff.OtherType) && node.Type != "" {
		lead = paint.Spaced(1, lead, p.excerpt(func(n *model.Node) string { return n.Type }, notation{}, width))
	}
	room := width
	if lead != nil {
		room -= lead.Width() + 1
	}
	line := paint.Spaced(1, lead, p.value(node, room))
	if note := paint.Text(p.Note); line.Width()+1+note.Width() <= room {
		line = paint.Spaced(1, line, note)
	}
	return paint.Join(mark, line.Cut(width))
}

func (p cellPainter) value(node *model.Node, width int) paint.Line {
	valueOf := func(n *model.Node) string { return n.Value }
	isFoldedVariant := node.Inner != nil && !p.open && !view.HasMark(p.row, diff.OtherValue)
	switch {
	case p.Words != nil:
		return paint.Text(p.Words)
	case p.Slot != nil:
		return paint.Spaced(1, paint.Text(p.Slot), p.excerpt(valueOf, notation{}, width-2))
	case node.Kind == model.Record && view.HasMark(p.row, diff.OtherType):
		return nil // the lead has named its type
	case node.Kind == model.Record || node.Kind == model.Optional || node.Kind.IsSequence() || isFoldedVariant:
		return paint.StyleOf(p.Tone).Text(p.preview(node, width))
	}
	return p.excerpt(valueOf, notationOf(node), width)
}

// preview returns a folded tree on one line if there is room, and otherwise names it.
func (p cellPainter) preview(node *model.Node, width int) string {
	const minPreviewWidth = 24
	if p.open || view.HasMark(p.row, diff.OtherKind) {
		return node.Text()
	}
	preview := node.Inline(width)
	if !strings.HasSuffix(preview, "…") || width >= minPreviewWidth || node.Inner != nil || p.row.Step == diff.ItemStep {
		return preview
	}
	return node.Text()
}

// excerpt cuts a text of the cell's node around its first difference from the first
// column or, if it equals that, from the first column that differs.
func (p cellPainter) excerpt(textOf func(*model.Node) string, n notation, width int) paint.Line {
	own, style := textOf(p.row.Cells[p.column].Node), paint.StyleOf(p.Tone)
	if p.row.Cells[0].Node != nil && !p.row.Cells[p.column].Moved {
		for column, other := range p.row.Cells {
			if other.Node != nil && (column == 0 || !other.Moved) && textOf(other.Node) != own {
				return n.around(own, textOf(other.Node), style, p.Mark != nil, width)
			}
		}
	}
	return n.plain(own, style, width)
}

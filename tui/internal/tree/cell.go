package tree

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
	open   bool
	naming view.Naming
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
	others := make([]*model.Node, len(p.row.Cells))
	for i, cell := range p.row.Cells {
		others[i] = cell.Node
	}
	n := notationOf(node, others...)
	isFoldedVariant := node.Inner != nil && !p.open && !view.HasMark(p.row, diff.OtherValue)
	switch {
	case p.Words != nil:
		return paint.Text(p.Words)
	case p.Slot != nil:
		return paint.Spaced(1, paint.Text(p.Slot), p.excerpt(n.valueOf, n, width-2))
	case node.Kind == model.Record && view.HasMark(p.row, diff.OtherType):
		return nil // the lead has named its type
	case node.Kind == model.Record || node.Kind == model.Optional || node.Kind.IsSequence() || isFoldedVariant:
		return paint.StyleOf(p.Tone).Text(p.preview(node, width))
	}
	return p.excerpt(n.valueOf, n, width)
}

// preview returns a folded tree on one line if there is room, and otherwise names it.
func (p cellPainter) preview(node *model.Node, width int) string {
	const minPreviewWidth = 24
	if p.open || view.HasMark(p.row, diff.OtherKind) {
		return p.naming.Text(node)
	}
	preview := node.Inline(width)
	if !strings.HasSuffix(preview, "…") || width >= minPreviewWidth || node.Inner != nil || p.row.Step == diff.ItemStep {
		return preview
	}
	return p.naming.Text(node)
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

// notation is how a scalar is written.
type notation struct {
	prefix, suffix string
	// hex keeps the two digits of a byte together.
	hex bool
	// decodes writes bytes as the text that they are.
	decodes bool
}

// notationOf writes bytes as text only if all those beside them are text too, so that the eye can compare them.
func notationOf(node *model.Node, beside ...*model.Node) notation {
	isBinary := func(n *model.Node) bool { return n != nil && n.Kind == model.Bytes && !n.ReadsAsText() }
	switch {
	case node.Kind == model.String || node.Kind == model.Identifier:
		return notation{prefix: `"`, suffix: `"`}
	case node.Kind != model.Bytes:
		return notation{}
	case isBinary(node) || slices.ContainsFunc(beside, isBinary):
		return notation{prefix: "0x", hex: true}
	}
	return notation{prefix: `b"`, suffix: `"`, decodes: true}
}

func (n notation) valueOf(node *model.Node) string {
	if n.decodes && node.Kind == model.Bytes {
		return string(node.Octets())
	}
	return node.Value
}

// expose formats characters that differ. Spaces show, and anything beyond ASCII
// is given by number, since a Cyrillic "а" looks just like a Latin one.
func expose(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", "·")
}

func (n notation) plain(text string, style paint.Style, width int) paint.Line {
	return style.Text(n.prefix + view.Unquoted(view.FirstCharacters(text, width+1)) + n.suffix).Cut(width)
}

// around shows text around its first difference from other, and marks the differing part if asked.
func (n notation) around(text, other string, style paint.Style, marked bool, width int) paint.Line {
	from, to := n.differingSpan(text, other)
	before, middle, after := text[:from], view.FirstCharacters(text[from:to], width+1), view.FirstCharacters(text[to:], width+1)

	// Only the first differing character is exposed: the rest may well be ordinary text.
	first := view.FirstCharacters(middle, 1)
	differing := expose(first) + view.Unquoted(middle[len(first):])
	if strings.TrimSpace(middle) == "" {
		differing = expose(middle)
	}
	emphasis := style
	if marked && (from > 0 || to < len(text)) && (n.prefix != "" || to-from <= 2) {
		emphasis |= paint.Marked
	}
	rest := paint.Join(emphasis.Text(differing), style.Text(view.Unquoted(after)+n.suffix))

	// The text before the difference is cut until enough of the difference shows.
	room := width - min(rest.Width(), max(width/2, len(expose(first))+1))
	lead := style.Text(n.prefix + view.Unquoted(tail(before, width+1)))
	for keep := room - 1; lead.Width() > room && before != "" && keep >= -1; keep-- {
		if n.hex {
			keep -= keep & 1
		}
		lead = style.Text("…" + view.Unquoted(tail(before, keep)))
	}
	return paint.Join(lead, rest).Cut(width)
}

// differingSpan returns the bounds of text without the prefix and suffix that it shares with other.
func (n notation) differingSpan(text, other string) (from, to int) {
	from = view.CommonPrefix(text, other)
	to = len(text) - commonSuffix(text[from:], other[from:])
	if n.hex {
		return from - from%2, to + to%2
	}
	return from, to
}

// commonSuffix returns the length in bytes of the whole characters with which both texts end.
func commonSuffix(a, b string) (n int) {
	const block = 1024 // values reach megabytes
	for n+block <= min(len(a), len(b)) && a[len(a)-n-block:len(a)-n] == b[len(b)-n-block:len(b)-n] {
		n += block
	}
	for n < min(len(a), len(b)) && a[len(a)-n-1] == b[len(b)-n-1] {
		n++
	}
	for n > 0 && !utf8.RuneStart(a[len(a)-n]) {
		n--
	}
	return n
}

// tail returns the last count characters.
func tail(text string, count int) string {
	at := len(text)
	for ; count > 0 && at > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return text[at:]
}

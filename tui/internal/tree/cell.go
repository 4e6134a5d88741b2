package tree

import (
	"fmt"
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// cellPainter draws what one column has in one row.
type cellPainter struct {
	view   *View
	row    *diff.Row
	column int
	width  int
	// open is set when the row's children are on show beneath it.
	open bool
}

func (p cellPainter) cell() *diff.Cell { return &p.row.Cells[p.column] }

// loud reports whether the difference is to be seen in this cell, not beneath it.
func (p cellPainter) loud() bool { return p.cell().Mark != "" || p.cell().Differs && !p.open }

func (p cellPainter) style() paint.Style {
	switch {
	case p.loud() && p.view.columns[p.column].brokeOff() && p.cell().Node == nil:
		return paint.Dim
	case p.loud():
		return paint.Bad
	case p.column == 0 && p.row.Differs() || len(p.view.stops) == 0:
		return paint.Plain
	}
	return paint.Dim
}

func (p cellPainter) mark() paint.Line {
	if !p.loud() {
		return paint.Gap(1)
	}
	glyph := "≠"
	switch p.cell().Mark {
	case diff.Missing:
		glyph = "−"
	case diff.Additional, diff.Duplicate:
		glyph = "+"
	case diff.OtherOrder:
		glyph = "↕"
	default:
	}
	return (p.style() | paint.Bold).Text(glyph)
}

func (p cellPainter) content() paint.Line {
	cell, style := p.cell(), p.style()
	switch {
	case p.view.columns[p.column].Members == nil && p.row.Member() == model.MemberStatus:
		return paint.Dim.Text(noResult(p.view.columns[p.column].Answer))
	case p.view.columns[p.column].Members == nil:
		return nil
	case cell.Node == nil && cell.Moved:
		return style.Text("moved")
	case cell.Node == nil && cell.Differs:
		return style.Text("absent")
	case cell.Node == nil:
		return paint.Faint.Text("·")
	}
	lead := p.lead()
	p.width -= paint.Spaced(1, lead, paint.Gap(1)).Width() - 1
	line := paint.Spaced(1, lead, p.value())
	if note := p.note(); line.Width()+1+note.Width() <= p.width {
		return paint.Spaced(1, line, note)
	}
	return line
}

func noResult(answer *compare.Answer) string {
	switch {
	case answer == nil || len(answer.Reported) == 0:
		return "no result"
	case len(answer.Reported) > 1:
		return model.Plural(len(answer.Reported), "result")
	}
	return "unreadable"
}

func (p cellPainter) rowHas(mark diff.DifferenceKind) bool {
	return slices.ContainsFunc(p.row.Cells, func(c diff.Cell) bool { return c.Mark == mark })
}

// lead returns what tells the row's values apart where they may look alike.
func (p cellPainter) lead() paint.Line {
	node, style := p.cell().Node, p.style()
	var parts []paint.Line
	if p.rowHas(diff.OtherKind) && !node.Kind.IsSequence() {
		parts = append(parts, style.Text(string(node.Kind)))
	}
	if p.rowHas(diff.OtherDomain) {
		parts = append(parts, style.Text(node.Domain))
	}
	if p.rowHas(diff.OtherType) && node.Type == "" {
		parts = append(parts, style.Text("untyped"))
	} else if p.rowHas(diff.OtherType) {
		parts = append(parts, p.excerpt(func(n *model.Node) string { return n.Type }, spelling{}))
	}
	return paint.Spaced(1, parts...)
}

func (p cellPainter) value() paint.Line {
	node, style := p.cell().Node, p.style()
	switch {
	case node.Kind == model.Slot:
		glyph, colour := p.view.slots.Glyph(node.Value)
		p.width -= 2
		return paint.Spaced(1, colour.Text(glyph), p.excerpt(valueOf, spelling{}))
	case p.row.Member() == model.MemberStableFailure:
		return paint.Spaced(1, p.rung(), style.Text(diff.FailureText(node)))
	case node.Kind == model.Record && p.rowHas(diff.OtherType):
		return nil
	case node.Kind == model.Record || node.Kind == model.Optional || node.Kind.IsSequence() || node.Inner != nil && !p.open && !p.rowHas(diff.OtherValue):
		return style.Text(p.summary())
	case node.Kind == model.Bytes && node.Value == "":
		return style.Text(node.Text())
	}
	return p.excerpt(valueOf, spellingOf(node))
}

// summary previews what is folded where there is room, and otherwise names it.
func (p cellPainter) summary() string {
	const roomToPreview = 24
	node := p.cell().Node
	if p.open || p.rowHas(diff.OtherKind) {
		return node.Text()
	}
	preview := []rune(node.Inline(p.width))
	if preview[len(preview)-1] != '…' || p.width >= roomToPreview || node.Inner != nil || p.row.Step == diff.ItemStep {
		return string(preview)
	}
	return node.Text()
}

// rung returns "#3 of 3" for a failure on the fixture's ladder.
func (p cellPainter) rung() paint.Line {
	ladder := p.view.subject.Fixture.Precedence
	switch rung := diff.Rung(ladder, p.cell().Node); {
	case len(ladder) == 0:
		return nil
	case rung == 0:
		return (p.style() | paint.Bold).Text("off ladder")
	default:
		return (p.style() | paint.Bold).Text(fmt.Sprintf("#%d of %d", rung, len(ladder)))
	}
}

// note returns what is worth adding where there is room.
func (p cellPainter) note() paint.Line {
	switch cell := p.cell(); {
	case cell.Moved:
		return paint.Dim.Text(fmt.Sprintf("from [%d]", cell.Home))
	case cell.Mark == diff.Duplicate:
		return paint.Dim.Text("again")
	case cell.Node.Component != nil:
		return paint.Accent.Text("@" + cell.Node.Component.ID)
	case cell.Node.Kind == model.Time:
		return paint.Dim.Text(calendarTime(cell.Node))
	}
	return nil
}

func calendarTime(node *model.Node) string {
	if text := node.Text(); len(text) > len(node.Value) {
		return text[len(node.Value)+1:]
	}
	return ""
}

func valueOf(n *model.Node) string { return n.Value }

// excerpt cuts a text of the cell's node around the place where the row's
// columns part. A column that parts elsewhere shows its own place.
func (p cellPainter) excerpt(textOf func(*model.Node) string, spell spelling) paint.Line {
	own := textOf(p.cell().Node)
	other := own
	if base := p.row.Cells[0].Node; base != nil && !p.cell().Moved {
		other = textOf(base)
	}
	for _, cell := range p.row.Cells {
		if other == own && p.row.Cells[0].Node != nil && cell.Node != nil && !cell.Moved && !p.cell().Moved {
			other = textOf(cell.Node)
		}
	}
	if p.cell().Moved || other == own {
		return spell.plain(own, p.style(), p.width)
	}
	return spell.around(own, other, p.style(), p.loud(), p.width)
}

package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
)

// Label returns an entry's name, after a sign that says whether it is folded.
func (t *Tree) Label(e Entry) Text {
	if e.IsRoutine() {
		return Dim.Text("⋯ " + rowName(e.Row))
	}
	if e.Run != nil {
		return Dim.Text("⋯ " + model.Number(len(e.Run)) + " equal")
	}
	fold := Dim.Text("  ")
	if t.IsOpen(e.Row) {
		fold = Dim.Text("▾ ")
	} else if e.Row.HasChildren() {
		fold = Dim.Text("▸ ")
	}
	switch name := rowName(e.Row); {
	case t.isStop(e.Row):
		return append(fold, Plain.Strong(name)...)
	case e.Row.Differs() || len(t.Stops) == 0:
		return append(fold, Plain.Text(name)...)
	default:
		return append(fold, Dim.Text(name)...)
	}
}

func rowName(row *diff.Row) string {
	switch {
	case row.Step == diff.FieldStep:
		return model.Name(row.Name)
	case row.Step == diff.ItemStep && row.Cells[0].Node == nil:
		return "[+" + strconv.Itoa(row.Index(0)) + "]"
	case row.Step == diff.ItemStep:
		return "[" + strconv.Itoa(row.Index(0)) + "]"
	case anyNode(row.Parent).Kind == model.Variant:
		return "(payload)"
	}
	return "(value)"
}

// Cell is what one column has in one row of a [Tree]. It leaves the value itself
// to the renderer, which knows how much of it fits.
type Cell struct {
	Tone Tone `json:"tone,omitzero"`
	// Mark is set if the difference shows in this cell, and not in rows beneath it.
	Mark Text `json:"mark,omitzero"`
	// Lead comes before the value. It tells apart values that would look alike.
	Lead Text `json:"lead,omitzero"`
	// Words, if set, stand in for the value.
	Words Text `json:"words,omitzero"`
	// Slot is the glyph of a value that is a slot.
	Slot Text `json:"slot,omitzero"`
	// Note follows the value where there is room.
	Note Text `json:"note,omitzero"`
}

// Cell describes what a column has in a row.
func (t *Tree) Cell(row *diff.Row, column int) Cell {
	own, head := &row.Cells[column], &t.Columns[column]
	cell := Cell{Tone: Dim}
	if own.Mark != "" || own.Differs && !t.IsOpen(row) {
		sign := differenceSign(own.Mark)
		if t.isRight(column) {
			cell.Tone, sign = Plain, rightSign
		} else if own.Node != nil || !head.incomplete() {
			cell.Tone = Bad
		}
		cell.Mark = cell.Tone.Strong(sign)
	} else if column == 0 && row.Differs() || len(t.Stops) == 0 {
		cell.Tone = Plain
	}
	switch {
	case head.Members == nil:
		if row.Member() == model.MemberStatus {
			cell.Words = Dim.Text(whyNoResult(head.Answer))
		}
	case head.falsePass && row.Member() == model.MemberStatus:
		cell.Mark = Bad.Strong("!")
		cell.Words = Bad.Text("false PASS")
	case head.anyArtifact && row.Member() == model.MemberArtifact:
		cell.Words = cell.Tone.Text("any")
	case own.Node == nil && own.Moved:
		cell.Words = cell.Tone.Text("moved")
	case own.Node == nil && own.Differs:
		cell.Words = cell.Tone.Text("absent")
	case own.Node == nil:
		cell.Words = emptyCell()
	default:
		t.describeValue(&cell, row, own)
	}
	return cell
}

func (t *Tree) describeValue(cell *Cell, row *diff.Row, own *diff.Cell) {
	node := own.Node
	// JSON's notation, and the name of a sequence, already tell the kind.
	if HasMark(row, diff.OtherKind) && !node.Kind.IsSequence() && node.Type != model.PlainType && !t.Naming(row).plain {
		cell.Lead = cell.Tone.Text(string(node.Kind))
	}
	if HasMark(row, diff.OtherDomain) {
		cell.Lead = words(cell.Lead, cell.Tone.Text(node.Domain))
	}
	if HasMark(row, diff.OtherType) && node.Type == "" {
		cell.Lead = words(cell.Lead, cell.Tone.Text("untyped"))
	}
	switch {
	case node.Kind == model.Slot:
		cell.Slot = t.slots.Glyph(node.Value)
	case row.Member() == model.MemberStableFailure && t.IsOpen(row): // the rows beneath have the rest
		cell.Words = cell.Tone.Text(model.Name(node.Fields[0].Value.Value))
	case row.Member() == model.MemberStableFailure:
		cell.Words = cell.Tone.Text(diff.FailureText(node))
	case node.Kind == model.Bytes && node.Value == "":
		cell.Words = cell.Tone.Text(node.Text())
	}
	switch {
	case row.Member() == model.MemberStableFailure:
		cell.Note = Dim.Text(rungOf(t.subject.Fixture.Precedence, node))
	case own.Moved:
		cell.Note = Dim.Text(fmt.Sprintf("from [%d]", own.Home))
	case own.Mark == diff.Duplicate:
		cell.Note = Dim.Text("again")
	case node.Component != nil:
		cell.Note = Accent.Text("@" + node.Component.ID)
	case node.Kind == model.Time:
		if calendarTime, found := strings.CutPrefix(node.Text(), node.Value+" "); found {
			cell.Note = Dim.Text(calendarTime)
		}
	}
}

// HasMark reports whether some column differs in this way at a row.
func HasMark(row *diff.Row, mark diff.DifferenceKind) bool {
	return slices.ContainsFunc(row.Cells, func(c diff.Cell) bool { return c.Mark == mark })
}

// rightSign marks a value that differs, in an answer that is right all the same.
const rightSign = "≈"

func differenceSign(kind diff.DifferenceKind) string {
	switch kind {
	case diff.Missing:
		return "−"
	case diff.Additional, diff.Duplicate:
		return "+"
	case diff.OtherOrder:
		return "↕"
	default:
		return "≠"
	}
}

func whyNoResult(answer *compare.Answer) string {
	switch {
	case answer == nil || len(answer.Reported) == 0:
		return "no result"
	case len(answer.Reported) > 1:
		return model.Plural(len(answer.Reported), "result")
	}
	return "unreadable"
}

// rungOf returns "#3 of 3" for a failure on the ladder, or "" if there is no ladder.
func rungOf(ladder []model.Failure, failure *model.Node) string {
	switch rung := diff.Rung(ladder, failure); {
	case len(ladder) == 0:
		return ""
	case rung == 0:
		return "off the ladder"
	default:
		return fmt.Sprintf("#%d of %d", rung, len(ladder))
	}
}

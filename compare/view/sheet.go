package view

import (
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Limits on what a sheet holds.
const (
	sheetRows, sheetPassages = 300, 20
	// foldedRows is how many of a run's equal rows can be unfolded.
	foldedRows = 40
	// A value is cut at equalValue characters, or at differingValue in a row that differs.
	equalValue, differingValue = 240, 1000
)

// Sheet is a [Tree] with every difference explained in place, for a medium that has no cursor and wraps its cells.
type Sheet struct {
	// Above introduces the sheet.
	Above Page       `json:"above,omitzero"`
	Head  []Text     `json:"head,omitzero"`
	Rows  []SheetRow `json:"rows"`
	// LeftOut counts what did not fit. It is empty if all did.
	LeftOut string `json:"leftOut,omitzero"`
}

// SheetRow is one line of a [Sheet].
type SheetRow struct {
	Depth int  `json:"depth,omitzero"`
	Label Text `json:"label"`
	// Cells has one for each column, or just one if all read alike.
	Cells []Text `json:"cells,omitzero"`
	// Differing lists the columns in which the difference shows here.
	Differing []int `json:"differing,omitzero"`
	// Folded are the rows that this one stands for.
	Folded []SheetRow `json:"folded,omitzero"`
	// Explanation is set on each row that counts as a difference.
	Explanation Page `json:"explanation,omitzero"`
}

// Sheet folds the tree to its differences, and writes it out.
func (t *Tree) Sheet() Sheet {
	t.FoldTo(0)
	sheet := Sheet{Head: lists.Map(t.Columns, func(c Column) Text { return words(Plain.Strong(c.Name), Dim.Text(c.Note), c.Mark) })}
	entries, more := model.Head(t.Entries, sheetRows)
	explained := 0
	for _, e := range entries {
		row := t.sheetRow(e)
		if e.Run == nil && slices.Contains(t.Stops, e.Row) {
			row.Explanation = t.explanation(e.Row)
			explained++
		}
		if row.Differing != nil && slices.ContainsFunc(row.Cells, isCut) {
			sheet.LeftOut = "the end of a long value"
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	if more > 0 {
		sheet.LeftOut = model.Plural(more, "more row")
		if unexplained := len(t.Stops) - explained; unexplained > 0 {
			sheet.LeftOut += ", with " + model.Plural(unexplained, "difference")
		}
	}
	return sheet
}

func isCut(text Text) bool { return len(text) > 0 && strings.HasSuffix(text[len(text)-1].Text, "…") }

func (t *Tree) sheetRow(e Entry) SheetRow {
	row := SheetRow{Depth: e.Depth, Label: t.Label(e)}
	if e.Run != nil {
		folded, more := model.Head(e.Run, foldedRows)
		row.Folded = lists.Map(folded, func(each *diff.Row) SheetRow { return t.sheetRow(Entry{Row: each, Depth: e.Depth}) })
		if more > 0 {
			row.Folded = append(row.Folded, SheetRow{Depth: e.Depth, Label: andMore(more, "equal row")})
		}
		return row
	}
	row.Label = row.Label[1:] // a sheet's rows do not fold, so they need no sign
	for column := range t.Columns {
		cell := t.Cell(e.Row, column)
		row.Cells = append(row.Cells, words(cell.Mark, cell.Lead, t.valueText(e.Row, column, cell), cell.Note))
		if cell.Mark != nil && cell.Mark[0].Tone == Bad {
			row.Differing = append(row.Differing, column)
		}
	}
	first := row.Cells[0].String()
	if len(row.Cells) > 1 && row.Differing == nil && !slices.ContainsFunc(row.Cells, func(cell Text) bool { return cell.String() != first }) {
		row.Cells = row.Cells[:1]
		if !e.Row.Differs() {
			row.Cells[0] = phrases(row.Cells[0], Faint.Text("(in all)"))
		}
	}
	return row
}

func (t *Tree) valueText(row *diff.Row, column int, cell Cell) Text {
	node := row.Cells[column].Node
	if node == nil || cell.Words != nil {
		return cell.Words
	}
	var label Text
	if HasMark(row, diff.OtherType) && node.Kind != model.Record {
		label = cell.Tone.Text(node.Type)
	}
	limit := equalValue
	if row.Differs() {
		limit = differingValue
	}
	var value string
	switch {
	case t.IsOpen(row):
		value = t.Naming(row).Text(node)
	case node.Kind == model.Decimal || node.Kind == model.Time: // a number may differ in its last digit, and a time has its date in the note
		value = node.Value
	default:
		value = node.Inline(limit)
	}
	return words(label, cell.Slot, cell.Tone.Text(value))
}

// explanation says where a row is and how each column differs there, and marks the changes in a text or in bytes.
func (t *Tree) explanation(row *diff.Row) Page {
	sentences := lists.Map(t.Departures(row), func(value Value) Text { return t.Explain(row, value) })
	about := Section{Notes: notes(slices.Concat([]Text{t.Location(row)}, sentences, []Text{AlignmentWarning(row)})...)}
	return newPage(about, t.passageSection(row))
}

func (t *Tree) passageSection(row *diff.Row) (section Section) {
	all, _ := t.passagesIn(row)
	passages, more := model.Head(all, sheetPassages)
	var lastWanted Text
	for _, passage := range passages {
		want, got := markedPassage(passage.Passage, differingValue)
		if !slices.Equal(want, lastWanted) {
			section.Table.Rows = append(section.Table.Rows, []Text{Dim.Text(passage.Place()), Dim.Text(t.Columns[0].Name), want})
			lastWanted = want
		}
		section.Table.Rows = append(section.Table.Rows, []Text{nil, Dim.Text(passage.Value.Name()), got})
	}
	section.Notes = notes(andMore(more, "change"))
	return section
}

// inputSheet outlines a fixture's input. A subtree that is short, and has no slot, stays on one row.
func inputSheet(t *Tree) Sheet {
	const shortValue = 80
	var sheet Sheet
	var add func(row *diff.Row, depth int)
	add = func(row *diff.Row, depth int) {
		if len(sheet.Rows) == sheetRows {
			sheet.LeftOut = "the rest of the input"
			return
		}
		node := row.Cells[0].Node
		isOpen := row.HasChildren() && (strings.HasSuffix(node.Inline(shortValue), "…") || HoldsSlot(node))
		value := Plain.Text(node.Inline(differingValue))
		switch {
		case isOpen:
			value = Dim.Text(NamingOf(node).Text(node))
		case node.Kind == model.Slot:
			value = t.slots.Name(node.Value)
		case !row.HasChildren():
			if isCut(value) {
				sheet.LeftOut = "the end of a long value"
			}
			value = phrases(value, Dim.Text(NamingOf(node).Signature(node)))
		}
		sheet.Rows = append(sheet.Rows, SheetRow{Depth: depth, Label: Plain.Text(rowName(row)), Cells: []Text{value}})
		if isOpen {
			for _, child := range row.Children() {
				add(child, depth+1)
			}
		}
	}
	for _, input := range t.diff.Rows[0].Children() {
		add(input, 0)
	}
	return sheet
}

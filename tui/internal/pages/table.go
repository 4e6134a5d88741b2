package pages

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// answerTable is a table with some leading columns, and then one for each implementation.
type answerTable struct {
	k *compare.Case
	// leading has each row's leading cells, the heads first.
	leading [][]paint.Line
	columns []tableColumn
}

type tableColumn struct {
	names []string
	cells []paint.Line
}

func newAnswerTable(k *compare.Case, heads ...paint.Line) *answerTable {
	t := &answerTable{k: k, leading: [][]paint.Line{heads}}
	for _, a := range k.Answers {
		t.columns = append(t.columns, tableColumn{names: []string{a.Implementation}})
	}
	return t
}

// add appends a row about the table's case.
func (t *answerTable) add(cell func(*compare.Answer) paint.Line, leading ...paint.Line) {
	t.leading = append(t.leading, leading)
	for i, a := range t.k.Answers {
		t.columns[i].cells = append(t.columns[i].cells, cell(a))
	}
}

// draw gives implementations that read alike one column where there are many,
// and goes on in further tables when the width is used up.
func (t *answerTable) draw(width int) []paint.Line {
	const leastColumn = 24
	if len(t.columns) <= look.Handful {
		return t.drawColumns(t.columns, width)
	}
	var merged []tableColumn
	for _, column := range t.columns {
		at := slices.IndexFunc(merged, func(other tableColumn) bool {
			return slices.EqualFunc(other.cells, column.cells, slices.Equal)
		})
		if at < 0 {
			at, merged = len(merged), append(merged, tableColumn{cells: column.cells})
		}
		merged[at].names = append(merged[at].names, column.names...)
	}
	var tables [][]paint.Line
	for columns := range slices.Chunk(merged, max(width/leastColumn-1, 1)) {
		tables = append(tables, t.drawColumns(columns, width))
	}
	return parts(tables...)
}

func (t *answerTable) drawColumns(columns []tableColumn, width int) []paint.Line {
	rows := make([][]paint.Line, len(t.leading))
	for i := range rows {
		rows[i] = slices.Clone(t.leading[i])
		for _, column := range columns {
			switch {
			case i > 0:
				rows[i] = append(rows[i], column.cells[i-1])
			case len(column.names) > 1:
				rows[i] = append(rows[i], paint.Join(paint.Bold.Text(column.names[0]), paint.Dim.Text(" and "+model.Number(len(column.names)-1)+" more")))
			default:
				rows[i] = append(rows[i], paint.Bold.Text(column.names[0]))
			}
		}
	}
	return paint.Table(width, rows...)
}

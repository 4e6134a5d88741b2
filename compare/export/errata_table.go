package export

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// sideBySide returns a row for each place at which some implementation, or the
// one named, departs from the reference.
func sideBySide(k *compare.Case, implementation string) (header []string, rows [][]string) {
	const mostRows = 40
	diff := k.Diff()
	var places []*compare.Row
	diff.Walk(func(row *compare.Row) bool {
		shown, beneath := false, false
		for i, cell := range row.Cells[1:] {
			// A side that did not complete lacks everything, which needs no rows.
			side := &k.Sides[i]
			if (implementation == "" || side.Implementation == implementation) && (side.Completed() || cell.Node != nil) {
				shown, beneath = shown || cell.Counts(), beneath || cell.Differs && !cell.Explained
			}
		}
		if shown {
			places = append(places, row)
		}
		return beneath
	})
	// That a side says FAIL is news only where nothing else differs.
	if observed := filtered(places, func(row *compare.Row) bool { return row.Parent != nil || row.Name != "status" && row.Name != "reason" }); len(observed) > 0 {
		places = observed
	}
	places, more := firstOf(places, mostRows)
	header = append([]string{"Path"}, mapped(diff.Columns, func(column compare.Column) string { return prose(column.Name) })...)
	rows = mapped(places, func(row *compare.Row) []string { return cellsOf(k, row) })
	if more > 0 {
		rows = append(rows, append([]string{"and " + counted(more, "more")}, make([]string, len(diff.Columns))...))
	}
	return header, rows
}

func cellsOf(k *compare.Case, row *compare.Row) []string {
	const longest = 100
	first := slices.IndexFunc(row.Cells, func(cell compare.Cell) bool { return cell.Counts() })
	values := func(column int) (want, got string) {
		cell := row.Cells[column]
		return compare.Difference{Kind: cell.Mark, Want: row.Cells[0].Node, Got: cell.Node}.Values(longest)
	}
	reference, _ := values(first)
	cells := []string{code(row.Path(first)), valueCell(row.Cells[0].Node, reference)}
	for i, cell := range row.Cells[1:] {
		_, got := values(i + 1)
		switch {
		case k.Sides[i].Result == nil:
			cells = append(cells, "*no usable result*")
		case !cell.Differs:
			cells = append(cells, "*same*")
		case cell.Mark == "" || cell.Mark == compare.OtherValue || cell.Mark == compare.Missing:
			cells = append(cells, "≠ "+valueCell(cell.Node, got))
		default:
			cells = append(cells, "≠ "+valueCell(cell.Node, got)+" ("+string(cell.Mark)+")")
		}
	}
	return cells
}

func valueCell(node *model.Node, text string) string {
	if node == nil {
		return "*absent*"
	}
	return code(text)
}

package tree

import (
	"slices"

	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

const (
	maxCell = 72
	// minAgreeing and minYieldingLabel are what is left to those that give way to a difference.
	minAgreeing, minYieldingLabel = 7, 14
	// maxMeasured bounds the work on a tree with a great many differences.
	maxMeasured = 100
)

// grid holds the widths of the label column and of the others.
type grid struct {
	label int
	// wide is for the first column and those that differ from it, and narrow for the rest.
	wide, narrow int
	isWide       []bool
}

func (g grid) cell(column int) int {
	if g.isWide[column] {
		return g.wide
	}
	return g.narrow
}

type gridKey struct {
	tree           *view.Tree
	entries, width int
}

type gridCache struct {
	key  gridKey
	grid grid
}

func (v *View) cachedGrid(width int) grid {
	if key := (gridKey{v.Tree, len(v.Entries), width}); v.widths.key != key {
		v.widths = gridCache{key, v.grid(width)}
	}
	return v.widths.grid
}

// grid shares the width evenly if the values that differ then fit. Otherwise
// they take what they need from the columns that agree, and from the labels if that makes them whole.
func (v *View) grid(width int) grid {
	differing := slices.DeleteFunc(slices.Clone(v.Entries), func(e view.Entry) bool { return e.Run != nil || !e.Row.Differs() })
	g := grid{label: min(labelWidth(v.Entries), max(width/4, minLabel), width/3), isWide: make([]bool, len(v.Columns))}
	wideCount, least := 0, minAgreeing
	for column, head := range v.Columns {
		g.isWide[column] = column == 0 || slices.ContainsFunc(differing, func(e view.Entry) bool { return e.Row.Cells[column].Differs })
		if g.isWide[column] {
			wideCount++
		} else {
			least = max(least, heading(head, maxCell).Width()-1)
		}
	}
	narrowCount := len(v.Columns) - wideCount
	room := width - len(v.Columns)*cellFrame
	even := max(min((room-g.label)/len(v.Columns), maxCell), 1)
	g.wide, g.narrow = even, even
	if need := v.valueWidth(differing); need > even {
		least = min(least, even)
		leastLabel := min(g.label, max(labelWidth(differing), minYieldingLabel))
		if leastLabel+wideCount*need+narrowCount*least > room { // the values are cut either way
			leastLabel = g.label
		}
		g.wide = max(min(need, (room-leastLabel-narrowCount*least)/wideCount), even)
		g.narrow = max(min((room-g.label-wideCount*g.wide)/max(narrowCount, 1), even), least)
	}
	if even < maxCell {
		g.label = room - wideCount*g.wide - narrowCount*g.narrow
	}
	return g
}

// labelWidth is close to the width of the widest label, and far quicker to find.
func labelWidth(entries []view.Entry) int {
	widest := 0
	for _, e := range entries {
		if e.Run == nil {
			widest = max(widest, indentStep*e.Depth+max(len(e.Row.Name), len("(payload)")))
		}
	}
	return widest + foldWidth + 1
}

// valueWidth returns the cell width at which the values that differ show whole, without their notes.
func (v *View) valueWidth(differing []view.Entry) (widest int) {
	for _, e := range differing[:min(len(differing), maxMeasured)] {
		for column, cell := range e.Row.Cells {
			if cell.Mark == "" && (column > 0 || !hasMark(e.Row)) {
				continue
			}
			painter := v.painter(e.Row, column)
			painter.Note = nil
			if cell.Node != nil && cell.Node.Inner == nil && e.Row.Step != diff.ItemStep {
				painter.open = true // a folded tree needs room for its name, not for a preview
			}
			widest = max(widest, painter.draw(maxCell+1).Width()-2)
		}
	}
	return widest
}

func hasMark(row *diff.Row) bool {
	return slices.ContainsFunc(row.Cells, func(c diff.Cell) bool { return c.Mark != "" })
}

// heading returns a column's name and mark in at most width+1 cells.
func heading(column view.Column, width int) paint.Line {
	mark := paint.Text(column.Mark)
	room := width - mark.Width()
	name := paint.Spaced(1, paint.Bold.Text(column.Name), paint.Plain.Text(column.Note))
	if name.Width() > room && column.ShortNote != "" {
		name = paint.Spaced(1, paint.Bold.Text(column.Name), paint.Plain.Text(column.ShortNote))
	}
	return paint.Spaced(1, name.Cut(room), mark)
}

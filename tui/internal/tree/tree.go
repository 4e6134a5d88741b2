// Package tree lays out a [view.Tree]: its columns side by side, over a pane that explains the row at the cursor.
package tree

import (
	"slices"

	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

const (
	headHeight      = 1
	usualPaneHeight = 7
	indentStep      = 2
	// foldWidth is the room for "▸ ", and cellFrame that for a cell's border and mark.
	foldWidth, cellFrame = 2, 3
	// minLabel and minCell are the narrowest that can still be read.
	minLabel, minCell = 18, 11
)

// View is a tree on the screen.
type View struct {
	*view.Tree
	// Corner is drawn above the labels, with as many of its parts as fit.
	Corner []paint.Line
	// Legend is drawn between the rows and the pane.
	Legend []paint.Line

	scroll paint.List[view.Entry]
	pane   paneCache
	widths gridCache
}

// Fits reports whether this many columns can be read side by side.
func Fits(columns, width int) bool { return width-2 >= minLabel+columns*(minCell+cellFrame) }

// ComfortableColumns returns how many columns are easy to read side by side. It is at least 2.
func ComfortableColumns(width int) int {
	const comfortableCell = 20
	if Fits(4, width) {
		return max((width-2-minLabel)/(comfortableCell+cellFrame), 4)
	}
	return 2
}

// Page returns the number of rows that a page key moves.
func (v *View) Page() int { return v.scroll.Page() }

// Click moves the cursor to line y of what Draw returned, or folds the row if the cursor is there already.
func (v *View) Click(y int) {
	v.scroll.Rows, v.scroll.At = v.Entries, v.Cursor
	if v.scroll.Click(y - headHeight) {
		v.Toggle()
	} else {
		v.Cursor = v.scroll.At
	}
}

// fitRows folds the tree for a height, and returns how much of it the rows take.
func (v *View) fitRows(height int) int {
	paneHeight := min(height/3, usualPaneHeight)
	if height < 14 {
		paneHeight = max(height/4, 1)
	}
	rowsHeight := max(height-headHeight-1-paneHeight, 1)
	v.FoldTo(rowsHeight)
	return min(rowsHeight, len(v.Entries))
}

// Spare returns how much of height the view does not need.
func (v *View) Spare(width, height int) int {
	height -= len(v.Legend)
	v.fitRows(height)
	room := height - headHeight - len(v.Entries) - 1
	if room > 0 && len(v.Passages(v.Current().Row)) > 1 {
		return room - len(v.cachedPane(width, room))
	}
	if room >= 2*usualPaneHeight || room <= 0 { // with room for both, the pane keeps one height from row to row
		return room - usualPaneHeight
	}
	return room - len(v.cachedPane(width, min(room, usualPaneHeight)))
}

// Draw returns the column heads, the rows around the cursor, the pane, and then below,
// which must not have more lines than Spare allows.
func (v *View) Draw(width, height int, below ...paint.Line) []paint.Line {
	rowsHeight := v.fitRows(height - len(v.Legend))
	paneHeight := max(height-len(v.Legend)-headHeight-1-rowsHeight-len(below), 0)
	g := v.cachedGrid(width - 2)
	v.scroll.Rows, v.scroll.At = v.Entries, v.Cursor
	v.scroll.Trailing = v.reorderedLines(rowsHeight)
	rows := v.scroll.Draw(width, rowsHeight, func(e view.Entry, _ int) paint.Line { return v.line(e, g) })
	lines := slices.Concat([]paint.Line{v.head(g)}, rows, []paint.Line{v.foot(g, width)}, v.Legend, v.cachedPane(width, paneHeight))
	return append(paint.Fill(lines, height-len(below)), below...)
}

// reorderedLines counts, up to limit, the lines beneath the cursor's row if its items are out of order.
func (v *View) reorderedLines(limit int) (count int) {
	at := v.Current()
	if !view.HasMark(at.Row, diff.OtherOrder) {
		return 0
	}
	for next := v.Cursor + 1; count < limit && next < len(v.Entries) && v.Entries[next].Depth > at.Depth; next++ {
		count++
	}
	return count
}

// Print returns the whole tree without a cursor, followed by an explanation of each difference.
func Print(tree *view.Tree, width int) []paint.Line {
	const foldHeight, maxExplained, shortPane, longPane = 24, 25, 16, 400
	v := &View{Tree: tree}
	v.FoldTo(foldHeight)
	g := v.grid(width - 1)
	lines := []paint.Line{v.head(g)}
	for _, e := range v.Entries {
		lines = append(lines, v.line(e, g).Indent(1))
	}
	var panes [][]paint.Line
	for _, row := range v.Stops[:min(len(v.Stops), maxExplained)] {
		height := shortPane
		if len(v.Passages(row)) > 1 || v.Unfolded {
			height = longPane
		}
		panes = append(panes, v.explain(row, 0, width, height))
	}
	if rest := len(v.Stops) - maxExplained; rest > 0 {
		panes = append(panes, []paint.Line{paint.Dim.Text(" and " + model.Plural(rest, "more difference") + ", marked in the tree")})
	}
	return slices.Concat(lines, []paint.Line{v.foot(g, width)}, paint.Stack(panes...))
}

func (v *View) head(g grid) paint.Line {
	line := paint.Fitting(g.label-1, 1, v.Corner...).Fit(g.label).Indent(1)
	for i, column := range v.Columns {
		line = paint.Join(line, paint.Faint.Text("│"), paint.Gap(1), heading(column, g.cell(i)).Fit(g.cell(i)+1))
	}
	return line
}

func (v *View) foot(g grid, width int) paint.Line {
	line := paint.Rule(1 + g.label)
	for column := range v.Columns {
		line = paint.Join(line, paint.Faint.Text("┴"), paint.Rule(g.cell(column)+cellFrame-1))
	}
	return paint.Join(line, paint.Rule(width-line.Width()))
}

func (v *View) line(e view.Entry, g grid) paint.Line {
	const minNameWidth = 10 // however deep the row
	line := paint.Text(v.Label(e)).Indent(min(indentStep*e.Depth, g.label-minNameWidth)).Fit(g.label)
	for column := range v.Columns {
		line = paint.Join(line, paint.Faint.Text("│"), v.cell(e, column, g).Fit(g.cell(column)+2))
	}
	return line
}

func (v *View) cell(e view.Entry, column int, g grid) paint.Line {
	if e.Run != nil {
		return paint.Text(e.RunCell(column)).Indent(1)
	}
	// A column that has given up its width agrees with the first, and a stub of that one's value would only invite comparing.
	if g.cell(column) < g.wide && e.Row.Cells[column].Node != nil && !e.Row.IsVerdict() {
		return paint.Dim.Text(" same")
	}
	return v.painter(e.Row, column).draw(g.cell(column) + 1)
}

func (v *View) painter(row *diff.Row, column int) cellPainter {
	return cellPainter{Cell: v.Cell(row, column), row: row, column: column, open: v.IsOpen(row), naming: v.Naming(row)}
}

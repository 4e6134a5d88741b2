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

// grid holds the widths of the label column and of each other column.
type grid struct{ label, cell int }

func (v *View) grid(width int) grid {
	const maxCell = 72
	widest := 0
	for _, e := range v.Entries {
		if e.Run == nil { // this is close to the label's width, and far quicker to find
			widest = max(widest, indentStep*e.Depth+max(len(e.Row.Name), len("(payload)")))
		}
	}
	label := min(widest+foldWidth+1, max(width/4, minLabel), width/3)
	cell := min((width-label)/len(v.Columns)-cellFrame, maxCell)
	if cell < maxCell {
		label = width - len(v.Columns)*(cell+cellFrame)
	}
	return grid{label, max(cell, 1)}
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
	g := v.grid(width - 2)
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
	for _, column := range v.Columns {
		mark := paint.Text(column.Mark)
		name := paint.Spaced(1, paint.Bold.Text(column.Name), paint.Plain.Text(column.Note)).Cut(g.cell - mark.Width())
		line = paint.Join(line, paint.Faint.Text("│"), paint.Gap(1), paint.Spaced(1, name, mark).Fit(g.cell+1))
	}
	return line
}

func (v *View) foot(g grid, width int) paint.Line {
	line := paint.Rule(1 + g.label)
	for range v.Columns {
		line = paint.Join(line, paint.Faint.Text("┴"), paint.Rule(g.cell+cellFrame-1))
	}
	return paint.Join(line, paint.Rule(width-line.Width()))
}

func (v *View) line(e view.Entry, g grid) paint.Line {
	const minNameWidth = 10 // however deep the row
	line := paint.Text(v.Label(e)).Indent(min(indentStep*e.Depth, g.label-minNameWidth)).Fit(g.label)
	for column := range v.Columns {
		var cell paint.Line
		if e.Run == nil {
			cell = cellPainter{v.Cell(e.Row, column), e.Row, column, v.IsOpen(e.Row)}.draw(g.cell + 1)
		}
		line = paint.Join(line, paint.Faint.Text("│"), cell.Fit(g.cell+2))
	}
	return line
}

package tree

import (
	"math"
	"slices"
	"strconv"

	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/paint"
)

const (
	headHeight = 1
	usualPane  = 7
	indentStep = 2
	// foldWidth is the room for "▸ ", and cellFrame that for a cell's line and mark.
	foldWidth, cellFrame = 2, 3
	// leastLabel and leastCell are the narrowest that can still be read.
	leastLabel, leastCell = 18, 11
)

// Fits reports whether so many columns can be read side by side.
func Fits(columns, width int) bool { return width-2 >= leastLabel+columns*(leastCell+cellFrame) }

// Roomy returns how many columns are comfortable to read side by side; two at least.
func Roomy(width int) int {
	const roomyCell = 20
	if Fits(4, width) {
		return max((width-2-leastLabel)/(roomyCell+cellFrame), 4)
	}
	return 2
}

// grid is how a width is shared out.
type grid struct{ label, cell int }

func (v *View) grid(width int) grid {
	const widestCell = 72
	columns := len(v.columns)
	label := min(v.labelWidth+foldWidth+1, max(width/4, leastLabel), width/3)
	cell := min((width-label)/columns-cellFrame, widestCell)
	if cell < widestCell {
		label = width - columns*(cell+cellFrame)
	}
	return grid{label, max(cell, 1)}
}

// layOut returns the height that the rows may take, and folds to it the first time.
func (v *View) layOut(height int) (rowsHeight int) {
	paneHeight := min(height/3, usualPane)
	if height < 14 {
		paneHeight = max(height/4, 1)
	}
	rowsHeight = max(height-headHeight-1-paneHeight, 1)
	if v.shortestRun == 0 {
		v.foldToFit(rowsHeight)
	}
	return rowsHeight
}

// Spare returns how much of height the view can do without.
func (v *View) Spare(width, height int) int {
	height -= len(v.Legend)
	v.layOut(height)
	room := height - headHeight - len(v.entries) - 1
	if len(v.changesIn(v.current().row)) > 1 {
		return room - len(v.cachedPane(width, room))
	}
	if room >= 2*usualPane || room <= 0 { // with room for both, the pane's share does not vary from row to row
		return room - usualPane
	}
	return room - len(v.cachedPane(width, min(room, usualPane)))
}

// Draw returns the column heads, the rows around the cursor, and a pane that explains the cursor's row.
// The pane yields its last lines to below, which is no higher than Spare allows.
func (v *View) Draw(width, height int, below ...paint.Line) []paint.Line {
	height -= len(v.Legend)
	rowsHeight := v.layOut(height)
	// A short tree hands its spare room to the pane.
	rowsHeight = min(rowsHeight, len(v.entries))
	paneHeight := max(height-headHeight-1-rowsHeight-len(below), 0)

	v.cursor.Trailing = v.linesBeneath(rowsHeight)
	g := v.grid(width - 2)
	lines := []paint.Line{paint.Join(paint.Gap(1), v.head(g))}
	lines = append(lines, v.cursor.Draw(width, rowsHeight, len(v.entries), func(at, _ int) paint.Line { return v.line(v.entries[at], g) })...)
	lines = slices.Concat(lines, []paint.Line{v.foot(g, width)}, v.Legend, v.cachedPane(width, paneHeight))
	return append(paint.Fill(lines, height+len(v.Legend)-len(below)), below...)
}

// linesBeneath counts, up to most, the lines that unfold from a row whose items are out of order.
func (v *View) linesBeneath(most int) (count int) {
	at := v.current()
	if !slices.ContainsFunc(at.row.Cells, func(c diff.Cell) bool { return c.Mark == diff.OtherOrder }) {
		return 0
	}
	for next := v.cursor.At + 1; count < most && next < len(v.entries) && v.entries[next].depth > at.depth; next++ {
		count++
	}
	return count
}

// Print returns the whole tree without a cursor, and then every difference explained.
func (v *View) Print(width int) []paint.Line {
	const roomyHeight, mostExplained, linesEach, linesOfChanges = 24, 25, 16, 400
	if v.foldToFit(roomyHeight); v.everything {
		v.foldToFit(math.MaxInt)
	}
	g := v.grid(width - 1)
	lines := []paint.Line{paint.Join(paint.Gap(1), v.head(g))}
	for _, e := range v.entries {
		lines = append(lines, paint.Join(paint.Gap(1), v.line(e, g)))
	}
	lines = append(lines, v.foot(g, width))
	for i, row := range v.stops[:min(len(v.stops), mostExplained)] {
		if i > 0 {
			lines = append(lines, nil)
		}
		height := linesEach
		if len(v.changesIn(row)) > 1 || v.everything {
			height = linesOfChanges
		}
		lines = append(lines, v.explain(row, 0, width, height)...)
	}
	if rest := len(v.stops) - mostExplained; rest > 0 {
		lines = append(lines, nil, paint.Dim.Text(" and "+model.Plural(rest, "more difference")+", marked in the tree"))
	}
	return lines
}

func (v *View) head(g grid) paint.Line {
	line := paint.Fitting(g.label-1, 1, v.Corner...).Fit(g.label)
	for _, column := range v.columns {
		name := paint.Spaced(1, paint.Bold.Text(column.Name), paint.Plain.Text(column.Note)).Cut(g.cell - column.Badge.Width())
		line = paint.Join(line, paint.Faint.Text("│"), paint.Gap(1), paint.Spaced(1, name, column.Badge).Fit(g.cell+1))
	}
	return line
}

func (v *View) foot(g grid, width int) paint.Line {
	line := paint.Rule(1 + g.label)
	for range v.columns {
		line = paint.Join(line, paint.Faint.Text("┴"), paint.Rule(g.cell+cellFrame-1))
	}
	return paint.Join(line, paint.Rule(width-line.Width()))
}

func (v *View) line(e entry, g grid) paint.Line {
	// However deep the row, its name keeps some room.
	indent := paint.Gap(min(indentStep*e.depth, g.label-10))
	if e.run != nil {
		line := paint.Join(indent, paint.Dim.Text("⋯ "+model.Number(len(e.run))+" equal")).Fit(g.label)
		for range v.columns {
			line = paint.Join(line, paint.Faint.Text("│"), paint.Gap(g.cell+cellFrame-1))
		}
		return line
	}
	open, fold, style := v.isOpen(e.row), "  ", paint.Dim
	if open {
		fold = "▾ "
	} else if e.row.HasChildren() {
		fold = "▸ "
	}
	if v.isStop(e.row) {
		style = paint.Bold
	} else if e.row.Differs() || len(v.stops) == 0 {
		style = paint.Plain
	}
	line := paint.Join(indent, paint.Dim.Text(fold), style.Text(label(e.row))).Fit(g.label)
	for column := range e.row.Cells {
		c := cellPainter{v, e.row, column, g.cell + 1, open}
		line = paint.Join(line, paint.Faint.Text("│"), c.mark(), c.content().Fit(g.cell+1))
	}
	return line
}

func label(row *diff.Row) string {
	switch row.Step {
	case diff.FieldStep:
		return model.Name(row.Name)
	case diff.ItemStep:
		if row.Cells[0].Node == nil {
			return "[+" + strconv.Itoa(row.Index(0)) + "]"
		}
		return "[" + strconv.Itoa(row.Index(0)) + "]"
	default:
		if above := anyNode(row.Parent); above.Kind == model.Variant {
			return "(payload)"
		}
		return "(value)"
	}
}

// labelLength is near enough to the width of a label, and far quicker.
func labelLength(row *diff.Row) int { return max(len(row.Name), len("(payload)")) }

// anyNode returns the first column's node, or else any that the row has.
func anyNode(row *diff.Row) *model.Node {
	for _, cell := range row.Cells {
		if cell.Node != nil {
			return cell.Node
		}
	}
	return nil
}

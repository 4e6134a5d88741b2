// Package tree shows an aligned diff as one tree, with its columns side by side.
package tree

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Column is one column of the diff, with what stands at its head.
type Column struct {
	diff.Column
	// Note and then Badge follow the name at the head of the column.
	Note  string
	Badge paint.Line
	// Answer is set where the column is a present result, held to the reference.
	Answer *compare.Answer
}

// brokeOff reports whether the column is an answer that did not run to its end.
func (p *Column) brokeOff() bool { return p.Answer != nil && !p.Answer.Completed() }

// View is a diff with a cursor and folds.
type View struct {
	// Corner stands at the head of the labels, with as many of its parts as fit.
	Corner []paint.Line
	// Legend stands between the rows and the pane.
	Legend []paint.Line

	subject *compare.Case
	slots   look.Slots
	columns []Column
	diff    *diff.Diff
	// stops are the rows that count as differences, from the top.
	stops []*diff.Row
	// suspect is the column that the pane tells of first, if it is positive.
	suspect int

	// opened holds the folds that the user has set; shown, the equal rows that they asked to see.
	opened, shown map[*diff.Row]bool
	everything    bool
	// shortestRun is the least number of equal rows that fold into one line; 0 until first drawn.
	shortestRun int

	entries    []entry
	labelWidth int
	cursor     paint.Cursor
	pane       paneCache
	slotFaults map[*compare.Answer][]compare.SlotFault
	// changes holds each row's passages, worked out when first shown. In changeRow,
	// the pane begins with the one at changeAt.
	changes   map[*diff.Row][]change
	changeRow *diff.Row
	changeAt  int
}

// New aligns the columns and puts the cursor on the first difference.
func New(subject *compare.Case, columns ...Column) *View {
	aligned := make([]diff.Column, len(columns))
	for i, column := range columns {
		aligned[i] = column.Column
	}
	v := &View{
		subject: subject, slots: look.SlotsOf(subject.Fixture), columns: columns, diff: diff.Align(subject.Fixture, aligned...),
		opened: map[*diff.Row]bool{}, shown: map[*diff.Row]bool{}, slotFaults: map[*compare.Answer][]compare.SlotFault{},
		changes: map[*diff.Row][]change{},
	}
	isOutdated := false
	v.diff.Walk(func(row *diff.Row) bool {
		// What a result of an earlier revision expected would read as what it gave, so it stays folded.
		if isOutdated = isOutdated || row.Member() == model.MemberFixtureDigest && row.Differs(); isOutdated && row.Member() == model.MemberExpected {
			v.opened[row] = false
			return false
		}
		if v.isStop(row) {
			v.stops = append(v.stops, row)
		}
		return row.Differs()
	})
	// A status and its reason differ because something else does, so they are stops only alone.
	if telling := slices.DeleteFunc(slices.Clone(v.stops), (*diff.Row).IsVerdict); len(telling) > 0 {
		v.stops = telling
	}
	v.flatten()
	if len(v.stops) > 0 {
		v.reveal(v.stops[0])
	} else {
		v.cursor.At = max(slices.IndexFunc(v.entries, func(e entry) bool { return isContent(e.row) }), 0)
	}
	return v
}

// isStop passes over what an answer lacks only because it did not complete.
func (v *View) isStop(row *diff.Row) bool {
	for column := range row.Cells {
		if cell := &row.Cells[column]; cell.Counts() && (cell.Node != nil || !v.columns[column].brokeOff()) {
			return true
		}
	}
	return false
}

func isContent(row *diff.Row) bool {
	return row.Parent == nil && row.Member() != model.MemberExpected && row.HasChildren()
}

func (v *View) current() entry { return v.entries[v.cursor.At] }

// Move steps the cursor.
func (v *View) Move(delta int) { v.cursor.Move(delta, len(v.entries)) }

// Page returns the number of rows that a page key moves.
func (v *View) Page() int { return v.cursor.Page() }

// Click moves the cursor to the yth line that Draw gave, or folds the row if it is there already.
func (v *View) Click(y int) {
	if before := v.cursor.At; v.cursor.Point(y-headHeight, len(v.entries)) && v.cursor.At == before {
		v.Toggle()
	}
}

// Differences returns the number of places at which some column differs.
func (v *View) Differences() int { return len(v.stops) }

// OnDifference reports whether some column differs at the cursor, or beneath it.
func (v *View) OnDifference() bool { return v.current().row.Differs() }

// FirstOf moves to the first difference of the column that shows this answer, if it has one.
func (v *View) FirstOf(answer *compare.Answer) {
	column := slices.IndexFunc(v.columns, func(c Column) bool { return c.Answer != nil && c.Answer == answer })
	v.suspect = column
	if at := slices.IndexFunc(v.stops, func(row *diff.Row) bool { return column >= 0 && row.Cells[column].Counts() }); at >= 0 {
		v.reveal(v.stops[at])
	}
}

// HasSeveralStops reports whether Next leads anywhere from the first difference.
func (v *View) HasSeveralStops() bool {
	return len(v.stops) > 1 || len(v.stops) == 1 && len(v.changesIn(v.stops[0])) > 1
}

// changeIn returns the index of the change that the pane begins with in a row.
func (v *View) changeIn(row *diff.Row) int {
	if row != v.changeRow {
		return 0
	}
	return v.changeAt
}

// Next moves to the next change in a long value, or else the next difference;
// with a direction of -1 to the previous. It goes round at the ends.
func (v *View) Next(direction int) {
	if len(v.stops) == 0 {
		return
	}
	if row := v.current().row; v.current().run == nil {
		if next := v.changeIn(row) + direction; next >= 0 && next < len(v.changesIn(row)) {
			v.changeRow, v.changeAt = row, next
			return
		}
	}
	next := slices.Index(v.stops, v.current().row) + direction
	if next == direction-1 {
		next = v.stopsAbove(v.current().row) + min(direction, 0)
	}
	row := v.stops[(next+len(v.stops))%len(v.stops)]
	if v.reveal(row); direction < 0 {
		v.changeRow, v.changeAt = row, max(len(v.changesIn(row))-1, 0)
	}
}

func (v *View) stopsAbove(target *diff.Row) int {
	count, reached := 0, false
	v.diff.Walk(func(row *diff.Row) bool {
		if reached = reached || row == target; !reached && count < len(v.stops) && v.stops[count] == row {
			count++
		}
		return !reached && (row.Differs() || isAbove(row, target))
	})
	return count
}

func isAbove(ancestor, row *diff.Row) bool {
	for row = row.Parent; row != nil; row = row.Parent {
		if row == ancestor {
			return true
		}
	}
	return false
}

// Search moves to the next row whose name or value holds text, in any case.
func (v *View) Search(text string) (found bool) {
	text = strings.ToLower(text)
	holds := func(s string) bool { return strings.Contains(strings.ToLower(s), text) }
	var first, next *diff.Row
	here, passed := v.current().row, false
	v.diff.Walk(func(row *diff.Row) bool {
		if next == nil && (holds(row.Name) || slices.ContainsFunc(row.Cells, func(c diff.Cell) bool {
			return c.Node != nil && (holds(c.Node.Value) || holds(c.Node.Type))
		})) {
			if passed {
				next = row
			} else if first == nil {
				first = row
			}
		}
		passed = passed || row == here
		// An expected result that is the reference's would only find everything twice.
		return next == nil && (row.Parent != nil || isContent(row) || row.Differs())
	})
	if next == nil {
		next = first
	}
	if next != nil {
		v.reveal(next)
	}
	return next != nil
}

// Path returns the path of the row at the cursor.
func (v *View) Path() string { return v.current().row.Path(focus(v.current().row)) }

// Value returns the value at the cursor: that of the first column that differs and has one.
func (v *View) Value() *model.Node { return v.current().row.Cells[focus(v.current().row)].Node }

// focus returns the column that a row is most about.
func focus(row *diff.Row) int {
	return max(slices.IndexFunc(row.Cells, func(c diff.Cell) bool { return c.Differs && c.Node != nil }), 0)
}

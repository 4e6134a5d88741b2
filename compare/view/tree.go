package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Column is one column of a [Tree].
type Column struct {
	diff.Column
	// Note and then Mark follow the name in the column's heading.
	Note string
	Mark Text
	// ShortNote, if set, stands in for a Note that has no room.
	ShortNote string
	// Answer is set if the column is a current result that is compared with the reference.
	Answer *compare.Answer

	// group is set if the column stands for one distinct answer among many.
	group compare.Group
	// falsePass is set if its status is PASS, and that is not true.
	falsePass bool
	// right is set if it is one of several right answers, so that no difference in it is a fault.
	right bool
	// anyArtifact is set on a reference for which any artifact is right.
	anyArtifact bool
}

// incomplete reports whether the column is an answer that did not run to its end.
func (c *Column) incomplete() bool { return c.Answer != nil && !c.Answer.Completed() }

// Tree is an aligned diff as a person reads it: folded to its differences, with a cursor.
// Callers change only Cursor.
type Tree struct {
	Columns []Column
	// Entries are the lines that are not folded away, and Cursor is an index into them.
	Entries []Entry
	Cursor  int
	// Stops are the rows that count as differences, from the top.
	Stops []*diff.Row
	// Unfolded is set while equal rows are shown too.
	Unfolded bool

	subject *compare.Case
	slots   SlotMarks
	diff    *diff.Diff
	// suspect is the column to explain first, if it is positive.
	suspect int

	// opened holds the folds that the user has set, and revealed the equal rows that they asked to see.
	opened, revealed map[*diff.Row]bool
	// minRun is the fewest equal rows that fold into one entry. It is 0 until FoldTo is called.
	minRun int
	// While the cursor is on passageRow, it is on that row's passage with index passageAt.
	passageRow *diff.Row
	passageAt  int

	// These cache what is slow to work out.
	slotFaults map[*compare.Answer][]compare.SlotFault
	passages   map[*diff.Row][]Passage
	namings    map[*diff.Row]Naming
}

// NewTree aligns the columns and puts the cursor on the first difference.
func NewTree(subject *compare.Case, columns ...Column) *Tree {
	t := &Tree{
		Columns: columns, subject: subject, slots: NewSlotMarks(subject.Fixture),
		diff:   diff.Align(subject.Fixture, lists.Map(columns, func(c Column) diff.Column { return c.Column })...),
		opened: map[*diff.Row]bool{}, revealed: map[*diff.Row]bool{},
		slotFaults: map[*compare.Answer][]compare.SlotFault{}, passages: map[*diff.Row][]Passage{}, namings: map[*diff.Row]Naming{},
	}
	outdated := slices.ContainsFunc(t.diff.Rows, func(row *diff.Row) bool { return row.Member() == model.MemberFixtureDigest && row.Differs() })
	t.diff.Walk(func(row *diff.Row) bool {
		// What a result of an earlier revision expected would be mistaken for its answer, so it stays folded.
		if outdated && row.Member() == model.MemberExpected {
			t.opened[row] = false
			return false
		}
		if t.isStop(row) {
			t.Stops = append(t.Stops, row)
		}
		return row.Differs()
	})
	// A status and its reason differ because something else does, so they count only if nothing else does.
	if others := slices.DeleteFunc(slices.Clone(t.Stops), (*diff.Row).IsVerdict); len(others) > 0 {
		t.Stops = others
	}
	// How right answers differ counts only if nothing is wrong.
	if faults := lists.Filter(t.Stops, t.showsFault); len(faults) > 0 {
		t.Stops = faults
	}
	t.flatten()
	if len(t.Stops) > 0 {
		t.reveal(t.Stops[0])
	} else {
		t.Cursor = max(slices.IndexFunc(t.Entries, func(e Entry) bool { return isContent(e.Row) }), 0)
	}
	return t
}

// isStop reports whether a row is a difference. What an incomplete answer lacks is none.
func (t *Tree) isStop(row *diff.Row) bool {
	if t.isRoutine(row) {
		return false
	}
	for column := range row.Cells {
		if cell := &row.Cells[column]; cell.Counts() && (cell.Node != nil || !t.Columns[column].incomplete()) {
			return true
		}
	}
	return false
}

// showsFault reports whether a row is a difference in a column that is not right.
func (t *Tree) showsFault(row *diff.Row) bool {
	for column := range row.Cells {
		if row.Cells[column].Counts() && !t.isRight(column) {
			return true
		}
	}
	return false
}

// isRight reports whether a column is right however it differs from the first, which is the reference or right too.
func (t *Tree) isRight(column int) bool {
	return t.Columns[column].right && (t.Columns[column].Answer != nil || t.Columns[0].right)
}

// isContent reports whether a row is a top-level tree of the answer itself, such as the artifact.
func isContent(row *diff.Row) bool {
	return row.Parent == nil && row.Member() != model.MemberExpected && row.HasChildren()
}

// Current returns the entry at the cursor.
func (t *Tree) Current() Entry { return t.Entries[t.Cursor] }

// Move moves the cursor by delta entries.
func (t *Tree) Move(delta int) { t.Cursor = max(min(t.Cursor+delta, len(t.Entries)-1), 0) }

// Focus explains an answer first, and moves to its first difference. answer may be nil.
func (t *Tree) Focus(answer *compare.Answer) {
	t.suspect = slices.IndexFunc(t.Columns, func(c Column) bool { return c.Answer != nil && c.Answer == answer })
	if t.suspect < 0 {
		return
	}
	if at := slices.IndexFunc(t.Stops, func(row *diff.Row) bool { return row.Cells[t.suspect].Counts() }); at >= 0 {
		t.reveal(t.Stops[at])
	}
}

// HasSeveralStops reports whether Next leads anywhere from the first difference.
func (t *Tree) HasSeveralStops() bool {
	return len(t.Stops) > 1 || len(t.Stops) == 1 && len(t.Passages(t.Stops[0])) > 1
}

// CurrentPassage returns the index of the passage at the cursor among those of its row.
func (t *Tree) CurrentPassage() int {
	if t.Current().Row != t.passageRow {
		return 0
	}
	return t.passageAt
}

// Next moves to the next passage of a long value, or else to the next difference.
// A direction of -1 moves back. It wraps around at the ends.
func (t *Tree) Next(direction int) {
	if len(t.Stops) == 0 {
		return
	}
	here := t.Current()
	if next := t.CurrentPassage() + direction; here.Run == nil && next >= 0 && next < len(t.Passages(here.Row)) {
		t.passageRow, t.passageAt = here.Row, next
		return
	}
	var next int
	if at := slices.Index(t.Stops, here.Row); at >= 0 {
		next = at + direction
	} else {
		next = t.stopsAbove(here.Row) + min(direction, 0)
	}
	row := t.Stops[(next+len(t.Stops))%len(t.Stops)]
	t.reveal(row)
	if direction < 0 {
		t.passageRow, t.passageAt = row, max(len(t.Passages(row))-1, 0)
	}
}

func (t *Tree) stopsAbove(target *diff.Row) (count int) {
	ancestors := map[*diff.Row]bool{}
	for row := target.Parent; row != nil; row = row.Parent {
		ancestors[row] = true
	}
	reached := false
	t.diff.Walk(func(row *diff.Row) bool {
		reached = reached || row == target
		if !reached && count < len(t.Stops) && t.Stops[count] == row {
			count++
		}
		return !reached && (row.Differs() || ancestors[row])
	})
	return count
}

// Search moves to the next row whose name, type or value contains text, ignoring case. It wraps around.
func (t *Tree) Search(text string) (found bool) {
	text = strings.ToLower(text)
	contains := func(s string) bool { return strings.Contains(strings.ToLower(s), text) }
	inCell := func(c diff.Cell) bool { return c.Node != nil && (contains(c.Node.Value) || contains(c.Node.Type)) }
	var first, next *diff.Row
	pastCursor := false
	t.diff.Walk(func(row *diff.Row) bool {
		if next == nil && (contains(row.Name) || slices.ContainsFunc(row.Cells, inCell)) {
			first = cmp.Or(first, row)
			if pastCursor {
				next = row
			}
		}
		pastCursor = pastCursor || row == t.Current().Row
		// Searching an expected result that equals the reference would find everything twice.
		return next == nil && (row.Parent != nil || isContent(row) || row.Differs())
	})
	if first != nil {
		t.reveal(cmp.Or(next, first))
	}
	return first != nil
}

// Path returns the path of the row at the cursor.
func (t *Tree) Path() string { return t.Current().Row.Path(mainColumn(t.Current().Row)) }

// Value returns the value at the cursor, which may be nil.
func (t *Tree) Value() *model.Node { return t.Current().Row.Cells[mainColumn(t.Current().Row)].Node }

// mainColumn returns the first column that differs in a row and has a value, or else 0.
func mainColumn(row *diff.Row) int {
	return max(slices.IndexFunc(row.Cells, func(c diff.Cell) bool { return c.Differs && c.Node != nil }), 0)
}

// anyNode returns the first value that a row has, or nil.
func anyNode(row *diff.Row) *model.Node {
	for _, cell := range row.Cells {
		if cell.Node != nil {
			return cell.Node
		}
	}
	return nil
}

package tree

import (
	"math"
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// entry is one line of the tree: a row, or a run of equal rows that begins with it.
type entry struct {
	row   *diff.Row
	run   []*diff.Row
	depth int
}

func (v *View) isOpen(row *diff.Row) bool {
	if open, set := v.opened[row]; set {
		return open
	}
	if !row.Differs() {
		return (v.everything && row.Member() != model.MemberExpected || len(v.stops) == 0 && isContent(row)) && row.HasChildren()
	}
	// What is only there or not there, or only elsewhere, says most as one line.
	return row.HasChildren() && (v.everything || slices.ContainsFunc(row.Cells, func(c diff.Cell) bool {
		return c.Differs && !c.Moved && c.Node != nil && row.Cells[0].Node != nil
	}))
}

// flatten lists the lines anew, keeping the cursor on its row.
func (v *View) flatten() {
	var at *diff.Row
	if len(v.entries) > 0 {
		at = v.current().row
	}
	v.entries, v.labelWidth = v.entries[:0], 0
	v.list(slices.DeleteFunc(slices.Clone(v.diff.Rows), v.tellsNothing), 0)
	for ; at != nil; at = at.Parent {
		if v.pointAt(at) {
			return
		}
	}
}

// tellsNothing reports whether a member is one that no column has, or only says again which fixture this is.
// A draft or another tool's result has more such, which are there only to make it a result.
func (v *View) tellsNothing(row *diff.Row) bool {
	if v.everything || v.shown[row] || row.Differs() {
		return false
	}
	isDraft := v.subject.Fixture.Draft
	switch row.Member() {
	case model.MemberFixtureID, model.MemberFixtureDigest:
		return true
	case model.MemberStatus:
		return isDraft || anyNode(row) == nil
	case model.MemberExpected, "repeatCountExecuted":
		return isDraft || v.subject.Comparison().Corpus.Imported != nil || anyNode(row) == nil
	default:
		return anyNode(row) == nil
	}
}

func (v *View) list(rows []*diff.Row, depth int) {
	folding := v.shortestRun > 0 && !v.everything && slices.ContainsFunc(rows, (*diff.Row).Differs)
	for len(rows) > 0 {
		length := 0
		for folding && length < len(rows) && v.mayHide(rows[length]) {
			length++
		}
		if folding && length >= v.shortestRun {
			v.entries, rows = append(v.entries, entry{rows[0], rows[:length], depth}), rows[length:]
			continue
		}
		for _, row := range rows[:max(length, 1)] {
			v.entries = append(v.entries, entry{row: row, depth: depth})
			v.labelWidth = max(v.labelWidth, indentStep*depth+labelLength(row))
			if v.isOpen(row) {
				v.list(row.Children(), depth+1)
			}
		}
		rows = rows[max(length, 1):]
	}
}

func (v *View) mayHide(row *diff.Row) bool {
	return !row.Differs() && !v.shown[row] && !v.opened[row] && row.Member() != model.MemberStatus
}

// foldToFit folds the longest equal runs first, and only as far as height needs.
func (v *View) foldToFit(height int) {
	for _, v.shortestRun = range [...]int{math.MaxInt, 12, 5, 3, 2} {
		if v.flatten(); len(v.entries) <= height {
			return
		}
	}
}

func (v *View) pointAt(row *diff.Row) bool {
	at := slices.IndexFunc(v.entries, func(e entry) bool { return e.row == row || slices.Contains(e.run, row) })
	if at >= 0 {
		v.cursor.At = at
	}
	return at >= 0
}

// reveal unfolds whatever hides a row, and puts the cursor on it.
func (v *View) reveal(row *diff.Row) {
	if v.changeRow = nil; v.pointAt(row) && v.current().run == nil {
		return
	}
	v.shown[row] = true
	for above := row.Parent; above != nil; above = above.Parent {
		v.opened[above] = true
	}
	v.flatten()
	v.pointAt(row)
}

// Toggle folds or unfolds the line at the cursor, and reports whether it is one that can.
func (v *View) Toggle() bool {
	switch at := v.current(); {
	case at.run != nil:
		for _, row := range at.run {
			v.shown[row] = true
		}
	case at.row.HasChildren():
		v.opened[at.row] = !v.isOpen(at.row)
	default:
		return false
	}
	v.flatten()
	return true
}

// Open unfolds the line at the cursor, or steps into it if it is open.
func (v *View) Open() {
	if at := v.current(); at.run == nil && v.isOpen(at.row) {
		v.Move(1)
	} else {
		v.Toggle()
	}
}

// Close folds the row at the cursor, or steps out of its parent.
func (v *View) Close() {
	if at := v.current(); at.run == nil && v.isOpen(at.row) {
		v.Toggle()
	} else if at.row.Parent != nil {
		v.pointAt(at.row.Parent)
	}
}

// ToggleAll unfolds everything, or folds back to the differences.
func (v *View) ToggleAll() {
	v.everything = !v.everything
	clear(v.opened)
	clear(v.shown)
	v.flatten()
}

// Resume takes over the cursor and folds of an earlier view, as far as its rows are still there.
func (v *View) Resume(earlier *View) {
	if earlier == nil {
		return
	}
	twins := twins{rows: map[*diff.Row]*diff.Row{}, matched: map[*diff.Row]bool{}, earlier: earlier.diff.Rows, now: v.diff.Rows}
	for row, open := range earlier.opened {
		if twin := twins.of(row); twin != nil {
			v.opened[twin] = open
		}
	}
	for row := range earlier.shown {
		if twin := twins.of(row); twin != nil {
			v.shown[twin] = true
		}
	}
	v.everything, v.shortestRun = earlier.everything, earlier.shortestRun
	v.flatten()
	if twin := twins.of(earlier.current().row); twin != nil && !v.pointAt(twin) {
		v.reveal(twin)
	}
}

// twins finds the rows of one diff in another, by path.
type twins struct {
	earlier, now []*diff.Row
	rows         map[*diff.Row]*diff.Row
	// matched holds the parents whose children have been looked for.
	matched map[*diff.Row]bool
}

func (t twins) of(row *diff.Row) *diff.Row {
	if t.matched[row.Parent] {
		return t.rows[row]
	}
	t.matched[row.Parent] = true
	earlier, now := t.earlier, t.now
	if row.Parent != nil {
		parent := t.of(row.Parent)
		if parent == nil {
			return nil
		}
		earlier, now = row.Parent.Children(), parent.Children()
	}
	byLabel := make(map[string]*diff.Row, len(now))
	for _, sibling := range slices.Backward(now) {
		byLabel[label(sibling)] = sibling
	}
	for _, sibling := range earlier {
		t.rows[sibling] = byLabel[label(sibling)]
	}
	return t.rows[row]
}

package view

import (
	"math"
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// Entry is one line of a [Tree]: a row, or a folded run of equal or routine rows that begins with Row.
type Entry struct {
	Row   *diff.Row
	Run   []*diff.Row
	Depth int
}

// IsOpen reports whether a row's children are listed beneath it.
func (t *Tree) IsOpen(row *diff.Row) bool {
	if open, set := t.opened[row]; set {
		return open
	}
	switch {
	case !row.HasChildren():
		return false
	case !row.Differs():
		return t.Unfolded && row.Member() != model.MemberExpected || len(t.Stops) == 0 && isContent(row)
	}
	// A subtree that is only added, missing or moved reads best as one line.
	return t.Unfolded || row.Cells[0].Node != nil && slices.ContainsFunc(row.Cells, func(c diff.Cell) bool { return c.Differs && !c.Moved && c.Node != nil })
}

// flatten rebuilds Entries, and keeps the cursor on its row or else on the nearest ancestor.
func (t *Tree) flatten() {
	var row *diff.Row
	if len(t.Entries) > 0 {
		row = t.Current().Row
	}
	t.Entries = t.Entries[:0]
	listed, folded := t.splitRoutine()
	t.appendEntries(listed, 0)
	if folded != nil {
		t.Entries = append(t.Entries, Entry{Row: folded[0], Run: folded})
	}
	for row != nil && !t.pointAt(row) {
		row = row.Parent
	}
}

func (t *Tree) appendEntries(rows []*diff.Row, depth int) {
	folding := t.minRun > 0 && !t.Unfolded && slices.ContainsFunc(rows, (*diff.Row).Differs)
	for len(rows) > 0 {
		length := 0
		for folding && length < len(rows) && t.mayFold(rows[length]) {
			length++
		}
		run := rows[:max(length, 1)]
		rows = rows[len(run):]
		if folding && length >= t.minRun {
			t.Entries = append(t.Entries, Entry{Row: run[0], Run: run, Depth: depth})
			continue
		}
		for _, row := range run {
			t.Entries = append(t.Entries, Entry{Row: row, Depth: depth})
			if t.IsOpen(row) {
				t.appendEntries(row.Children(), depth+1)
			}
		}
	}
}

func (t *Tree) mayFold(row *diff.Row) bool {
	return !row.Differs() && !t.revealed[row] && !t.opened[row] && row.Member() != model.MemberStatus
}

// FoldTo folds runs of equal rows, longest first, until there are at most maxEntries
// or no run is left. Only the first call has an effect, so that rows stay where they are.
func (t *Tree) FoldTo(maxEntries int) {
	if t.minRun > 0 {
		return
	}
	for _, minRun := range [...]int{math.MaxInt, 12, 5, 3, 2} {
		t.minRun = minRun
		t.flatten()
		if len(t.Entries) <= maxEntries {
			return
		}
	}
}

// pointAt moves the cursor to the entry that holds a row, and reports whether there is one.
func (t *Tree) pointAt(row *diff.Row) bool {
	at := slices.IndexFunc(t.Entries, func(e Entry) bool { return e.Row == row || slices.Contains(e.Run, row) })
	if at >= 0 {
		t.Cursor = at
	}
	return at >= 0
}

// reveal unfolds whatever hides a row, and puts the cursor on it.
func (t *Tree) reveal(row *diff.Row) {
	t.passageRow = nil
	if t.pointAt(row) && t.Current().Run == nil {
		return
	}
	t.revealed[row] = true
	for above := row.Parent; above != nil; above = above.Parent {
		t.opened[above] = true
	}
	t.flatten()
	t.pointAt(row)
}

// Toggle folds or unfolds the entry at the cursor, and reports whether it can be folded.
func (t *Tree) Toggle() bool {
	switch at := t.Current(); {
	case at.Run != nil:
		for _, row := range at.Run {
			t.revealed[row] = true
		}
	case at.Row.HasChildren():
		t.opened[at.Row] = !t.IsOpen(at.Row)
	default:
		return false
	}
	t.flatten()
	return true
}

// Open unfolds the entry at the cursor, or steps into it if it is open.
func (t *Tree) Open() {
	if at := t.Current(); at.Run == nil && t.IsOpen(at.Row) {
		t.Move(1)
	} else {
		t.Toggle()
	}
}

// Close folds the row at the cursor, or steps out to its parent.
func (t *Tree) Close() {
	if at := t.Current(); at.Run == nil && t.IsOpen(at.Row) {
		t.Toggle()
	} else if at.Row.Parent != nil {
		t.pointAt(at.Row.Parent)
	}
}

// ToggleAll unfolds everything, or folds back to the differences.
func (t *Tree) ToggleAll() {
	t.Unfolded = !t.Unfolded
	clear(t.opened)
	clear(t.revealed)
	t.flatten()
}

// Resume copies the cursor and folds of an earlier tree, as far as its rows still exist. earlier may be nil.
func (t *Tree) Resume(earlier *Tree) {
	if earlier == nil {
		return
	}
	matcher := rowMatcher{earlier.diff.Rows, t.diff.Rows, map[*diff.Row]*diff.Row{}}
	for row, open := range earlier.opened {
		if match := matcher.find(row); match != nil {
			t.opened[match] = open
		}
	}
	for row := range earlier.revealed {
		if match := matcher.find(row); match != nil {
			t.revealed[match] = true
		}
	}
	t.Unfolded = earlier.Unfolded
	t.minRun = earlier.minRun
	t.flatten()
	if match := matcher.find(earlier.Current().Row); match != nil && !t.pointAt(match) {
		t.reveal(match)
	}
}

// rowMatcher finds the rows of an earlier diff in the current one, by path.
type rowMatcher struct {
	earlier, current []*diff.Row
	matches          map[*diff.Row]*diff.Row
}

// find returns the current row with the path of an earlier one, or nil. It matches all siblings at once.
func (m rowMatcher) find(row *diff.Row) *diff.Row {
	if match, known := m.matches[row]; known {
		return match
	}
	earlier, current := m.earlier, m.current
	if row.Parent != nil {
		parent := m.find(row.Parent)
		if parent == nil {
			return nil
		}
		earlier, current = row.Parent.Children(), parent.Children()
	}
	byLabel := make(map[string]*diff.Row, len(current))
	for _, sibling := range slices.Backward(current) {
		byLabel[rowName(sibling)] = sibling
	}
	for _, sibling := range earlier {
		m.matches[sibling] = byLabel[rowName(sibling)]
	}
	return m.matches[row]
}

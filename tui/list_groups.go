package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
)

// listRow is a fixture, or the heading of its group if k is nil.
type listRow struct {
	group *view.FixtureGroup
	k     *compare.Case
}

// foldKey names a group from one refresh to the next.
type foldKey struct {
	grouping view.Grouping
	name     string
	gone     bool
}

func (l *list) keyOf(g *view.FixtureGroup) foldKey { return foldKey{l.grouping, g.Name, g.Gone} }

// isFolded reports whether a group shows only its heading, by the user's choice or else by its size and its failures.
func (l *list) isFolded(g *view.FixtureGroup) bool {
	if folded, set := l.folded[l.keyOf(g)]; set {
		return folded
	}
	switch {
	case g.IsRetired():
		return !l.narrowed()
	case len(g.Cases) == len(l.matched):
		return false
	case g.Scored && len(l.matched) > view.ManyRows:
		return len(g.Groups) == 0 || !g.IsMostOf(len(l.matched))
	}
	return g.AllPass() && !l.narrowed() && g.Name != string(compare.Fixed)
}

// appendRows appends each group's heading and, unless it is folded, its folders and fixtures.
func appendRows(rows []listRow, groups []*view.FixtureGroup, isFolded func(*view.FixtureGroup) bool) []listRow {
	for _, g := range groups {
		rows = append(rows, listRow{group: g})
		if isFolded(g) {
			continue
		}
		rows = appendRows(rows, g.Groups, isFolded)
		for _, k := range g.Own {
			rows = append(rows, listRow{g, k})
		}
	}
	return rows
}

// rowsIf returns the rows that the list would have with other folds. They last until the next call.
func (l *list) rowsIf(isFolded func(*view.FixtureGroup) bool) []listRow {
	l.spareRows = appendRows(l.spareRows[:0], l.groups, isFolded)
	return l.spareRows
}

// flatten rebuilds the rows, and keeps the cursor on its fixture or heading.
func (l *list) flatten() {
	at := l.Current()
	l.Rows = appendRows(l.Rows[:0], l.groups, l.isFolded)
	if at.group == nil {
		l.pointAtGravest()
	} else {
		l.pointAtRow(at)
	}
	l.Move(0)
}

// pointAtRow moves the cursor to a row's heading or fixture, which may be of an earlier comparison.
// A fixture with several rows stays in its group.
func (l *list) pointAtRow(row listRow) {
	isSame := func(r listRow) bool {
		if r.k == nil || row.k == nil {
			return r.k == row.k && l.keyOf(r.group) == l.keyOf(row.group)
		}
		return r.k.Fixture.ID == row.k.Fixture.ID
	}
	l.PointAt(isSame)
	l.PointAt(func(r listRow) bool { return isSame(r) && l.keyOf(r.group) == l.keyOf(row.group) })
}

// pointAtGravest moves the cursor to the gravest failure, or to the folded group that has it.
// Where the groups are changes, their order already says what is gravest.
func (l *list) pointAtGravest() {
	classes := compare.Classes()
	l.At = min(1, len(l.Rows)) // for a search that finds only fixtures that are gone
	best := len(classes)
	for at, row := range l.Rows {
		var class compare.Class
		switch {
		case row.group.Gone:
			continue
		case row.k != nil:
			class = row.k.Class
		case l.isFolded(row.group):
			class = row.group.Gravest()
		default:
			continue
		}
		rank := slices.Index(classes, class)
		if class != compare.Pass && (l.grouping == view.ByChange || l.run != nil) {
			rank = 0
		}
		if rank < best {
			l.At, best = at, rank
		}
	}
}

func (l *list) setFolded(g *view.FixtureGroup, folded bool) {
	l.folded[l.keyOf(g)] = folded
	l.flatten()
}

// reveal unfolds the groups around a row, and moves the cursor to it.
func (l *list) reveal(row listRow) {
	wasHidden := false
	for g := row.group; g != nil; g = g.Parent {
		if l.isFolded(g) {
			l.folded[l.keyOf(g)], wasHidden = false, true
		}
	}
	if wasHidden {
		l.Rows = appendRows(l.Rows[:0], l.groups, l.isFolded)
	}
	l.PointAt(func(r listRow) bool { return r == row })
}

// step moves to the next or previous fixture. It goes into the groups that are folded only for their size.
func (l *list) step(direction int) *compare.Case {
	rows := l.rowsIf(func(g *view.FixtureGroup) bool {
		_, chosen := l.folded[l.keyOf(g)]
		return l.isFolded(g) && (chosen || g.AllPass() || g.Gone)
	})
	for at := slices.Index(rows, l.Current()) + direction; at >= 0 && at < len(rows); at += direction {
		if rows[at].k != nil {
			l.reveal(rows[at])
			return rows[at].k
		}
	}
	return nil
}

// position returns the cursor's position among the fixtures shown.
func (l *list) position() (at, count int) {
	for i, row := range l.Rows {
		if row.k != nil {
			count++
		}
		if i == l.At {
			at = count
		}
	}
	return at, count
}

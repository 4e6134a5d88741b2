package view

import (
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// A result has members that only keep the books on its answer. They get a row where they are the news.

// isRoutine reports whether a row tells nothing that the other rows and the headings do not.
func (t *Tree) isRoutine(row *diff.Row) bool {
	switch row.Member() {
	case model.MemberStatus:
		return !t.inAnyColumn(row, t.statusIsNews)
	case model.MemberReason:
		return !t.inAnyColumn(row, t.reasonIsNews)
	case model.MemberRepeatCount: // an answer that broke off cannot have run them all
		return !t.inAnyColumn(row, func(row *diff.Row, column int) bool {
			return row.Cells[column].Differs && !t.Columns[column].incomplete()
		})
	case model.MemberFixtureID, model.MemberFixtureDigest, model.MemberExpected:
		return !row.Differs()
	default:
		return row.Parent == nil && anyNode(row) == nil
	}
}

func (t *Tree) inAnyColumn(row *diff.Row, holds func(row *diff.Row, column int) bool) bool {
	for column := range t.Columns {
		if holds(row, column) {
			return true
		}
	}
	return false
}

// statusIsNews is false for a true PASS, and for a FAIL that another row accounts for.
func (t *Tree) statusIsNews(row *diff.Row, column int) bool {
	cell := row.Cells[column]
	if cell.Node == nil || t.Columns[column].falsePass {
		return true
	}
	status := model.Status(cell.Node.Value)
	return status != model.Pass && status != model.Fail || cell.Differs && !t.answerDiffers(column)
}

// reasonIsNews is false where the reasons are equal, or say only that the answers are not.
func (t *Tree) reasonIsNews(row *diff.Row, column int) bool {
	if !row.Cells[column].Differs {
		return false
	}
	return !t.answerDiffers(column) || saysMore(row.Cells[0].Node) || saysMore(row.Cells[column].Node)
}

// saysMore reports whether a reason tells more than that the answer differs, or how its run ended. reason may be nil.
func saysMore(reason *model.Node) bool {
	return reason != nil && !slices.Contains([]string{model.ReasonMismatch, model.ReasonCrash, model.ReasonTimeout}, reason.Value)
}

// answerDiffers reports whether a column differs from the first in more than bookkeeping.
func (t *Tree) answerDiffers(column int) bool {
	bookkeeping := []model.Member{
		model.MemberFixtureID, model.MemberFixtureDigest, model.MemberStatus, model.MemberReason, model.MemberExpected, model.MemberRepeatCount,
	}
	return slices.ContainsFunc(t.diff.Rows, func(row *diff.Row) bool {
		return row.Cells[column].Differs && !slices.Contains(bookkeeping, row.Member())
	})
}

// splitRoutine returns the top-level rows to list, and the routine ones that differ. Routine ones that are equal are in neither.
func (t *Tree) splitRoutine() (listed, folded []*diff.Row) {
	for _, row := range t.diff.Rows {
		switch {
		case t.Unfolded || t.revealed[row] || !t.isRoutine(row):
			listed = append(listed, row)
		case row.Differs():
			folded = append(folded, row)
		}
	}
	return listed, folded
}

// IsRoutine reports whether the entry folds rows that differ only because others do.
func (e Entry) IsRoutine() bool { return e.Run != nil && e.Row.Differs() }

// RunCell returns what a column shows of a folded run: nothing if it is equal, and else its first row's value.
func (e Entry) RunCell(column int) Text {
	if node := e.Row.Cells[column].Node; e.IsRoutine() && node != nil {
		return Dim.Text(node.Value)
	}
	return nil
}

// Package diff lines up typed trees side by side, and lists where they differ.
package diff

import (
	"slices"

	"triptych/model"
)

// Column is one of the things that a diff sets side by side.
type Column struct {
	Name string
	// Members are an observation's or a projection's; nil for a column that has none.
	Members []model.Field
}

// Diff is one tree that aligns several columns, each compared with the first.
// Equal subtrees unfold on demand, so a Diff is for one goroutine at a time.
type Diff struct {
	Columns []Column
	// Rows has a row for each member.
	Rows []*Row
}

// Row is one place in the tree, with what each column has there.
type Row struct {
	Parent *Row
	Step   Step
	// Name is that of a member or field.
	Name  string
	Cells []Cell
	// ByPosition is set on a sequence that was too long to align by content.
	ByPosition bool

	children []*Row
	unfolded bool
}

// Cell is what one column has in one row.
type Cell struct {
	// Node is nil where the column has nothing.
	Node *model.Node
	// Index is an item's place in its own sequence.
	Index int
	// Home is where the first column has an item that is marked as out of order.
	Home int
	// Differs is set when the value is not the first column's, here or beneath.
	Differs bool
	// Mark says how it differs at this very place; empty if only beneath.
	Mark DifferenceKind
	// Explained is set when a difference above accounts for this one, so that
	// it is shown but not counted.
	Explained bool
	// Moved is set on an item that the other sequence has elsewhere.
	Moved bool

	// noResult is set in every cell of a column that has no members.
	noResult bool
}

// Counts reports whether the cell is a difference in its own right.
func (c *Cell) Counts() bool { return c.Mark != "" && !c.Explained }

// Walk visits rows, parents first, and goes beneath those for which visit returns true.
func (d *Diff) Walk(visit func(*Row) bool) { walk(d.Rows, visit) }

func walk(rows []*Row, visit func(*Row) bool) {
	for _, row := range rows {
		if visit(row) {
			walk(row.Children(), visit)
		}
	}
}

// Differences lists where one column departs from the first.
func (d *Diff) Differences(column int) []Difference {
	var differences []Difference
	d.Walk(func(row *Row) bool {
		cell := &row.Cells[column]
		if cell.Counts() {
			differences = append(differences, row.difference(column))
		}
		return cell.Differs && !cell.Explained && (cell.Mark == "" || cell.Mark == OtherOrder)
	})
	return differences
}

func (r *Row) difference(column int) Difference {
	cell := &r.Cells[column]
	steps := r.path(column, 0)
	return Difference{
		Kind: cell.Mark, Path: steps.String(), Pattern: steps.Pattern(), Want: r.Cells[0].Node, Got: cell.Node,
		Steps: steps, NoItems: r.Step == ItemStep && len(r.Parent.Cells[column].Node.Items) == 0,
	}
}

// Differs reports whether any column departs from the first, here or beneath.
func (r *Row) Differs() bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Differs })
}

// Counts reports whether any column has a difference in its own right here.
func (r *Row) Counts() bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Counts() })
}

// HasChildren reports whether any column has something beneath the row.
func (r *Row) HasChildren() bool {
	return slices.ContainsFunc(r.Cells, func(c Cell) bool {
		return c.Node != nil && (len(c.Node.Fields) > 0 || len(c.Node.Items) > 0 || c.Node.Inner != nil)
	})
}

// Index returns an item's index: the first column's where that has the item,
// else the given column's, else that of any.
func (r *Row) Index(column int) int {
	for _, cell := range [...]*Cell{&r.Cells[0], &r.Cells[column]} {
		if cell.Node != nil {
			return cell.Index
		}
	}
	return r.Cells[slices.IndexFunc(r.Cells, func(c Cell) bool { return c.Node != nil })].Index
}

// Member returns the member that a row at the top stands for. It is empty for any other row.
func (r *Row) Member() model.Member {
	if r.Parent != nil {
		return ""
	}
	return model.Member(r.Name)
}

// Path returns the row's path, with the column's indexes where the first has no item.
func (r *Row) Path(column int) string { return r.path(column, 0).String() }

// Pattern returns the row's path without indexes.
func (r *Row) Pattern() string { return r.path(0, 0).Pattern() }

// path returns the row's path, with capacity for beneath more steps.
func (r *Row) path(column, beneath int) Path {
	step := PathStep{Step: r.Step, Name: r.Name}
	if r.Step == ItemStep {
		step.Index = r.Index(column)
	}
	if r.Parent == nil {
		return append(make(Path, 0, beneath+1), step)
	}
	return append(r.Parent.path(column, beneath+1), step)
}

// IsVerdict reports whether the row is the status or its reason, which differ because something else does.
func (r *Row) IsVerdict() bool {
	return r.Member() == model.MemberStatus || r.Member() == model.MemberReason
}

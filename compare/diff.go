package compare

import (
	"slices"
	"strconv"

	"triptych/model"
)

// Column is one of the things that a diff sets side by side.
type Column struct {
	Name string
	// Members are an observation's or a projection's; nil for a column that has none.
	Members []model.Field
}

// Diff is one tree that aligns several columns, each held to the first.
// Equal subtrees unfold on demand, so a Diff is for one goroutine at a time.
type Diff struct {
	Columns []Column
	// Rows has a row for each member.
	Rows []*Row
}

// Step says how a row hangs from its parent.
type Step uint8

// The steps.
const (
	// FieldStep leads to a member or a field.
	FieldStep Step = iota
	// ItemStep leads to an item of a sequence.
	ItemStep
	// InnerStep leads to an optional's value or a variant's payload. It adds nothing to a path.
	InnerStep
)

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

	void bool
}

// Counts reports whether the cell is a difference in its own right.
func (c *Cell) Counts() bool { return c.Mark != "" && !c.Explained }

// Diff aligns the projection that would pass, named "reference", with each side's.
func (k *Case) Diff() *Diff {
	columns := []Column{{"reference", k.Fixture.Projection().Members()}}
	for i := range k.Sides {
		columns = append(columns, k.Sides[i].Column())
	}
	return Align(k.Fixture, columns...)
}

// Column returns the side's projection as a column to a diff.
func (s *Side) Column() Column {
	if s.Result == nil {
		return Column{Name: s.Implementation}
	}
	return Column{s.Implementation, s.Result.Projection().Members()}
}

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
	difference := Difference{Kind: cell.Mark, Path: r.Path(column), Pattern: r.Pattern(), Want: r.Cells[0].Node, Got: cell.Node, isInner: r.Step == InnerStep}
	if r.Step == ItemStep {
		difference.isItem, difference.noItems = true, len(r.Parent.Cells[column].Node.Items) == 0
	}
	for r.Step != FieldStep {
		r = r.Parent
	}
	difference.name = r.Name
	return difference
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

// Path returns the row's path, with the column's indexes where the first has no item.
func (r *Row) Path(column int) string { return string(r.appendPath(nil, column)) }

// Pattern returns the row's path without indexes.
func (r *Row) Pattern() string { return string(r.appendPath(nil, noIndexes)) }

// noIndexes stands for a column in a path that is a pattern.
const noIndexes = -1

func (r *Row) appendPath(path []byte, column int) []byte {
	if r.Parent != nil {
		path = r.Parent.appendPath(path, column)
	}
	switch {
	case r.Step == FieldStep:
		return appendField(path, r.Name)
	case r.Step == InnerStep:
		return path
	case column == noIndexes:
		return append(path, "[]"...)
	}
	return appendIndex(path, r.Index(column))
}

func appendField(path []byte, name string) []byte {
	switch {
	case !model.IsPlainName(name):
		return append(path, "["+model.Quote(name)+"]"...)
	case len(path) > 0:
		path = append(path, '.')
	}
	return append(path, name...)
}

func appendIndex(path []byte, index int) []byte {
	return append(strconv.AppendInt(append(path, '['), int64(index), 10), ']')
}

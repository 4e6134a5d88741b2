package diff

import (
	"slices"

	"triptych/compare/internal/sequence"
	"triptych/model"
)

// Align builds the diff of columns that list the same members. The first column's Members must not be nil.
func Align(fixture *model.Fixture, columns ...Column) *Diff {
	diff := &Diff{Columns: columns, Rows: newRows(nil, FieldStep, len(columns[0].Members), len(columns))}
	for at, row := range diff.Rows {
		row.Name = columns[0].Members[at].Name
		for i, column := range columns {
			if column.Members == nil {
				row.Cells[i].noResult = true
			} else {
				row.Cells[i].Node = column.Members[at].Value
			}
		}
		if row.Member() == model.MemberStableFailure {
			row.markPrecedence(fixture.Precedence)
		}
		row.compareCells()
	}
	return diff
}

func newRows(parent *Row, step Step, count, columns int) []*Row {
	rows := make([]Row, count)
	pointers := make([]*Row, count)
	cells := make([]Cell, count*columns)
	for i := range rows {
		rows[i] = Row{Parent: parent, Step: step, Cells: cells[i*columns : (i+1)*columns]}
		pointers[i] = &rows[i]
	}
	return pointers
}

// Rung returns a failure's place on a fixture's ladder of failures, from 1. It is
// 0 for a failure that is not on the ladder, and for none.
func Rung(ladder []model.Failure, failure *model.Node) int {
	return 1 + slices.IndexFunc(ladder, func(rung model.Failure) bool { return rung.Tree().Equal(failure) })
}

func (r *Row) markPrecedence(ladder []model.Failure) {
	first := Rung(ladder, r.Cells[0].Node)
	for i := range r.Cells {
		if first > 0 && Rung(ladder, r.Cells[i].Node) > first {
			r.Cells[i].Mark = Precedence
		}
	}
}

// compareCells checks each cell against the first, and unfolds the row if any differs.
func (r *Row) compareCells() {
	base := r.Cells[0].Node
	for i := range r.Cells {
		cell := &r.Cells[i]
		cell.Differs = !cell.noResult && !base.Equal(cell.Node)
		if !cell.Differs {
			cell.Mark = ""
			cell.Moved = false
		} else if cell.Mark == "" {
			cell.Mark = headDifference(base, cell.Node)
		}
	}
	if r.Differs() {
		r.Children()
	}
}

// headDifference returns how two nodes differ apart from their children.
func headDifference(want, got *model.Node) DifferenceKind {
	switch {
	case want.SameHead(got):
		return ""
	case got == nil:
		return Missing
	case want == nil:
		return Additional
	case want.Kind != got.Kind:
		return OtherKind
	case want.Type != got.Type:
		return OtherType
	case want.Domain != got.Domain:
		return OtherDomain
	case want.Kind == model.Slot:
		return OtherSlot
	}
	return OtherValue
}

// Children returns the rows beneath. Where columns differ in shape, the fields of
// some come before the items of others, so that each can be read whole.
func (r *Row) Children() []*Row {
	if r.unfolded || !r.HasChildren() {
		return r.children
	}
	r.unfolded = true
	nodes := make([]*model.Node, len(r.Cells))
	for i, cell := range r.Cells {
		switch {
		case cell.Node == nil:
			nodes[i] = &emptyNode
		case cell.Differs || !r.Cells[0].Node.EqualAsSpelled(cell.Node):
			nodes[i] = cell.Node
		default: // sharing the node makes every comparison beneath a pointer check
			nodes[i] = r.Cells[0].Node
		}
	}
	items, reordered := r.itemRows(nodes)
	r.children = slices.Concat(r.fieldRows(nodes), items, r.innerRows(nodes))
	for _, child := range r.children {
		for i, above := range r.Cells {
			child.Cells[i].noResult = above.noResult
			child.Cells[i].Explained = above.Explained || above.Mark != "" || child.Cells[i].Moved
		}
		child.compareCells()
	}
	for _, i := range reordered {
		if r.Cells[i].Mark == "" {
			r.Cells[i].Mark = OtherOrder
		}
	}
	return r.children
}

// emptyNode stands for an absent node, which has no children.
var emptyNode model.Node

// fieldRows returns a row for each name, and another for each repeat of a name.
func (r *Row) fieldRows(nodes []*model.Node) []*Row {
	if !slices.ContainsFunc(nodes, func(n *model.Node) bool { return !sameNames(n, nodes[0]) }) {
		return r.parallelFieldRows(nodes)
	}
	type occurrence struct {
		name    string
		earlier int
	}
	var rows []*Row
	byName := map[occurrence]*Row{}
	for column, node := range nodes {
		seen := map[string]int{}
		for _, field := range node.Fields {
			key := occurrence{field.Name, seen[field.Name]}
			seen[field.Name]++
			row := byName[key]
			if row == nil {
				row = &Row{Parent: r, Step: FieldStep, Name: field.Name, Cells: make([]Cell, len(nodes))}
				byName[key] = row
				rows = append(rows, row)
			}
			row.Cells[column].Node = field.Value
			if key.earlier > 0 && row.Cells[0].Node == nil {
				row.Cells[column].Mark = Duplicate
			}
		}
	}
	return rows
}

func sameNames(a, b *model.Node) bool {
	return slices.EqualFunc(a.Fields, b.Fields, func(x, y model.Field) bool { return x.Name == y.Name })
}

// parallelFieldRows is the fast path for nodes that list the same names in the same order.
func (r *Row) parallelFieldRows(nodes []*model.Node) []*Row {
	rows := newRows(r, FieldStep, len(nodes[0].Fields), len(nodes))
	for at, row := range rows {
		row.Name = nodes[0].Fields[at].Name
		for column, node := range nodes {
			row.Cells[column].Node = node.Fields[at].Value
		}
	}
	return rows
}

// itemRows returns a row for each aligned item, and the columns whose items are in another order than the first's.
func (r *Row) itemRows(nodes []*model.Node) (rows []*Row, reordered []int) {
	if !slices.ContainsFunc(nodes, func(n *model.Node) bool { return len(n.Items) > 0 }) {
		return nil, nil
	}
	table := sequence.Align(nodes)
	r.ByPosition = table.ByPosition
	rows = newRows(r, ItemStep, len(table.Rows), len(nodes))
	for at, entries := range table.Rows {
		for column, entry := range entries {
			cell := &rows[at].Cells[column]
			if entry.Index != sequence.None {
				cell.Node = nodes[column].Items[entry.Index]
				cell.Index = entry.Index
			}
			switch {
			case entry.Duplicate:
				cell.Mark = Duplicate
			case entry.Moved:
				cell.Mark = OtherOrder
				cell.Moved = true
				cell.Home = entry.Home
				if !slices.Contains(reordered, column) {
					reordered = append(reordered, column)
				}
			}
		}
	}
	return rows, reordered
}

func (r *Row) innerRows(nodes []*model.Node) []*Row {
	if !slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Inner != nil }) {
		return nil
	}
	rows := newRows(r, InnerStep, 1, len(nodes))
	for column, node := range nodes {
		rows[0].Cells[column].Node = node.Inner
	}
	return rows
}

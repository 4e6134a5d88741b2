// Package sequence lines up the items of several lists, so that an inserted item
// takes one row and leaves the rest side by side. It only proposes partners:
// whether they are equal is for the caller to say.
package sequence

import (
	"slices"

	"triptych/model"
)

// None is the index of no item.
const None = -1

// Table has a row for each place, and in it an entry for each list. Read from
// the top, a column has all the items of its list in their order.
type Table struct {
	Rows [][]Entry
	// ByPosition is set when some stretch was too long to line up by content.
	ByPosition bool
}

// Entry is what one list has in one row.
type Entry struct {
	// Index is the item's place in its list, or None.
	Index int
	// Duplicate marks a later occurrence of a member of a set.
	Duplicate bool
	// Moved marks an item that the first list has at Home, or the lack of an
	// item that this list has elsewhere.
	Moved bool
	Home  int
}

// item is a node with a number that it shares with the nodes equal to it.
type item struct {
	node  *model.Node
	id    int
	index int
}

// Align lines up the items of the nodes, each against those of the first.
func Align(nodes []*model.Node) Table {
	sets := make([]bool, len(nodes))
	for i, node := range nodes {
		sets[i] = node.Kind == model.Set
	}
	var table Table
	table.add(numberItems(nodes), sets, 0)
	return table
}

func numberItems(nodes []*model.Node) [][]item {
	lists := make([][]item, len(nodes))
	idOf := numbering(nodes)
	for i, node := range nodes {
		if earlier := slices.Index(nodes, node); earlier < i {
			lists[i] = lists[earlier]
			continue
		}
		lists[i] = make([]item, len(node.Items))
		for index, child := range node.Items {
			lists[i][index] = item{child, idOf(child), index}
		}
	}
	return lists
}

// numbering chooses the cheapest way to give the nodes' items their ids. Keys
// are costly, and nested lists would compute them again at every depth.
func numbering(nodes []*model.Node) func(*model.Node) int {
	const few = 8
	switch {
	case !slices.ContainsFunc(nodes, func(n *model.Node) bool { return n != nodes[0] && len(n.Items) > 0 }):
		last := 0 // there is only one distinct list, so any ids will do
		return func(*model.Node) int { last++; return last }
	case !slices.ContainsFunc(nodes, func(n *model.Node) bool { return len(n.Items) > few }):
		var seen []*model.Node
		return func(node *model.Node) int {
			if id := slices.IndexFunc(seen, node.Equal); id >= 0 {
				return id
			}
			seen = append(seen, node)
			return len(seen) - 1
		}
	}
	var key []byte
	ids := map[string]int{}
	return func(node *model.Node) int {
		key = node.AppendKey(key[:0])
		id, known := ids[string(key)]
		if !known {
			id = len(ids)
			ids[string(key)] = id
		}
		return id
	}
}

// add appends the rows of the lists from anchor on. What they insert at one
// place of the anchor is lined up in turn, against the next list.
func (t *Table) add(lists [][]item, sets []bool, anchor int) {
	if !slices.ContainsFunc(lists[anchor:], func(list []item) bool { return len(list) > 0 }) {
		return
	}
	matches := make([]*match, len(lists))
	for column := anchor + 1; column < len(lists); column++ {
		matches[column] = matchLists(lists[anchor], lists[column], sets[column] && anchor == 0)
		t.ByPosition = t.ByPosition || matches[column].byPosition
	}
	next := make([]int, len(lists))
	inserted := make([][]item, len(lists))
	for at := 0; at <= len(lists[anchor]); at++ {
		for column := anchor + 1; column < len(lists); column++ {
			from := next[column]
			next[column] = matches[column].endOfInsertions(at, from)
			inserted[column] = lists[column][from:next[column]]
		}
		t.add(inserted, sets, anchor+1)
		if at == len(lists[anchor]) {
			break
		}
		row := slices.Repeat([]Entry{{Index: None}}, len(lists))
		row[anchor].Index = lists[anchor][at].index
		for column := anchor + 1; column < len(lists); column++ {
			if matches[column].partner[at] != None {
				row[column].Index = lists[column][next[column]].index
				next[column]++
			}
		}
		t.Rows = append(t.Rows, row)
	}
	if anchor == 0 {
		for _, row := range t.Rows {
			for column := 1; column < len(row); column++ {
				matches[column].annotate(&row[column], row[0].Index)
			}
		}
	}
}

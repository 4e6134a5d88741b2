package sequence

import "slices"

// match pairs the items of two lists, keeping the order of both. Its indexes
// are positions in the two lists as given.
type match struct {
	// partner has, for each item of the base, its partner in the other list or None.
	partner []int
	// taken and duplicate are by item of the other list.
	taken, duplicate []bool
	// home has, for each item of the other list that moved, its place in the base; else None.
	home []int
	// movedAway marks the items of the base that moved away.
	movedAway  []bool
	byPosition bool
}

func matchLists(base, other []item, set bool) *match {
	m := &match{
		partner: slices.Repeat([]int{None}, len(base)), movedAway: make([]bool, len(base)),
		home: slices.Repeat([]int{None}, len(other)), taken: make([]bool, len(other)), duplicate: make([]bool, len(other)),
	}
	base, other = renumbered(base), renumbered(other)
	if set {
		other = m.withoutDuplicates(base, other)
	}
	if len(base) == len(other) {
		// A pure reordering, and edits that leave no item out of place, read best side by side.
		inBase, inOther := displaced(base, other)
		if moved := countCommon(inBase, inOther); moved == 0 || moved == len(inBase) {
			m.pairInOrder(base, other)
			m.findMoves(inBase, inOther)
			return m
		}
	}
	m.pairEqual(base, other)
	m.findMoves(
		without(base, func(it item) bool { return m.partner[it.index] != None }),
		without(other, func(it item) bool { return m.taken[it.index] }))
	m.pairEdited(
		without(base, func(it item) bool { return m.movedAway[it.index] }),
		without(other, func(it item) bool { return m.home[it.index] != None }))
	return m
}

// renumbered returns a sublist with its indexes starting from 0.
func renumbered(list []item) []item {
	if len(list) == 0 || list[0].index == 0 {
		return list
	}
	list = slices.Clone(list)
	for i := range list {
		list[i].index = i
	}
	return list
}

func without(list []item, drop func(item) bool) []item {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

func countIDs(list []item) map[int]int {
	counts := make(map[int]int, len(list))
	for _, it := range list {
		counts[it.id]++
	}
	return counts
}

func (m *match) pair(a, b item) {
	m.partner[a.index] = b.index
	m.taken[b.index] = true
}

func (m *match) pairInOrder(base, other []item) {
	for i := range min(len(base), len(other)) {
		m.pair(base[i], other[i])
	}
}

// withoutDuplicates sets aside the repeats of a member that the base does not repeat too.
func (m *match) withoutDuplicates(base, other []item) []item {
	allowed := countIDs(base)
	seen := map[int]int{}
	return without(other, func(it item) bool {
		seen[it.id]++
		m.duplicate[it.index] = seen[it.id] > max(allowed[it.id], 1)
		return m.duplicate[it.index]
	})
}

// countCommon counts the items that two lists share, in any order.
func countCommon(base, other []item) int {
	counts := countIDs(base)
	common := 0
	for _, it := range other {
		if counts[it.id] > 0 {
			counts[it.id]--
			common++
		}
	}
	return common
}

// displaced returns the items at the positions where two lists of one length differ.
func displaced(base, other []item) (inBase, inOther []item) {
	for i := range base {
		if base[i].id != other[i].id {
			inBase, inOther = append(inBase, base[i]), append(inOther, other[i])
		}
	}
	return inBase, inOther
}

// findMoves marks the items that both lists have out of place.
func (m *match) findMoves(base, other []item) {
	places := map[int][]int{}
	for _, it := range base {
		places[it.id] = append(places[it.id], it.index)
	}
	for _, it := range other {
		if free := places[it.id]; len(free) > 0 {
			m.home[it.index] = free[0]
			m.movedAway[free[0]] = true
			places[it.id] = free[1:]
		}
	}
}

// endOfInsertions returns the end of the other list's items, starting at from, that go
// before the base's item at. Insertions are put before the next item that has a partner.
func (m *match) endOfInsertions(at, from int) int {
	switch {
	case at == len(m.partner):
		return len(m.taken)
	case m.partner[at] == None:
		return from
	}
	return m.partner[at]
}

func (m *match) annotate(entry *Entry, baseIndex int) {
	switch {
	case entry.Index != None:
		entry.Duplicate = m.duplicate[entry.Index]
		entry.Home = m.home[entry.Index]
		entry.Moved = entry.Home != None
	case baseIndex != None:
		entry.Moved = m.movedAway[baseIndex]
		entry.Home = baseIndex
	}
}

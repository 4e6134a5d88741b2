package sequence

import (
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// maxLCSItems bounds the search for common items, whose time grows with the
// square of its input. It also keeps every rune below the surrogates, which go-diff loses.
const maxLCSItems = 6000

// pairEqual pairs as many equal items as keep their order. Lists that are too
// long to search are first cut at their landmarks, and a stretch that is still
// too long is paired by position.
func (m *match) pairEqual(base, other []item) {
	base, other = m.pairEnds(base, other)
	if m.pairLCS(base, other) {
		return
	}
	baseFrom, otherFrom := 0, 0
	for _, mark := range append(landmarks(base, other), landmark{len(base), len(other)}) {
		baseGap, otherGap := m.pairEnds(base[baseFrom:mark.inBase], other[otherFrom:mark.inOther])
		if !m.pairLCS(baseGap, otherGap) {
			m.byPosition = true
			m.pairInOrder(baseGap, otherGap)
		}
		m.pairInOrder(base[mark.inBase:min(mark.inBase+1, len(base))], other[mark.inOther:])
		baseFrom, otherFrom = mark.inBase+1, mark.inOther+1
	}
}

// pairLCS pairs a longest common subsequence, or nothing if that would take too long.
func (m *match) pairLCS(base, other []item) (done bool) {
	if len(base) == 0 || len(other) == 0 {
		return true
	}
	base, other = sharedWith(base, other), sharedWith(other, base)
	head, tail := commonEnds(base, other)
	if ends := head + tail; min(len(base), len(other)) > ends && len(base)+len(other)-2*ends > maxLCSItems {
		return false
	}
	base, other = m.pairEnds(base, other)
	if len(base) > 0 && len(other) > 0 {
		m.pairByDiff(base, other)
	}
	return true
}

// sharedWith returns the items of list that other has too.
func sharedWith(list, other []item) []item {
	counts := countIDs(other)
	return without(list, func(it item) bool { return counts[it.id] == 0 })
}

func (m *match) pairByDiff(base, other []item) {
	runes := map[int]rune{}
	spell := func(list []item) []rune {
		text := make([]rune, len(list))
		for i, it := range list {
			if runes[it.id] == 0 {
				runes[it.id] = rune(len(runes) + 1)
			}
			text[i] = runes[it.id]
		}
		return text
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // or the answer would depend on the clock
	for _, edit := range differ.DiffMainRunes(spell(base), spell(other), false) {
		length := utf8.RuneCountInString(edit.Text)
		if edit.Type == diffmatchpatch.DiffEqual {
			m.pairInOrder(base[:length], other[:length])
		}
		if edit.Type != diffmatchpatch.DiffInsert {
			base = base[length:]
		}
		if edit.Type != diffmatchpatch.DiffDelete {
			other = other[length:]
		}
	}
}

// pairEnds pairs the common beginning and end, and returns what lies between.
func (m *match) pairEnds(base, other []item) (restOfBase, restOfOther []item) {
	head, tail := commonEnds(base, other)
	m.pairInOrder(base[:head], other)
	m.pairInOrder(base[len(base)-tail:], other[len(other)-tail:])
	return base[head : len(base)-tail], other[head : len(other)-tail]
}

// commonEnds returns the lengths of the common beginning and end, which never overlap.
func commonEnds(a, b []item) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head].id == b[head].id {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail].id == b[len(b)-1-tail].id {
		tail++
	}
	return head, tail
}

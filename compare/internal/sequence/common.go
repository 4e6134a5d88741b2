package sequence

import (
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// mostToSearch bounds the search for common items, whose time grows with the
// square of its input. It also keeps every rune below the surrogates, which go-diff loses.
const mostToSearch = 6000

// pairEqual pairs as many equal items as keep their order.
func (m *match) pairEqual(base, other []item) {
	base, other = m.pairEnds(base, other)
	inBase, inOther := countIDs(base), countIDs(other)
	base, other = m.pairEnds(
		without(base, func(it item) bool { return inOther[it.id] == 0 }),
		without(other, func(it item) bool { return inBase[it.id] == 0 }))
	if len(base) == 0 || len(other) == 0 {
		return
	}
	if len(base)+len(other) > mostToSearch {
		m.byPosition = true
		return
	}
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

// pairEnds pairs the common beginning and end, and gives what lies between.
func (m *match) pairEnds(base, other []item) (restOfBase, restOfOther []item) {
	for len(base) > 0 && len(other) > 0 && base[0].id == other[0].id {
		m.pair(base[0], other[0])
		base, other = base[1:], other[1:]
	}
	for len(base) > 0 && len(other) > 0 && base[len(base)-1].id == other[len(other)-1].id {
		m.pair(base[len(base)-1], other[len(other)-1])
		base, other = base[:len(base)-1], other[:len(other)-1]
	}
	return base, other
}

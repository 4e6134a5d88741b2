package sequence

import (
	"slices"

	"triptych/model"
)

// maxScoredPairs limits how many pairs of items are scored in one gap.
const maxScoredPairs = 10_000

// pairEdited pairs, as edits, the items that both lists have left between two equal items.
func (m *match) pairEdited(base, other []item) {
	for len(base) > 0 && len(other) > 0 {
		baseGap := gapLength(base, func(it item) bool { return m.partner[it.index] != None })
		otherGap := gapLength(other, func(it item) bool { return m.taken[it.index] })
		m.pairGap(base[:baseGap], other[:otherGap])
		base, other = base[min(baseGap+1, len(base)):], other[min(otherGap+1, len(other)):]
	}
}

func gapLength(list []item, paired func(item) bool) int {
	if at := slices.IndexFunc(list, paired); at >= 0 {
		return at
	}
	return len(list)
}

func (m *match) pairGap(base, other []item) {
	switch {
	case len(base) == 0 || len(other) == 0:
	case len(base) == len(other):
		m.pairInOrder(base, other)
	case len(base)*len(other) > maxScoredPairs:
		m.byPosition = true
		m.pairInOrder(base, other)
	case len(base) < len(other):
		choosePartners(base, other, m.pair)
	default:
		choosePartners(other, base, func(b, a item) { m.pair(a, b) })
	}
}

// choosePartners pairs every item of few, in order, with the items of many that are most like them.
func choosePartners(few, many []item, pair func(ofFew, ofMany item)) {
	spare := len(many) - len(few)
	// best[i][skipped] is the highest total similarity that few[i:] can reach in many[i+skipped:].
	best := make([][]int, len(few)+1)
	best[len(few)] = make([]int, spare+1)
	for i := range slices.Backward(few) {
		best[i] = make([]int, spare+2)
		best[i][spare+1] = -1
		for skipped := spare; skipped >= 0; skipped-- {
			best[i][skipped] = max(similarity(few[i].node, many[i+skipped].node)+best[i+1][skipped], best[i][skipped+1])
		}
	}
	skipped := 0
	for i := range few {
		for best[i][skipped] != similarity(few[i].node, many[i+skipped].node)+best[i+1][skipped] {
			skipped++
		}
		pair(few[i], many[i+skipped])
	}
}

// similarity scores how likely one node is an edit of the other, from their first few parts.
func similarity(a, b *model.Node) int {
	const maxParts, perChild = 16, 8
	if a.Kind != b.Kind || a.Type != b.Type {
		return 0
	}
	score := 1
	for i := 0; i < min(len(a.Value), len(b.Value), maxParts) && a.Value[i] == b.Value[i]; i++ {
		score++
	}
	for _, field := range a.Fields[:min(len(a.Fields), maxParts)] {
		if slices.ContainsFunc(b.Fields[:min(len(b.Fields), maxParts)], func(f model.Field) bool { return f.Name == field.Name && f.Value.Equal(field.Value) }) {
			score += perChild
		}
	}
	for i := range min(len(a.Items), len(b.Items), maxParts) {
		if a.Items[i].Equal(b.Items[i]) {
			score += perChild
		}
	}
	return score
}

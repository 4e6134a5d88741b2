package sequence

import (
	"cmp"
	"slices"
)

// landmark is the places of an item that each of two lists has once.
type landmark struct{ inBase, inOther int }

// landmarks returns the most landmarks that are in one order in both lists, by patience sorting.
func landmarks(base, other []item) []landmark {
	inBase, inOther := countIDs(base), countIDs(other)
	placeInOther := make(map[int]int, len(other))
	for at, it := range other {
		placeInOther[it.id] = at
	}
	type chain struct {
		landmark
		before *chain
	}
	// best[n] is the chain of n+1 landmarks that ends earliest in other.
	var best []*chain
	for at, it := range base {
		if inBase[it.id] != 1 || inOther[it.id] != 1 {
			continue
		}
		next := &chain{landmark: landmark{at, placeInOther[it.id]}}
		n, _ := slices.BinarySearchFunc(best, next, func(a, b *chain) int { return cmp.Compare(a.inOther, b.inOther) })
		if n > 0 {
			next.before = best[n-1]
		}
		best = slices.Replace(best, n, min(n+1, len(best)), next)
	}
	if len(best) == 0 {
		return nil
	}
	var marks []landmark
	for link := best[len(best)-1]; link != nil; link = link.before {
		marks = append(marks, link.landmark)
	}
	slices.Reverse(marks)
	return marks
}

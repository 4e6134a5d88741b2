package tui

import (
	"slices"

	"triptych/compare"
	"triptych/tui/internal/look"
	"triptych/tui/internal/tree"
)

// zoom is a choice of columns for the diff.
type zoom struct {
	name    string
	columns func() []tree.Column
	// side is the one implementation that the zoom is about, if there is one.
	side *compare.Side
	// hidden are the sides that have no column.
	hidden []*compare.Side
	// earlier is set where the first column is the baseline's.
	earlier bool
}

// zoomsOf lists all columns together, then the reference with each side, then
// each pair, then each side's earlier result with its present one.
func zoomsOf(k *compare.Case) []zoom {
	reference := func() tree.Column {
		return tree.Column{Column: compare.Column{Name: "reference", Members: k.Fixture.Projection().Members()}}
	}
	plain := func(side *compare.Side) tree.Column {
		return tree.Column{Column: side.Column(), Badge: look.Side(side)}
	}
	held := func(side *compare.Side) tree.Column {
		column := plain(side)
		column.Side = side
		return column
	}
	zooms := []zoom{{name: "all columns", columns: func() []tree.Column {
		columns := []tree.Column{reference()}
		for i := range k.Sides {
			columns = append(columns, held(&k.Sides[i]))
		}
		return columns
	}}}
	var pairs, earlier []zoom
	for i := range k.Sides {
		side := &k.Sides[i]
		zooms = append(zooms, zoom{name: side.Implementation, side: side, hidden: sidesBut(k, i, i),
			columns: func() []tree.Column { return []tree.Column{reference(), held(side)} }})
		for j := i + 1; j < len(k.Sides) && side.Result != nil; j++ {
			pairs = append(pairs, zoom{name: side.Implementation + "-" + k.Sides[j].Implementation, hidden: sidesBut(k, i, j),
				columns: func() []tree.Column { return []tree.Column{plain(side), plain(&k.Sides[j])} }})
		}
		if before := earlierSide(k, side); before != nil {
			earlier = append(earlier, zoom{name: side.Implementation + " before and now", side: side, earlier: true, columns: func() []tree.Column {
				columns := []tree.Column{plain(before), plain(side)}
				columns[0].Name, columns[1].Name = side.Implementation+" before", side.Implementation+" now"
				return columns
			}})
		}
	}
	return slices.Concat(zooms, pairs, earlier)
}

// sidesBut lists the sides other than two, those at fault first.
func sidesBut(k *compare.Case, first, second int) (sides []*compare.Side) {
	var sound []*compare.Side
	for i := range k.Sides {
		switch side := &k.Sides[i]; {
		case i == first || i == second:
		case len(side.Findings) > 0:
			sides = append(sides, side)
		default:
			sound = append(sound, side)
		}
	}
	return append(sides, sound...)
}

// earlierSide returns a side's valid result in the baseline, or nil.
func earlierSide(k *compare.Case, side *compare.Side) *compare.Side {
	if k.Previous == nil {
		return nil
	}
	if before := k.Previous.Side(side.Implementation); before != nil && before.Result != nil {
		return before
	}
	return nil
}

// firstAtFault returns the zoom on the suspect, or on the first side that has a finding, or on the first side.
func firstAtFault(zooms []zoom, suspect string) int {
	if at := slices.IndexFunc(zooms, func(z zoom) bool { return z.side != nil && z.side.Implementation == suspect }); at >= 0 {
		return at
	}
	return max(slices.IndexFunc(zooms, func(z zoom) bool { return z.side != nil && len(z.side.Findings) > 0 }), 1)
}

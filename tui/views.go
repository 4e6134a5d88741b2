package tui

import (
	"slices"

	"triptych/compare"
	"triptych/tui/internal/look"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// The views of a fixture.
const (
	diffView = iota
	slotsView
	precedenceView
	repeatsView
	inputView
	evidenceView
)

var viewNames = []string{"Diff", "Slots", "Precedence", "Repeats", "Input", "Evidence"}

// tellingViews says, for each view but the diff, whether it shows something that is wrong.
func tellingViews(k *compare.Case) []bool {
	telling := make([]bool, len(viewNames))
	for i := range k.Sides {
		side := &k.Sides[i]
		telling[slotsView] = telling[slotsView] || len(k.Fixture.Slots) > 0 &&
			slices.ContainsFunc(side.Differences(), func(d compare.Difference) bool { return d.Kind == compare.OtherSlot })
		telling[precedenceView] = telling[precedenceView] || len(k.Fixture.Precedence) > 0 && side.Completed() && k.Standing(side).Rung != 1
	}
	telling[repeatsView] = k.Findings.Has(compare.RepeatsDiffer)
	telling[inputView] = k.Findings.Has(compare.SourceClass)
	telling[evidenceView] = slices.ContainsFunc([]compare.Rule{compare.OverBudget, compare.Leak, compare.InvalidResult, compare.DuplicateResult}, k.Findings.Has)
	return telling
}

// openingView is the diff, unless what is wrong shows only, or better, in another view.
func openingView(k *compare.Case, telling []bool) int {
	switch {
	case telling[repeatsView]:
		return repeatsView
	case k.Findings.Has(compare.ReferenceMismatch):
		return diffView
	}
	return max(slices.Index(telling, true), diffView)
}

// page draws one of the views that are only read.
func page(view int, c *compare.Comparison, k *compare.Case, review compare.Review, width int) []paint.Line {
	switch view {
	case slotsView:
		return pages.Slots(k, width)
	case precedenceView:
		return pages.Precedence(k, width)
	case inputView:
		return pages.Input(k, width)
	}
	return pages.Evidence(c, k, review, width)
}

// zoom is a choice of columns for the diff.
type zoom struct {
	name    string
	parties func() []tree.Party
	// side is the one implementation that the zoom is about, if there is one.
	side *compare.Side
	// earlier is set where the first column is the baseline's.
	earlier bool
}

// zoomsOf lists all columns together, then the reference with each side, then
// each pair, then each side's earlier result with its present one.
func zoomsOf(k *compare.Case) []zoom {
	reference := func() tree.Party {
		return tree.Party{Column: compare.Column{Name: "reference", Members: k.Fixture.Projection().Members()}}
	}
	plain := func(side *compare.Side) tree.Party { return tree.Party{Column: side.Column(), Badge: look.Side(side)} }
	held := func(side *compare.Side) tree.Party {
		party := plain(side)
		party.Side = side
		return party
	}
	zooms := []zoom{{name: "all columns", parties: func() []tree.Party {
		parties := []tree.Party{reference()}
		for i := range k.Sides {
			parties = append(parties, held(&k.Sides[i]))
		}
		return parties
	}}}
	var pairs, earlier []zoom
	for i := range k.Sides {
		side := &k.Sides[i]
		zooms = append(zooms, zoom{name: side.Implementation, side: side, parties: func() []tree.Party { return []tree.Party{reference(), held(side)} }})
		for j := i + 1; j < len(k.Sides) && side.Result != nil; j++ {
			pairs = append(pairs, zoom{name: side.Implementation + "-" + k.Sides[j].Implementation,
				parties: func() []tree.Party { return []tree.Party{plain(side), plain(&k.Sides[j])} }})
		}
		if before := earlierSide(k, side); before != nil {
			earlier = append(earlier, zoom{name: side.Implementation + " before and now", side: side, earlier: true, parties: func() []tree.Party {
				parties := []tree.Party{plain(before), plain(side)}
				parties[0].Name, parties[1].Name = side.Implementation+" before", side.Implementation+" now"
				return parties
			}})
		}
	}
	return slices.Concat(zooms, pairs, earlier)
}

// earlierSide gives a side's valid result in the baseline, or nil.
func earlierSide(k *compare.Case, side *compare.Side) *compare.Side {
	if k.Previous == nil {
		return nil
	}
	if before := k.Previous.Side(side.Implementation); before != nil && before.Result != nil {
		return before
	}
	return nil
}

// firstAtFault gives the zoom on the first side that has a finding, or on the first side.
func firstAtFault(zooms []zoom) int {
	return max(slices.IndexFunc(zooms, func(z zoom) bool { return z.side != nil && len(z.side.Findings) > 0 }), 1)
}

package page

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// matrix is what each implementation passes in the groups of one grouping.
type matrix struct {
	Name   string  `json:"name"`
	Groups []group `json:"groups"`
}

type group struct {
	Title     view.Text `json:"title"`
	Selection string    `json:"selection"`
	Size      string    `json:"size"`
	Scores    []score   `json:"scores"`
	Faults    view.Text `json:"faults,omitzero"`
	// Ranks are its places among its siblings, in each of the contents' orders.
	Ranks  []int   `json:"ranks"`
	Groups []group `json:"groups,omitzero"`
	IsOpen bool    `json:"isOpen,omitzero"`
}

// score is how many of some answers pass.
type score struct {
	Share   string `json:"share"`
	Percent string `json:"percent"`
	// Level is that share in hundredths. It is 100 only for all.
	Level int `json:"level"`
}

func newScore(passing, all int) score {
	return score{Share: view.Share(passing, all), Percent: view.Percent(passing, all), Level: 100 * passing / max(all, 1)}
}

func (b *builder) addMatrices() {
	b.Orders = lists.Map(view.Orders(), func(order view.Order) string { return string(order) })
	for _, grouping := range lists.Filter(b.catalog.Groupings, view.Grouping.IsScored) {
		groups := b.groups(grouping, b.catalog.Group(grouping, view.ByName, b.catalog.Cases))
		b.Matrices = append(b.Matrices, matrix{Name: string(grouping), Groups: groups})
	}
}

func (b *builder) groups(grouping view.Grouping, siblings []*view.FixtureGroup) []group {
	ranks := map[*view.FixtureGroup][]int{}
	for _, order := range view.Orders() {
		for rank, g := range slices.SortedFunc(slices.Values(siblings), order.Compare) {
			ranks[g] = append(ranks[g], rank)
		}
	}
	return lists.Map(siblings, func(g *view.FixtureGroup) group {
		title := g.Title.String()
		if g.Name != "" {
			title = string(grouping) + " " + g.Name
		}
		return group{
			Title: g.Title, Selection: b.linkTo(string(grouping)+":"+g.Name, title, g.Cases).Selection, Size: model.Number(len(g.Cases)),
			Scores: lists.Map(g.Passes, func(passing int) score { return newScore(passing, len(g.Cases)) }),
			Faults: g.FaultsInBrief(), Ranks: ranks[g], Groups: b.groups(grouping, g.Groups), IsOpen: b.startsOpen(g),
		}
	})
}

// startsOpen is true of a folder that fails in a small suite, and of one that is nearly the whole suite.
func (b *builder) startsOpen(g *view.FixtureGroup) bool {
	const fewFolders = 12
	all := len(b.Comparison.Cases)
	isSmall := all <= view.ManyRows && len(g.Groups) <= fewFolders && g.Totals[compare.Pass] < len(g.Cases)
	return len(g.Groups) > 0 && (isSmall || g.IsMostOf(all))
}

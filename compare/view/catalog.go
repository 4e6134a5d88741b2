package view

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
)

// ManyRows is the number of fixtures beyond which a list is easier to take in as folded groups.
const ManyRows = 100

// Catalog is what a list needs to know about a comparison's fixtures, whatever its filter. Build it once.
type Catalog struct {
	Comparison *compare.Comparison
	// Cases and Retired are in natural order of id, in which a caption stands for a hash.
	Cases, Retired []*compare.Case
	// Groupings are those that suit the comparison.
	Groupings []Grouping
	// Captions holds, by id, what to show beside the ids that say nothing.
	Captions map[string]string

	folders folderTree
}

// NewCatalog sorts a comparison's fixtures, and finds their folders and captions.
func NewCatalog(c *compare.Comparison) *Catalog {
	retired := c.Retired()
	catalog := &Catalog{Comparison: c, Captions: captions(slices.Concat(c.Cases, retired)), folders: newFolderTree(c.Cases)}
	catalog.Cases, catalog.Retired = catalog.inOrder(c.Cases), catalog.inOrder(retired)
	suits := map[Grouping]bool{
		ByClass:      true,
		ByFolder:     catalog.folders.branches(),
		ByTag:        slices.ContainsFunc(c.Cases, func(k *compare.Case) bool { return len(k.Fixture.Tags) > 0 }),
		ByTransition: slices.ContainsFunc(c.Cases, func(k *compare.Case) bool { return k.Fixture.Transition != c.Cases[0].Fixture.Transition }),
		ByGuard:      len(c.RegressionTotals) > 0,
		ByProfile:    len(c.Corpus.Profiles) > 1,
		ByChange:     c.Baseline != nil,
	}
	all := []Grouping{ByClass, ByFolder, ByTag, ByTransition, ByGuard, ByProfile, ByChange}
	catalog.Groupings = lists.Filter(all, func(g Grouping) bool { return suits[g] })
	return catalog
}

func (c *Catalog) inOrder(cases []*compare.Case) []*compare.Case {
	type keyed struct {
		key string
		k   *compare.Case
	}
	sorted := lists.Map(cases, func(k *compare.Case) keyed {
		id := k.Fixture.ID
		if caption := c.Captions[id]; caption != "" && endsInHash(id) {
			return keyed{strings.TrimRight(id, hexDigits) + caption + " " + id, k}
		}
		return keyed{id, k}
	})
	slices.SortFunc(sorted, func(a, b keyed) int { return CompareNatural(a.key, b.key) })
	return lists.Map(sorted, func(each keyed) *compare.Case { return each.k })
}

// Opening returns the grouping that a list starts in: folders where the failures would fill many screens.
func (c *Catalog) Opening() Grouping {
	if len(c.Cases)-c.Comparison.Totals[compare.Pass] > ManyRows && slices.Contains(c.Groupings, ByFolder) {
		return ByFolder
	}
	return ByClass
}

// Describe returns a fixture's caption, or else its title unless its id has that already.
func (c *Catalog) Describe(k *compare.Case) string {
	if caption := c.Captions[k.Fixture.ID]; caption != "" || strings.Contains(k.Fixture.ID, k.Fixture.Title) {
		return caption
	}
	return k.Fixture.Title
}

// Sorted returns some of the comparison's cases in the catalog's order.
func (c *Catalog) Sorted(cases []*compare.Case) []*compare.Case {
	wanted := make([]bool, len(c.Cases))
	for _, k := range cases {
		wanted[k.Index] = true
	}
	return lists.Filter(c.Cases, func(k *compare.Case) bool { return wanted[k.Index] })
}

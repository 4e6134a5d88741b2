package compare

import (
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
)

// splitIntoParts sorts the answers of a mismatch into parts, by the set of paths at which they differ.
func (c *Cause) splitIntoParts() {
	if c.Rule != ReferenceMismatch && c.Rule != Quarantine {
		return
	}
	byPaths := map[string]*Cause{}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if a.Cause != c || !a.Findings.Has(ReferenceMismatch) {
				continue
			}
			paths := differingPaths(a)
			key := strings.Join(paths, "\n")
			if byPaths[key] == nil {
				byPaths[key] = &Cause{ID: shortHash(c.ID + "\n" + key), Rule: c.Rule, Parent: c, Paths: paths}
				c.Parts = append(c.Parts, byPaths[key])
			}
			byPaths[key].add(a)
		}
	}
	slices.SortStableFunc(c.Parts, biggestFirst)
}

func (c *Cause) add(a *Answer) {
	a.Part = c
	if len(c.Cases) == 0 || c.Cases[len(c.Cases)-1] != a.Case {
		c.Cases = append(c.Cases, a.Case)
	}
	if c.Rule != Quarantine && !slices.Contains(c.Implementations, a.Implementation) {
		c.Implementations = append(c.Implementations, a.Implementation)
	}
}

// differingPaths lists, sorted and without indexes, the paths at which an answer departs from the reference.
func differingPaths(a *Answer) []string {
	return sortedUnique(lists.Map(a.Differences(), func(d diff.Difference) string { return d.Pattern }))
}

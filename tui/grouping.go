package tui

import (
	"cmp"
	"slices"

	"triptych/compare"
)

// grouping is a way to sort fixtures under headings.
type grouping struct {
	name  string
	keyOf func(*compare.Case) string
	// order lists the headings that come first; the others follow by name.
	order []string
}

const (
	byClass  = "class"
	byChange = "change"

	noRegressionClass = "no regression class"
	lostGroup         = "lost"
)

func groupingsFor(c *compare.Comparison) []grouping {
	groupings := []grouping{
		{byClass, func(k *compare.Case) string { return string(k.Class) }, names(compare.Classes())},
	}
	if len(c.RegressionTotals) > 0 {
		groupings = append(groupings, grouping{"regression", func(k *compare.Case) string { return cmp.Or(k.Fixture.RegressionClass, noRegressionClass) }, nil})
	}
	if len(c.Corpus.Profiles) > 1 {
		groupings = append(groupings, grouping{"profile", func(k *compare.Case) string { return k.Fixture.Profile }, nil})
	}
	if c.Baseline != nil {
		groupings = append(groupings, grouping{byChange, func(k *compare.Case) string { return string(k.Change) }, names(compare.Changes())})
	}
	return groupings
}

func names[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

// group is the fixtures under one heading, gravest first and then by id.
type group struct {
	name   string
	cases  []*compare.Case
	totals compare.Totals
	// regressions counts the answers that regressed.
	regressions int
	// lost is set where the cases are the baseline's.
	lost bool
}

func (g grouping) sort(cases []*compare.Case) []*group {
	classes := compare.Classes()
	sorted := map[string][][]*compare.Case{}
	for _, k := range cases {
		key := g.keyOf(k)
		buckets := sorted[key]
		if buckets == nil {
			buckets = make([][]*compare.Case, len(classes))
			sorted[key] = buckets
		}
		class := slices.Index(classes, k.Class)
		buckets[class] = append(buckets[class], k)
	}
	var groups []*group
	for name, buckets := range sorted {
		totals := compare.Totals{}
		for class, bucket := range buckets {
			totals[classes[class]] = len(bucket)
		}
		next := &group{name: name, cases: slices.Concat(buckets...), totals: totals}
		if g.name == byChange && name == string(compare.Regressed) {
			for _, k := range next.cases {
				next.regressions += len(k.Changed(compare.Regressed))
			}
		}
		groups = append(groups, next)
	}
	rank := func(name string) int {
		if name == noRegressionClass {
			return 1
		}
		return slices.Index(g.order, name)
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(rank(a.name)-rank(b.name), cmp.Compare(a.name, b.name)) })
	return groups
}

func (g *group) allPass() bool { return !g.lost && g.totals[compare.Pass] == len(g.cases) }

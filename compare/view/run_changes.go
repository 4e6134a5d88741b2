package view

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// ChangedIn returns the cases whose answer a run broke, fixed or changed, by id, and counts those that are no longer compared.
func ChangedIn(c *compare.Comparison, run *compare.PastRun) (cases []*compare.Case, gone int) {
	for _, t := range slices.Concat(run.Broke, run.Fixed, run.Changed) {
		if k := c.Case(t.FixtureID); k != nil {
			cases = append(cases, k)
		} else {
			gone++
		}
	}
	slices.SortFunc(cases, func(a, b *compare.Case) int { return a.Index - b.Index })
	return cases, gone
}

// GroupByRun sorts some of the cases of [ChangedIn] under headings, by what the run did to them.
// Those that it broke for good come first, with those of one cause together.
func GroupByRun(run *compare.PastRun, cases []*compare.Case) []*FixtureGroup {
	stillBroken := &FixtureGroup{Name: "still broken", Title: ChangeOf(compare.Regressed, "broke, and still broken")}
	mended := &FixtureGroup{Name: "broke", Title: Unsteady.Text("↓ broke, and passed again later")}
	fixed := &FixtureGroup{Name: string(compare.Fixed), Title: Change(compare.Fixed)}
	changed := &FixtureGroup{Name: string(compare.Changed), Title: ChangeOf(compare.Changed, "failed in another way")}
	groupOf := map[string]*FixtureGroup{}
	for group, transitions := range map[*FixtureGroup][]compare.Transition{mended: run.Broke, fixed: run.Fixed, changed: run.Changed} {
		for _, t := range transitions {
			groupOf[t.FixtureID] = group
		}
	}
	var broken []*compare.Case
	for _, k := range cases {
		if b := k.Answer(run.Implementation).Past().Break(); b != nil && b.FirstBad == run {
			broken = append(broken, k)
		} else {
			group := groupOf[k.Fixture.ID]
			group.Cases = append(group.Cases, k)
		}
	}
	causes := CausesIn(broken, run.Implementation)
	for _, share := range causes {
		stillBroken.Cases = append(stillBroken.Cases, share.Cases...)
	}
	stillBroken.Detail = Dim.Text("in " + model.Plural(len(causes), "cause"))
	groups := slices.DeleteFunc([]*FixtureGroup{stillBroken, mended, fixed, changed}, func(g *FixtureGroup) bool { return len(g.Cases) == 0 })
	for _, group := range groups {
		group.Own, group.Totals = group.Cases, compare.Totals{}
		for _, k := range group.Cases {
			group.Totals[k.Class]++
		}
	}
	return groups
}

// CauseShare is those of some cases that have one cause.
type CauseShare struct {
	// Cause is nil for answers that have none, as where the implementation now has no report.
	Cause *compare.Cause
	Cases []*compare.Case
}

// CausesIn groups cases by the present cause of one implementation's answer, biggest first.
func CausesIn(cases []*compare.Case, implementation string) (shares []CauseShare) {
	places := map[*compare.Cause]int{}
	for _, k := range cases {
		cause := k.Answer(implementation).Cause
		if _, isKnown := places[cause]; !isKnown {
			places[cause] = len(shares)
			shares = append(shares, CauseShare{Cause: cause})
		}
		share := &shares[places[cause]]
		share.Cases = append(share.Cases, k)
	}
	slices.SortStableFunc(shares, func(a, b CauseShare) int { return len(b.Cases) - len(a.Cases) })
	return shares
}

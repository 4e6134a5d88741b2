package view

import (
	"cmp"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Grouping is a way to sort fixtures under headings.
type Grouping string

// The groupings.
const (
	ByClass      Grouping = "class"
	ByFolder     Grouping = "folder"
	ByTag        Grouping = "tag"
	ByTransition Grouping = "transition"
	// ByGuard is by regression class. Screens call that a guard, since they also show what has regressed.
	ByGuard   Grouping = "guard"
	ByProfile Grouping = "profile"
	ByChange  Grouping = "change"
)

// IsScored reports whether the groups are parts of the suite, of which each implementation passes a share.
func (g Grouping) IsScored() bool { return g != ByClass && g != ByChange }

// key returns the query key that selects one of the groups.
func (g Grouping) key() string {
	if g == ByGuard {
		return "regression"
	}
	return string(g)
}

// Order is a way to sort scored groups.
type Order string

// The orders.
const (
	MostFailing Order = "most failing"
	Weakest     Order = "weakest"
	ByName      Order = "name"
)

// Orders lists the orders, the usual one first.
func Orders() []Order { return []Order{MostFailing, Weakest, ByName} }

// Compare orders two groups that have the same parent.
func (o Order) Compare(a, b *FixtureGroup) int {
	byName := CompareNatural(a.Name, b.Name)
	switch o {
	case MostFailing:
		return cmp.Or(b.Failing()-a.Failing(), byName)
	case Weakest:
		return cmp.Or(cmp.Compare(a.strength(), b.strength()), b.Failing()-a.Failing(), byName)
	default:
		return byName
	}
}

// Group sorts some of the catalog's cases, given in its order, under headings. A fixture is under each of its tags.
func (c *Catalog) Group(g Grouping, order Order, cases []*compare.Case) (groups []*FixtureGroup) {
	if g == ByFolder {
		return c.folders.group(cases, order)
	}
	if !g.IsScored() {
		order = MostFailing
	}
	held := map[string][]*compare.Case{}
	for _, k := range cases {
		if g != ByTag || len(k.Fixture.Tags) == 0 {
			name := g.nameOf(k)
			held[name] = append(held[name], k)
			continue
		}
		for i, tag := range k.Fixture.Tags {
			if slices.Index(k.Fixture.Tags, tag) == i {
				held[tag] = append(held[tag], k)
			}
		}
	}
	for name, own := range held {
		group := newGroup(name, own, nil, order)
		group.Title, group.Detail = g.heading(group)
		group.Scored = g.IsScored()
		if group.Scored && name != "" {
			group.Key = g.key()
		}
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b *FixtureGroup) int { return cmp.Or(g.rank(a.Name)-g.rank(b.Name), order.Compare(a, b)) })
	return groups
}

// nameOf returns the name of a case's only group; empty if it has no tag, guard or the like.
func (g Grouping) nameOf(k *compare.Case) string {
	switch g {
	case ByClass:
		return string(k.Class)
	case ByTransition:
		return k.Fixture.Transition
	case ByGuard:
		return k.Fixture.RegressionClass
	case ByProfile:
		return k.Fixture.Profile
	case ByChange:
		return string(k.Change)
	default:
		return ""
	}
}

// rank places the headings whose place is fixed.
func (g Grouping) rank(name string) int {
	switch {
	case g == ByClass:
		return slices.Index(compare.Classes(), compare.Class(name))
	case g == ByChange:
		return slices.Index(compare.Changes(), compare.Change(name))
	case name == "":
		return 1
	}
	return 0
}

func (g Grouping) heading(group *FixtureGroup) (title, detail Text) {
	change := compare.Change(group.Name)
	switch {
	case group.Name == "":
		return Dim.Text("no " + string(g)), nil
	case g.IsScored():
		return Plain.Text(group.Name), nil
	case g == ByClass:
		return Class(compare.Class(group.Name)), nil
	case change == compare.Same:
		return Plain.Text(group.Name), Totals(group.Totals)
	case change == compare.Regressed:
		return Change(change), whoRegressed(group.Cases)
	}
	return Change(change), Totals(group.Totals)
}

// whoRegressed returns "3 in rust, 2 in swift". Like its heading, it counts fixtures.
func whoRegressed(cases []*compare.Case) Text {
	const maxNamed = 3
	counts := map[string]int{}
	var names []string
	for _, k := range cases {
		for _, a := range NotableChanges(k) {
			if counts[a.Implementation] == 0 {
				names = append(names, a.Implementation)
			}
			counts[a.Implementation]++
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	named, more := model.Head(names, maxNamed)
	parts := lists.Map(named, func(name string) Text { return Plain.Text(model.Number(counts[name]) + " in " + name) })
	return join(", ", append(parts, andMore(more, "implementation"))...)
}

// NotableChanges returns the answers that best explain a fixture's change; nil if none stands out.
func NotableChanges(k *compare.Case) compare.Group {
	switch regressed := k.Changed(compare.Regressed); {
	case regressed != nil:
		return regressed
	case k.Change == compare.Regressed: // a newcomer fails what all others pass
		return lists.Filter(k.Answers, func(a *compare.Answer) bool { return !a.Passes() })
	case k.Changed(compare.Fixed) != nil:
		return k.Changed(compare.Fixed)
	}
	return k.Changed(compare.Changed)
}

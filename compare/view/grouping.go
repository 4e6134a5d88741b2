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
	ByRegression Grouping = "regression"
	ByProfile    Grouping = "profile"
	ByChange     Grouping = "change"
)

const noRegressionClass = "no regression class"

// Groupings lists the groupings that suit a comparison.
func Groupings(c *compare.Comparison) []Grouping {
	suits := map[Grouping]bool{ByClass: true, ByRegression: len(c.RegressionTotals) > 0, ByProfile: len(c.Corpus.Profiles) > 1, ByChange: c.Baseline != nil}
	return lists.Filter([]Grouping{ByClass, ByRegression, ByProfile, ByChange}, func(g Grouping) bool { return suits[g] })
}

// FixtureGroup is the fixtures under one heading, gravest first and then by id.
type FixtureGroup struct {
	Name   string
	Cases  []*compare.Case
	Totals compare.Totals
	// Title is the heading, and Detail what follows its count.
	Title, Detail Text
	// Lost is set if the cases are the baseline's.
	Lost bool
}

// AllPass reports whether every fixture of the group passes.
func (g *FixtureGroup) AllPass() bool { return !g.Lost && g.Totals[compare.Pass] == len(g.Cases) }

// Group sorts cases under headings. Only ByChange shows the lost ones.
func (g Grouping) Group(cases, lost []*compare.Case) (groups []*FixtureGroup) {
	classes := compare.Classes()
	buckets := map[string][][]*compare.Case{} // by heading, then by class
	for _, k := range cases {
		name, class := g.nameOf(k), slices.Index(classes, k.Class)
		if buckets[name] == nil {
			buckets[name] = make([][]*compare.Case, len(classes))
		}
		bucket := &buckets[name][class]
		*bucket = append(*bucket, k)
	}
	for name, byClass := range buckets {
		group := &FixtureGroup{Name: name, Cases: slices.Concat(byClass...), Totals: compare.Totals{}}
		for i, class := range classes {
			group.Totals[class] = len(byClass[i])
		}
		group.Title, group.Detail = g.heading(group)
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b *FixtureGroup) int {
		return cmp.Or(g.rank(a.Name)-g.rank(b.Name), cmp.Compare(a.Name, b.Name))
	})
	if g == ByChange && len(lost) > 0 {
		groups = slices.Insert(groups, 0, &FixtureGroup{
			Name: "lost", Cases: lost, Lost: true, Title: Bad.Text("− lost"), Detail: Dim.Text("in the baseline, and no longer compared"),
		})
	}
	return groups
}

func (g Grouping) nameOf(k *compare.Case) string {
	switch g {
	case ByRegression:
		return cmp.Or(k.Fixture.RegressionClass, noRegressionClass)
	case ByProfile:
		return k.Fixture.Profile
	case ByChange:
		return string(k.Change)
	default:
		return string(k.Class)
	}
}

// rank orders the headings. Those of one rank follow by name.
func (g Grouping) rank(name string) int {
	switch {
	case g == ByClass:
		return slices.Index(compare.Classes(), compare.Class(name))
	case g == ByChange:
		return slices.Index(compare.Changes(), compare.Change(name))
	case name == noRegressionClass:
		return 1
	}
	return 0
}

func (g Grouping) heading(group *FixtureGroup) (title, detail Text) {
	change := compare.Change(group.Name)
	switch {
	case g == ByClass:
		return Class(compare.Class(group.Name)), nil
	case g != ByChange || change == compare.Same:
		return Plain.Text(group.Name), Totals(group.Totals)
	case change != compare.Regressed:
		return Change(change), Totals(group.Totals)
	}
	answers := 0
	for _, k := range group.Cases {
		answers += len(k.Changed(compare.Regressed))
	}
	return Change(change), join("   ", Bad.Text(model.Plural(answers, "answer")), Totals(group.Totals))
}

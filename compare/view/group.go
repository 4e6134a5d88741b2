package view

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"triptych/compare"
	"triptych/model"
)

// FixtureGroup is the fixtures under one heading.
type FixtureGroup struct {
	// Name tells the group from the others of its grouping. A folder's is its path.
	Name string
	// Key is the query key that selects the group by its name; empty if there is none.
	Key string
	// Title is the heading, and Detail what follows its count.
	Title, Detail Text

	// Cases are all of the group's: those of its Groups, and then its Own.
	Cases, Own []*compare.Case
	// Groups are the folders within a folder, which is their Parent. Depth counts a folder's ancestors.
	Groups []*FixtureGroup
	Parent *FixtureGroup
	Depth  int

	Totals compare.Totals
	// Passes counts the answers that pass, for each implementation. Scored is set if they belong in the heading.
	Passes []int
	Scored bool
	// Regressed counts the fixtures that have regressed since the baseline.
	Regressed int
	// Gone is set if the fixtures are no longer compared.
	Gone bool

	folder *folder
}

// newGroup counts a group's cases. Unless the order is by name, it puts the gravest of its own first.
func newGroup(name string, own []*compare.Case, inner []*FixtureGroup, order Order) *FixtureGroup {
	g := &FixtureGroup{Name: name, Own: own, Groups: inner, Totals: compare.Totals{}}
	byClass := map[compare.Class][]*compare.Case{}
	for _, k := range own {
		byClass[k.Class] = append(byClass[k.Class], k)
	}
	var gravestFirst []*compare.Case
	for _, class := range compare.Classes() {
		g.Totals[class] = len(byClass[class])
		gravestFirst = append(gravestFirst, byClass[class]...)
	}
	if order != ByName {
		g.Own = gravestFirst
	}
	for _, each := range inner {
		g.Cases = append(g.Cases, each.Cases...)
	}
	g.Cases = append(g.Cases, g.Own...)
	g.Passes = make([]int, len(g.Cases[0].Answers))
	for _, k := range own {
		g.countAnswers(k)
	}
	for _, each := range inner {
		g.addCounts(each)
	}
	return g
}

func (g *FixtureGroup) countAnswers(k *compare.Case) {
	if k.Change == compare.Regressed {
		g.Regressed++
	}
	for i, a := range k.Answers {
		if a.Passes() {
			g.Passes[i]++
		}
	}
}

func (g *FixtureGroup) addCounts(inner *FixtureGroup) {
	g.Regressed += inner.Regressed
	for class, count := range inner.Totals {
		g.Totals[class] += count
	}
	for i, count := range inner.Passes {
		g.Passes[i] += count
	}
}

// LostGroup holds cases of the baseline that are no longer compared.
func (c *Catalog) LostGroup(cases []*compare.Case) *FixtureGroup {
	cases = c.inOrder(cases)
	return &FixtureGroup{Name: "lost", Cases: cases, Own: cases, Gone: true, Title: Bad.Text("− lost"), Detail: Dim.Text("in the baseline, and no longer compared")}
}

// RetiredGroup holds some of a catalog's retired cases.
func RetiredGroup(cases []*compare.Case) *FixtureGroup {
	return &FixtureGroup{Name: "retired", Cases: cases, Own: cases, Gone: true, Title: Dim.Text("retired"), Detail: Dim.Text("kept in the corpus, and not compared")}
}

// IsRetired reports whether the group is a [RetiredGroup].
func (g *FixtureGroup) IsRetired() bool { return g.Gone && g.Cases[0].Fixture.State == model.Retired }

// IsFolder reports whether the group is a folder.
func (g *FixtureGroup) IsFolder() bool { return g.folder != nil }

// NameOf returns as much of an id as a row beneath the heading needs.
func (g *FixtureGroup) NameOf(id string) string {
	if !g.IsFolder() {
		return id
	}
	return compare.NameIn(id, g.Name)
}

// Failing counts the fixtures that do not pass.
func (g *FixtureGroup) Failing() int { return len(g.Cases) - g.Totals[compare.Pass] }

// AllPass reports whether every fixture of the group passes.
func (g *FixtureGroup) AllPass() bool { return !g.Gone && g.Failing() == 0 }

// IsMostOf reports whether the group is nearly all of so many fixtures, and so says nothing until it is opened.
func (g *FixtureGroup) IsMostOf(count int) bool { return 4*len(g.Cases) >= 3*count }

// Gravest returns the gravest class among the group's fixtures.
func (g *FixtureGroup) Gravest() compare.Class {
	for _, class := range compare.Classes() {
		if g.Totals[class] > 0 {
			return class
		}
	}
	return compare.Pass
}

// Answers counts the answers of all implementations, and those of them that pass.
func (g *FixtureGroup) Answers() (passing, all int) {
	for _, count := range g.Passes {
		passing += count
	}
	return passing, len(g.Cases) * len(g.Passes)
}

// strength is the share of the answers that pass. A group that mostly did not run is untried rather than weak,
// so it comes after every other that fails.
func (g *FixtureGroup) strength() float64 {
	passing, all := g.Answers()
	share := float64(passing) / float64(all)
	switch {
	case passing == all:
		return 2
	case 2*g.Totals[compare.Unavailable] > len(g.Cases):
		return 1 + share
	}
	return share
}

// FaultsInBrief is all the [FixtureGroup.Faults] as one text. Of more than two it gives only the signs and the counts.
func (g *FixtureGroup) FaultsInBrief() Text {
	faults := g.Faults()
	return slices.DeleteFunc(phrases(faults...), func(span Span) bool { return span.Optional && len(faults) > 2 })
}

// Faults counts the fixtures that have regressed, and those of each class that does not pass: "↓ 2 regressed", "✗ 5 failed".
func (g *FixtureGroup) Faults() (counts []Text) {
	if g.Regressed > 0 {
		counts = append(counts, append(ChangeOf(compare.Regressed, model.Number(g.Regressed)), Span{Text: " regressed", Optional: true}))
	}
	failing := maps.Clone(g.Totals)
	delete(failing, compare.Pass)
	return append(counts, Counts(failing)...)
}

// Percent returns "42%". It is 0% only for none, and 100% only for all.
func Percent(part, whole int) string {
	percent := 100 * part / max(whole, 1)
	if percent == 0 && part > 0 {
		return "<1%"
	}
	return strconv.Itoa(percent) + "%"
}

// Overview says what each implementation passes in a group, and which causes its failures have.
func (g *FixtureGroup) Overview() Page {
	about := Section{Title: cmp.Or(g.Name, g.Title.String()), Notes: notes(Totals(g.Totals))}
	if g.Gone {
		about.Notes = notes(g.Detail)
	}
	var passes Section
	for i, count := range g.Passes {
		tone := GoodIf(count == len(g.Cases))
		passes.Title = "Passes"
		passes.Table.Rows = append(passes.Table.Rows, []Text{
			Plain.Text(g.Cases[0].Answers[i].Implementation), tone.Text(Share(count, len(g.Cases))), Dim.Text(Percent(count, len(g.Cases))),
		})
	}
	return newPage(about, g.causes(), passes)
}

func (g *FixtureGroup) causes() (section Section) {
	const maxCauses = 10
	if g.Gone || g.AllPass() {
		return section
	}
	counts := map[*compare.Cause]int{}
	for _, k := range g.Cases {
		for _, cause := range k.Causes {
			counts[cause]++
		}
	}
	causes := slices.SortedFunc(maps.Keys(counts), func(a, b *compare.Cause) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a.ID, b.ID)) })
	shown, more := model.Head(causes, maxCauses)
	section.Title = "Causes"
	for _, cause := range shown {
		section.Table.Rows = append(section.Table.Rows, []Text{words(Glyph(cause.Rule.Class()), Plain.Strong(model.Number(counts[cause]))), Plain.Text(cause.Sentence())})
	}
	section.Notes = notes(andMore(more, "cause"))
	return section
}

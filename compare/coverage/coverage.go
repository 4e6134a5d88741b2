// Package coverage works out what a corpus tests, and what it leaves untested (§18, item 9).
//
//	table, err := coverage.Of(comparison, requirements)
//
// It does no I/O, and gives the same table for the same input. Bundles store the
// table and are held to it, so what it counts is part of their format.
package coverage

import (
	"maps"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/query"
	"triptych/model"
)

// Table counts a corpus's fixtures, and their passing answers, by what they test. Its rows are in order of name.
type Table struct {
	Corpus *model.Corpus
	// Total counts every fixture that is neither retired nor a draft.
	Total Count
	// Drafts have no reference, so they test nothing and are in no other count.
	Drafts int
	// Requirements are in the order of their file.
	Requirements []Trace

	Transitions []Row
	// Failures have a row for each reason, and a part for each field and limit that it comes with.
	Failures []Row
	// Types have a part for each field.
	Types             []Row
	VersionFamilies   []Row
	BoundaryPositions []Row
	RegressionClasses []Row

	Gaps []Gap
}

// Count is a number of fixtures, and of the answers to them.
type Count struct {
	Fixtures int `json:"fixtures"`
	// Negative counts the fixtures that expect a stable failure.
	Negative int `json:"negative"`
	// Answers counts one for each fixture and implementation, given or not.
	Answers int `json:"answers"`
	Passing int `json:"passing"`
}

func (c *Count) add(k *compare.Case) {
	c.Fixtures++
	if isNegative(k.Fixture) {
		c.Negative++
	}
	for _, a := range k.Answers {
		c.Answers++
		if a.Passes() {
			c.Passing++
		}
	}
}

func isNegative(f *model.Fixture) bool { return !f.Expected.StableFailure.IsZero() }

// Row counts the fixtures that test one thing.
type Row struct {
	Name string `json:"name"`
	Count
	Parts []Row `json:"parts,omitempty"`
	// Query selects those fixtures.
	Query string `json:"-"`
}

// Applies is false for imported results, which show nothing of what they test unless requirements say it.
func Applies(c *compare.Comparison, requirements []model.Requirement) bool {
	return c.Corpus.HasInputs() || len(requirements) > 0
}

// Of works out the table. Its only error is a [*model.RequirementError] for a query that cannot be used.
func Of(c *compare.Comparison, requirements []model.Requirement) (*Table, error) {
	traces, err := TraceAll(c, requirements)
	if err != nil {
		return nil, err
	}
	cases := withReference(c)
	table := &Table{Corpus: c.Corpus, Drafts: len(c.Cases) - len(cases), Requirements: traces}
	transitions, failures, types, positions, classes := tally{}, tally{}, tally{}, tally{}, tally{}
	uses := newUseFinder()
	for _, k := range cases {
		f := k.Fixture
		table.Total.add(k)
		transitions.add(k, f.Transition)
		failures.add(k, f.Expected.StableFailure.Names()...)
		positions.add(k, f.Expected.BoundaryPosition)
		classes.add(k, f.RegressionClass)
		for use := range uses.in(f) {
			types.add(k, uses.namesOf(use)...)
		}
	}
	table.Transitions = transitions.rows("transition")
	table.Failures = failures.rows("expects")
	table.Types = types.rows("uses")
	table.BoundaryPositions = positions.rows("boundary")
	table.RegressionClasses = classes.rows("regression")
	table.VersionFamilies = familyRows(c.Corpus, types)
	table.Gaps = findGaps(c.Corpus, lists.Map(cases, func(k *compare.Case) *model.Fixture { return k.Fixture }))
	return table, nil
}

func withReference(c *compare.Comparison) []*compare.Case {
	return lists.Filter(c.Cases, func(k *compare.Case) bool { return !k.Fixture.Draft })
}

// Verdict is FAIL if a requirement has no fixture. Gaps and failing answers do not decide it.
func (t *Table) Verdict() model.Status {
	if len(Untested(t.Requirements)) > 0 {
		return model.Fail
	}
	return model.Pass
}

// familyRows has a row for each family that a profile names, even one that no fixture uses.
func familyRows(corpus *model.Corpus, types tally) []Row {
	return lists.Map(slices.Sorted(maps.Keys(supportedVersions(corpus))), func(family string) Row {
		row := Row{Name: family, Query: query.Narrowed("", "uses", family)}
		if used := types[family]; used != nil {
			row.Count = used.Count
		}
		return row
	})
}

// tally holds rows by name while they are counted.
type tally map[string]*counter

type counter struct {
	Count
	parts tally
	// last keeps a case from being counted twice.
	last *compare.Case
}

// add counts a case under a name, and then under each further name as a part of the one before.
func (t tally) add(k *compare.Case, names ...string) {
	if len(names) == 0 || names[0] == "" {
		return
	}
	row := t[names[0]]
	if row == nil {
		row = &counter{parts: tally{}}
		t[names[0]] = row
	}
	if row.last != k {
		row.last = k
		row.add(k)
	}
	row.parts.add(k, names[1:]...)
}

// rows takes the key by which a query selects a row's fixtures.
func (t tally) rows(key string) []Row {
	return lists.Map(slices.Sorted(maps.Keys(t)), func(name string) Row {
		return Row{Name: name, Count: t[name].Count, Parts: t[name].parts.rows(key), Query: query.Narrowed("", key, name)}
	})
}

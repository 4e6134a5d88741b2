package query

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// The keys for what a fixture puts to the test.
var (
	expectsKey = namesKey("expects", func(f *model.Fixture) []string { return f.Expected.StableFailure.Names() })
	ladderKey  = namesKey("precedence", func(f *model.Fixture) (names []string) {
		for _, failure := range f.Precedence {
			names = append(names, failure.Names()...)
		}
		return names
	})
	boundaryKey = nameKey("boundary", func(k *compare.Case) string { return k.Fixture.Expected.BoundaryPosition })
	usesKey     = key{name: "uses", valuesIn: outermostTypesIn, predicate: usesTest}
)

// namesKey makes a key for names of which a fixture can have several, matched with wildcards.
func namesKey(name string, namesOf func(*model.Fixture) []string) key {
	return key{
		name: name,
		valuesIn: func(k *compare.Case, add func(string)) {
			for _, value := range namesOf(k.Fixture) {
				add(value)
			}
		},
		predicate: func(value string) predicate {
			matches := wildcard(value)
			return func(s subject) bool { return slices.ContainsFunc(namesOf(s.Fixture), matches) }
		},
	}
}

// outermostTypesIn leaves out the types within, since a walk of every tree would slow each load.
func outermostTypesIn(k *compare.Case, add func(string)) {
	for _, tree := range k.Fixture.Trees() {
		if tree != nil {
			add(tree.Type)
		}
	}
}

// usesTest looks for a type, or for Type.field, in the input and the reference.
func usesTest(value string) predicate {
	matches := wildcard(value)
	isUse := func(n *model.Node) bool {
		isField := func(field model.Field) bool { return matches(n.Type + "." + field.Name) }
		return n.Type != "" && (matches(n.Type) || slices.ContainsFunc(n.Fields, isField))
	}
	return func(s subject) bool {
		return slices.ContainsFunc(s.Fixture.Trees(), func(tree *model.Node) bool { return tree.Contains(isUse) })
	}
}

// fixtureKeys names the keys that ask only about the corpus.
func fixtureKeys() []string {
	return lists.Map(lists.Filter(keys, func(k key) bool { return k.ofFixture }), func(k key) string { return k.name })
}

// ParseAboutFixtures is [Parse] for a query that must select the same fixtures
// whatever the answers, the history and the decisions are.
func ParseAboutFixtures(text string) (*Query, error) {
	q, err := Parse(text)
	if err != nil {
		return nil, err
	}
	for _, t := range q.terms {
		if len(t.values) > 0 && !t.key().ofFixture {
			return nil, t.whole.errorf("%s is not about the fixture itself; use words, or the keys %s", model.Quote(t.whole.text), model.Series(fixtureKeys()))
		}
	}
	return q, nil
}

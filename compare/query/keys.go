package query

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// key is something that a term can ask about.
type key struct {
	name string
	// choices are all the values that it takes; nil where they come from files.
	choices []string
	// valuesIn hands over the values that a case has, for completion.
	valuesIn func(k *compare.Case, add func(string))
	test     func(value string) test
}

const (
	oddKey    = "odd"
	changeKey = "change"
)

var keys = []key{
	closed("class", compare.Classes(), func(k *compare.Case, _ *compare.Reviews, class compare.Class) bool { return k.Class == class }),
	closed("rule", fixtureRules(), func(k *compare.Case, _ *compare.Reviews, rule compare.Rule) bool { return k.Findings.Has(rule) }),
	closed("diff", compare.DifferenceKinds(), func(k *compare.Case, _ *compare.Reviews, kind compare.DifferenceKind) bool {
		return anyDifference(k, func(d *compare.Difference) bool { return d.Kind == kind })
	}),
	{name: "path", valuesIn: pathsIn, test: pathTest},
	single(oddKey, (*compare.Case).OddOneOut),
	several("cause", func(k *compare.Case) []*compare.Cause { return k.Causes }, func(c *compare.Cause) string { return c.ID }),
	closed("is", []compare.ReviewState{compare.Fresh, compare.Unreviewed, compare.Stale}, inReviewState),
	closed("ruling", model.Rulings(), func(k *compare.Case, reviews *compare.Reviews, ruling model.Ruling) bool {
		decision := reviews.Of(k).Decision
		return decision != nil && decision.Ruling == ruling
	}),
	closed(changeKey, compare.Changes(), func(k *compare.Case, _ *compare.Reviews, change compare.Change) bool { return k.Change == change }),
	single("regression", func(k *compare.Case) string { return k.Fixture.RegressionClass }),
	closed("kind", []model.FixtureKind{model.Semantic, model.Canonicalization, model.Performance},
		func(k *compare.Case, _ *compare.Reviews, kind model.FixtureKind) bool { return k.Fixture.Kind == kind }),
	single("profile", func(k *compare.Case) string { return k.Fixture.Profile }),
	single("transition", func(k *compare.Case) string { return k.Fixture.Transition }),
	several("tag", func(k *compare.Case) []string { return k.Fixture.Tags }, func(tag string) string { return tag }),
	single("id", func(k *compare.Case) string { return k.Fixture.ID }),
}

// closed makes a key whose values are known beforehand.
func closed[T ~string](name string, choices []T, holds func(*compare.Case, *compare.Reviews, T) bool) key {
	return key{name: name, choices: texts(choices), test: func(value string) test {
		return func(k *compare.Case, reviews *compare.Reviews) bool { return holds(k, reviews, T(value)) }
	}}
}

// single makes a key for a name of which a case has at most one.
func single(name string, valueOf func(*compare.Case) string) key {
	return key{
		name:     name,
		valuesIn: func(k *compare.Case, add func(string)) { add(valueOf(k)) },
		test: func(value string) test {
			matches := wildcard(value)
			return func(k *compare.Case, _ *compare.Reviews) bool { return matches(valueOf(k)) }
		},
	}
}

// several makes a key for named things of which a case has any number.
func several[T any](name string, itemsOf func(*compare.Case) []T, nameOf func(T) string) key {
	return key{
		name: name,
		valuesIn: func(k *compare.Case, add func(string)) {
			for _, item := range itemsOf(k) {
				add(nameOf(item))
			}
		},
		test: func(value string) test {
			matches := wildcard(value)
			return func(k *compare.Case, _ *compare.Reviews) bool {
				return slices.ContainsFunc(itemsOf(k), func(item T) bool { return matches(nameOf(item)) })
			}
		},
	}
}

func texts[T ~string](values []T) []string {
	out := make([]string, len(values))
	for i, value := range values {
		out[i] = string(value)
	}
	return out
}

func fixtureRules() []compare.Rule {
	return slices.DeleteFunc(compare.Rules(), func(rule compare.Rule) bool { return rule.Class() == "" })
}

// inReviewState does not call a passing fixture unreviewed, since it needs no review.
func inReviewState(k *compare.Case, reviews *compare.Reviews, state compare.ReviewState) bool {
	return reviews.Of(k).State == state && (state != compare.Unreviewed || k.Class != compare.Pass)
}

// anyDifference looks at departures from the reference, and at those between repeats.
func anyDifference(k *compare.Case, holds func(*compare.Difference) bool) bool {
	among := func(differences []compare.Difference) bool {
		for i := range differences {
			if holds(&differences[i]) {
				return true
			}
		}
		return false
	}
	for i := range k.Findings {
		if among(k.Findings[i].Differences) {
			return true
		}
	}
	for i := range k.Sides {
		if among(k.Sides[i].Divergence) {
			return true
		}
	}
	return false
}

func pathsIn(k *compare.Case, add func(string)) {
	anyDifference(k, func(d *compare.Difference) bool { add(d.Pattern); return false })
}

func pathTest(part string) test {
	return func(k *compare.Case, _ *compare.Reviews) bool {
		return anyDifference(k, func(d *compare.Difference) bool { return containsFold(d.Path, part) || containsFold(d.Pattern, part) })
	}
}

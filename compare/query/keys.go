package query

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// key is something that a term can ask about.
type key struct {
	name string
	// choices are all the values that it takes; nil where they come from files.
	choices []string
	// valuesIn calls add with the values that a case has, for completion.
	valuesIn  func(k *compare.Case, add func(string))
	predicate func(value string) predicate
	// ofAnswer is set where the key can follow an implementation's name, as in rust:diff:order.
	ofAnswer bool
	// ofFixture is set where the fixture alone settles it, with no result.
	ofFixture bool
}

const (
	oddKey    = "odd"
	changeKey = "change"
)

var keys = []key{
	enumKey("class", compare.Classes(), func(s subject, class compare.Class) bool { return s.Class == class }),
	ruleKey,
	ofAnswer(enumKey("diff", diff.DifferenceKinds(), func(s subject, kind diff.DifferenceKind) bool {
		return anyDifference(s, func(d diff.Difference) bool { return d.Kind == kind })
	})),
	{name: "path", valuesIn: pathsIn, predicate: pathTest, ofAnswer: true},
	{name: "input", predicate: inputTest, ofFixture: true},
	{name: "actual", predicate: actualTest, ofAnswer: true},
	nameKey(oddKey, (*compare.Case).OddOneOut),
	enumKey("answers", []string{"differ"}, func(s subject, _ string) bool { return s.AnswersDiffer() }),
	{name: "cause", valuesIn: causesIn, predicate: causeTest, ofAnswer: true},
	stateKey,
	rulingKey,
	changesKey,
	{name: brokeKey, predicate: brokeTest, ofAnswer: true},
	ofFixture(nameKey("regression", func(k *compare.Case) string { return k.Fixture.RegressionClass })),
	ofFixture(enumKey("kind", model.FixtureKinds(), func(s subject, kind model.FixtureKind) bool { return s.Fixture.Kind == kind })),
	ofFixture(nameKey("profile", func(k *compare.Case) string { return k.Fixture.Profile })),
	ofFixture(nameKey("transition", func(k *compare.Case) string { return k.Fixture.Transition })),
	{name: "tag", valuesIn: tagsIn, predicate: tagTest, ofFixture: true},
	{name: "folder", valuesIn: foldersIn, predicate: folderTest, ofFixture: true},
	ofFixture(nameKey("id", func(k *compare.Case) string { return k.Fixture.ID })),
	ofFixture(expectsKey), ofFixture(ladderKey), ofFixture(boundaryKey), ofFixture(usesKey),
}

// The keys whose values can also follow an implementation's name directly, as in rust:regressed.
var (
	ruleKey   = ofAnswer(enumKey("rule", fixtureRules(), breaksRule))
	stateKey  = ofAnswer(withPastStates(enumKey("is", compare.ReviewStates(), inReviewState)))
	rulingKey = ofAnswer(enumKey("ruling", model.Rulings(), func(s subject, ruling model.Ruling) bool {
		return anyDecided(s, func(d compare.Decided) bool { return d.Decision.Ruling == ruling })
	}))
	changesKey = ofAnswer(enumKey(changeKey, compare.Changes(), func(s subject, change compare.Change) bool {
		if s.only != nil {
			return s.only.Change == change
		}
		return s.Change == change
	}))
)

func ofAnswer(k key) key {
	k.ofAnswer = true
	return k
}

func ofFixture(k key) key {
	k.ofFixture = true
	return k
}

// enumKey makes a key whose values are known beforehand.
func enumKey[T ~string](name string, choices []T, holds func(subject, T) bool) key {
	names := lists.Map(choices, func(choice T) string { return string(choice) })
	return key{name: name, choices: names, predicate: func(value string) predicate {
		return func(s subject) bool { return holds(s, T(value)) }
	}}
}

// nameKey makes a key for a name that a case has at most one of, matched with wildcards.
func nameKey(name string, valueOf func(*compare.Case) string) key {
	return key{
		name:     name,
		valuesIn: func(k *compare.Case, add func(string)) { add(valueOf(k)) },
		predicate: func(value string) predicate {
			matches := wildcard(value)
			return func(s subject) bool { return matches(valueOf(s.Case)) }
		},
	}
}

func fixtureRules() []compare.Rule {
	return slices.DeleteFunc(compare.Rules(), func(rule compare.Rule) bool { return rule.Class() == "" })
}

func isAboutFixture(rule compare.Rule) bool {
	return rule == compare.PairMismatch || rule == compare.Quarantine
}

func breaksRule(s subject, rule compare.Rule) bool {
	if s.only == nil || isAboutFixture(rule) {
		return s.Findings.Has(rule)
	}
	return s.only.Findings.Has(rule)
}

// inReviewState calls a fixture reviewed when all its failing answers are, and
// anything else when one is. What passes needs no review, so it is never unreviewed.
func inReviewState(s subject, state compare.ReviewState) bool {
	switch {
	case s.only != nil:
		return s.reviews.OfAnswer(s.only).State == state && (state != compare.Unreviewed || !s.only.Passes())
	case state == compare.Fresh:
		return s.reviews.Of(s.Case).State == state
	case state != compare.Unreviewed:
		return anyDecided(s, func(d compare.Decided) bool { return d.State == state })
	}
	undecided := func(a *compare.Answer) bool { return !a.Passes() && s.reviews.OfAnswer(a).State == state }
	return s.Class != compare.Pass && (s.reviews.Of(s.Case).State == state || slices.ContainsFunc(s.Answers, undecided))
}

func anyDecided(s subject, holds func(compare.Decided) bool) bool {
	return slices.ContainsFunc(s.reviews.Decided(s.Case), func(d compare.Decided) bool {
		return (s.only == nil || s.only.Implementation == d.Implementation) && holds(d)
	})
}

func tagsIn(k *compare.Case, add func(string)) {
	for _, tag := range k.Fixture.Tags {
		add(tag)
	}
}

func tagTest(value string) predicate {
	matches := wildcard(value)
	return func(s subject) bool { return slices.ContainsFunc(s.Fixture.Tags, matches) }
}

func foldersIn(k *compare.Case, add func(string)) {
	for folder := range compare.Folders(k.Fixture.ID) {
		add(folder)
	}
}

// folderTest takes a folder with or without the slash that the explorer shows after it.
func folderTest(value string) predicate {
	trimmed := strings.TrimSuffix(value, "/")
	return func(s subject) bool {
		return compare.InFolder(s.Fixture.ID, trimmed) || compare.InFolder(s.Fixture.ID, value)
	}
}

func causesIn(k *compare.Case, add func(string)) {
	for _, cause := range k.Causes {
		add(cause.ID)
	}
}

func causeTest(value string) predicate {
	matches := wildcard(value)
	named := func(cause *compare.Cause) bool { return cause != nil && matches(cause.ID) }
	return func(s subject) bool {
		return s.only == nil && slices.ContainsFunc(s.Causes, named) || s.anyAnswer(func(a *compare.Answer) bool { return named(a.Cause) || named(a.Part) })
	}
}

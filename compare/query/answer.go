package query

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

type standing struct {
	name  string
	holds func(*compare.Answer) bool
}

// standings ignore a reported PASS: a result that ran passes or fails by the rules.
var standings = []standing{
	{"pass", (*compare.Answer).Passes},
	{"invalid", func(a *compare.Answer) bool { return a.Class == compare.Invalid }},
	{"fail", func(a *compare.Answer) bool { return a.Ran() && !a.Passes() }},
	{"skipped", func(a *compare.Answer) bool { return a.Status() == model.Skipped }},
	{"unsupported", func(a *compare.Answer) bool { return a.Status() == model.UnsupportedVersion }},
	{"incomplete", func(a *compare.Answer) bool { return a.Status() == model.IncompleteImplementation }},
	{"missing", func(a *compare.Answer) bool { return len(a.Reported) == 0 }},
}

// Term returns the term that best says how an answer stands, such as "rust:skipped".
func Term(a *compare.Answer) string {
	at := slices.IndexFunc(standings, func(s standing) bool { return s.holds(a) })
	return quoteImplementation(a.Implementation) + ":" + standings[at].name
}

// ChangeTerm returns the term for what became of an answer, such as "rust:regressed".
func ChangeTerm(a *compare.Answer) string {
	return quoteImplementation(a.Implementation) + ":" + string(a.Change)
}

// quoteImplementation quotes a name that would be taken for a key.
func quoteImplementation(name string) string {
	if keyIndex(name) >= 0 {
		return quote(name)
	}
	return quoteIfNeeded(name)
}

func standingNames() []string {
	return lists.Map(standings, func(s standing) string { return s.name })
}

// answerKey asks about one answer in a word: its standing, change, review, history or ruling, or a rule that it breaks.
func answerKey(implementation string) key {
	shorthands := []key{changesKey, stateKey, rulingKey, ruleKey}
	choices := standingNames()
	for _, k := range shorthands {
		// A word that two keys take belongs to the first, so rust:flaky is rust:is:flaky.
		choices = append(choices, lists.Filter(k.choices, func(choice string) bool { return !slices.Contains(choices, choice) })...)
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool { return isAboutFixture(compare.Rule(choice)) })
	return key{name: implementation, choices: choices, predicate: func(value string) predicate {
		if at := slices.Index(standingNames(), value); at >= 0 {
			return func(s subject) bool { return standings[at].holds(s.only) }
		}
		return shorthands[slices.IndexFunc(shorthands, func(k key) bool { return slices.Contains(k.choices, value) })].predicate(value)
	}}
}

// forImplementation ties a predicate to one implementation's answer.
func forImplementation(implementation string, t predicate) predicate {
	return func(s subject) bool {
		s.only = s.Answer(implementation)
		return s.only != nil && t(s)
	}
}

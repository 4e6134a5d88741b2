// Package query is the language that selects fixtures.
//
//	q, err := query.Parse(`rust:fail and not (tag:slow or is:reviewed)`)
//	if q.Match(k, reviews) { … }
//
// [Parse] needs no comparison. A [Vocabulary] has one, so it can also tell that
// a query names an implementation that is not there, and complete a query.
package query

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
)

// Query selects cases. An empty or nil Query selects all.
type Query struct {
	root  predicate
	terms []term
}

// subject is what a predicate looks at: a case, with all its answers or only one.
type subject struct {
	*compare.Case
	reviews *compare.Reviews
	only    *compare.Answer
}

// anyAnswer reports whether holds is true for one of the answers in view.
func (s subject) anyAnswer(holds func(*compare.Answer) bool) bool {
	if s.only != nil {
		return holds(s.only)
	}
	return slices.ContainsFunc(s.Answers, holds)
}

// predicate is a compiled part of a query.
type predicate func(subject) bool

// Match reports whether the query selects a case. reviews may be nil.
func (q *Query) Match(k *compare.Case, reviews *compare.Reviews) bool {
	return q == nil || q.root == nil || q.root(subject{k, reviews, nil})
}

// AsksAboutAnswers reports whether some term needs more than the fixture itself.
func (q *Query) AsksAboutAnswers() bool {
	return q != nil && slices.ContainsFunc(q.terms, func(t term) bool { return len(t.values) > 0 && !t.key().ofFixture })
}

// Narrowed returns the text of a query that selects what text does, and also needs a key to have a value.
func Narrowed(text, key, value string) string {
	if slices.ContainsFunc(tokenize(text), func(word span) bool { return strings.EqualFold(word.text, "or") }) {
		text = "(" + text + ")"
	}
	return strings.TrimSpace(text + " " + key + ":" + quoteIfNeeded(value))
}

// Answers narrows some answers to a selected fixture to those that the query is about.
// It keeps those that match on their own, and then those whose implementation the
// query names. A step that would keep none is skipped.
func (q *Query) Answers(among []*compare.Answer, reviews *compare.Reviews) []*compare.Answer {
	if q == nil || q.root == nil {
		return among
	}
	among = narrow(among, func(a *compare.Answer) bool { return q.root(subject{a.Case, reviews, a}) })
	return narrow(among, func(a *compare.Answer) bool {
		return slices.ContainsFunc(q.terms, func(t term) bool { return t.names(a.Implementation) })
	})
}

// narrow returns the answers for which keep is true or, if there are none, all of them.
func narrow(answers []*compare.Answer, keep func(*compare.Answer) bool) []*compare.Answer {
	if !slices.ContainsFunc(answers, keep) {
		return answers
	}
	return slices.DeleteFunc(slices.Clone(answers), func(a *compare.Answer) bool { return !keep(a) })
}

// Error is a fault in a query.
type Error struct {
	// Start and End are the byte offsets of the text at fault.
	Start, End int
	// Message is safe to show.
	Message string
}

func (e *Error) Error() string { return e.Message }

// span is a piece of a query's text.
type span struct {
	text  string
	start int
}

func (s span) end() int                { return s.start + len(s.text) }
func (s span) slice(from, to int) span { return span{s.text[from:to], s.start + from} }
func (s span) from(from int) span      { return s.slice(from, len(s.text)) }

func (s span) errorf(format string, args ...any) error {
	return &Error{s.start, s.end(), fmt.Sprintf(format, args...)}
}

func negate(t predicate) predicate { return func(s subject) bool { return !t(s) } }

func allOf(predicates []predicate) predicate {
	return func(s subject) bool { return !slices.ContainsFunc(predicates, func(t predicate) bool { return !t(s) }) }
}

func anyOf(predicates []predicate) predicate {
	return func(s subject) bool { return slices.ContainsFunc(predicates, func(t predicate) bool { return t(s) }) }
}

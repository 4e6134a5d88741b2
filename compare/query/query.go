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

	"triptych/compare"
)

// Query selects cases. An empty or nil Query selects all.
type Query struct {
	root  test
	terms []term
}

// subject is what a test looks at: a case, with all its answers or only one.
type subject struct {
	*compare.Case
	reviews *compare.Reviews
	only    *compare.Answer
}

// anyAnswer reports whether holds does for one of the answers in view.
func (s subject) anyAnswer(holds func(*compare.Answer) bool) bool {
	if s.only != nil {
		return holds(s.only)
	}
	return slices.ContainsFunc(s.Answers, holds)
}

// test is a compiled part of a query.
type test func(subject) bool

// Match reports whether the query selects a case. reviews may be nil.
func (q *Query) Match(k *compare.Case, reviews *compare.Reviews) bool {
	return q == nil || q.root == nil || q.root(subject{k, reviews, nil})
}

// Answers returns those of some answers to a selected fixture that the query is
// about: the ones that it holds for when taken alone and, if it names any of
// their implementations, only those. Where that leaves none, it is about all.
func (q *Query) Answers(among []*compare.Answer, reviews *compare.Reviews) []*compare.Answer {
	if q == nil || q.root == nil {
		return among
	}
	for _, keep := range []func(*compare.Answer) bool{
		func(a *compare.Answer) bool { return q.root(subject{a.Case, reviews, a}) },
		func(a *compare.Answer) bool {
			return slices.ContainsFunc(q.terms, func(t term) bool { return t.names(a.Implementation) })
		},
	} {
		if kept := slices.DeleteFunc(slices.Clone(among), func(a *compare.Answer) bool { return !keep(a) }); len(kept) > 0 {
			among = kept
		}
	}
	return among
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

func negate(t test) test { return func(s subject) bool { return !t(s) } }

func allOf(tests []test) test { return until(false, tests) }
func anyOf(tests []test) test { return until(true, tests) }

// until returns the decisive answer as soon as one of the tests does.
func until(decisive bool, tests []test) test {
	if len(tests) == 1 {
		return tests[0]
	}
	return func(s subject) bool {
		for _, t := range tests {
			if t(s) == decisive {
				return decisive
			}
		}
		return !decisive
	}
}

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

	"triptych/compare"
)

// Query selects cases. An empty or nil Query selects all.
type Query struct {
	root  test
	terms []term
}

// test is a compiled part of a query. None allocates.
type test func(*compare.Case, *compare.Reviews) bool

// Match reports whether the query selects a case. reviews may be nil.
func (q *Query) Match(k *compare.Case, reviews *compare.Reviews) bool {
	return q == nil || q.root == nil || q.root(k, reviews)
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

func negate(t test) test {
	return func(k *compare.Case, r *compare.Reviews) bool { return !t(k, r) }
}

func allOf(tests []test) test { return until(false, tests) }
func anyOf(tests []test) test { return until(true, tests) }

// until returns the decisive answer as soon as one of the tests does.
func until(decisive bool, tests []test) test {
	if len(tests) == 1 {
		return tests[0]
	}
	return func(k *compare.Case, r *compare.Reviews) bool {
		for _, t := range tests {
			if t(k, r) == decisive {
				return decisive
			}
		}
		return !decisive
	}
}

package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/model"
)

// Filter picks the fixtures that match a query and have a cause. Either may be empty.
type Filter struct{ Query, Cause string }

// IsSet reports whether the filter could leave anything out.
func (f Filter) IsSet() bool { return strings.TrimSpace(f.Query) != "" || f.Cause != "" }

// NeedsHistory reports whether the query asks about earlier runs. One that cannot be read is refused later, by [Reviewed.Select].
func (f Filter) NeedsHistory() bool {
	q, err := query.Parse(f.Query)
	return err == nil && q.NeedsHistory()
}

// Selection is what a filter picks from one comparison.
type Selection struct {
	Cases []*compare.Case
	// Cause is nil if the filter names none.
	Cause *compare.Cause

	query   *query.Query
	reviews *compare.Reviews
}

// Select also knows the causes that show only when the comparison is narrowed to some implementations, if any are named.
func (r Reviewed) Select(filter Filter, implementations ...string) (*Selection, error) {
	selection := &Selection{Cases: slices.Clone(r.Cases), reviews: r.Reviews}
	if filter.Cause != "" {
		selection.Cause = r.Cause(filter.Cause)
		if selection.Cause == nil {
			selection.Cause = r.Narrow(implementations...).Cause(filter.Cause)
		}
		if selection.Cause == nil {
			return nil, fmt.Errorf("there is no cause %s; to see them all, run: triptych list --causes", model.Quote(filter.Cause))
		}
		selection.Cases = nil
		for _, k := range selection.Cause.Cases {
			selection.Cases = append(selection.Cases, r.Cases[k.Index])
		}
	}
	if filter.Query == "" {
		return selection, nil
	}
	var err error
	selection.query, err = query.NewVocabulary(r.Comparison).Parse(filter.Query)
	if err != nil {
		return nil, underline(filter.Query, err)
	}
	selection.Cases = slices.DeleteFunc(selection.Cases, func(k *compare.Case) bool { return !selection.query.Match(k, r.Reviews) })
	return selection, nil
}

// underline adds the query to its error, with the wrong part marked.
func underline(text string, err error) error {
	queryErr, ok := errors.AsType[*query.Error](err)
	if !ok {
		return err
	}
	indent := ansi.StringWidth(model.Escape(text[:queryErr.Start]))
	width := ansi.StringWidth(model.Escape(text[queryErr.Start:queryErr.End]))
	return fmt.Errorf("--query: %w\n  %s\n  %s%s", err, model.Escape(text), strings.Repeat(" ", indent), strings.Repeat("^", width))
}

// IsAbout reports whether the cause and the query are about an implementation's failing answer to a selected fixture.
func (s *Selection) IsAbout(k *compare.Case, implementation string) bool {
	answers := k.AtFault()
	if s.Cause != nil {
		narrowed := s.Cause.Cases[0].Comparison()
		answers = s.Cause.Answers(narrowed.Cases[k.Index])
	}
	return slices.Contains(compare.Group(s.query.Answers(answers, s.reviews)).Implementations(), implementation)
}

// Named returns the cases of some fixtures.
func (r Reviewed) Named(ids []string) (cases []*compare.Case, err error) {
	for _, id := range ids {
		k := r.Case(id)
		if k == nil {
			return nil, UnknownFixture(r.Corpus, id)
		}
		cases = append(cases, k)
	}
	return cases, nil
}

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/model"
)

// selection is the fixtures that --query and --cause pick together.
type selection struct{ query, cause string }

func (s *selection) addFlags(cmd *cobra.Command, files *workspace) {
	cmd.Flags().StringVarP(&s.query, "query", "q", "", "take only the fixtures that match `QUERY`")
	cmd.Flags().StringVar(&s.cause, "cause", "", "take only the fixtures of the cause with this `ID`")
	// Registering fails only for an unknown flag.
	_ = errors.Join(
		cmd.RegisterFlagCompletionFunc("query", completeWith(files, cobra.ShellCompDirectiveNoSpace, queryCompletions)),
		cmd.RegisterFlagCompletionFunc("cause", completeWith(files, cobra.ShellCompDirectiveKeepOrder, causeCompletions)),
	)
}

func queryCompletions(c *compare.Comparison, typed string) []string {
	start, choices := query.NewVocabulary(c).Complete(typed)
	for i, choice := range choices {
		choices[i] = typed[:start] + choice
	}
	return choices
}

func causeCompletions(c *compare.Comparison, _ string) (choices []string) {
	for _, cause := range c.Causes {
		choices = append(choices, cobra.CompletionWithDesc(cause.ID, cause.Sentence()))
	}
	return choices
}

func (s *selection) isSet() bool { return strings.TrimSpace(s.query) != "" || s.cause != "" }

// selected is what a selection comes to in one comparison.
type selected struct {
	cases []*compare.Case
	// cause and query may each be nil.
	cause   *compare.Cause
	query   *query.Query
	reviews *compare.Reviews
}

// resolve also knows the causes that show only when c is narrowed to some implementations, if any are named.
func (s *selection) resolve(c *compare.Comparison, reviews *compare.Reviews, implementations ...string) (*selected, error) {
	chosen := &selected{cases: slices.Clone(c.Cases), reviews: reviews}
	if s.cause != "" {
		if chosen.cause = c.Cause(s.cause); chosen.cause == nil {
			chosen.cause = c.Narrow(implementations...).Cause(s.cause)
		}
		if chosen.cause == nil {
			return nil, fmt.Errorf("there is no cause %s; to see them all, run: triptych list --causes", model.Quote(s.cause))
		}
		chosen.cases = nil
		for _, k := range chosen.cause.Cases {
			chosen.cases = append(chosen.cases, c.Cases[k.Index])
		}
	}
	if s.query == "" {
		return chosen, nil
	}
	q, err := query.NewVocabulary(c).Parse(s.query)
	if fault, ok := errors.AsType[*query.Error](err); ok {
		width := func(text string) int { return ansi.StringWidth(model.Escape(text)) }
		return nil, fmt.Errorf("--query: %w\n  %s\n  %s%s", fault, model.Escape(s.query),
			strings.Repeat(" ", width(s.query[:fault.Start])), strings.Repeat("^", width(s.query[fault.Start:fault.End])))
	}
	chosen.query, chosen.cases = q, slices.DeleteFunc(chosen.cases, func(k *compare.Case) bool { return !q.Match(k, reviews) })
	return chosen, err
}

// answersIn returns the failing answers to a selected fixture that the cause and the query are about.
func (s *selected) answersIn(k *compare.Case) []*compare.Answer {
	if s.cause != nil {
		return s.query.Answers(s.cause.Answers(s.cause.Cases[0].Comparison().Cases[k.Index]), s.reviews)
	}
	return s.query.Answers(k.AtFault(), s.reviews)
}

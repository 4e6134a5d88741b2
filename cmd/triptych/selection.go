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

func (s *selection) cases(c *compare.Comparison, reviews *compare.Reviews) ([]*compare.Case, error) {
	cases := c.Cases
	if s.cause != "" {
		at := slices.IndexFunc(c.Causes, func(cause *compare.Cause) bool { return cause.ID == s.cause })
		if at < 0 {
			return nil, fmt.Errorf("there is no cause %s; to see them all, run: triptych list --causes", model.Quote(s.cause))
		}
		cases = c.Causes[at].Cases
	}
	if s.query == "" {
		return cases, nil
	}
	q, err := query.NewVocabulary(c).Parse(s.query)
	if fault, ok := errors.AsType[*query.Error](err); ok {
		width := func(text string) int { return ansi.StringWidth(model.Escape(text)) }
		return nil, fmt.Errorf("--query: %w\n  %s\n  %s%s", fault, model.Escape(s.query),
			strings.Repeat(" ", width(s.query[:fault.Start])), strings.Repeat("^", width(s.query[fault.Start:fault.End])))
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(cases), func(k *compare.Case) bool { return !q.Match(k, reviews) }), nil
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

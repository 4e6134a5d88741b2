package main

import (
	"errors"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/query"
)

func addFilterFlags(cmd *cobra.Command, filter *app.Filter, files *workspace) {
	cmd.Flags().StringVarP(&filter.Query, "query", "q", "", "take only the fixtures that match `QUERY`")
	cmd.Flags().StringVar(&filter.Cause, "cause", "", "take only the fixtures of the cause with this `ID`")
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

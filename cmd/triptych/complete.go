package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/model"
)

// completeWith completes from the workspace that the command line names so far.
func completeWith(files *workspace, directive cobra.ShellCompDirective, choices func(c *compare.Comparison, typed string) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		// No hook runs before a completion, so -C has not had its effect.
		if directory := cmd.Flag("directory").Value.String(); directory != "" && os.Chdir(directory) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		if strings.Contains(cmd.Use, "[DIR]") {
			files.at(args)
		}
		c, err := files.Compare(cmd.Context(), nil)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return choices(c, typed), directive | cobra.ShellCompDirectiveNoFileComp
	}
}

func fixtureCompletions(c *compare.Comparison, typed string) (choices []string) {
	for _, k := range c.Cases {
		if strings.HasPrefix(k.Fixture.ID, typed) {
			choices = append(choices, cobra.CompletionWithDesc(model.Escape(k.Fixture.ID), k.Summary()))
		}
	}
	return choices
}

// completeWithHistory is completeWith for choices that need the recorded runs.
func completeWithHistory(files *workspace, directive cobra.ShellCompDirective, choices func(c *compare.Comparison, typed string) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		files.WithHistory = true
		return completeWith(files, directive, choices)(cmd, args, typed)
	}
}

// runCompletions names the recorded runs, newest first.
func runCompletions(c *compare.Comparison, _ string) []string {
	choices := []string{compare.Previous}
	seen := map[string]bool{}
	for _, run := range slices.Backward(c.History().Runs) {
		if label := run.Label(); !run.Now && !seen[label] {
			seen[label] = true
			choices = append(choices, cobra.CompletionWithDesc(model.Escape(label), run.Day()))
		}
	}
	return choices
}

// completeFolder completes the one folder that a command takes.
func completeFolder(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}

func completeImplementations(cmd *cobra.Command, files *workspace, flag string) {
	names := func(c *compare.Comparison, _ string) (names []string) {
		for _, name := range c.Whole().Corpus.Implementations {
			names = append(names, model.Escape(name))
		}
		return names
	}
	completeFlags(cmd, completeWith(files, cobra.ShellCompDirectiveDefault, names), flag)
}

package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/query"
	"triptych/model"
)

// choiceFlag adds a flag that takes one of a few words, and completes them.
func choiceFlag[T ~string](cmd *cobra.Command, name string, initial T, usage string, choices ...T) *T {
	flag := &choice[T]{value: initial}
	for _, word := range choices {
		flag.words = append(flag.words, string(word))
	}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.words, ", "))
	completeFlags(cmd, cobra.FixedCompletions(flag.words, cobra.ShellCompDirectiveNoFileComp), name)
	return &flag.value
}

type choice[T ~string] struct {
	value T
	words []string
}

func (c *choice[T]) String() string { return string(c.value) }
func (c *choice[T]) Type() string   { return "string" }

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	c.value = T(word)
	return nil
}

// whenValue is the value of --since. An empty one, as from a variable that is not set, is refused.
type whenValue string

func (w *whenValue) String() string { return string(*w) }
func (w *whenValue) Type() string   { return "string" }

func (w *whenValue) Set(text string) error {
	if text == "" {
		return errors.New("name a commit, a version, a date or previous")
	}
	*w = whenValue(text)
	return nil
}

func addFilterFlags(cmd *cobra.Command, filter *app.Filter, files *workspace) {
	files.filter = filter
	cmd.Flags().StringVarP(&filter.Query, "query", "q", "", "take only the fixtures that match `QUERY`")
	cmd.Flags().StringVar(&filter.Cause, "cause", "", "take only the fixtures of the cause with this `ID`")
	completeFlags(cmd, completeWithHistory(files, cobra.ShellCompDirectiveNoSpace, queryCompletions), "query")
	completeFlags(cmd, completeWith(files, cobra.ShellCompDirectiveKeepOrder, causeCompletions), "cause")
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

// folderFlag adds a flag that names a folder.
func folderFlag(cmd *cobra.Command, value *string, name, usage string) {
	cmd.Flags().StringVar(value, name, "", usage)
	_ = cmd.MarkFlagDirname(name) // fails only for an unknown flag
}

// completeFlags says how the values of some flags are completed.
func completeFlags(cmd *cobra.Command, complete cobra.CompletionFunc, names ...string) {
	for _, name := range names {
		_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails only for an unknown flag
	}
}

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

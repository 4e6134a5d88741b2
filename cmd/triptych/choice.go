package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes one of a few words, and completes them.
func choiceFlag[T ~string](cmd *cobra.Command, name string, initial T, usage string, choices ...T) *T {
	flag := &choice[T]{value: initial}
	for _, word := range choices {
		flag.words = append(flag.words, string(word))
	}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.words, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.words, cobra.ShellCompDirectiveNoFileComp)) // fails only for an unknown flag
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

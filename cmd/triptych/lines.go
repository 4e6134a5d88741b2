package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"triptych/model"
)

// printLines writes lines that may hold text from files.
func printLines(cmd *cobra.Command, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(model.Escape(line) + "\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text.String())
	return err
}

// firstFew returns an indented line for each of the first items, and counts the rest.
func firstFew[T any](items []T, describe func(T) string) (lines []string) {
	const few = 5
	for i, item := range items {
		if i == few && len(items) > few+1 {
			return append(lines, "  and "+model.Number(len(items)-few)+" more")
		}
		lines = append(lines, "  "+describe(item))
	}
	return lines
}

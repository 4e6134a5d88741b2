package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"triptych/fixtures/schema"
)

func newSchemaCommand() *cobra.Command {
	var (
		names []cobra.Completion
		table strings.Builder
	)
	for _, format := range schema.Formats() {
		names = append(names, cobra.CompletionWithDesc(format.Name, format.Summary))
		fmt.Fprintf(&table, "\n  %-19s%s", format.Name, format.Summary)
	}
	return &cobra.Command{
		Use:   "schema NAME",
		Short: "Print the JSON Schema of a format",
		Long:  "Prints a JSON Schema (draft 2020-12) that refers to no other file. NAME is one of:\n" + table.String(),
		Example: `  triptych schema fixture > fixture.schema.json
  triptych schema adapter-reply`,
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one of these formats:%s", table.String())
			}
			text, err := schema.JSON(args[0])
			if err == nil {
				_, err = cmd.OutOrStdout().Write(text)
			}
			return err
		},
	}
}

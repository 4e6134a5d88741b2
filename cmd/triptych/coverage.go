package main

import (
	"github.com/spf13/cobra"

	"triptych/compare/export"
)

func newCoverageCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "coverage [DIR]",
		Short: "Count what the corpus tests, and name what it leaves untested",
		Long: `Counts the fixtures and the passing answers for each transition, stable failure,
version family, boundary position, regression class, type and field, and names
the gaps that the corpus itself shows.

To trace requirements to fixtures, list them in requirements.toml:

  [[requirement]]
  id = "R1"
  text = "An expired challenge is refused."
  fixtures = "transition:validateChallenge expects:expired"

Exits 1 if a requirement has no fixture, and 2 if a file cannot be used.
Gaps and failing answers do not change the exit status.`,
		Example: `  triptych coverage
  triptych coverage release --format json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	files.addSourceFlags(cmd)
	cmd.Flags().StringArrayVar(&files.Only, "implementation", nil, "count only the answers of the implementation with this `ID` (repeatable)")
	completeImplementations(cmd, &files, "implementation")
	format := choiceFlag(cmd, "format", "text", "print the table as `FORMAT`", "text", "json")
	all := cmd.Flags().Bool("all", false, "cut no long list short")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		table, err := files.at(args).Coverage(cmd.Context())
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if *format == "json" {
			err = export.CoverageJSON(out, table)
		} else {
			err = export.CoverageText(out, table, *all, screenOf(out))
		}
		if err != nil {
			return err
		}
		return exitWith(table.Verdict())
	}
	return cmd
}

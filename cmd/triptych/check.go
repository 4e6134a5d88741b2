package main

import (
	"github.com/spf13/cobra"

	"triptych/compare/export"
)

func newCheckCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:               "check [DIR]",
		Short:             "Compare a workspace's reports and print the verdict",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE:              func(cmd *cobra.Command, args []string) error { return checkAsText(cmd, files.at(args)) },
	}
	files.addFlags(cmd)
	cmd.Flags().String("format", "text", "text or json")
	return cmd
}

// checkAsText is also what the explorer does without a terminal.
func checkAsText(cmd *cobra.Command, files *workspace) error {
	comparison, err := files.compare(cmd.Context(), nil)
	if err != nil {
		return err
	}
	if err := export.JSON(cmd.OutOrStdout(), comparison); err != nil {
		return err
	}
	return exitWith(comparison.Verdict())
}

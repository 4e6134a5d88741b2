package main

import "github.com/spf13/cobra"

func newExploreCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:               "triptych [DIR]",
		Short:             "Explore cross-language conformance results",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE:              func(cmd *cobra.Command, args []string) error { return checkAsText(cmd, files.at(args)) },
	}
	files.addFlags(cmd)
	return cmd
}

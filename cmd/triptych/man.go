package main

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

func newManCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "man DIR",
		Short:             "Write a man page for each command",
		Example:           "  triptych man ~/.local/share/man/man1",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			root := cmd.Root()
			root.DisableAutoGenTag = true
			if err := doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Triptych " + version(), Manual: "Triptych"}, args[0]); err != nil {
				return err
			}
			return printLines(cmd, []string{"Wrote the man pages to " + args[0] + "."})
		},
	}
}

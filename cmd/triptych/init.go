package main

import (
	"errors"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/model"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Start a workspace with one fixture and a working adapter",
		Long: `Writes a sealed corpus of one fixture; adapter.py, a short adapter in Python 3 to
run now and to port to your own languages; and a triptych.toml that declares it.
It replaces no file.

To compare the implementations' own tests instead, you need no init. Name each
test runner in a triptych.toml, in a folder of its own, and run it there:

  [adapter.go]
  protocol = "gotest"    # or another format of triptych import
  dir = "../go"
  command = ["go", "test", "-json", "./..."]`,
		Example: `  triptych init conformance
  triptych run -C conformance`,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("name one folder for the workspace, as in: triptych init conformance")
			}
			if err := app.At(args[0]).Init(cmd.Context()); err != nil {
				return err
			}
			printDone(cmd, []string{
				"Started a workspace in " + args[0] + ". In its triptych.toml the example adapter stands",
				"in for all three implementations, one with a bug. For a first diff:",
				"",
				"  " + model.CommandLine("cd", args[0]),
				"  triptych run",
				"  triptych",
				"",
				"Then add fixtures to corpus/fixtures/ and run: triptych seal",
				"If you have only each implementation's own tests, see: triptych init --help",
			})
			return nil
		},
	}
}

package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/starter"
	"triptych/fixtures"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Start a workspace with one fixture and a working adapter",
		Long: `Writes a sealed corpus of one fixture, and adapter.py, a short adapter in
Python 3 to run now and to port to your own languages. It replaces no file.`,
		Example: `  triptych init conformance
  triptych run -C conformance -- python3 adapter.py swift`,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("name one folder for the workspace, as in: triptych init conformance")
			}
			if err := starter.Write(cmd.Context(), args[0]); err != nil {
				return err
			}
			run := "  triptych run -- python3 adapter.py "
			if runtime.GOOS == "windows" {
				run = "  triptych run -- py adapter.py "
			}
			return printLines(cmd, []string{
				"Started a workspace in " + args[0] + ". In that folder, for a first diff, let the",
				"example adapter stand in for all three implementations, one with a bug:",
				"",
				run + "swift",
				run + "rust --unsorted",
				run + "dotnet",
				"  triptych",
				"",
				"Then add fixtures to corpus/fixtures/ and run: triptych seal",
			})
		},
	}
}

// withInitHint is for the commands that make reports and corpora, whose user
// wants a workspace of their own rather than the demo.
func withInitHint(err error) error {
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return fmt.Errorf("%w\nName a workspace with -C DIR, or start one with: triptych init DIR", err)
	}
	return err
}

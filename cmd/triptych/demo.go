package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures"
	"triptych/fixtures/bundle"
	"triptych/model"
	"triptych/tui"
)

const simulated = "This demo is simulated: no real implementation made these reports."

func newDemoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Open a simulated workspace",
		Long: `Demo opens a simulated Phase 7 suite a week before its release, with the release
before it as the baseline. With DIR, which must be empty or new, the workspace is
written there and kept. Without, it lives in a scratch folder, which is removed
unless you save something in it.

It exits 0 whatever the demo's verdict.`,
		Example: `  triptych demo
  triptych demo sample && triptych check sample --baseline sample/baseline
  triptych demo --passing release`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	passing := cmd.Flags().Bool("passing", false, "use the final release, in which everything passes")
	theme := themeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return openDemo(cmd, args[0], *passing, *theme)
		}
		scratch, err := os.MkdirTemp("", "triptych-demo-")
		if err != nil {
			return err
		}
		err = openDemo(cmd, scratch, *passing, *theme)
		return errors.Join(err, discardUnlessUsed(cmd, scratch))
	}
	return cmd
}

func openDemo(cmd *cobra.Command, dir string, passing bool, theme string) error {
	files, err := app.At(dir).Demo(cmd.Context(), passing)
	if err != nil {
		return err
	}
	if !isInteractive() {
		cmd.PrintErrln(simulated)
	}
	if err := explore(cmd, &workspace{Workspace: files}, tui.Options{Theme: theme, Notice: simulated}); !errors.Is(err, errFail) {
		return err
	}
	return nil
}

// discardUnlessUsed keeps a scratch folder in which the user has saved a decision, a draft or a bundle.
func discardUnlessUsed(cmd *cobra.Command, scratch string) error {
	entries, err := os.ReadDir(scratch)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		isSavedFile := !entry.IsDir() && entry.Name() != fixtures.RequirementsFile
		if isSavedFile || bundle.IsBundle(filepath.Join(scratch, entry.Name())) {
			cmd.PrintErrln("What you saved is kept in", model.Escape(scratch))
			return nil
		}
	}
	return os.RemoveAll(scratch)
}

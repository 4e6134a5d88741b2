package main

import (
	"errors"
	"maps"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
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
before it as the baseline, and three causes decided. With DIR, which must be empty
or new, the workspace is written there and kept. Without, it lives in a scratch
folder, which is removed unless you save something in it.

It exits 0 whatever the demo's verdict.`,
		Example: `  triptych demo
  triptych demo sample && triptych check sample --baseline sample/baseline
  triptych publish sample --baseline sample/baseline --out site
  triptych demo --passing release`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	passing := cmd.Flags().Bool("passing", false, "use the final release, in which everything passes")
	theme := themeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return openScratchDemo(cmd, *passing, *theme)
		}
		files, err := app.At(args[0]).Demo(cmd.Context(), *passing)
		if err != nil {
			return err
		}
		return openDemo(cmd, files, *theme)
	}
	return cmd
}

// openScratchDemo keeps its folder only if the user saves a decision, a draft or a bundle there.
func openScratchDemo(cmd *cobra.Command, passing bool, theme string) error {
	scratch, err := os.MkdirTemp("", "triptych-demo-")
	if err != nil {
		return err
	}
	files, err := app.At(scratch).Demo(cmd.Context(), passing)
	if err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	before, err := savedIn(scratch)
	if err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	openErr := openDemo(cmd, files, theme)
	after, err := savedIn(scratch)
	if err == nil && maps.Equal(before, after) {
		return errors.Join(openErr, os.RemoveAll(scratch))
	}
	cmd.PrintErrln("What you saved is kept in", model.Escape(scratch))
	return errors.Join(openErr, err)
}

func openDemo(cmd *cobra.Command, files app.Workspace, theme string) error {
	if !isInteractive() {
		cmd.PrintErrln(simulated)
	}
	if err := explore(cmd, &workspace{Workspace: files}, tui.Options{Theme: theme, Notice: simulated}); !errors.Is(err, errFail) {
		return err
	}
	return nil
}

// savedIn returns what a user can save in a workspace, by name: the content of each file at its top, and nothing for a bundle.
func savedIn(dir string) (map[string]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	saved := map[string]string{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case !entry.IsDir():
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			saved[entry.Name()] = string(content)
		case bundle.IsBundle(path):
			saved[entry.Name()] = ""
		}
	}
	return saved, nil
}

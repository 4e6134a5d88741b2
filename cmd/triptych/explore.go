package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"triptych/cmd/internal/explorer"
	"triptych/compare"
	"triptych/tui"
)

func newExploreCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "triptych [DIR]",
		Short: "Explore cross-language conformance results",
		Long: `Triptych compares the reports that several implementations of one protocol made
from a shared corpus of fixtures, exactly, and shows who differs, where and why.

With no command it opens the workspace in DIR, or in this folder, in the
explorer. Without a terminal it prints what check prints.

Exit status: 0 for PASS, 1 for FAIL, 2 for unusable input or usage.`,
		Example: `  triptych demo
  triptych path/to/workspace --baseline path/to/last-release
  triptych --since previous
  triptych --corpus suite --report swift.json --report rust.json --report dotnet.json`,
		Args:                       folderOrSuggestion,
		ValidArgsFunction:          completeFolder,
		SuggestionsMinimumDistance: 2,
	}
	files.addViewFlags(cmd)
	theme := themeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return explore(cmd, files.at(args), tui.Options{Theme: *theme, ByChange: files.HasBaseline()})
	}
	return cmd
}

// folderOrSuggestion keeps a mistyped command from being taken for a folder.
func folderOrSuggestion(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		if alike := cmd.SuggestionsFor(args[0]); len(alike) > 0 {
			return fmt.Errorf("%s is no command and no folder; did you mean %s?", args[0], strings.Join(alike, " or "))
		}
	}
	return cobra.MaximumNArgs(1)(cmd, args)
}

func themeFlag(cmd *cobra.Command) *string {
	return choiceFlag(cmd, "theme", "auto", "draw for a terminal with this `BACKGROUND`", "auto", "light", "dark")
}

func isInteractive() bool {
	return term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()) && os.Getenv("TERM") != "dumb"
}

func explore(cmd *cobra.Command, files *workspace, options tui.Options) error {
	if !isInteractive() {
		return check(cmd, files, "text", compare.GateVerdict)
	}
	ctx, stop := untilHungUp(cmd.Context())
	defer stop()
	options.Output = os.Stdout
	verdict, err := explorer.Open(ctx, files.Workspace, options, version())
	if err != nil {
		return err
	}
	return exitWith(verdict)
}

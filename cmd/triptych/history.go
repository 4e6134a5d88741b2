package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare/export"
	"triptych/model"
)

func newHistoryCommand() *cobra.Command {
	var (
		files workspace
		limit int
	)
	cmd := &cobra.Command{
		Use:   "history [ID]",
		Short: "Show when answers broke, at which commit, and whether they come and go",
		Long: `History prints each implementation's trend, and the runs that changed something,
with their causes and commits. With a fixture's ID it prints that fixture's answers
over time. It exits 0 whatever the verdict.

run and import record each run in history/ by themselves. Commit that folder.`,
		Example: `  triptych history
  triptych history p6.policy.scope-order.003
  triptych history --format json | jq '.broken[] | [.fixture, .firstBad.commit]'`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeWith(&files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	files.addSourceFlags(cmd)
	cmd.Flags().StringArrayVar(&files.Only, "implementation", nil, "show only the implementation with this `ID` (repeatable)")
	completeImplementations(cmd, &files, "implementation")
	cmd.Flags().IntVar(&limit, "limit", 20, "print the latest `N` runs that changed something, or all for 0")
	format := choiceFlag(cmd, "format", "text", "print the history as `FORMAT`", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error { return printHistory(cmd, &files, ids, *format, limit) }
	cmd.AddCommand(newHistoryAddCommand(), newHistoryPruneCommand())
	return cmd
}

func printHistory(cmd *cobra.Command, files *workspace, ids []string, format string, limit int) error {
	files.WithHistory = true
	c, err := files.Compare(cmd.Context(), nil)
	if err != nil {
		return err
	}
	warn(cmd, c.History().Warnings...)
	cases := c.Cases
	if len(ids) > 0 {
		if cases, err = (app.Reviewed{Comparison: c}).Named(ids); err != nil {
			return err
		}
	}
	switch out := cmd.OutOrStdout(); {
	case format == "json":
		return export.HistoryJSON(out, c, cases)
	case len(c.History().Runs) == 0:
		return printLines(cmd, []string{"No run is recorded yet. To record the reports that are here, run: triptych history add"})
	case len(ids) > 0:
		return export.FixtureHistory(out, cases[0], screenOf(out))
	default:
		return export.History(out, c, limit, screenOf(out))
	}
}

func newHistoryAddCommand() *cobra.Command {
	var (
		files workspace
		stamp app.Stamp
	)
	cmd := &cobra.Command{
		Use:   "add [WORKSPACE…]",
		Short: "Record reports that came another way, or earlier workspaces",
		Long: `Add records this workspace's reports, such as those of your own harness. Given other
workspaces, oldest first, it records theirs here instead. Reports that are recorded
already add nothing.

A run takes its place by --time. Without that it is the time of its commit, if an
adapter's repository has that commit, and otherwise the clock's.`,
		Example: `  triptych history add --commit rust=9f2c1ab
  triptych history add ../release-1.2 --time 2026-03-01
  triptych history add ../release-1.3 --time 2026-06-01`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, others []string) error {
			added, err := files.AddToHistory(cmd.Context(), others, stamp)
			if err != nil {
				return err
			}
			lines := []string{"Nothing was added: these reports are recorded already."}
			if len(added) > 0 {
				lines = []string{"Recorded " + model.Plural(len(added), "run") + "."}
			}
			for _, run := range added {
				switch {
				case run.Partial:
					lines = append(lines, "The run of "+run.Implementation+" is partial, so it is only in history/local/. To see why, run: triptych check")
				case run.Local:
					lines = append(lines, "The run of "+run.Implementation+" is of uncommitted changes, so it is only in history/local/.")
				}
			}
			printDone(cmd, lines)
			return nil
		},
	}
	files.addSourceFlags(cmd)
	addStampFlags(cmd, &stamp)
	return cmd
}

func newHistoryPruneCommand() *cobra.Command {
	var before time.Time
	cmd := &cobra.Command{
		Use:   "prune --before DATE",
		Short: "Drop old runs, and keep the rest whole",
		Long: `Prune drops the runs from before a date, and changes no later run's file. A few old
files stay, marked as pruned, since later runs need them.`,
		Example:           "  triptych history prune --before 2026-01-01",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if before.IsZero() {
				return errors.New("name the first day to keep, as in: triptych history prune --before 2026-01-01")
			}
			dropped, err := app.Workspace{}.PruneHistory(cmd.Context(), before)
			if err != nil {
				return err
			}
			printDone(cmd, []string{fmt.Sprintf("Dropped %s from before %s.", model.Plural(dropped, "run"), before.Format(time.DateOnly))})
			return nil
		},
	}
	timeFlag(cmd, &before, "before", "drop the runs from before `DATE`")
	return cmd
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures"
	"triptych/model"
)

func newPublishCommand() *cobra.Command {
	var (
		files workspace
		out   fixtures.Store
	)
	cmd := &cobra.Command{
		Use:   "publish [DIR] --out DIR",
		Short: "Write one web page of the results, and a badge for each implementation",
		Long: `Publish writes index.html and badges/ID.svg. The page has the verdict, a matrix,
the causes, history, decisions, coverage, and the diff of each failing fixture.
It opens from disk or from any static host, and makes no request.

Logs stay out unless you give --logs, and a leaked diagnostic always does.
It exits 0 whatever the verdict, and 2 if the input is unusable.`,
		Example: `  triptych publish --out site
  triptych publish --out site --since previous
  triptych publish --out site --baseline ../last-release --implementation rust`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	files.addViewFlags(cmd)
	folderFlag(cmd, &out.Dir, "out", "write to `DIR`")
	_ = cmd.MarkFlagRequired("out") // fails only for an unknown flag
	withLogs := cmd.Flags().Bool("logs", false, "include what the adapters and tests logged")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files.at(args)
		tuneCollector(publishFloor, usualGrowth)
		published, err := files.Publish(cmd.Context(), out, *withLogs)
		if err != nil {
			return err
		}
		warn(cmd, published.Warnings...)
		wrote := fmt.Sprintf("Wrote %s (%s) and %s. The verdict is %s.",
			out.Path(app.PageFile), model.Size(model.Count(len(published.Index))), model.Plural(len(published.Badges), "badge"), published.Verdict())
		printDone(cmd, append([]string{wrote}, published.LeftOut...))
		return nil
	}
	return cmd
}

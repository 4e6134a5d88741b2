package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures/importer"
	"triptych/model"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import",
		Short: "Make a workspace from plain vectors, or from other tools' results",
		Long: `Converts what you have into an ordinary workspace: test vectors to run your
implementations on, or the result files that their test runners already write.`,
		Example: `  triptych import vectors tests.json --out suite --implementations rust,go
  triptych import files tests '**/*.toml' --out suite --implementations rust,go
  triptych import junit 'swift=swift*.xml' rust=nextest.xml --out matrix
  triptych import trx dotnet=results.trx --out matrix`,
		// Without these, a mistyped format would print help and exit 0.
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		ValidArgsFunction:  cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name the format first: vectors, files, junit, trx, gotest, tap, xctest, wptreport or bowtie; see triptych import --help")
		},
	}
	cmd.AddCommand(newImportVectorsCommand(), newImportFilesCommand())
	for _, format := range resultFormats {
		cmd.AddCommand(newImportResultsCommand(format))
	}
	return cmd
}

// runImport runs an import, and prints its warnings, its summary and the next steps.
func runImport(cmd *cobra.Command, files []string, out string, source importer.Source, stamp app.Stamp, next ...string) error {
	switch {
	case len(files) == 0:
		return errors.New("name the files to import; see " + cmd.CommandPath() + " --help")
	case out == "":
		return errors.New("name the workspace's folder, with --out DIR")
	}
	// An import needs most of what it allocates until it ends, so there is little to collect.
	tuneCollector(importFloor, largeGrowth)
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	// Standard input may never end, so a second interrupt ends the program at once.
	context.AfterFunc(ctx, stop)
	summary, err := app.At(out).Import(ctx, source, stamp)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; nothing was written")
	}
	if err != nil {
		return err
	}
	const maxWarnings = 20
	for i, warning := range summary.Warnings {
		if i == maxWarnings {
			cmd.PrintErrln("and", model.Plural(len(summary.Warnings)-i, "more warning"))
			break
		}
		cmd.PrintErrln("warning:", model.Escape(warning))
	}
	printDone(cmd, slices.Concat(summary.Lines, []string{"", "Next:"}, next))
	return nil
}

// nextStep returns an indented command on the imported workspace, from where this one was started.
func nextStep(cmd *cobra.Command, out string, words ...string) string {
	if !filepath.IsAbs(out) {
		out = filepath.Join(cmd.Flag("directory").Value.String(), out)
	}
	start := []string{"triptych", "-C", out}
	if out == "." {
		start = start[:1]
	}
	return "  " + model.CommandLine(append(start, words...)...)
}

// addDestinationFlags adds the flags that every import has.
func addDestinationFlags(cmd *cobra.Command, out, suite *string) {
	folderFlag(cmd, out, "out", "write the workspace in `DIR`")
	cmd.Flags().StringVar(suite, "suite", "", "call the suite `NAME`")
	completeFlags(cmd, cobra.NoFileCompletions, "suite")
}

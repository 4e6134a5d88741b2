package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"triptych/fixtures"
	"triptych/fixtures/bundle"
	"triptych/model"
)

func newBundleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bundle",
		Short: "Assemble and verify the evidence that proves compatibility",
		Long: `An evidence bundle is a folder with the eleven items of §18 and a manifest of
their checksums. Verifying one gives the compatibility decision of §19.`,
		Example: `  triptych demo --passing release
  triptych bundle create release --out proof
  triptych bundle verify proof --corpus release/corpus`,
		// Without these, a mistyped "verify" would print help and exit 0.
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name create, verify, start or mapping; see triptych bundle --help")
		},
	}
	cmd.AddCommand(newBundleCreateCommand(), newBundleVerifyCommand(), newBundleStartCommand(), newBundleMappingCommand())
	return cmd
}

func newBundleCreateCommand() *cobra.Command {
	var (
		files workspace
		out   string
	)
	cmd := &cobra.Command{
		Use:   "create [DIR] --out BUNDLE",
		Short: "Assemble a workspace's evidence into a bundle",
		Long: `Assembles the eleven items of §18. Most come from the corpus and the reports.
You supply the rest, where ID is each implementation:

  evidence/mapping/ID.json     native types; start with: triptych bundle mapping ID
  evidence/reachability/ID.*   constructor reachability, independent expectations
  evidence/traceability.*      from requirements to fixtures
  evidence/privacy-review.*    privacy and prohibited side effects

To get files to fill in, run: triptych bundle start
The bundle also holds the table of triptych coverage, and any requirements.toml.
A requirement with no fixture keeps it from proving anything.

Exits 0 if the bundle proves compatibility, and 1 if it was written and does not.
If anything is missing it names every gap, writes nothing and exits 2. It does
the same for a build that history shows to be flaky.`,
		Example: `  triptych bundle create --out proof
  triptych bundle create release --out proofs/1.4.0`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return errors.New("name the folder to write, with --out BUNDLE")
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			decision, err := files.at(args).CreateBundle(ctx, out)
			if err != nil {
				return err
			}
			if err := printBundle(cmd.OutOrStdout(), decision, out); err != nil {
				warnNotPrinted(cmd, err)
			}
			return exitWith(decision.Verdict())
		},
	}
	folderFlag(cmd, &out, "out", "write to the new or empty folder `BUNDLE` (required)")
	files.addSourceFlags(cmd)
	return cmd
}

func printBundle(w io.Writer, decision *bundle.Decision, dir string) error {
	if err := decision.WriteText(w); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "\nWrote %s\n", model.Escape(dir)); err != nil {
		return err
	}
	return decision.WriteContents(w)
}

func newBundleVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify BUNDLE --corpus DIR",
		Short: "Check a bundle and print the seven conditions of compatibility",
		Long: `Finds missing, extra, altered and escaping files, works the comparison out again
from the bundle's reports, and prints each condition of §19, met or not and why.

Exits 0 only if all are met on an official corpus, 1 if not, and 2 if the
evidence manifest or the corpus cannot be read. With --unofficial any corpus will do.`,
		Example: `  triptych bundle verify proof --corpus release/corpus
  triptych bundle verify proof --corpus release/corpus --format json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
	}
	corpus := cmd.Flags().String("corpus", "", "hold the bundle to the corpus in `DIR` (required)")
	_ = cmd.MarkFlagDirname("corpus") // fails only for an unknown flag
	format := choiceFlag(cmd, "format", "text", "print the decision as `FORMAT`", "text", "json")
	unofficial := cmd.Flags().Bool("unofficial", false, "exit 0 when the seven conditions hold, whatever the corpus")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return errors.New("name the bundle's folder: triptych bundle verify BUNDLE --corpus DIR")
		case *corpus == "":
			return errors.New("a bundle holds no fixtures; name the corpus folder that you trust, with --corpus DIR")
		}
		return verifyBundle(cmd, args[0], *corpus, *format, *unofficial)
	}
	return cmd
}

func verifyBundle(cmd *cobra.Command, dir, corpus, format string, unofficial bool) error {
	decision, err := bundle.Verify(cmd.Context(), dir, corpus)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return fmt.Errorf("%w\n--corpus names the folder that holds manifest.json, such as WORKSPACE/corpus", err)
	}
	if err != nil {
		return err
	}
	if unofficial {
		decision = decision.Unofficial()
	}
	write := decision.WriteText
	if format == "json" {
		write = decision.WriteJSON
	}
	if err := write(cmd.OutOrStdout()); err != nil {
		return err
	}
	return exitWith(decision.Verdict())
}

func newBundleStartCommand() *cobra.Command {
	var files workspace
	cmd := &cobra.Command{
		Use:   "start [DIR]",
		Short: "Start the evidence files that are missing",
		Long: `Writes a file to fill in for each piece of evidence that you supply and that has
none yet. It changes no file that is there. A file counts once it is filled in.`,
		Example:           `  triptych bundle start`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := files.at(args).StartEvidence(cmd.Context())
			if err != nil {
				return err
			}
			lines := []string{"No evidence file is missing."}
			if len(paths) > 0 {
				lines = []string{"Wrote " + model.Plural(len(paths), "file") + " to fill in:"}
			}
			for _, path := range paths {
				lines = append(lines, "  "+path)
			}
			printDone(cmd, lines)
			return nil
		},
	}
	addCorpusFlag(cmd, &files.Store)
	return cmd
}

func newBundleMappingCommand() *cobra.Command {
	var store fixtures.Store
	cmd := &cobra.Command{
		Use:   "mapping IMPLEMENTATION",
		Short: "Print a blank mapping table for the corpus",
		Long: `Prints the mapping table of §4 with every type label, field, container, domain
and failure that the corpus uses. Fill in the blanks to make it evidence.`,
		Example: `  mkdir -p evidence/mapping
  triptych bundle mapping rust > evidence/mapping/rust.json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(model.OfficialImplementations(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name the implementation, as in: triptych bundle mapping rust")
			}
			corpus, err := store.LoadCorpus(cmd.Context())
			if err != nil {
				return err
			}
			table, err := bundle.BlankMapping(corpus.Corpus, args[0])
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(table)
			return err
		},
	}
	addCorpusFlag(cmd, &store)
	return cmd
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/export"
	"triptych/fixtures"
	"triptych/model"
)

type acceptOptions struct {
	files      workspace
	filter     app.Filter
	acceptance app.Acceptance
}

func newAcceptCommand() *cobra.Command {
	var a acceptOptions
	cmd := &cobra.Command{
		Use:   "accept ID… --decision TEXT",
		Short: "Make the implementations' answer a fixture's reference",
		Long: `Accept replaces a fixture's right answer (its reference) with the answer that the
implementations gave. Use it to correct a wrong fixture or to complete a draft. It
shows the change, writes it into the fixture's file as a new revision, and updates
the manifest. If one fixture cannot be changed, none is.

It takes the answer that all implementations agree on. If they differ, or there is
only one, choose with --from. Run the adapters again afterwards.`,
		Example: `  triptych accept p7.delegate.clamp.004 --decision 'ERR-12: the parent ends first'
  triptych accept --query class:quarantined --decision ERR-13 --dry-run | git apply
  triptych -C found accept probe.3f2a9c1e --from rust --decision ERR-14 --into ..`,
		ValidArgsFunction: completeWith(&a.files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	a.files.addFlags(cmd)
	addFilterFlags(cmd, &a.filter, &a.files)
	flags := cmd.Flags()
	flags.StringVar(&a.acceptance.Decision, "decision", "", "record `TEXT` as the reason for the change")
	flags.StringVar(&a.acceptance.From, "from", "", "take the answer of the implementation with this `ID`")
	folderFlag(cmd, &a.acceptance.Into, "into", "add the fixtures to the corpus of another `WORKSPACE`")
	flags.BoolVar(&a.acceptance.DryRun, "dry-run", false, "print a patch for git apply in the workspace, and write nothing")
	completeImplementations(cmd, &a.files, "from")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		a.acceptance.Decision = strings.TrimSpace(a.acceptance.Decision)
		switch decision := a.acceptance.Decision; {
		case a.filter.IsSet() == (len(ids) > 0):
			return errors.New("either name the fixtures, or select them with --query or --cause; see triptych accept --help")
		case decision == "" || !utf8.ValidString(decision):
			return errors.New("a reference changes only by a governing decision (§12); name it with --decision TEXT")
		}
		return a.run(cmd, sortedDistinct(ids))
	}
	return cmd
}

func sortedDistinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

func (a *acceptOptions) run(cmd *cobra.Command, ids []string) error {
	reviewed, err := a.files.review(cmd)
	if err != nil {
		return err
	}
	noteNormalized(cmd, reviewed.Corpus)
	acceptance := a.acceptance
	acceptance.SkipUnchanged = len(ids) == 0
	if acceptance.Cases, err = a.cases(reviewed, ids); err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	var summary []string
	acceptance.BeforeWriting = func(revisions []*model.Fixture, changes []fixtures.FileChange) error {
		if acceptance.DryRun {
			return printPatch(cmd, changes, acceptance.Into)
		}
		summary = acceptedLines(len(revisions), changes)
		var lines []string
		for _, next := range revisions {
			lines = append(lines, export.RevisionDiff(reviewed.Corpus.Fixture(next.ID), next)...)
		}
		return printDiff(cmd, lines)
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	if err := a.files.Accept(ctx, acceptance); err != nil {
		return err
	}
	printDone(cmd, summary)
	return nil
}

func (a *acceptOptions) cases(reviewed app.Reviewed, ids []string) ([]*compare.Case, error) {
	if err := app.RequireImplementations(reviewed.Corpus, a.acceptance.From); err != nil {
		return nil, err
	}
	if len(ids) > 0 {
		return reviewed.Named(ids)
	}
	selection, err := reviewed.Select(a.filter)
	if err != nil {
		return nil, err
	}
	return selection.Cases, nil
}

func acceptedLines(revisions int, changes []fixtures.FileChange) []string {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return slices.Concat(
		[]string{"", "Wrote " + model.Plural(revisions, "revision") + " and sealed the corpus:"},
		app.ListFirstFew(paths),
		[]string{"The reports are of the earlier corpus now. To renew them, run: triptych run"})
}

// printPatch writes exact bytes, but not to a terminal. Its paths start at base, since git takes none that leads upward.
func printPatch(cmd *cobra.Command, changes []fixtures.FileChange, base string) error {
	var patch strings.Builder
	for _, change := range changes {
		path, _ := filepath.Rel(base, change.Path) // there is none to an absolute path, which then stays
		patch.WriteString(export.Patch(filepath.ToSlash(cmp.Or(path, change.Path)), change.Before, change.After))
	}
	if screenOf(cmd.OutOrStdout()).Width > 0 {
		return printDiff(cmd, strings.Split(strings.TrimSuffix(patch.String(), "\n"), "\n"))
	}
	_, err := io.WriteString(cmd.OutOrStdout(), patch.String())
	return err
}

func printDiff(cmd *cobra.Command, lines []string) error {
	output := termenv.NewOutput(cmd.OutOrStdout())
	colours := map[byte]termenv.Color{'+': termenv.ANSIGreen, '-': termenv.ANSIRed, '@': termenv.ANSICyan}
	var text strings.Builder
	for _, line := range lines {
		shown := model.Escape(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "  "))
		text.WriteString(output.String(shown).Foreground(colours[line[0]]).String() + "\n")
	}
	_, err := io.WriteString(output, text.String())
	return err
}

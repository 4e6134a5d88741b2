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

	"triptych/compare"
	"triptych/compare/export"
	"triptych/fixtures"
	"triptych/model"
)

// accepting is a change to the corpus as the flags describe it.
type accepting struct {
	files                workspace
	picked               selection
	from, decision, into string
	dryRun               bool
}

func newAcceptCommand() *cobra.Command {
	var a accepting
	cmd := &cobra.Command{
		Use:   "accept ID… --decision TEXT",
		Short: "Make the implementations' answer a fixture's reference",
		Long: `Accept applies an erratum, or completes a draft. It shows the change, writes the
next revision into each fixture's own file, keeping its layout, and seals the
corpus. If one fixture cannot be changed, none is.

It takes the answer that all implementations agree on or, with --from, that of
one, which the fixture's decision then records. Run the adapters afterwards.`,
		Example: `  triptych accept p7.delegate.clamp.004 --decision 'ERR-12: the parent ends first'
  triptych accept --query class:quarantined --decision ERR-13 --dry-run | git apply
  triptych -C found accept probe.3f2a9c1e --from rust --decision ERR-14 --into ..`,
		ValidArgsFunction: completeWith(&a.files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	a.files.addFlags(cmd)
	a.picked.addFlags(cmd, &a.files)
	flags := cmd.Flags()
	flags.StringVar(&a.decision, "decision", "", "the governing decision behind the change, as `TEXT`")
	flags.StringVar(&a.from, "from", "", "take the answer of the implementation with this `ID`")
	flags.StringVar(&a.into, "into", "", "add the fixtures to the corpus of another `WORKSPACE`")
	flags.BoolVar(&a.dryRun, "dry-run", false, "print a patch for git apply in the workspace, and write nothing")
	_ = cmd.MarkFlagDirname("into") // fails only for an unknown flag
	completeImplementations(cmd, &a.files, "from")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		switch a.decision = strings.TrimSpace(a.decision); {
		case a.picked.isSet() == (len(ids) > 0):
			return errors.New("either name the fixtures, or select them with --query or --cause; see triptych accept --help")
		case a.decision == "" || !utf8.ValidString(a.decision):
			return errors.New("a reference changes only by a governing decision (§12); name it with --decision TEXT")
		}
		return a.run(cmd, slices.Compact(slices.Sorted(slices.Values(ids))))
	}
	return cmd
}

func (a *accepting) run(cmd *cobra.Command, ids []string) error {
	c, reviews, err := compareAndReview(cmd, &a.files)
	if err != nil {
		return err
	}
	revisions, err := a.revisions(c, reviews, ids)
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	dir, shown := a.files.source.CorpusDir(), []string(nil)
	for _, next := range revisions {
		shown = append(shown, export.RevisionDiff(c.Corpus.Fixture(next.ID), next)...)
		if a.into != "" {
			dir, next.Digest = fixtures.Source{Dir: a.into}.CorpusDir(), model.Digest{}
		}
	}
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	sealing, err := fixtures.PlanSealing(ctx, dir, fixtures.SealOptions{Revisions: revisions})
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	if a.dryRun {
		return printPatch(cmd, sealing.Changes, a.into)
	}
	if err := printDiff(cmd, shown); err != nil {
		return err
	}
	if err := sealing.Write(); err != nil {
		return err
	}
	return printLines(cmd, slices.Concat(
		[]string{"", "Wrote " + model.Plural(len(revisions), "revision") + " and sealed the corpus:"},
		firstFew(sealing.Changes, func(change fixtures.FileChange) string { return change.Path }),
		[]string{"The reports are of the earlier corpus now. Renew them, as with: triptych run"}))
}

func (a *accepting) revisions(c *compare.Comparison, reviews *compare.Reviews, ids []string) (revisions []*model.Fixture, err error) {
	cases, err := a.cases(c, reviews, ids)
	if err != nil {
		return nil, err
	}
	var faults []string
	for _, k := range cases {
		switch next, err := k.NextRevision(a.from, a.decision); {
		case err == nil:
			revisions = append(revisions, next)
		case len(ids) > 0 || !errors.Is(err, compare.ErrNothingToRevise):
			faults = append(faults, k.Fixture.ID+": "+err.Error())
		}
	}
	if faults == nil && revisions == nil {
		return nil, errors.New("no selected fixture needs another reference")
	} else if faults == nil {
		return revisions, nil
	}
	lines := append([]string{model.Plural(len(faults), "fixture") + " cannot be accepted"}, firstFew(faults, model.Escape)...)
	if a.from == "" && slices.ContainsFunc(cases, lacksOnlyAgreement) {
		lines = append(lines, "To take one implementation's answer all the same, add: --from ID")
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}

func lacksOnlyAgreement(k *compare.Case) bool {
	return slices.Contains([]compare.Obstacle{compare.Unanswered, compare.Disagreement, compare.Alone}, k.Obstacle())
}

func (a *accepting) cases(c *compare.Comparison, reviews *compare.Reviews, ids []string) (cases []*compare.Case, err error) {
	if err := requireImplementations(c.Corpus, a.from); a.from != "" && err != nil {
		return nil, err
	}
	if c.Corpus.Imported != nil {
		return nil, fmt.Errorf("this workspace was imported from %s results; change those tests, and import them again", c.Corpus.Imported.From)
	}
	for _, id := range ids {
		k := c.Case(id)
		if k == nil {
			return nil, unknownFixture(c, id)
		}
		cases = append(cases, k)
	}
	if len(ids) > 0 {
		return cases, nil
	}
	chosen, err := a.picked.resolve(c, reviews)
	if err != nil {
		return nil, err
	}
	return chosen.cases, nil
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
		text.WriteString(output.String(model.Escape(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "  "))).Foreground(colours[line[0]]).String() + "\n")
	}
	_, err := io.WriteString(output, text.String())
	return err
}

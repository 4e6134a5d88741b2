package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures"
	"triptych/model"
)

func newSealCommand() *cobra.Command {
	var (
		options fixtures.SealOptions
		revise  bool
		earlier workspace
	)
	cmd := &cobra.Command{
		Use:   "seal [DIR | REPORT…]",
		Short: "Bring a manifest up to date, or fill in a report's digests",
		Long: `Run seal after you add or edit fixtures by hand. It lists every fixture and
component file in the manifest with its digest, and adds the digest wherever a
component is cited without one. It finds new files under fixtures/ and
components/, and beside the fixture files that are listed already.

Once a fixture has a result, a change to its input, its right answer or anything
else that decides what passes needs a higher revision and a new decision. Use
--revise --decision to set both. Edits to drafts, titles and tags need neither.
A regression fixture can be retired, but not removed.

Given reports, it fills in each resultDigest and the reportDigest. It never changes
their fixtureDigest or corpusDigest, since that would make an old run look current.

Everything else in a file stays as you wrote it.`,
		Example: `  triptych seal
  triptych seal --revise --decision 'ERR-12: the parent ends first'
  triptych seal --update-refs --revise --decision 'ERR-15: the policy has a new scope'
  triptych seal reports/swift.json reports/rust.json`,
		ValidArgsFunction: cobra.FixedCompletions([]cobra.Completion{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.UpdateReferences, "update-refs", false, "update an edited component's digest wherever it is cited")
	flags.BoolVar(&revise, "revise", false, "raise the revision of each fixture that was edited since the last seal")
	flags.StringVar(&options.Decision, "decision", "", "with --revise, record `TEXT` as the reason for the change")
	folderFlag(cmd, &earlier.Baseline, "baseline", "with --revise, count edits since the earlier `WORKSPACE`, sealed or not")
	earlier.addSinceFlag(cmd, "with --revise, count edits since the recorded runs of `WHEN`, sealed or not")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		options.Decision = strings.TrimSpace(options.Decision)
		if revise != (options.Decision != "") || earlier.HasBaseline() && !revise {
			return errors.New("--revise and --decision TEXT go together, since a fixture changes only by a governing decision (§12)")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if earlier.Since != "" && len(paths) > 1 {
			return errors.New("--since reads the history of one workspace; name only that")
		}
		var err error
		if options.Baseline, err = earlier.at(paths).BaselineCorpus(ctx); err != nil {
			return err
		}
		if len(paths) == 0 {
			paths = []string{"."}
		}
		// If one path is refused, none is sealed.
		if len(paths) > 1 {
			if _, err := sealAll(ctx, paths, options, true); err != nil {
				return err
			}
		}
		lines, err := sealAll(ctx, paths, options, false)
		printDone(cmd, lines)
		return err
	}
	return cmd
}

func sealAll(ctx context.Context, paths []string, options fixtures.SealOptions, dryRun bool) (lines []string, err error) {
	var errs []error
	for _, path := range paths {
		sealed, err := app.SealPath(ctx, path, options, dryRun)
		if _, isUnrevised := errors.AsType[*fixtures.UnrevisedError](err); isUnrevised {
			err = fmt.Errorf("%w\nTo give them both, run: %s", err, reviseCommand(path, options))
		}
		switch {
		case err != nil:
			errs = append(errs, err)
		case sealed.Corpus != nil:
			lines = append(lines, sealedCorpusLines(sealed.Path, sealed.Corpus, options)...)
		default:
			lines = append(lines, sealedReportLine(sealed.Path, sealed.Report))
		}
	}
	return lines, errors.Join(errs...)
}

// reviseCommand spells the same sealing with a decision, which the user is to fill in.
func reviseCommand(path string, options fixtures.SealOptions) string {
	words := []string{"triptych", "seal"}
	if path != "." {
		words = append(words, path)
	}
	if options.UpdateReferences {
		words = append(words, "--update-refs")
	}
	return model.CommandLine(append(words, "--revise", "--decision", "TEXT")...)
}

func sealedCorpusLines(path string, sealing *fixtures.CorpusSealing, options fixtures.SealOptions) []string {
	written := len(sealing.Changes) > 0
	lines := []string{sealedLead(path, written) + model.Plural(len(sealing.Corpus.Fixtures), "fixture") + ", " + sealing.Corpus.Digest.String()}
	list := func(noun, fate string, ids []string) {
		if len(ids) > 0 {
			lines = append(lines, model.Plural(len(ids), noun)+" "+fate+":")
			lines = append(lines, app.ListFirstFew(ids)...)
		}
	}
	listAll := func(noun string, changes fixtures.ListingChanges) {
		list(noun, "added", changes.Added)
		list(noun, "with a new digest", changes.Changed)
		list(noun, "moved", changes.Moved)
		list(noun, "removed", changes.Removed)
	}
	listAll("component", sealing.Components)
	listAll("fixture", sealing.Fixtures)
	list("fixture", "raised to the next revision", sealing.Revised)
	if options.Decision != "" && sealing.Revised == nil && !written {
		lines = append(lines, "No revision was raised. For edits that are sealed already, add: --baseline WORKSPACE")
	}
	if sealing.Cited > 0 {
		lines = append(lines, model.Plural(sealing.Cited, "reference")+" given a component's digest")
	}
	list("file", "left out, being in neither fixtures/ nor components/", sealing.Ignored)
	return lines
}

func sealedReportLine(path string, sealing fixtures.ReportSealing) string {
	line := sealedLead(path, sealing.Written) + model.Plural(sealing.Results, "result")
	if sealing.Updated > 0 {
		line += fmt.Sprintf(", %s with a new digest", model.Number(sealing.Updated))
	}
	return line
}

func sealedLead(path string, written bool) string {
	if written {
		return "Sealed " + path + ": "
	}
	return path + " is sealed already: "
}

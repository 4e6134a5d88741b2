package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"triptych/fixtures"
	"triptych/model"
)

func newSealCommand() *cobra.Command {
	var (
		options  fixtures.SealOptions
		revise   bool
		baseline string
	)
	cmd := &cobra.Command{
		Use:   "seal [DIR | REPORT…]",
		Short: "Bring a manifest up to date, or fill in a report's digests",
		Long: `Given a workspace or corpus folder, lists every fixture and component file in
the manifest with its digest, and fills in any reference to a component that has
none. New files are found under fixtures/ and components/, and beside the fixture
files that are listed already.

Once a fixture has been answered, a change to its input, its reference or anything
else that decides what passes needs a higher revision and a new decision, which
--revise gives it. Drafts, titles and tags are free. A regression fixture can be
retired, but not removed.

Given reports, fills in each resultDigest and the reportDigest. It never touches
their fixtureDigest or corpusDigest, which would pass a stale run off as current.

Everything else in a file stays as you wrote it.`,
		Example: `  triptych seal
  triptych seal --revise --decision 'ERR-12: the parent ends first'
  triptych seal --update-refs --revise --decision 'ERR-15: the policy has a new scope'
  triptych seal reports/swift.json reports/rust.json`,
		ValidArgsFunction: cobra.FixedCompletions([]cobra.Completion{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.UpdateReferences, "update-refs", false, "make every reference follow its edited component")
	flags.BoolVar(&revise, "revise", false, "raise the revision of each fixture that was edited since the last seal")
	flags.StringVar(&options.Decision, "decision", "", "the governing decision behind --revise, as `TEXT`")
	flags.StringVar(&baseline, "baseline", "", "with --revise, count edits since the earlier `WORKSPACE`, sealed or not")
	_ = cmd.MarkFlagDirname("baseline") // fails only for an unknown flag
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Decision = strings.TrimSpace(options.Decision); revise != (options.Decision != "") || baseline != "" && !revise {
			return errors.New("--revise and --decision TEXT go together, since a fixture changes only by a governing decision (§12)")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if baseline != "" {
			if options.Baseline, err = fixtures.LoadCorpus(ctx, fixtures.Source{Dir: baseline}.CorpusDir()); err != nil {
				return fmt.Errorf("baseline: %w", err)
			}
		}
		if len(args) == 0 {
			args = []string{"."}
		}
		var errs []error
		for _, path := range args {
			lines, err := seal(ctx, path, options)
			if _, unrevised := errors.AsType[*fixtures.UnrevisedError](err); unrevised {
				err = fmt.Errorf("%w\nTo give them both, run: %s", err, reviseCommand(path, options))
			}
			errs = append(errs, err, printLines(cmd, lines))
		}
		return errors.Join(errs...)
	}
	return cmd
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

// seal tells a corpus from a report by what stands at path.
func seal(ctx context.Context, path string, options fixtures.SealOptions) ([]string, error) {
	if filepath.Base(path) == fixtures.ManifestFile {
		return sealCorpus(ctx, filepath.Dir(path), options)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return sealReport(ctx, path)
	}
	within := fixtures.Source{Dir: path}.CorpusDir()
	if !holdsManifest(within) && holdsManifest(path) {
		return sealCorpus(ctx, path, options)
	}
	return sealCorpus(ctx, within, options)
}

func holdsManifest(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, fixtures.ManifestFile))
	return err == nil
}

// isRunFromHere reports whether a corpus lies in no workspace, and the working folder has reports but no corpus. Such is the use of --corpus.
func isRunFromHere(corpusDir string) bool {
	absolute, err := filepath.Abs(corpusDir)
	if err != nil || filepath.Base(absolute) == fixtures.CorpusFolder || holdsManifest(fixtures.CorpusFolder) {
		return false
	}
	info, err := os.Stat(fixtures.ReportsFolder)
	return err == nil && info.IsDir()
}

func sealCorpus(ctx context.Context, dir string, options fixtures.SealOptions) ([]string, error) {
	if isRunFromHere(dir) {
		options.Workspace = "."
	}
	sealing, err := fixtures.PlanSealing(ctx, dir, options)
	if err != nil {
		return nil, withInitHint(err)
	}
	if err := sealing.Write(); err != nil {
		return nil, err
	}
	lines := []string{sealed(filepath.Join(dir, fixtures.ManifestFile), sealing.Written) +
		model.Plural(len(sealing.Corpus.Fixtures), "fixture") + ", " + sealing.Corpus.Digest.String()}
	list := func(noun, fate string, ids []string) {
		if len(ids) > 0 {
			lines = append(lines, model.Plural(len(ids), noun)+" "+fate+":")
			lines = append(lines, firstFew(ids, func(id string) string { return id })...)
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
	if options.Decision != "" && sealing.Revised == nil && !sealing.Written {
		lines = append(lines, "No revision was raised. For edits that are sealed already, add: --baseline WORKSPACE")
	}
	if sealing.Cited > 0 {
		lines = append(lines, model.Plural(sealing.Cited, "reference")+" given a component's digest")
	}
	list("file", "left out, being in neither fixtures/ nor components/", sealing.Ignored)
	return lines, nil
}

// recordSeal notes what the fixtures of a workspace are, if it is sealed.
func recordSeal(ctx context.Context, source fixtures.Source) error {
	corpus, err := fixtures.LoadCorpus(ctx, source.CorpusDir())
	if err != nil {
		return err
	}
	if err := corpus.CheckSealed(); err != nil {
		return err
	}
	return fixtures.RecordSeal(filepath.Join(source.Dir, fixtures.ReportsFolder), corpus)
}

func sealReport(ctx context.Context, path string) ([]string, error) {
	sealing, err := fixtures.SealReport(ctx, path)
	if err != nil {
		return nil, err
	}
	line := sealed(path, sealing.Written) + model.Plural(sealing.Results, "result")
	if sealing.Updated > 0 {
		line += fmt.Sprintf(", %s with a new digest", model.Number(sealing.Updated))
	}
	return []string{line}, nil
}

func sealed(path string, written bool) string {
	if written {
		return "Sealed " + path + ": "
	}
	return path + " is sealed already: "
}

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

Given reports, fills in each resultDigest and the reportDigest. It never touches
their fixtureDigest or corpusDigest, which would pass a stale run off as current.

Everything else in a file stays as you wrote it.`,
		Example: `  triptych seal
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
			errs = append(errs, err, printLines(cmd, lines))
		}
		return errors.Join(errs...)
	}
	return cmd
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

func sealCorpus(ctx context.Context, dir string, options fixtures.SealOptions) ([]string, error) {
	sealing, err := fixtures.PlanSealing(ctx, dir, options)
	if err == nil {
		err = fixtures.WriteFiles(sealing.Changes)
	}
	if err != nil {
		return nil, withInitHint(err)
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
	if list("fixture", "raised to the next revision", sealing.Revised); options.Decision != "" && sealing.Revised == nil {
		lines = append(lines, "No revision was raised. For edits that are sealed already, add: --baseline WORKSPACE")
	}
	if sealing.Cited > 0 {
		lines = append(lines, model.Plural(sealing.Cited, "reference")+" given a component's digest")
	}
	list("file", "left out, being in neither fixtures/ nor components/", sealing.Ignored)
	return lines, nil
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

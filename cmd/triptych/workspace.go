package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/review"
	"triptych/model"
)

// workspace is where a command finds its files, as the flags and arguments say.
type workspace struct {
	source   fixtures.Source
	baseline string
	review   string
}

// addFlags returns a command the flags that say where a workspace's files are.
func (w *workspace) addFlags(cmd *cobra.Command) {
	w.addSourceFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&w.baseline, "baseline", "", "compare with the earlier `WORKSPACE`")
	flags.StringVar(&w.review, "review", "", "keep decisions in `FILE` instead of review.jsonl")
	// Marking fails only for an unknown flag.
	_ = errors.Join(cmd.MarkFlagDirname("baseline"), cmd.MarkFlagFilename("review", "jsonl"))
}

// addSourceFlags is for a command that reads only the corpus and the reports.
func (w *workspace) addSourceFlags(cmd *cobra.Command) {
	addCorpusFlag(cmd, &w.source)
	cmd.Flags().StringArrayVar(&w.source.Reports, "report", nil, "read this report `FILE` instead of reports/*.json (repeatable)")
	_ = cmd.MarkFlagFilename("report", "json") // fails only for an unknown flag
}

func addCorpusFlag(cmd *cobra.Command, source *fixtures.Source) {
	cmd.Flags().StringVar(&source.Corpus, "corpus", "", "read the corpus from `DIR` instead of corpus/")
	_ = cmd.MarkFlagDirname("corpus") // fails only for an unknown flag
}

// at takes the workspace's folder from a command's optional argument.
func (w *workspace) at(args []string) *workspace {
	if len(args) > 0 {
		w.source.Dir = args[0]
	}
	return w
}

func (w *workspace) reviewPath() string {
	return cmp.Or(w.review, filepath.Join(w.source.Dir, review.File))
}

// compare reads the workspace and any baseline, and applies the rules. progress may be nil.
func (w *workspace) compare(ctx context.Context, progress *fixtures.Progress) (*compare.Comparison, error) {
	current, err := fixtures.Load(ctx, w.source, progress)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return nil, fmt.Errorf("%w\nA workspace holds corpus/manifest.json and reports/*.json.\nTo see one, run: triptych demo", err)
	}
	if err != nil {
		return nil, err
	}
	var baseline *model.Workspace
	if w.baseline != "" {
		if baseline, err = fixtures.Load(ctx, fixtures.Source{Dir: w.baseline}, progress); err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
	}
	return compare.Compare(current, baseline), nil
}

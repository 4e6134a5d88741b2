package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
	// only narrows the comparison to some implementations.
	only []string
}

// addViewFlags is addFlags for a command that can compare only some implementations.
func (w *workspace) addViewFlags(cmd *cobra.Command) {
	w.addFlags(cmd)
	cmd.Flags().StringArrayVar(&w.only, "implementation", nil, "compare only the implementation with this `ID`, and need only its report (repeatable)")
	completeImplementations(cmd, w, "implementation")
}

// addFlags gives a command the flags that say where a workspace's files are.
func (w *workspace) addFlags(cmd *cobra.Command) {
	w.addSourceFlags(cmd)
	w.addHistoryFlags(cmd)
}

func (w *workspace) addHistoryFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&w.baseline, "baseline", "", "compare with the earlier `WORKSPACE`")
	flags.StringVar(&w.review, "review", "", "keep decisions in `FILE` instead of review.jsonl")
	// Marking fails only for an unknown flag.
	_ = errors.Join(cmd.MarkFlagDirname("baseline"), cmd.MarkFlagFilename("review", "jsonl"))
}

// addSourceFlags is for a command that reads only the corpus and the reports.
func (w *workspace) addSourceFlags(cmd *cobra.Command) {
	addCorpusFlag(cmd, &w.source)
	cmd.Flags().StringArrayVar(&w.source.Reports, "report", nil, "read this report `FILE` instead of reports/*.json; - is standard input (repeatable)")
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

// isOwnBaseline reports whether the baseline's corpus and reports are the very files that are compared with it.
func (w *workspace) isOwnBaseline() bool {
	if !sameFile(w.source.CorpusDir(), filepath.Join(w.baseline, fixtures.CorpusFolder)) {
		return false
	}
	baselineReports := filepath.Join(w.baseline, fixtures.ReportsFolder)
	if len(w.source.Reports) == 0 {
		return sameFile(filepath.Join(w.source.Dir, fixtures.ReportsFolder), baselineReports)
	}
	return !slices.ContainsFunc(w.source.Reports, func(path string) bool { return !sameFile(filepath.Dir(path), baselineReports) })
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// compare reads the workspace and any baseline, and applies the rules. progress may be nil.
func (w *workspace) compare(ctx context.Context, progress *fixtures.Progress) (*compare.Comparison, error) {
	source := w.source
	source.Needed = w.only
	current, err := fixtures.Load(ctx, source, progress)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		return nil, fmt.Errorf("%w\nA workspace holds corpus/manifest.json and reports/*.json.\nTo see one, run: triptych demo", err)
	}
	if err != nil {
		return nil, err
	}
	if err := requireImplementations(current.Corpus, w.only...); err != nil {
		return nil, err
	}
	var baseline *model.Workspace
	if w.baseline != "" {
		if baseline, err = fixtures.Load(ctx, fixtures.Source{Dir: w.baseline, Needed: w.only}, progress); err != nil {
			return nil, fmt.Errorf("baseline: %w", err)
		}
	}
	return compare.Evaluate(current, baseline).Narrow(w.only...), nil
}

func requireImplementations(corpus *model.Corpus, names ...string) error {
	for _, name := range names {
		if !slices.Contains(corpus.Implementations, name) {
			return fmt.Errorf("there is no implementation %s; the corpus has %s", model.Quote(name), model.Series(corpus.Implementations))
		}
	}
	return nil
}

// command returns the words that begin a command, or with no name the explorer, on the same files, from where this one was started.
func (w *workspace) command(cmd *cobra.Command, name string) []string {
	words, dir := []string{"triptych"}, cmd.Flag("directory").Value.String()
	elsewhere := w.source.Corpus != "" || len(w.source.Reports) > 0 || w.review != ""
	if !elsewhere && w.source.Dir != "" {
		if filepath.IsAbs(w.source.Dir) {
			dir = ""
		}
		dir = filepath.Join(dir, w.source.Dir)
	}
	if dir != "" && dir != "." {
		words = append(words, "-C", dir)
	}
	if name != "" {
		words = append(words, name)
	}
	if !elsewhere {
		return words
	}
	if w.source.Corpus != "" || w.source.Dir != "" {
		words = append(words, "--corpus", w.source.CorpusDir())
	}
	if w.review != "" || w.source.Dir != "" {
		words = append(words, "--review", w.reviewPath())
	}
	reports := w.source.Reports
	if len(reports) == 0 && w.source.Dir != "" {
		reports, _ = filepath.Glob(filepath.Join(w.source.Dir, fixtures.ReportsFolder, "[^.]*.json")) // with none, the command says so
	}
	for _, report := range reports {
		words = append(words, "--report", report)
	}
	return words
}

// keepPipedReports copies the reports that come through pipes to a scratch
// folder, for a command that reads them more than once.
func (w *workspace) keepPipedReports() (discard func(), err error) {
	if !slices.ContainsFunc(w.source.Reports, fixtures.IsPipe) {
		return func() {}, nil
	}
	scratch, err := os.MkdirTemp("", "triptych-")
	if err != nil {
		return nil, err
	}
	discard = func() { _ = os.RemoveAll(scratch) } // the system clears what is left
	for i, path := range w.source.Reports {
		if fixtures.IsPipe(path) {
			w.source.Reports[i] = filepath.Join(scratch, fmt.Sprintf("pipe-%d.json", i+1))
			if err := fixtures.SavePipe(path, w.source.Reports[i]); err != nil {
				discard()
				return nil, err
			}
		}
	}
	return discard, nil
}

package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/fixtures"
)

// workspace is where a command finds its files, as the flags and arguments say.
type workspace struct {
	app.Workspace
	// filter is that of the command's flags, if it has them.
	filter *app.Filter
}

// addViewFlags is addFlags for a command that can compare only some implementations.
func (w *workspace) addViewFlags(cmd *cobra.Command) {
	w.addFlags(cmd)
	cmd.Flags().StringArrayVar(&w.Only, "implementation", nil, "compare only the implementation with this `ID`, and need only its report (repeatable)")
	completeImplementations(cmd, w, "implementation")
}

// addFlags gives a command the flags that say where a workspace's files are.
func (w *workspace) addFlags(cmd *cobra.Command) {
	w.addSourceFlags(cmd)
	w.addBaselineAndReviewFlags(cmd)
}

func (w *workspace) addBaselineAndReviewFlags(cmd *cobra.Command) {
	folderFlag(cmd, &w.Baseline, "baseline", "compare with the earlier `WORKSPACE`")
	w.addSinceFlag(cmd, "compare with the recorded runs of `WHEN`: a commit, a version, a date or previous")
	cmd.Flags().StringVar(&w.Store.Review, "review", "", "keep decisions in `FILE` instead of review.jsonl")
	_ = cmd.MarkFlagFilename("review", "jsonl") // fails only for an unknown flag
}

// addSinceFlag is for a command that has --baseline.
func (w *workspace) addSinceFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().Var((*whenValue)(&w.Since), "since", usage)
	cmd.MarkFlagsMutuallyExclusive("baseline", "since")
	completeFlags(cmd, completeWithHistory(w, cobra.ShellCompDirectiveKeepOrder, runCompletions), "since")
}

// addSourceFlags is for a command that reads only the corpus and the reports.
func (w *workspace) addSourceFlags(cmd *cobra.Command) {
	addCorpusFlag(cmd, &w.Store)
	cmd.Flags().StringArrayVar(&w.Store.Reports, "report", nil, "read this report `FILE` instead of reports/*.json; - is standard input (repeatable)")
	_ = cmd.MarkFlagFilename("report", "json") // fails only for an unknown flag
}

func addCorpusFlag(cmd *cobra.Command, store *fixtures.Store) {
	folderFlag(cmd, &store.Corpus, "corpus", "read the corpus from `DIR` instead of corpus/")
}

// at takes the workspace's folder from a command's optional argument.
func (w *workspace) at(args []string) *workspace {
	if len(args) > 0 {
		w.Store.Dir = args[0]
	}
	tuneCollectorFor(w.Store)
	return w
}

// review compares the workspace, reads its decisions and the history that its query needs, and warns of what could not be read.
func (w *workspace) review(cmd *cobra.Command) (app.Reviewed, error) {
	if w.filter != nil && w.filter.NeedsHistory() {
		w.WithHistory = true
	}
	reviewed, err := w.Review(cmd.Context())
	warn(cmd, reviewed.Warnings...)
	return reviewed, err
}

// command returns the words that begin a command, or with no name the explorer, on the same files, from where this one was started.
func (w *workspace) command(cmd *cobra.Command, name string) []string {
	words := []string{"triptych"}
	dir := cmd.Flag("directory").Value.String()
	namesFiles := w.Store.Corpus != "" || len(w.Store.Reports) > 0 || w.Store.Review != ""
	if !namesFiles && w.Store.Dir != "" {
		if filepath.IsAbs(w.Store.Dir) {
			dir = ""
		}
		dir = filepath.Join(dir, w.Store.Dir)
	}
	if dir != "" && dir != "." {
		words = append(words, "-C", dir)
	}
	if name != "" {
		words = append(words, name)
	}
	if !namesFiles {
		return words
	}
	if w.Store.Corpus != "" || w.Store.Dir != "" {
		words = append(words, "--corpus", w.Store.CorpusDir())
	}
	if w.Store.Review != "" || w.Store.Dir != "" {
		words = append(words, "--review", w.Store.ReviewPath())
	}
	reports := w.Store.Reports
	if len(reports) == 0 && w.Store.Dir != "" {
		reports, _ = filepath.Glob(filepath.Join(w.Store.Dir, fixtures.ReportsFolder, "[^.]*.json")) // with none, the command says so
	}
	for _, report := range reports {
		words = append(words, "--report", report)
	}
	return words
}

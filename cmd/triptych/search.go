package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/app"
	"triptych/fixtures"
	"triptych/model"
)

// searchOptions is what shrink and probe have in common.
type searchOptions struct {
	files           workspace
	adapter         adapterFlags
	implementations []string
	out             string

	search *app.Search
	bar    *progressBar
}

func (s *searchOptions) addFlags(cmd *cobra.Command) {
	s.adapter.addFlags(cmd)
	addCorpusFlag(cmd, &s.files.Store)
	cmd.Flags().StringArrayVar(&s.implementations, "implementation", nil, "run only the adapter with this `ID` (repeatable)")
	folderFlag(cmd, &s.out, "out", "write the drafts and their reports to the workspace `DIR`")
	completeFlags(cmd, completeAdapters, "implementation")
}

// start starts the adapters. Without an error, the search must be closed.
func (s *searchOptions) start(ctx context.Context, cmd *cobra.Command) error {
	s.bar = newProgressBar(cmd.ErrOrStderr())
	defer s.bar.erase()
	corpus, err := s.files.LoadCorpus(ctx)
	if err != nil {
		return err
	}
	noteNormalized(cmd, corpus.Corpus)
	declared, err := s.files.Adapters(s.implementations...)
	if err != nil {
		return err
	}
	if err := s.adapter.apply(cmd, declared); err != nil {
		return err
	}
	s.search, err = app.StartSearch(ctx, corpus.Corpus, declared, s.bar.step)
	if err != nil || s.out == "" {
		return err
	}
	if err := s.search.CheckOut(ctx, fixtures.Store{Dir: s.out}); err != nil {
		s.search.Close()
		return err
	}
	return nil
}

// writeOut saves drafts to --out, and returns a line that says so. A second interrupt stops it.
func (s *searchOptions) writeOut(cmd *cobra.Command, drafts []*model.Fixture) (string, error) {
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	kept, err := s.search.SaveDrafts(ctx, fixtures.Store{Dir: s.out}, runner.Options{Version: version()}, drafts)
	if err != nil {
		return "", err
	}
	line := "Wrote " + model.Plural(len(drafts)-len(kept), "draft")
	if len(kept) > 0 {
		line += ", and kept your own " + model.FirstFew(kept)
	}
	open := (&workspace{Workspace: app.At(s.out)}).command(cmd, "")
	return line + ". To explore: " + model.CommandLine(open...), nil
}

// inputInBrief spells a fixture's input on one line.
func inputInBrief(f *model.Fixture, limit int) string {
	if len(f.Input) == 1 {
		return f.Input[0].Value.Inline(limit)
	}
	var parts []string
	for _, input := range f.Input {
		parts = append(parts, model.Name(input.Name)+": "+input.Value.Inline(limit/len(f.Input)))
	}
	return strings.Join(parts, ", ")
}

package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/cmd/triptych/internal/probe"
	"triptych/fixtures"
	"triptych/fixtures/runner"
	"triptych/model"
)

// searching is what shrink and probe have in common, as the flags describe it.
type searching struct {
	files           workspace
	tuning          adapterFlags
	implementations []string
	out             string

	corpus   *model.Corpus
	declared []*adapters.Adapter
	panel    *probe.Panel
	bar      *progressBar
}

func (s *searching) addFlags(cmd *cobra.Command) {
	s.tuning.addFlags(cmd)
	addCorpusFlag(cmd, &s.files.source)
	cmd.Flags().StringArrayVar(&s.implementations, "implementation", nil, "run only the adapter with this `ID` (repeatable)")
	cmd.Flags().StringVar(&s.out, "out", "", "write the drafts and their reports to the workspace `DIR`")
	// Both fail only for an unknown flag.
	_ = errors.Join(cmd.MarkFlagDirname("out"), cmd.RegisterFlagCompletionFunc("implementation", completeAdapters))
}

// open starts the adapters. Without an error, the panel must be closed.
func (s *searching) open(ctx context.Context, cmd *cobra.Command) (err error) {
	s.bar = newProgressBar(cmd.ErrOrStderr())
	defer s.bar.erase()
	if s.corpus, err = fixtures.LoadCorpus(ctx, s.files.source.CorpusDir()); err != nil {
		return withInitHint(err)
	}
	if s.declared, err = declaredAdapters("", s.implementations...); err != nil {
		return err
	}
	if err := s.tuning.apply(cmd, s.declared); err != nil {
		return err
	}
	if s.panel, err = openPanel(ctx, s.corpus, s.declared, s.bar.step); err != nil || s.out == "" {
		return err
	}
	if err = s.panel.CheckOut(ctx, s.out); err != nil {
		s.panel.Close()
	}
	return err
}

func openPanel(ctx context.Context, corpus *model.Corpus, declared []*adapters.Adapter, progress func(adapters.Step)) (*probe.Panel, error) {
	if err := (runner.Options{}).Check(corpus); err != nil {
		return nil, err
	}
	started, err := adapters.Start(ctx, declared, progress)
	return probe.NewPanel(corpus, started), err
}

// writeOut returns the line that tells of it. A second interrupt stops it.
func (s *searching) writeOut(cmd *cobra.Command, drafts []*model.Fixture) (string, error) {
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	kept, err := s.panel.WriteOut(ctx, s.out, s.declared, runner.Options{Version: version()}, drafts...)
	if err != nil {
		return "", err
	}
	line := "Wrote " + model.Plural(len(drafts)-len(kept), "draft")
	if len(kept) > 0 {
		line += ", and kept your own " + model.Some(kept)
	}
	open := (&workspace{source: fixtures.Source{Dir: s.out}}).command(cmd, "")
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

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/cmd/internal/probe"
	"triptych/cmd/internal/probe/inputs"
	"triptych/model"
)

func newShrinkCommand() *cobra.Command {
	var (
		s     searchOptions
		tries int
	)
	cmd := &cobra.Command{
		Use:   "shrink ID…",
		Short: "Cut a disagreement down to its smallest input",
		Long: `Shrink makes a failing fixture's input smaller, for as long as the adapters in
triptych.toml disagree in the same way, or the same one crashes. It prints the
input before and after, and the diff. Ctrl+C keeps the smallest input so far. The
corpus and its reports stay as they are.

Exits 0, or 1 if one of the fixtures shows no disagreement and no crash.`,
		Example: `  triptych shrink valid/string/escapes
  triptych shrink p7.validate.precedence.006 --implementation rust --implementation swift
  triptych shrink case.07 --out small && triptych errata --implementation rust --shrunk small`,
		ValidArgsFunction: completeWith(&s.files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	s.addFlags(cmd)
	cmd.Flags().IntVar(&tries, "tries", probe.DefaultShrinkTries, "try at most `N` smaller inputs for a fixture")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		if len(ids) == 0 || tries < 1 {
			return errors.New("name a fixture, and give it 1 or more --tries; to find one, run: triptych list --query rule:pair-mismatch")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if err := s.start(ctx, cmd); err != nil {
			return unlessInterrupted(err)
		}
		defer s.search.Close()
		return s.shrinkAll(ctx, cmd, sortedDistinct(ids), tries)
	}
	return cmd
}

func (s *searchOptions) shrinkAll(ctx context.Context, cmd *cobra.Command, ids []string, tries int) error {
	if at := slices.IndexFunc(ids, func(id string) bool { return s.search.Corpus.Fixture(id) == nil }); at >= 0 {
		return app.UnknownFixture(s.search.Corpus, ids[at])
	}
	var drafts []*model.Fixture
	for _, id := range ids {
		fixture := s.search.Corpus.Fixture(id)
		shrunk, err := s.search.Shrink(ctx, fixture, tries, func(done, size int) { s.bar.show(app.ShrinkProgress(done, size), done, tries) })
		s.bar.erase()
		switch {
		case errors.Is(err, probe.ErrNoDisagreement):
			err = printLines(cmd, []string{id + ": " + err.Error() + ".", ""})
		case err == nil:
			drafts = append(drafts, shrunk.Draft)
			err = s.printShrunk(cmd, fixture, shrunk, ctx.Err() != nil)
		}
		if ctx.Err() != nil && len(drafts) > 0 {
			break
		}
		if err != nil {
			return unlessInterrupted(err)
		}
	}
	if s.out != "" && len(drafts) > 0 {
		line, err := s.writeOut(cmd, drafts)
		if err != nil {
			return err
		}
		printDone(cmd, []string{line})
	}
	if len(drafts) < len(ids) {
		return errFail
	}
	return nil
}

func (s *searchOptions) printShrunk(cmd *cobra.Command, fixture *model.Fixture, shrunk probe.Shrunk, interrupted bool) error {
	const maxWidth = 2000
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	end := "nothing more can go"
	if interrupted {
		end = "interrupted, so this is the best so far"
	} else if !shrunk.IsMinimal {
		end = "more --tries may find less"
	}
	if err := printLines(cmd, []string{
		fmt.Sprintf("%s: from size %s to %s in %s; %s.", fixture.ID, model.Number(inputs.Size(fixture)), model.Number(inputs.Size(shrunk.Draft)), model.Plural(shrunk.Tries, "try"), end),
		"  before: " + inputInBrief(fixture, maxWidth),
		"  after:  " + inputInBrief(shrunk.Draft, maxWidth), "",
	}); err != nil {
		return err
	}
	c, err := s.search.Compare(ctx, shrunk.Draft)
	if err != nil {
		return err
	}
	return showFirstFew(cmd, c.Cases)
}

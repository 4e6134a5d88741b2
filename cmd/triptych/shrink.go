package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/probe"
	"triptych/cmd/triptych/internal/probe/inputs"
	"triptych/compare"
	"triptych/model"
)

func newShrinkCommand() *cobra.Command {
	var (
		s     searching
		tries int
	)
	cmd := &cobra.Command{
		Use:   "shrink ID…",
		Short: "Cut a disagreement down to its smallest input",
		Long: `Shrink drops items, fields, lines, characters and bytes from a fixture's input, and
moves numbers toward zero, for as long as the same adapters of triptych.toml
disagree in the same way, or the same one crashes. It prints the input before and
after, and the diff. Ctrl+C keeps the best so far. The corpus and its reports stay
as they are.

Exits 0, or 1 if no implementation disagrees with another on some fixture.`,
		Example: `  triptych shrink valid/string/escapes
  triptych shrink p7.validate.precedence.006 --implementation rust --implementation swift
  triptych shrink case.07 --out small && triptych errata --implementation rust --shrunk small`,
		ValidArgsFunction: completeWith(&s.files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	s.addFlags(cmd)
	cmd.Flags().IntVar(&tries, "tries", probe.ShrinkTries, "try at most `N` smaller inputs for a fixture")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		if len(ids) == 0 || tries < 1 {
			return errors.New("name a fixture, and give it 1 or more --tries; to find one, run: triptych list --query rule:pair-mismatch")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if err := s.open(ctx, cmd); err != nil {
			return unlessInterrupted(err)
		}
		defer s.panel.Close()
		return s.shrinkAll(ctx, cmd, slices.Compact(slices.Sorted(slices.Values(ids))), tries)
	}
	return cmd
}

func (s *searching) shrinkAll(ctx context.Context, cmd *cobra.Command, ids []string, tries int) error {
	if at := slices.IndexFunc(ids, func(id string) bool { return s.corpus.Fixture(id) == nil }); at >= 0 {
		return unknownFixture(&compare.Comparison{Corpus: s.corpus}, ids[at])
	}
	var drafts []*model.Fixture
	for _, id := range ids {
		fixture := s.corpus.Fixture(id)
		shrunk, err := s.panel.Shrink(ctx, fixture, tries, func(done, size int) { s.bar.show(shrinkingText(done, size), done, tries) })
		switch s.bar.erase(); {
		case errors.Is(err, probe.ErrNothingToHold):
			err = printLines(cmd, []string{id + ": " + err.Error() + ".", ""})
		case err == nil:
			drafts, err = append(drafts, shrunk.Draft), s.printShrunk(cmd, fixture, shrunk, ctx.Err() != nil)
		}
		if ctx.Err() != nil && len(drafts) > 0 {
			break
		} else if err != nil {
			return unlessInterrupted(err)
		}
	}
	if s.out != "" && len(drafts) > 0 {
		line, err := s.writeOut(cmd, drafts)
		if err != nil {
			return err
		}
		if err := printLines(cmd, []string{line}); err != nil {
			return err
		}
	}
	if len(drafts) < len(ids) {
		return errFail
	}
	return nil
}

func shrinkingText(tries, size int) string {
	return "shrinking: size " + model.Number(size) + " after " + countOfTries(tries)
}

func countOfTries(tries int) string {
	return strings.Replace(model.Plural(tries, "try"), "trys", "tries", 1)
}

func (s *searching) printShrunk(cmd *cobra.Command, fixture *model.Fixture, shrunk probe.Shrunk, interrupted bool) error {
	const longest = 2000
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	end := "nothing more can go"
	if interrupted {
		end = "interrupted, so this is the best so far"
	} else if !shrunk.IsMinimal {
		end = "more --tries may find less"
	}
	if err := printLines(cmd, []string{
		fmt.Sprintf("%s: from size %s to %s in %s; %s.", fixture.ID, model.Number(inputs.Size(fixture)), model.Number(inputs.Size(shrunk.Draft)), countOfTries(shrunk.Tries), end),
		"  before: " + inputInBrief(fixture, longest),
		"  after:  " + inputInBrief(shrunk.Draft, longest), "",
	}); err != nil {
		return err
	}
	c, err := s.panel.Compare(ctx, shrunk.Draft)
	if err != nil {
		return err
	}
	return showFirstFew(cmd, c.Cases)
}

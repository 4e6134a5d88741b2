package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/cmd/triptych/internal/probe"
	"triptych/compare"
	"triptych/compare/export"
	"triptych/fixtures"
	"triptych/model"
)

func newErrataCommand() *cobra.Command {
	var (
		files                  workspace
		picked                 selection
		implementation, shrunk string
	)
	cmd := &cobra.Command{
		Use:   "errata [DIR]",
		Short: "Draft errata or bug reports as Markdown",
		Long: `Errata prints a draft for each cause among the fixtures that are quarantined or
decided as erratum. Where all implementations agree, it proposes the fixture's
next revision as a diff. triptych accept applies that.

With --implementation it drafts that implementation's bug reports instead, with
the input that reproduces each. Those leave out what is quarantined, or decided
as erratum, spec-question or wont-fix.`,
		Example: `  triptych errata > errata.md
  triptych errata --implementation rust --query is:reviewed
  triptych errata --implementation dotnet --cause 04077d4f`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			return errata(cmd, files.at(args), picked, implementation, shrunk)
		},
	}
	files.addFlags(cmd)
	picked.addFlags(cmd, &files)
	cmd.Flags().StringVar(&implementation, "implementation", "", "draft the bug reports of the implementation with this `ID`")
	cmd.Flags().StringVar(&shrunk, "shrunk", "", "lead with the smaller inputs that shrink --out wrote to `DIR`")
	_ = cmd.MarkFlagDirname("shrunk") // fails only for an unknown flag
	completeImplementations(cmd, &files, "implementation")
	return cmd
}

func errata(cmd *cobra.Command, files *workspace, picked selection, implementation, shrunk string) error {
	c, reviews, err := compareAndReview(cmd, files)
	if err != nil {
		return err
	}
	if err := requireImplementations(c.Corpus, implementation); implementation != "" && err != nil {
		return err
	}
	chosen, err := picked.resolve(c, reviews, implementation)
	if err != nil {
		return err
	}
	for _, orphan := range reviews.Orphans {
		if orphan.Ruling == model.Erratum && implementation == "" {
			warn(cmd, orphan.FixtureID+" was decided as erratum and is gone, so it has no draft")
		}
	}
	cases := chosen.cases
	if implementation != "" && chosen.cause != nil {
		cases = slices.DeleteFunc(cases, func(k *compare.Case) bool {
			return !slices.Contains(compare.Group(chosen.answersIn(k)).Implementations(), implementation)
		})
	}
	declared, _ := adapters.Read(files.source.Dir) // without them, no draft says how to replay
	drafts := export.Drafts{Comparison: c, Reviews: reviews, Implementation: implementation, Part: chosen.cause, Runnable: adapters.Names(declared)}
	if shrunk != "" {
		smaller, err := (&workspace{source: fixtures.Source{Dir: shrunk}}).compare(cmd.Context(), nil)
		if err != nil {
			return fmt.Errorf("--shrunk: %w", err)
		}
		drafts.Shrunk = probe.ByOrigin(smaller)
	}
	switch count, err := drafts.Write(cmd.OutOrStdout(), cases); {
	case err != nil || count > 0:
		return err
	case implementation == "":
		cmd.PrintErrln("No errata: no selected fixture is quarantined or decided as erratum. To decide one, run: triptych decide ID --as erratum")
	default:
		cmd.PrintErrf("No bug reports: no selected fixture is held against %s.\n", model.Escape(implementation))
	}
	return nil
}

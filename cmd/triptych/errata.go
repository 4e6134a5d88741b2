package main

import (
	"slices"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
)

func newErrataCommand() *cobra.Command {
	var (
		files          workspace
		picked         selection
		implementation string
	)
	cmd := &cobra.Command{
		Use:   "errata [DIR]",
		Short: "Draft errata or bug reports as Markdown",
		Long: `Errata prints a draft for each cause among the fixtures that are quarantined or
decided as erratum. Where all implementations agree, it proposes the fixture's
next revision as a diff. It never edits the corpus.

With --implementation it drafts that implementation's bug reports instead, with
the input that reproduces each. Those leave out what is quarantined, or decided
as erratum, spec-question or wont-fix.`,
		Example: `  triptych errata > errata.md
  triptych errata --implementation rust --query is:reviewed
  triptych errata --implementation dotnet --cause 04077d4f`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			return errata(cmd, files.at(args), picked, implementation)
		},
	}
	files.addFlags(cmd)
	picked.addFlags(cmd, &files)
	cmd.Flags().StringVar(&implementation, "implementation", "", "draft the bug reports of the implementation with this `ID`")
	completeImplementations(cmd, &files, "implementation")
	return cmd
}

func errata(cmd *cobra.Command, files *workspace, picked selection, implementation string) error {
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
	switch drafts, err := (export.Drafts{Comparison: c, Reviews: reviews, Implementation: implementation, Part: chosen.cause}).Write(cmd.OutOrStdout(), cases); {
	case err != nil || drafts > 0:
		return err
	case implementation == "":
		cmd.PrintErrln("No errata: no selected fixture is quarantined or decided as erratum. To decide one, run: triptych decide ID --as erratum")
	default:
		cmd.PrintErrf("No bug reports: no selected fixture is held against %s.\n", model.Escape(implementation))
	}
	return nil
}

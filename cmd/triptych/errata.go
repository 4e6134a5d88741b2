package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/app"
	"triptych/cmd/internal/probe"
	"triptych/compare"
	"triptych/compare/export"
	"triptych/compare/view"
	"triptych/model"
)

func newErrataCommand() *cobra.Command {
	var (
		files                  workspace
		filter                 app.Filter
		implementation, shrunk string
	)
	cmd := &cobra.Command{
		Use:   "errata [DIR]",
		Short: "Draft errata or bug reports as Markdown",
		Long: `Errata prints a draft for each cause among the fixtures that are quarantined or
decided as erratum. Where all implementations agree, it proposes the fixture's
next revision as a diff. triptych accept applies that, and the erratum then leaves
the drafts.

With --implementation it drafts that implementation's bug reports instead, with
the input that reproduces each, and the last good and the first bad commit. Those
leave out what is quarantined, or decided as erratum, spec-question or wont-fix.`,
		Example: `  triptych errata > errata.md
  triptych errata --implementation rust --query is:reviewed
  triptych errata --implementation dotnet --cause 04077d4f`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			return errata(cmd, files.at(args), filter, implementation, shrunk)
		},
	}
	files.addFlags(cmd)
	addFilterFlags(cmd, &filter, &files)
	cmd.Flags().StringVar(&implementation, "implementation", "", "draft the bug reports of the implementation with this `ID`")
	folderFlag(cmd, &shrunk, "shrunk", "lead with the smaller inputs that shrink --out wrote to `DIR`")
	completeImplementations(cmd, &files, "implementation")
	return cmd
}

func errata(cmd *cobra.Command, files *workspace, filter app.Filter, implementation, shrunk string) error {
	files.WithHistory = true
	r, err := files.review(cmd)
	if err != nil {
		return err
	}
	if err := app.RequireImplementations(r.Corpus, implementation); err != nil {
		return err
	}
	selection, err := r.Select(filter, implementation)
	if err != nil {
		return err
	}
	for _, orphan := range r.Reviews.Orphans {
		if orphan.Ruling == model.Erratum && implementation == "" {
			warn(cmd, orphan.FixtureID+" was decided as erratum and is gone, so it has no draft")
		}
	}
	cases := selection.Cases
	if implementation != "" && selection.Cause != nil {
		cases = slices.DeleteFunc(cases, func(k *compare.Case) bool { return !selection.IsAbout(k, implementation) })
	}
	declared, _ := files.Adapters() // without them, no draft says how to replay
	drafting := view.Drafting{Comparison: r.Comparison, Reviews: r.Reviews, Implementation: implementation, Part: selection.Cause, Runnable: adapter.Names(declared)}
	if shrunk != "" {
		smaller, err := app.At(shrunk).Compare(cmd.Context(), nil)
		if err != nil {
			return fmt.Errorf("--shrunk: %w", err)
		}
		drafting.Shrunk = probe.ByOrigin(smaller)
	}
	switch drafts := drafting.Drafts(cases); {
	case len(drafts) > 0:
		_, err := io.WriteString(cmd.OutOrStdout(), export.Drafts(drafts...))
		return err
	case implementation == "":
		cmd.PrintErrln("No errata: no selected fixture is quarantined or decided as erratum. To decide one, run: triptych decide ID --as erratum")
	default:
		cmd.PrintErrf("No bug reports: no selected fixture is held against %s.\n", model.Escape(implementation))
	}
	return nil
}

package main

import (
	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
)

func newListCommand() *cobra.Command {
	var (
		files    workspace
		filter   app.Filter
		byCauses bool
	)
	cmd := &cobra.Command{
		Use:   "list [DIR]",
		Short: "List the fixtures that match a query, or their causes",
		Long: `List prints a line for each fixture. In a pipe the columns are tab-separated:
id, class, who does not pass, regression class, change, ruling, what is wrong,
and with --baseline or --since whose answers changed.
It exits 0 whatever the verdict.

A query's terms must all hold; it also takes or, not and parentheses.

  word              the id or the title contains it
  rust:fail         or pass, invalid, skipped, unsupported, incomplete, missing,
                    or a rule; a PASS that is not true counts as fail
  rust:regressed    or fixed, changed, stale, unreviewed, wont-fix and so on
  rust:diff:order   rust's answer alone; also path: actual: cause: rule:
  odd:rust          rust differs where the others pass
  answers:differ    some pair differs, even if both are right
  class: rule:      the fixture's class; a rule that it breaks
  diff: path:       the kind of a difference; part of its path
  input: actual:    text in the input; text in an answer
  is:               reviewed, unreviewed, stale or resolved
  is:flaky          one build gave different answers; also rust:flaky
  is:flipping       it keeps breaking and being fixed; also rust:flipping
  is:broken         it fails, and once passed; also rust:broken
  broke:WHEN        it fails, and broke at that commit, version or date, or
                    since the previous run; also rust:broke:WHEN
  change:           what became of it since --baseline or --since
  expects: uses:    the failure that it expects; a Type or Type.field in it
  precedence:       a failure on its ladder
  boundary:         its boundary position
  cause: ruling: regression: kind: profile: transition: tag: id:

key:a,b is either value, and key:!a any other. In a name, * stands for any text.`,
		Example: `  triptych list --query 'rust:fail not diff:order'
  triptych list --query 'regression:* class:!pass' | cut -f1
  triptych list --causes --query is:unreviewed
  triptych list --baseline ../last-release --query change:regressed
  triptych list --causes --query broke:3f67fc67`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := files.at(args).review(cmd)
			if err != nil {
				return err
			}
			selection, err := r.Select(filter)
			if err != nil {
				return err
			}
			if r.IsPartial() {
				cmd.PrintErrln("This comparison is partial and unofficial: only " + model.Escape(model.FirstFew(r.Corpus.Implementations)) + ".")
			}
			noteNormalized(cmd, r.Corpus)
			cases := selection.Cases
			out := cmd.OutOrStdout()
			screen := screenOf(out)
			if len(cases) == 0 && screen.Width > 0 {
				cmd.PrintErrln("No fixture matches.")
			}
			if byCauses && selection.Cause != nil && len(selection.Cause.Parts) > 1 {
				return export.ListCauses(out, append([]*compare.Cause{selection.Cause}, selection.Cause.Parts...), cases, r.Reviews, screen)
			}
			if byCauses {
				return export.ListCauses(out, r.Causes, cases, r.Reviews, screen)
			}
			return export.List(out, cases, r.Reviews, screen)
		},
	}
	files.addViewFlags(cmd)
	addFilterFlags(cmd, &filter, &files)
	cmd.Flags().BoolVar(&byCauses, "causes", false, "print a line for each cause instead, or with --cause for each of its parts")
	return cmd
}

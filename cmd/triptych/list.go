package main

import (
	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
)

func newListCommand() *cobra.Command {
	var (
		files    workspace
		picked   selection
		byCauses bool
	)
	cmd := &cobra.Command{
		Use:   "list [DIR]",
		Short: "List the fixtures that match a query, or their causes",
		Long: `List prints a line for each fixture. In a pipe the columns are tab-separated:
id, class, who does not pass, regression class, change, ruling, what is wrong,
and with --baseline whose answers changed.
It exits 0 whatever the verdict.

A query's terms must all hold; it also takes or, not and parentheses.

  word              the id or the title contains it
  rust:fail         or pass, invalid, skipped, unsupported, incomplete, missing,
                    or a rule; a PASS that is not true counts as fail
  rust:regressed    or fixed, changed, stale, unreviewed, wont-fix and so on
  rust:diff:order   rust's answer alone; also path: actual: cause: rule:
  odd:rust          rust differs where the others pass
  class: rule:      the fixture's class; a rule that it breaks
  diff: path:       the kind of a difference; part of its path
  input: actual:    text in the input; text in an answer
  is:               reviewed, unreviewed, stale or resolved
  change:           what became of it since --baseline
  cause: ruling: regression: kind: profile: transition: tag: id:

key:a,b is either value, and key:!a any other. In a name, * stands for any text.`,
		Example: `  triptych list --query 'rust:fail not diff:order'
  triptych list --query 'regression:* class:!pass' | cut -f1
  triptych list --causes --query is:unreviewed
  triptych list --baseline ../last-release --query change:regressed`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			c, reviews, err := compareAndReview(cmd, files.at(args))
			if err != nil {
				return err
			}
			chosen, err := picked.resolve(c, reviews)
			if err != nil {
				return err
			}
			if c.IsPartial() {
				cmd.PrintErrln("This comparison is partial and unofficial: only " + model.Escape(model.Some(c.Corpus.Implementations)) + ".")
			}
			cases, out := chosen.cases, cmd.OutOrStdout()
			screen := screenOf(out)
			if len(cases) == 0 && screen.Width > 0 {
				cmd.PrintErrln("No fixture matches.")
			}
			if byCauses && chosen.cause != nil && len(chosen.cause.Parts) > 1 {
				return export.ListSomeCauses(out, append([]*compare.Cause{chosen.cause}, chosen.cause.Parts...), cases, reviews, screen)
			}
			if byCauses {
				return export.ListCauses(out, c, cases, reviews, screen)
			}
			return export.List(out, cases, reviews, screen)
		},
	}
	files.addViewFlags(cmd)
	picked.addFlags(cmd, &files)
	cmd.Flags().BoolVar(&byCauses, "causes", false, "print a line for each cause instead, or with --cause for each of its parts")
	return cmd
}

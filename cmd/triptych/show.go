package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/model"
	"triptych/tui"
)

// The widths that show can draw in, and the one that it takes for a pipe.
const (
	minShowWidth = 40
	maxShowWidth = 1000
	pipeWidth    = 120
)

func newShowCommand() *cobra.Command {
	var (
		files   workspace
		options tui.ShowOptions
	)
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Print one fixture's side-by-side diff",
		Long: `Show prints one fixture as the explorer draws it: who differs and why, the tree of
the reference and every implementation, and each other view that shows something
wrong. It exits 0 if the fixture passes and 1 if not.`,
		Example: `  triptych show p7.challenge.cross-domain.004
  triptych show p7.validate.precedence.006 --view precedence,input --width 100
  triptych show p7.repeat.scope-set.002 --view repeats --repeat 5 --against reference
  triptych show p6.policy.scope-order.003 --baseline baseline --before --only rust`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeWith(&files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	files.addViewFlags(cmd)
	flags := cmd.Flags()
	views := append(tui.Views(), "all")
	flags.IntVar(&options.Width, "width", 0, "fit to `N` columns (default the terminal's, or 120)")
	flags.StringSliceVar(&options.Views, "view", nil, "print these `VIEWS`: "+strings.Join(views, ", "))
	flags.StringVar(&options.Only, "only", "", "zoom to the reference and one implementation, or to a pair, by `NAME`")
	flags.BoolVar(&options.Before, "before", false, "set each result in the baseline beside the present one")
	flags.BoolVar(&options.Unfold, "unfold", false, "print what is equal too")
	flags.IntVar(&options.Repeat, "repeat", 0, "diff the `N`th repeat (default the first that diverges)")
	against := choiceFlag(cmd, "against", "", "diff the repeat against `WHAT`", "first", "previous", "reference")
	completeFlags(cmd, cobra.FixedCompletions(views, cobra.ShellCompDirectiveNoFileComp), "view")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.Against = *against
		return show(cmd, &files, args[0], options)
	}
	return cmd
}

func show(cmd *cobra.Command, files *workspace, id string, options tui.ShowOptions) error {
	options.Width = cmp.Or(options.Width, showWidth(cmd))
	if slices.Contains(options.Views, "all") {
		options.Views = tui.Views()
	}
	unknown := slices.IndexFunc(options.Views, func(view string) bool { return !slices.Contains(tui.Views(), view) })
	switch {
	case options.Width < minShowWidth || options.Width > maxShowWidth:
		return fmt.Errorf("--width must be from %d to %d", minShowWidth, maxShowWidth)
	case unknown >= 0:
		return fmt.Errorf("there is no view %s; choose from %s", model.Quote(options.Views[unknown]), model.Series(tui.Views()))
	case options.Before && !files.HasBaseline():
		return errors.New("--before needs an earlier workspace; name it with --baseline, or a recorded run with --since")
	}
	files.WithHistory = true
	r, err := files.ReviewIfPossible(cmd.Context())
	if err != nil {
		return err
	}
	warn(cmd, r.Warnings...)
	k := r.Case(id)
	if k == nil {
		return app.UnknownFixture(r.Corpus, id)
	}
	options.Reviews = r.Reviews
	if err := tui.Show(cmd.OutOrStdout(), k, options); err != nil || k.Class == compare.Pass {
		return err
	}
	return errFail
}

func showWidth(cmd *cobra.Command) int {
	return min(max(cmp.Or(screenOf(cmd.OutOrStdout()).Width, pipeWidth), minShowWidth), maxShowWidth)
}

// showFirstFew prints the first of some cases as show does, each before an empty line, and counts the rest.
func showFirstFew(cmd *cobra.Command, cases []*compare.Case, views ...string) error {
	const few = 3
	for i, k := range cases {
		if i == few {
			return printLines(cmd, []string{"And " + model.Number(len(cases)-few) + " more; triptych show ID prints any of them."})
		}
		if err := tui.Show(cmd.OutOrStdout(), k, tui.ShowOptions{Width: showWidth(cmd), Views: views}); err != nil {
			return err
		}
		if err := printLines(cmd, []string{""}); err != nil {
			return err
		}
	}
	return nil
}

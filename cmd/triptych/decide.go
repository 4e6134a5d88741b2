package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/model"
)

func newDecideCommand() *cobra.Command {
	var (
		files    workspace
		request  app.DecisionRequest
		clearing bool
	)
	cmd := &cobra.Command{
		Use:   "decide ID… --as RULING",
		Short: "Record whose fault a failure is",
		Long: `Decide adds a decision to review.jsonl for each failing answer to the fixtures
named. --implementation keeps it to one implementation's. A cause binds only
the answers that have it, and a query those that it is about.

A decision goes stale when the fixture or that answer changes, and is resolved
when the answer passes. It never makes a fixture pass.

The ruling flaky can be given while the answer passes. It covers a pass and the
wrong answers seen so far, and goes stale on a new one, or after ten failing
runs in a row.

The author is $TRIPTYCH_AUTHOR, else git's user.name, else your login name.`,
		Example: `  triptych decide p7.delegate.clamp.004 --as erratum --note 'The parent ends first.'
  triptych decide p6.policy.scope-order.003 --implementation rust --as wont-fix
  triptych decide --query 'rust:diff:order' --as implementation-bug
  triptych decide --cause 04077d4f --as adapter-bug --link https://example.com/7
  triptych decide --query is:flaky --as flaky
  triptych decide --query is:resolved --clear`,
		ValidArgsFunction: completeWith(&files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	files.addFlags(cmd)
	addFilterFlags(cmd, &request.Filter, &files)
	ruling := choiceFlag(cmd, "as", "", "the `RULING`", model.Rulings()...)
	cmd.Flags().StringArrayVar(&request.Implementations, "implementation", nil, "decide only the answers of the implementation with this `ID` (repeatable)")
	completeImplementations(cmd, &files, "implementation")
	cmd.Flags().StringVar(&request.Template.Note, "note", "", "say why, in `TEXT` that drafts will quote")
	cmd.Flags().StringVar(&request.Template.Link, "link", "", "the `URL` of the bug or the erratum")
	cmd.Flags().BoolVar(&clearing, "clear", false, "take the decision back")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		request.Template.Ruling = *ruling
		switch {
		case clearing == (*ruling != ""):
			return errors.New("give either --as RULING or --clear; see triptych decide --help")
		case request.Filter.IsSet() == (len(ids) > 0):
			return errors.New("either name the fixtures, or select them with --query or --cause; see triptych decide --help")
		}
		request.IDs = sortedDistinct(ids)
		return decide(cmd, &files, request)
	}
	return cmd
}

func decide(cmd *cobra.Command, files *workspace, request app.DecisionRequest) error {
	files.WithHistory = request.Template.Ruling == model.Flaky
	reviewed, err := files.review(cmd)
	if err != nil {
		return err
	}
	plan, err := reviewed.Plan(request)
	if err != nil {
		return err
	}
	if err := files.Record(cmd.Context(), plan.Decisions); err != nil {
		return err
	}
	lines := decidedLines(plan.Decisions, plan.Replaced, files.Store.ReviewPath())
	if len(plan.LeftOut) > 0 {
		lines = append(lines, "Left out "+model.Plural(len(plan.LeftOut), "answer"))
		lines = append(lines, app.ListFirstFew(plan.LeftOut)...)
	}
	printDone(cmd, lines)
	return nil
}

func decidedLines(decisions []model.Decision, replaced int, path string) []string {
	if len(decisions) == 0 {
		return []string{"Nothing to record: no selected answer needs it."}
	}
	var ids []string
	whose := map[string][]string{}
	for _, d := range decisions {
		if whose[d.FixtureID] == nil {
			ids = append(ids, d.FixtureID)
		}
		whose[d.FixtureID] = append(whose[d.FixtureID], d.Implementation)
	}
	lead := fmt.Sprintf("Decided %s as %s in %s (%s)", model.Plural(len(ids), "fixture"), decisions[0].Ruling, path, model.Plural(len(decisions), "answer"))
	if decisions[0].Ruling == "" {
		lead = fmt.Sprintf("Cleared %s in %s", model.Plural(len(decisions), "decision"), path)
	}
	if replaced > 0 {
		lead += ", replacing " + model.Plural(replaced, "earlier decision")
	}
	lines := make([]string, len(ids))
	for i, id := range ids {
		lines[i] = strings.TrimSuffix(id+": "+model.FirstFew(whose[id]), ": ")
	}
	return append([]string{lead}, app.ListFirstFew(lines)...)
}

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/fixtures/review"
	"triptych/model"
)

func newDecideCommand() *cobra.Command {
	var (
		files    workspace
		picked   selection
		decision model.Decision
		clearing bool
	)
	cmd := &cobra.Command{
		Use:   "decide ID… --as RULING",
		Short: "Record whose fault a failure is",
		Long: `Decide adds a decision to review.jsonl for each fixture named, or for each that
--query or --cause selects and that does not pass. A decision goes stale when
the fixture or its evidence changes. It never makes a fixture pass.

The author is $TRIPTYCH_AUTHOR, else git's user.name, else your login name.`,
		Example: `  triptych decide p7.delegate.clamp.004 --as erratum --note 'The parent ends first.'
  triptych decide --query 'odd:rust diff:order' --as implementation-bug
  triptych decide --cause 04077d4f --as adapter-bug --link https://example.com/7
  triptych decide --query is:stale --clear`,
		ValidArgsFunction: completeWith(&files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	files.addFlags(cmd)
	picked.addFlags(cmd, &files)
	ruling := choiceFlag(cmd, "as", "", "the `RULING`", model.Rulings()...)
	cmd.Flags().StringVar(&decision.Note, "note", "", "say why, in `TEXT` that drafts will quote")
	cmd.Flags().StringVar(&decision.Link, "link", "", "the `URL` of the bug or the erratum")
	cmd.Flags().BoolVar(&clearing, "clear", false, "take the decision back")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		decision.Ruling = *ruling
		switch selects := strings.TrimSpace(picked.query) != "" || picked.cause != ""; {
		case clearing == (*ruling != ""):
			return errors.New("give either --as RULING or --clear; see triptych decide --help")
		case selects == (len(ids) > 0):
			return errors.New("either name the fixtures, or select them with --query or --cause; see triptych decide --help")
		}
		return decide(cmd, &files, ids, picked, decision)
	}
	return cmd
}

func decide(cmd *cobra.Command, files *workspace, ids []string, picked selection, template model.Decision) error {
	c, reviews, err := compareAndReview(cmd, files)
	if err != nil {
		return err
	}
	clearing := template.Ruling == ""
	if len(ids) == 0 {
		cases, err := picked.cases(c, reviews)
		if err != nil {
			return err
		}
		for _, k := range cases {
			if clearing || k.Class != compare.Pass {
				ids = append(ids, k.Fixture.ID)
			}
		}
	}
	template.Author = review.Author()
	decisions, replaced, err := decisionsFor(c, reviews, ids, template)
	if err != nil {
		return err
	}
	if err := review.Append(files.reviewPath(), decisions...); err != nil {
		return err
	}
	return printLines(cmd, decidedLines(decisions, replaced, files.reviewPath()))
}

// decisionsFor returns a decision for each id, and counts the ones that they replace.
func decisionsFor(c *compare.Comparison, reviews *compare.Reviews, ids []string, template model.Decision) (decisions []model.Decision, replaced int, err error) {
	clearing := template.Ruling == ""
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		decision, k := template, c.Case(id)
		decision.FixtureID = id
		switch {
		case k == nil && clearing && slices.ContainsFunc(reviews.Orphans, func(d model.Decision) bool { return d.FixtureID == id }):
		case k == nil:
			return nil, 0, fmt.Errorf("nothing was decided: %w", unknownFixture(c, id))
		case clearing && reviews.Of(k).Decision == nil:
			continue
		case !clearing:
			decision.Fingerprint = k.Fingerprint()
			if reviews.Of(k).Decision != nil {
				replaced++
			}
		}
		decisions = append(decisions, decision)
	}
	return decisions, replaced, nil
}

func unknownFixture(c *compare.Comparison, id string) error {
	if c.Corpus.Fixture(id) != nil {
		return fmt.Errorf("the fixture %s is retired", model.Quote(id))
	}
	return fmt.Errorf("there is no fixture %s; to find one, run: triptych list --query WORD", model.Quote(id))
}

func decidedLines(decisions []model.Decision, replaced int, path string) []string {
	if len(decisions) == 0 {
		return []string{"Nothing to record: no selected fixture needs it."}
	}
	lead := fmt.Sprintf("Decided %s as %s in %s", model.Plural(len(decisions), "fixture"), decisions[0].Ruling, path)
	if decisions[0].Ruling == "" {
		lead = fmt.Sprintf("Cleared %s in %s", model.Plural(len(decisions), "decision"), path)
	}
	if replaced > 0 {
		lead += ", replacing " + model.Plural(replaced, "earlier decision")
	}
	return append([]string{lead}, firstFew(decisions, func(d model.Decision) string { return d.FixtureID })...)
}

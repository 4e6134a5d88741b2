package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/fixtures/review"
	"triptych/model"
)

// deciding is a decision as the flags describe it.
type deciding struct {
	files           workspace
	picked          selection
	implementations []string
	// template has no ruling when clearing.
	template model.Decision
}

func newDecideCommand() *cobra.Command {
	var (
		d        deciding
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

The author is $TRIPTYCH_AUTHOR, else git's user.name, else your login name.`,
		Example: `  triptych decide p7.delegate.clamp.004 --as erratum --note 'The parent ends first.'
  triptych decide p6.policy.scope-order.003 --implementation rust --as wont-fix
  triptych decide --query 'rust:diff:order' --as implementation-bug
  triptych decide --cause 04077d4f --as adapter-bug --link https://example.com/7
  triptych decide --query is:resolved --clear`,
		ValidArgsFunction: completeWith(&d.files, cobra.ShellCompDirectiveDefault, fixtureCompletions),
	}
	d.files.addFlags(cmd)
	d.picked.addFlags(cmd, &d.files)
	ruling := choiceFlag(cmd, "as", "", "the `RULING`", model.Rulings()...)
	cmd.Flags().StringArrayVar(&d.implementations, "implementation", nil, "decide only the answers of the implementation with this `ID` (repeatable)")
	completeImplementations(cmd, &d.files, "implementation")
	cmd.Flags().StringVar(&d.template.Note, "note", "", "say why, in `TEXT` that drafts will quote")
	cmd.Flags().StringVar(&d.template.Link, "link", "", "the `URL` of the bug or the erratum")
	cmd.Flags().BoolVar(&clearing, "clear", false, "take the decision back")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		d.template.Ruling = *ruling
		switch {
		case clearing == (*ruling != ""):
			return errors.New("give either --as RULING or --clear; see triptych decide --help")
		case d.picked.isSet() == (len(ids) > 0):
			return errors.New("either name the fixtures, or select them with --query or --cause; see triptych decide --help")
		}
		return d.run(cmd, slices.Compact(slices.Sorted(slices.Values(ids))))
	}
	return cmd
}

func (d *deciding) clears() bool { return d.template.Ruling == "" }

func (d *deciding) covers(implementation string) bool {
	return len(d.implementations) == 0 || slices.Contains(d.implementations, implementation)
}

func (d *deciding) run(cmd *cobra.Command, ids []string) error {
	c, reviews, err := compareAndReview(cmd, &d.files)
	if err != nil {
		return err
	}
	d.template.Author = review.Author()
	orphans := d.clearedOrphans(reviews, ids)
	if err := requireImplementations(c.Corpus, d.implementations...); err != nil && orphans == nil {
		return err
	}
	var answers []*compare.Answer
	if len(ids) == 0 {
		answers, err = d.selectedAnswers(c, reviews)
	} else {
		answers, err = d.namedAnswers(c, reviews, ids, orphans)
	}
	if err != nil {
		return err
	}
	decisions, replaced := orphans, 0
	for _, a := range answers {
		decision, earlier := a.Decide(d.template), reviews.OfAnswer(a)
		if earlier.Decision != nil && !d.clears() {
			replaced++
		}
		// To confirm a stale decision keeps what was written with it.
		if earlier.State == compare.Stale && earlier.Decision.Ruling == decision.Ruling {
			decision.Note, decision.Link = cmp.Or(decision.Note, earlier.Decision.Note), cmp.Or(decision.Link, earlier.Decision.Link)
		}
		decisions = append(decisions, decision)
	}
	if err := review.Append(d.files.reviewPath(), decisions...); err != nil {
		return err
	}
	return printLines(cmd, decidedLines(decisions, replaced, d.files.reviewPath()))
}

func (d *deciding) clearedOrphans(reviews *compare.Reviews, ids []string) (cleared []model.Decision) {
	for _, orphan := range reviews.Orphans {
		if d.clears() && slices.Contains(ids, orphan.FixtureID) && d.covers(orphan.Implementation) {
			cleared = append(cleared, model.Decision{FixtureID: orphan.FixtureID, Implementation: orphan.Implementation, Author: d.template.Author})
		}
	}
	return cleared
}

// candidates lists the answers to a fixture that could take the decision.
func (d *deciding) candidates(k *compare.Case, reviews *compare.Reviews) (answers []*compare.Answer) {
	if answers = k.AtFault(); d.clears() {
		answers = nil
		for _, decided := range reviews.Decided(k) {
			answers = append(answers, decided.Answer)
		}
	}
	return slices.DeleteFunc(answers, func(a *compare.Answer) bool { return !d.covers(a.Implementation) })
}

func (d *deciding) selectedAnswers(c *compare.Comparison, reviews *compare.Reviews) (answers []*compare.Answer, err error) {
	chosen, err := d.picked.resolve(c, reviews, d.implementations...)
	if err != nil {
		return nil, err
	}
	for _, k := range chosen.cases {
		if k.Class == compare.Pass && !d.clears() {
			continue
		}
		candidates := d.candidates(k, reviews)
		if chosen.cause != nil {
			bound := compare.Group(chosen.answersIn(k)).Implementations()
			candidates = slices.DeleteFunc(candidates, func(a *compare.Answer) bool { return !slices.Contains(bound, a.Implementation) })
		}
		answers = append(answers, chosen.query.Answers(candidates, reviews)...)
	}
	return answers, nil
}

func (d *deciding) namedAnswers(c *compare.Comparison, reviews *compare.Reviews, ids []string, orphans []model.Decision) (answers []*compare.Answer, err error) {
	for _, id := range ids {
		k := c.Case(id)
		switch {
		case k == nil && slices.ContainsFunc(orphans, func(orphan model.Decision) bool { return orphan.FixtureID == id }):
			continue
		case k == nil:
			return nil, fmt.Errorf("nothing was decided: %w", unknownFixture(c, id))
		}
		candidates := d.candidates(k, reviews)
		if len(candidates) == 0 && !d.clears() {
			return nil, fmt.Errorf("nothing was decided: in %s there is no failing answer of %s", model.Quote(id), model.Series(d.implementations))
		}
		answers = append(answers, candidates...)
	}
	return answers, nil
}

func unknownFixture(c *compare.Comparison, id string) error {
	if c.Corpus.Fixture(id) != nil {
		return fmt.Errorf("the fixture %s is retired", model.Quote(id))
	}
	return fmt.Errorf("there is no fixture %s; to find one, run: triptych list --query WORD", model.Quote(id))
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
	return append([]string{lead}, firstFew(ids, func(id string) string { return strings.TrimSuffix(id+": "+model.Some(whose[id]), ": ") })...)
}

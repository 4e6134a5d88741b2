package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/probe"
	"triptych/compare"
	"triptych/model"
)

func newProbeCommand() *cobra.Command {
	var (
		s       searching
		picked  selection
		options probe.Options
	)
	cmd := &cobra.Command{
		Use:   "probe --out DIR",
		Short: "Look for disagreements that the corpus misses",
		Long: `Probe derives inputs from the corpus and keeps those on which the adapters of
triptych.toml disagree or crash. It first tries what the specification says must
be answered alike (versions, labels, two faults at once, slots, bounds, sets), and
then random edits. Each finding is shrunk, run again in fresh processes and grouped
with its like. What the corpus already shows is left out.

DIR becomes a workspace of drafts, for the explorer and for accept --into. The same
--seed and --tries give the same findings. Ctrl+C keeps what was found.

Exits 0 if it finds nothing, which proves nothing, 1 if it finds something, and 2
if it is interrupted.`,
		Example: `  triptych probe --out found
  triptych probe --query tag:string --for 5m --seed 7 --out found
  triptych probe --implementation rust --implementation swift --out found`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	s.addFlags(cmd)
	picked.addFlags(cmd, &s.files)
	flags := cmd.Flags()
	flags.Uint64Var(&options.Seed, "seed", 1, "start the random edits from `N`")
	flags.IntVar(&options.Tries, "tries", 20_000, "derive `N` inputs")
	flags.DurationVar(&options.For, "for", 0, "probe for `D`, such as 5m, instead")
	cmd.MarkFlagsMutuallyExclusive("tries", "for")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch {
		case s.out == "":
			return errors.New("name a folder for the findings, as in: triptych probe --out found")
		case options.Tries < 1 || flags.Changed("for") && options.For <= 0:
			return errors.New("--tries and --for must be more than 0")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if err := s.open(ctx, cmd); err != nil {
			return unlessInterrupted(err)
		}
		defer s.panel.Close()
		if options.Seeds, err = s.seeds(cmd, picked); err != nil {
			return err
		}
		return s.probe(ctx, cmd, options)
	}
	return cmd
}

func (s *searching) seeds(cmd *cobra.Command, picked selection) (seeds []*model.Fixture, err error) {
	if !picked.isSet() {
		return slices.DeleteFunc(slices.Clone(s.corpus.Fixtures), func(f *model.Fixture) bool { return f.State == model.Retired }), nil
	}
	c, reviews, err := compareAndReview(cmd, &s.files)
	if err != nil {
		return nil, err
	}
	chosen, err := picked.resolve(c, reviews)
	if err != nil {
		return nil, err
	}
	for _, k := range chosen.cases {
		if f := s.corpus.Fixture(k.Fixture.ID); f != nil {
			seeds = append(seeds, f)
		}
	}
	return seeds, nil
}

var errProbeInterrupted = errors.New("interrupted, so the probe did not finish")

func (s *searching) probe(ctx context.Context, cmd *cobra.Command, options probe.Options) error {
	if options.For > 0 {
		options.Tries = math.MaxInt
	}
	options.Progress = func(t probe.Tally) { s.showProgress(t, options) }
	tally, err := s.panel.Probe(ctx, options)
	s.panel.Close()
	s.bar.erase()
	if ctx.Err() != nil {
		err = errProbeInterrupted
	}
	if tally.Tried == 0 && err != nil {
		return fmt.Errorf("no input was tried: %w", err)
	}
	lines := probedLines(tally, options)
	if len(tally.Findings) > 0 {
		return s.tellFindings(cmd, lines, tally.Findings, err)
	}
	if err == nil {
		lines = append(lines, "Nothing new was found. That does not prove that the implementations agree.")
	}
	return errors.Join(err, printLines(cmd, lines))
}

func (s *searching) showProgress(t probe.Tally, options probe.Options) {
	text := countOfTries(t.Tried) + ", " + model.Plural(len(t.Findings), "finding")
	if options.For > 0 {
		s.bar.show(text, int(min(t.Spent, options.For).Milliseconds()), int(options.For.Milliseconds()))
	} else {
		s.bar.show(text, t.Tried, options.Tries)
	}
}

// tellFindings writes them out and prints them after some lines, even where the search ended with an error.
func (s *searching) tellFindings(cmd *cobra.Command, lines []string, findings []*probe.Finding, searchErr error) error {
	var drafts []*model.Fixture
	for _, finding := range findings {
		drafts = append(drafts, finding.Draft)
	}
	written, writeErr := s.writeOut(cmd, drafts)
	c, compareErr := s.panel.Compare(cmd.Context(), drafts...)
	if compareErr == nil {
		lines = append(lines, foundLines(findings, c, showWidth(cmd))...)
	}
	printErr := printLines(cmd, append(lines, "", written))
	if err := errors.Join(searchErr, writeErr, compareErr, printErr); err != nil {
		return err
	}
	return errFail
}

func probedLines(t probe.Tally, options probe.Options) []string {
	lines := []string{fmt.Sprintf("Tried %s in %s: %s systematic, the rest from the seed %d. Shrinking took %s more.",
		model.Plural(t.Tried, "input"), model.Duration(model.Count(t.Spent)), model.Number(t.Systematic), options.Seed, model.Number(t.Shrinking))}
	if t.Systematic == t.Tried {
		lines = append(lines, "The search ended before the systematic inputs did; a longer one will reach the rest.")
	}
	if t.Failing > 0 {
		lines = append(lines, fmt.Sprintf("Left out as known: the disagreements on %s of the corpus, and their like on %s.", model.Plural(t.Failing, "fixture"), model.Plural(t.Known, "new input")))
	}
	if t.Unsteady > 0 {
		lines = append(lines, "Left out as not coming again in fresh processes: "+model.Plural(t.Unsteady, "disagreement")+". An adapter may keep state, or be nondeterministic.")
	}
	return lines
}

// chiefCause puts a crash before what it leads to, which is a draft with no answer.
func chiefCause(k *compare.Case) *compare.Cause {
	for _, a := range k.Answers {
		if a.Ran() && !a.Completed() && a.Cause != nil {
			return a.Cause
		}
	}
	return k.Causes[0]
}

func foundLines(findings []*probe.Finding, c *compare.Comparison, width int) (lines []string) {
	for _, finding := range findings {
		k := c.Case(finding.Draft.ID)
		lines = append(lines, "", k.Fixture.ID+"  "+inputInBrief(k.Fixture, 2*width), "  "+chiefCause(k).Sentence(),
			"  Seen "+model.Plural(finding.Count, "time")+". "+k.Fixture.Title)
	}
	return lines
}

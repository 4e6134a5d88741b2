package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/cmd/internal/probe"
	"triptych/compare"
	"triptych/model"
)

func newProbeCommand() *cobra.Command {
	var (
		s       searchOptions
		filter  app.Filter
		options probe.Options
	)
	cmd := &cobra.Command{
		Use:   "probe --out DIR",
		Short: "Look for disagreements that the corpus misses",
		Long: `Probe makes new inputs by editing those of the corpus, and keeps the ones on which
the adapters in triptych.toml disagree or crash. It tries edge cases first, and
then random edits. It shrinks what it finds, groups the inputs that seem to show
one bug, and leaves out the disagreements that the corpus already shows.

The inputs are saved as draft fixtures in the workspace DIR. Open it in the
explorer, and add a draft to your corpus with accept --into. The same --seed and
--tries give the same findings. Ctrl+C keeps what was found.

Exits 0 if it finds nothing, 1 if it finds something, and 2 if it is interrupted.
Finding nothing does not prove that the implementations agree.`,
		Example: `  triptych probe --out found
  triptych probe --query tag:string --for 5m --seed 7 --out found
  triptych probe --implementation rust --implementation swift --out found`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	s.addFlags(cmd)
	addFilterFlags(cmd, &filter, &s.files)
	flags := cmd.Flags()
	flags.Uint64Var(&options.Seed, "seed", 1, "start the random edits from `N`")
	flags.IntVar(&options.Tries, "tries", 20_000, "try `N` new inputs")
	flags.DurationVar(&options.Duration, "for", 0, "probe for `D`, such as 5m, instead of a number of --tries")
	cmd.MarkFlagsMutuallyExclusive("tries", "for")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch {
		case s.out == "":
			return errors.New("name a folder for the findings, as in: triptych probe --out found")
		case options.Tries < 1 || flags.Changed("for") && options.Duration <= 0:
			return errors.New("--tries and --for must be more than 0")
		}
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		if err := s.start(ctx, cmd); err != nil {
			return unlessInterrupted(err)
		}
		defer s.search.Close()
		if options.Seeds, err = s.seeds(cmd, filter); err != nil {
			return err
		}
		return s.probe(ctx, cmd, options)
	}
	return cmd
}

func (s *searchOptions) seeds(cmd *cobra.Command, filter app.Filter) (seeds []*model.Fixture, err error) {
	if !filter.IsSet() {
		return slices.DeleteFunc(slices.Clone(s.search.Corpus.Fixtures), func(f *model.Fixture) bool { return f.State == model.Retired }), nil
	}
	reviewed, err := s.files.review(cmd)
	if err != nil {
		return nil, err
	}
	selection, err := reviewed.Select(filter)
	if err != nil {
		return nil, err
	}
	for _, k := range selection.Cases {
		if f := s.search.Corpus.Fixture(k.Fixture.ID); f != nil {
			seeds = append(seeds, f)
		}
	}
	return seeds, nil
}

var errProbeInterrupted = errors.New("interrupted, so the probe did not finish")

func (s *searchOptions) probe(ctx context.Context, cmd *cobra.Command, options probe.Options) error {
	if options.Duration > 0 {
		options.Tries = math.MaxInt
	}
	options.Progress = func(t probe.Tally) { s.showProgress(t, options) }
	tally, err := s.search.Probe(ctx, options)
	s.search.Close()
	s.bar.erase()
	if ctx.Err() != nil {
		err = errProbeInterrupted
	}
	if tally.Tried == 0 && err != nil {
		return fmt.Errorf("no input was tried: %w", err)
	}
	lines := probedLines(tally, options)
	if len(tally.Findings) > 0 {
		return s.printFindings(cmd, lines, tally.Findings, err)
	}
	if err == nil {
		lines = append(lines, "Nothing new was found. That does not prove that the implementations agree.")
	}
	return errors.Join(err, printLines(cmd, lines))
}

func (s *searchOptions) showProgress(t probe.Tally, options probe.Options) {
	text := model.Plural(t.Tried, "try") + ", " + model.Plural(len(t.Findings), "finding")
	if options.Duration > 0 {
		s.bar.show(text, int(min(t.Spent, options.Duration).Milliseconds()), int(options.Duration.Milliseconds()))
	} else {
		s.bar.show(text, t.Tried, options.Tries)
	}
}

// printFindings writes them out and prints them after some lines, even where the search ended with an error.
func (s *searchOptions) printFindings(cmd *cobra.Command, lines []string, findings []*probe.Finding, searchErr error) error {
	var drafts []*model.Fixture
	for _, finding := range findings {
		drafts = append(drafts, finding.Draft)
	}
	written, writeErr := s.writeOut(cmd, drafts)
	lines = append(lines, foundLines(findings, showWidth(cmd))...)
	printDone(cmd, append(lines, "", written))
	if err := errors.Join(searchErr, writeErr); err != nil {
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
	if t.Flaky > 0 {
		lines = append(lines, "Left out as not coming again in fresh processes: "+model.Plural(t.Flaky, "disagreement")+". An adapter may keep state, or be nondeterministic.")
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

func foundLines(findings []*probe.Finding, width int) (lines []string) {
	for _, finding := range findings {
		k := finding.Case
		lines = append(lines, "", k.Fixture.ID+"  "+inputInBrief(k.Fixture, 2*width), "  "+chiefCause(k).Sentence(),
			"  Seen "+model.Plural(finding.Count, "time")+". "+k.Fixture.Title)
	}
	return lines
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/compare"
	"triptych/model"
)

// mostRepeats leaves each reply some kilobytes of the room that one result has.
const mostRepeats = 10_000

// tryRepeatedly runs the selected fixtures as if each asked for --repeat repeats, and shows those.
func (r *running) tryRepeatedly(ctx context.Context, cmd *cobra.Command, run adapters.Run, chosen []*adapters.Adapter, bar *progressBar) error {
	started, err := run.Start(ctx, chosen)
	if err != nil {
		return unlessInterrupted(err)
	}
	defer adapters.Close(started)
	if len(started) == 0 {
		return r.nothingToRun(cmd)
	}
	verdict := model.Pass
	for _, adapter := range started {
		options, corpus := run.OptionsFor(adapter.Name(), adapter.Jobs), *run.Corpus.Corpus
		corpus.Implementations, corpus.Fixtures = []string{adapter.Name()}, nil
		for _, fixture := range run.Corpus.Fixtures {
			if options.Selects(fixture) {
				repeated := *fixture
				repeated.RepeatCount = model.Count(r.repeat)
				corpus.Fixtures = append(corpus.Fixtures, &repeated)
			}
		}
		c, err := adapters.Try(ctx, []adapters.Started{adapter}, &corpus, bar.step)
		if bar.erase(); err != nil {
			return unlessInterrupted(err)
		}
		if err := showRepeats(cmd, c, r.repeat); err != nil {
			return err
		}
		if c.Totals[compare.Pass] < len(c.Cases) {
			verdict = model.Fail
		}
	}
	return cmp.Or(printLines(cmd, []string{"No report was changed."}), exitWith(verdict))
}

func showRepeats(cmd *cobra.Command, c *compare.Comparison, repeats int) error {
	var failing []*compare.Case
	varying := 0
	for _, k := range c.Cases {
		if k.Findings.Has(compare.RepeatsDiffer) {
			failing, varying = slices.Insert(failing, varying, k), varying+1
		} else if k.Class != compare.Pass {
			failing = append(failing, k)
		}
	}
	shown, verdict := failing, model.Pass
	if len(failing) > 0 {
		verdict = model.Fail
	}
	if len(c.Cases) == 1 {
		shown = c.Cases
	}
	if err := showFirstFew(cmd, shown, "repeats", "log"); err != nil {
		return err
	}
	return printLines(cmd, []string{fmt.Sprintf("%s  %s ran %s %s: %s passed every time, %s varied, %s did not pass but never varied",
		verdict, c.Corpus.Implementations[0], model.Plural(len(c.Cases), "fixture"), model.Plural(repeats, "time"),
		model.Number(len(c.Cases)-len(failing)), model.Number(varying), model.Number(len(failing)-varying))})
}

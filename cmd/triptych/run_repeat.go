package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/adapter"
	"triptych/compare"
	"triptych/model"
)

// maxRepeats leaves each reply some kilobytes of the room that one result has.
const maxRepeats = 10_000

// runRepeats runs the selected fixtures --repeat times each, and shows the repeats.
func (s *runSummary) runRepeats(ctx context.Context, chosen []*adapter.Adapter, bar *progressBar) error {
	var verdicts []model.Status
	err := s.run.Repeat(ctx, chosen, s.repeat, func(c *compare.Comparison) error {
		bar.erase()
		verdict, err := showRepeats(s.cmd, c, s.repeat)
		verdicts = append(verdicts, verdict)
		return err
	})
	bar.erase()
	if err != nil {
		return unlessInterrupted(err)
	}
	if len(verdicts) == 0 {
		return s.nothingToRun()
	}
	s.print("No report was changed.")
	noteNormalized(s.cmd, s.run.Corpus.Corpus)
	if slices.Contains(verdicts, model.Fail) {
		return errFail
	}
	return s.printErr
}

func showRepeats(cmd *cobra.Command, c *compare.Comparison, repeats int) (model.Status, error) {
	var failing []*compare.Case
	varying := 0
	for _, k := range c.Cases {
		if k.Findings.Has(compare.RepeatsDiffer) {
			failing = slices.Insert(failing, varying, k)
			varying++
		} else if k.Class != compare.Pass {
			failing = append(failing, k)
		}
	}
	verdict := model.Pass
	if len(failing) > 0 {
		verdict = model.Fail
	}
	shown := failing
	if len(c.Cases) == 1 {
		shown = c.Cases
	}
	if err := showFirstFew(cmd, shown, "repeats", "log"); err != nil {
		return verdict, err
	}
	return verdict, printLines(cmd, []string{fmt.Sprintf("%s  %s ran %s %s: %s passed every time, %s varied, %s did not pass but never varied",
		verdict, c.Corpus.Implementations[0], model.Plural(len(c.Cases), "fixture"), model.Plural(repeats, "time"),
		model.Number(len(c.Cases)-len(failing)), model.Number(varying), model.Number(len(failing)-varying))})
}

package view

import (
	"fmt"

	"triptych/compare"
	"triptych/model"
)

// RunChanges returns a line for each kind of change in each implementation's answers, in a comparison of a run with the last one.
func RunChanges(c *compare.Comparison) (lines []string) {
	for i, name := range c.Corpus.Implementations {
		changed := map[compare.Change][]string{}
		for _, k := range c.Cases {
			change := k.Answers[i].ChangeSinceLastRun()
			changed[change] = append(changed[change], k.Fixture.ID)
		}
		for _, change := range []compare.Change{compare.Regressed, compare.Changed, compare.New, compare.Fixed} {
			if ids := changed[change]; ids != nil {
				lines = append(lines, fmt.Sprintf("%s, %s %s: %s", name, model.Number(len(ids)), change, model.Some(ids)))
			}
		}
	}
	return lines
}

package pages

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

func performanceTable(c *compare.Comparison, width int) []paint.Line {
	const most = 50
	var over, within []*compare.Case
	for _, k := range c.Cases {
		if k.Findings.Has(compare.OverBudget) {
			over = append(over, k)
		} else if k.Fixture.Kind == model.Performance {
			within = append(within, k)
		}
	}
	cases := slices.Concat(over, within)
	if len(cases) == 0 {
		return nil
	}
	table := newAnswerTable(cases[0], paint.Heads("fixture", "budget")...)
	for _, k := range cases[:min(len(cases), most)] {
		addMeasures(table, c, k)
	}
	lines := table.draw(width)
	if len(cases) > most {
		lines = append(lines, paint.Dim.Text(" and "+model.Number(len(cases)-most)+" more; filter the fixtures by kind:performance"))
	}
	return lines
}

// addMeasures adds a row for each measure that the fixture bounds.
func addMeasures(table *answerTable, c *compare.Comparison, k *compare.Case) {
	name, ratios := paint.Plain.Text(k.Fixture.ID), ratioCells(c.Ratios(k))
	for i, bound := range compare.Measures(k.Fixture, &model.Result{}) {
		_, budget := bound.Amounts()
		if budget == "" {
			continue
		}
		table.add(func(column *compare.Answer) (cell paint.Line) {
			a := k.Answer(column.Implementation)
			if a.Ran() {
				measure := compare.Measures(k.Fixture, a.Result)[i]
				used, _ := measure.Amounts()
				if cell = paint.Plain.Text(used); measure.Over() {
					cell = paint.Bad.Text("✗ " + used)
				}
			}
			if bound.Name == "time" && len(ratios) > 0 {
				cell = paint.Spaced(1, cell, ratios[slices.Index(k.Answers, a)])
			}
			return cell
		}, name, paint.Dim.Text(budget))
		name = nil
	}
}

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
	rows := [][]paint.Line{perSide(cases[0], sideName, paint.Heads("fixture", "budget")...)}
	for _, k := range cases[:min(len(cases), most)] {
		rows = append(rows, performanceRows(c, k)...)
	}
	lines := paint.Table(width, rows...)
	if len(cases) > most {
		lines = append(lines, paint.Dim.Text(" and "+model.Number(len(cases)-most)+" more; filter the fixtures by kind:performance"))
	}
	return lines
}

// performanceRows returns a row for each measure that the fixture bounds.
func performanceRows(c *compare.Comparison, k *compare.Case) [][]paint.Line {
	var rows [][]paint.Line
	name, ratios := paint.Plain.Text(k.Fixture.ID), ratioCells(c.Ratios(k))
	for i, bound := range compare.Measures(k.Fixture, &model.Result{}) {
		_, budget := bound.Amounts()
		if budget == "" {
			continue
		}
		row := []paint.Line{name, paint.Dim.Text(budget)}
		for s, side := range k.Sides {
			var cell paint.Line
			if side.Ran() {
				measure := compare.Measures(k.Fixture, side.Result)[i]
				used, _ := measure.Amounts()
				if cell = paint.Plain.Text(used); measure.Over() {
					cell = paint.Bad.Text("✗ " + used)
				}
			}
			if bound.Name == "time" && len(ratios) > 0 {
				cell = paint.Spaced(1, cell, ratios[s])
			}
			row = append(row, cell)
		}
		rows, name = append(rows, row), nil
	}
	return rows
}

package view

import (
	"fmt"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// performance lists the fixtures that are over budget, and then the other performance fixtures.
func performance(c *compare.Comparison) Section {
	const maxFixtures = 50
	isOver := func(k *compare.Case) bool { return k.Findings.Has(compare.OverBudget) }
	cases := lists.Filter(c.Cases, func(k *compare.Case) bool { return isOver(k) || k.Fixture.Kind == model.Performance })
	if len(cases) == 0 {
		return Section{}
	}
	cases = moveToFront(cases, isOver)
	table := newAnswerTable(cases[0], heads("fixture", "budget")...)
	for _, k := range cases[:min(len(cases), maxFixtures)] {
		addMeasures(table, k)
	}
	section := Section{Title: "Performance against budget (§16)", Table: table.table()}
	if more := len(cases) - maxFixtures; more > 0 {
		section.Notes = notes(Dim.Text("and " + model.Number(more) + " more; filter the fixtures by kind:performance"))
	}
	return section
}

// addMeasures adds a row for each measure that the fixture has a budget for.
func addMeasures(table *answerTable, k *compare.Case) {
	name := Plain.Text(k.Fixture.ID)
	for i, measure := range compare.Measures(k.Fixture, &model.Result{}) {
		_, budget := measure.Amounts()
		if budget == "" {
			continue
		}
		table.addRow(func(column *compare.Answer) Text {
			a := k.Answer(column.Implementation)
			if !a.Ran() {
				return nil
			}
			used := usage(compare.Measures(k.Fixture, a.Result)[i])
			if measure.Name == "time" {
				return words(used, timeRatio(a))
			}
			return used
		}, name, Dim.Text(budget))
		name = nil
	}
}

// usage returns "80 ms", marked if that is over budget.
func usage(measure compare.Measure) Text {
	used, _ := measure.Amounts()
	if measure.Over() {
		return Bad.Text("✗ " + used)
	}
	return Plain.Text(used)
}

// usageOfBudget returns "80 ms of 50 ms".
func usageOfBudget(measure compare.Measure) Text {
	used, budget := measure.Amounts()
	switch {
	case measure.Over():
		return Bad.Text("✗ " + used + " of " + budget)
	case used != "" && budget != "":
		return words(Plain.Text(used), Dim.Text("of "+budget))
	}
	return Plain.Text(used)
}

// timeRatio returns an answer's time as a multiple of the fastest, or nil if they cannot be compared.
func timeRatio(a *compare.Answer) Text {
	ratios := a.Case.Comparison().Ratios(a.Case)
	at := slices.Index(a.Case.Answers, a)
	if ratios == nil || ratios[at] == 0 {
		return nil
	}
	return Dim.Text(fmt.Sprintf("%.1f×", ratios[at]))
}

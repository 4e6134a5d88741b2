package view

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// Precedence shows the ladder of failures, and the rung on which each answer stands.
func Precedence(k *compare.Case) Page {
	ladder, expected := k.Ladder(), k.Fixture.Expected.StableFailure
	// Failures that are not on the ladder are listed beneath it.
	failures := slices.Clone(ladder)
	if expected.IsZero() {
		failures = append(failures, expected)
	}
	var explanations []Note
	for _, group := range k.Groups() {
		standing := k.Standing(group[0])
		if standing.Answered && !slices.Contains(failures, standing.Failure) {
			failures = append(failures, standing.Failure)
		}
		mark := check(standing.Failure == expected)
		if !standing.Answered {
			mark = Glyph(compare.Unavailable)
		}
		explanations = append(explanations, noteAbout(mark, model.FirstFew(group.Implementations()), standing.String()))
	}
	if len(ladder) == 0 && len(failures) == 1 {
		return Page{{Notes: notes(Dim.Text("The reference has no failure, and no implementation gave one."))}}
	}

	table := newAnswerTable(k, nil, Dim.Text("first failure wins"), Plain.Strong("reference"))
	for i, failure := range failures {
		rung := Dim.Text(model.Number(i + 1))
		name := Plain.Text(failure.String())
		if i >= len(ladder) {
			rung = Dim.Text("–")
			name = words(name, Dim.Text("(off the ladder)"))
		}
		if failure.IsZero() {
			name = Plain.Text("no failure")
		}
		reference := rungCell(compare.Standing{Answered: true, Failure: expected}, failure, expected)
		table.addRow(func(a *compare.Answer) Text { return rungCell(k.Standing(a), failure, expected) }, rung, name, reference)
	}
	return newPage(Section{Table: table.table()}, Section{Notes: explanations})
}

func rungCell(standing compare.Standing, failure, expected model.Failure) Text {
	gave := standing.Answered && standing.Failure == failure
	switch {
	case gave && failure == expected:
		return check(true)
	case gave:
		return Bad.Strong("✗")
	case slices.Contains(standing.Skipped, failure):
		return Bad.Text("skipped")
	}
	return nil
}

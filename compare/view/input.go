package view

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// Input shows a fixture's transition, and how each answer routed the input to it.
// The values are trees, which a renderer draws from the fixture itself.
func Input(k *compare.Case) Page {
	return newPage(Section{Notes: notes(Plain.Text(k.Fixture.Title), transitionAndProfile(k.Fixture))}, routes(k), rightAnswersSection(k.Fixture))
}

func transitionAndProfile(f *model.Fixture) Text {
	return phrases(words(Dim.Text("transition"), Plain.Strong(f.Transition)), words(Dim.Text("profile"), Plain.Text(f.Profile)))
}

func routes(k *compare.Case) Section {
	inputs := slices.Clone(k.Fixture.Input)
	traced := slices.ContainsFunc(inputs, func(in model.Input) bool { return in.Source != "" })
	for _, answer := range k.Answers {
		if answer.Result == nil {
			continue
		}
		for _, step := range answer.Result.Setup {
			traced = true
			if !slices.ContainsFunc(inputs, func(in model.Input) bool { return in.Name == step.Name }) {
				inputs = append(inputs, model.Input{Name: step.Name})
			}
		}
	}
	if !traced {
		return Section{}
	}
	table := newAnswerTable(k, heads("input", "must come as")...)
	for _, input := range inputs {
		table.addRow(func(a *compare.Answer) Text { return routeCell(k.Fixture, input, a) },
			Plain.Text(model.Name(input.Name)), Plain.Text(route(input.Source, input.Via)))
	}
	section := Section{Title: "Source classes and setup (§6)", Table: table.table()}
	for _, finding := range k.Findings.Merged() {
		if finding.Rule == compare.SourceClass {
			section.Notes = append(section.Notes, noteAbout(Glyph(compare.Invalid), finding.Implementation+":", finding.Message))
		}
	}
	return section
}

func route(source model.SourceClass, via string) string {
	if via != "" {
		return string(source) + " via " + via
	}
	return string(source)
}

// routeCell marks each setup step for an input, and says how it differs from what the input requires.
func routeCell(fixture *model.Fixture, input model.Input, answer *compare.Answer) Text {
	if !answer.Completed() {
		return emptyCell()
	}
	misrouted := compare.Misrouted(fixture, input, answer.Result.Setup)
	var steps []Text
	for _, step := range answer.Result.Setup {
		if step.Name != input.Name {
			continue
		}
		var difference string
		switch {
		case step.Source != input.Source:
			difference = route(step.Source, step.Via)
		case step.Via == "" && misrouted:
			difference = "no via"
		case step.Via != input.Via:
			difference = "via " + step.Via
		}
		steps = append(steps, words(check(!misrouted), GoodIf(!misrouted).Text(difference)))
	}
	if misrouted && len(steps) == 0 {
		return Bad.Text("✗ no step")
	}
	return words(steps...)
}

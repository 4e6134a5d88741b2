package pages

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Input shows what the fixture hands to its transition, and how each answer routed it.
func Input(k *compare.Case, width int) []paint.Line {
	fixture := k.Fixture
	about := paint.Spaced(2, paint.Spaced(1, paint.Dim.Text("transition"), paint.Bold.Text(fixture.Transition)),
		paint.Spaced(1, paint.Dim.Text("profile"), paint.Plain.Text(fixture.Profile)))
	const mostLines = 2000
	values, whole := (&outline{fixture: fixture, width: width, most: mostLines}).inputs()
	if !whole {
		values = append(values, paint.Dim.Text(" … the rest is in "+fixture.Path))
	}
	return parts(
		slices.Concat(sentence(paint.Plain, fixture.Title, width), paint.Paragraph(paint.Gap(1), about, width-1)),
		titled("Source classes and setup (§6)", routes(k, width)), titled("Values", values))
}

// InputInBrief outlines a fixture's input in at most height lines, and reports whether
// that is all of it. It returns nothing where only a useless part would fit.
func InputInBrief(fixture *model.Fixture, width, height int) (lines []paint.Line, whole bool) {
	const leastPart = 6
	lines, whole = (&outline{fixture: fixture, width: width, most: height, brief: true}).inputs()
	if whole || len(lines) >= leastPart || len(fixture.Input) == 1 && isLeaf(fixture.Input[0].Value) {
		return lines, whole
	}
	return nil, false
}

func routes(k *compare.Case, width int) []paint.Line {
	inputs := slices.Clone(k.Fixture.Input)
	traced := slices.ContainsFunc(inputs, func(in model.Input) bool { return in.Source != "" })
	for _, answer := range k.Answers {
		if answer.Result == nil {
			continue
		}
		for _, step := range answer.Result.Setup {
			if traced = true; !slices.ContainsFunc(inputs, func(in model.Input) bool { return in.Name == step.Name }) {
				inputs = append(inputs, model.Input{Name: step.Name})
			}
		}
	}
	if !traced {
		return nil
	}
	table := newAnswerTable(k, paint.Heads("input", "must come as")...)
	for _, input := range inputs {
		table.add(func(a *compare.Answer) paint.Line { return routeCell(k.Fixture, input, a) },
			paint.Plain.Text(model.Name(input.Name)), paint.Plain.Text(route(input.Source, input.Via)))
	}
	lines := table.draw(width)
	for _, finding := range k.Findings.Merged() {
		if finding.Rule == compare.SourceClass {
			lines = append(lines, said(look.Glyph(compare.Invalid), finding.Implementation+":", finding.Message, width)...)
		}
	}
	return lines
}

func route(source model.SourceClass, via string) string {
	if via != "" {
		return string(source) + " via " + via
	}
	return string(source)
}

// routeCell returns of each step only what the input does not already say.
func routeCell(fixture *model.Fixture, input model.Input, answer *compare.Answer) paint.Line {
	if !answer.Completed() {
		return paint.Faint.Text("·")
	}
	misrouted := compare.Misrouted(fixture, input, answer.Result.Setup)
	var taken []paint.Line
	for _, step := range answer.Result.Setup {
		if step.Name != input.Name {
			continue
		}
		var news string
		switch {
		case step.Source != input.Source:
			news = route(step.Source, step.Via)
		case step.Via == "" && misrouted:
			news = "no via"
		case step.Via != input.Via:
			news = "via " + step.Via
		}
		taken = append(taken, paint.Spaced(1, look.Check(!misrouted), look.Truth(!misrouted).Text(news)))
	}
	if misrouted && len(taken) == 0 {
		return paint.Bad.Text("✗ no step")
	}
	return paint.Spaced(1, taken...)
}

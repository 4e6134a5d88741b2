package pages

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Precedence shows the ladder of failures, and the rung on which each answer stands.
func Precedence(k *compare.Case, width int) []paint.Line {
	ladder, expected := k.Ladder(), k.Fixture.Expected.StableFailure
	// Beneath the ladder come the answers that are not on it.
	answers := slices.Clone(ladder)
	if expected.IsZero() {
		answers = append(answers, expected)
	}
	var explanations []paint.Line
	for _, group := range k.Groups() {
		standing := k.Standing(group[0])
		if standing.Answered && !slices.Contains(answers, standing.Failure) {
			answers = append(answers, standing.Failure)
		}
		glyph := look.Check(standing.Failure == expected)
		if !standing.Answered {
			glyph = look.Glyph(compare.Unavailable)
		}
		explanations = append(explanations, said(glyph, model.Some(group.Implementations()), standing.String(), width)...)
	}
	if len(ladder) == 0 && len(answers) == 1 {
		return sentence(paint.Dim, "The reference has no failure, and no implementation gave one.", width)
	}

	table := newAnswerTable(k, append(paint.Heads("", "first failure wins"), paint.Bold.Text("reference"))...)
	for i, answer := range answers {
		rung, failure := paint.Dim.Number(i+1), paint.Plain.Text(answer.String())
		if i >= len(ladder) {
			rung, failure = paint.Dim.Text("–"), paint.Spaced(1, failure, paint.Dim.Text("(off the ladder)"))
		}
		if answer.IsZero() {
			failure = paint.Plain.Text("no failure")
		}
		table.add(func(a *compare.Answer) paint.Line { return rungCell(k.Standing(a), answer, expected) },
			rung, failure, rungCell(compare.Standing{Answered: true, Failure: expected}, answer, expected))
	}
	return parts(table.draw(width), explanations)
}

func rungCell(standing compare.Standing, answer, expected model.Failure) paint.Line {
	switch {
	case standing.Answered && standing.Failure == answer && answer == expected:
		return paint.Good.Text("●")
	case standing.Answered && standing.Failure == answer:
		return (paint.Bad | paint.Bold).Text("✗")
	case slices.Contains(standing.Skipped, answer):
		return paint.Bad.Text("↓ skipped")
	}
	return nil
}

package view

import (
	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// RightAnswers describes each right answer to a fixture that has several. It is nil for any other.
func RightAnswers(f *model.Fixture) []Text {
	if f.Draft || !f.AllowsSeveralAnswers() {
		return nil
	}
	const maxWidth = 200
	return lists.Map(f.References(), func(reference *model.Observation) Text {
		switch {
		case reference.IsRefusal():
			return words(Plain.Text("a refusal"), Literal(reference.StableFailure.String()))
		case f.AnyArtifact:
			return Plain.Text("any output")
		case reference.Artifact.IsPlain():
			return Literal(reference.Artifact.Inline(maxWidth))
		}
		return Literal(reference.Tree().Inline(maxWidth))
	})
}

// RightAnswersInBrief lists the first few right answers in one sentence, or returns nil if there is only one.
func RightAnswersInBrief(f *model.Fixture) Text {
	shown, more := model.Head(RightAnswers(f), FewImplementations)
	if shown == nil {
		return nil
	}
	text := words(Dim.Text("Right:"), shown[0])
	for _, answer := range shown[1:] {
		text = words(text, Dim.Text("or"), answer)
	}
	if more > 0 {
		text = words(text, Dim.Text("or "+model.Plural(more, "other")))
	}
	return text
}

func rightAnswersSection(f *model.Fixture) Section {
	return Section{Title: "Right answers", Notes: notes(RightAnswers(f)...)}
}

// otherReferences says, for the heading of the reference's column, what else is right.
func otherReferences(k *compare.Case) (note, short string) {
	shown := k.ShownReference()
	others := lists.Filter(k.Fixture.References(), func(o *model.Observation) bool { return o != shown })
	short = "+" + model.Number(len(others))
	switch {
	case len(others) == 0:
		return "", ""
	case len(others) == 1 && others[0].IsRefusal() && !shown.IsRefusal():
		return "or refusal", short
	}
	return "or " + model.Plural(len(others), "other"), short
}

// WhyPassing says of a case that passes what its answers are.
func WhyPassing(k *compare.Case) string {
	switch {
	case k.PassesDifferently():
		return "every answer is right, though they differ"
	case k.Fixture.AllowsSeveralAnswers():
		return "every implementation gave one of the right answers"
	}
	return "every implementation equals the reference"
}

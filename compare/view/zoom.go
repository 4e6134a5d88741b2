package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Zoom is a choice of columns for a [Tree].
type Zoom struct {
	Name    string
	Columns []Column
	// Answers are the equal answers that the zoom is about. It is empty if it is about unequal ones.
	Answers compare.Group
	// Hidden are the answers without a column, failing ones first. It is empty if there are many.
	Hidden []*compare.Answer
	// Baseline is set if the first column is the baseline's result.
	Baseline bool
}

// Zooms lists all columns together, then the reference with each answer, then each
// pair, then each answer's baseline result with its current one. Of many
// implementations it lists each distinct answer, and the answers that changed.
func Zooms(k *compare.Case) []Zoom {
	if HasMany(k) {
		groups := Groups(k)
		zooms := []Zoom{{Name: "all columns", Columns: GroupColumns(groups)}}
		for i, group := range groups {
			zooms = append(zooms, Zoom{Name: group.Letter, Answers: group.Group, Columns: GroupColumns(groups[i : i+1])})
		}
		return append(zooms, lists.Map(ChangedAnswers(k), BaselineZoom)...)
	}
	zooms := []Zoom{{Name: "all columns", Columns: allColumns(k)}}
	base := standIn(k)
	for _, a := range k.Answers {
		if a != base || len(k.Answers) == 1 {
			zooms = append(zooms, AnswerZoom(a))
		}
	}
	for _, pair := range k.Comparison().Pairs {
		if k.Answers[pair.First].Result != nil {
			zooms = append(zooms, PairZoom(k, pair))
		}
	}
	unchanged := lists.Filter(k.Answers, func(a *compare.Answer) bool { return HasBaseline(a) && a.Change == compare.Same })
	return append(zooms, lists.Map(append(ChangedAnswers(k), unchanged...), BaselineZoom)...)
}

// allColumns returns the reference's column, and one for each answer but that which stands in for it.
func allColumns(k *compare.Case) []Column {
	base := standIn(k)
	others := lists.Filter(k.Answers, func(a *compare.Answer) bool { return a != base })
	return append([]Column{referenceColumn(k)}, lists.Map(others, answerColumn)...)
}

// ChangedAnswers returns the answers that are not as the baseline has them: those that regressed, then those that fail, then the rest.
func ChangedAnswers(k *compare.Case) []*compare.Answer {
	changed := lists.Filter(k.Answers, func(a *compare.Answer) bool { return HasBaseline(a) && a.Change != compare.Same })
	changed = moveToFront(changed, func(a *compare.Answer) bool { return !a.Passes() })
	return moveToFront(changed, func(a *compare.Answer) bool { return a.Change == compare.Regressed })
}

// HasBaseline reports whether the baseline has a result for an answer.
func HasBaseline(a *compare.Answer) bool { return a.Previous != nil && a.Previous.Result != nil }

// standIn returns the answer that takes the place of a draft's reference, even if none completed. It may be nil.
func standIn(k *compare.Case) *compare.Answer {
	at := slices.IndexFunc(k.Answers, func(a *compare.Answer) bool { return a.Result != nil })
	if !k.Fixture.Draft || at < 0 {
		return nil
	}
	return cmp.Or(k.StandIn(), k.Answers[at])
}

func referenceColumn(k *compare.Case) Column {
	if a := standIn(k); a != nil {
		return peerColumn(a)
	}
	column := Column{Column: k.ReferenceColumn()}
	if k.Fixture.Draft {
		column.Name = "no reference"
		column.Members = lists.Map(column.Members, withoutValue)
	}
	column.Note, column.ShortNote = otherReferences(k)
	column.anyArtifact = k.Fixture.AnyArtifact && !k.Fixture.Draft
	return column
}

func withoutValue(member model.Field) model.Field { return model.Field{Name: member.Name} }

// answerColumn is for a diff against the reference, and peerColumn for one against another result.
func answerColumn(a *compare.Answer) Column {
	column := peerColumn(a)
	column.Answer = a
	return column
}

func peerColumn(a *compare.Answer) Column {
	return Column{Column: a.Column(), Mark: AnswerMark(a), falsePass: a.Findings.Has(compare.FalsePass), right: a.IsOneOfSeveralRight()}
}

// AnswerZoom compares an answer with the reference.
func AnswerZoom(a *compare.Answer) Zoom {
	return Zoom{Name: a.Implementation, Answers: compare.Group{a}, Hidden: answersExcept(a, a), Columns: []Column{referenceColumn(a.Case), answerColumn(a)}}
}

// PairZoom compares two answers with each other.
func PairZoom(k *compare.Case, pair compare.Pair) Zoom {
	first, second := k.Answers[pair.First], k.Answers[pair.Second]
	return Zoom{Name: pair.Name, Hidden: answersExcept(first, second), Columns: []Column{peerColumn(first), peerColumn(second)}}
}

// BaselineZoom compares an answer with its result in the baseline.
func BaselineZoom(a *compare.Answer) Zoom {
	before, now := peerColumn(a.Previous), peerColumn(a)
	before.Name, now.Name = a.Implementation+" before", a.Implementation+" now"
	return Zoom{Name: a.Implementation + " before and now", Answers: compare.Group{a}, Baseline: true, Columns: []Column{before, now}}
}

func answersExcept(first, second *compare.Answer) []*compare.Answer {
	others := lists.Filter(first.Case.Answers, func(a *compare.Answer) bool { return a != first && a != second })
	return moveToFront(others, func(a *compare.Answer) bool { return !a.Passes() })
}

// AtFault reports whether the zoom is about an answer that does not pass or, in the baseline, did not.
func (z Zoom) AtFault() bool {
	return slices.ContainsFunc(z.Answers, func(a *compare.Answer) bool { return !a.Passes() || z.Baseline && !a.Previous.Passes() })
}

// FirstAtFault returns the index of the zoom on suspect, or else on the first answer at fault, or else on the first answer.
func FirstAtFault(zooms []Zoom, suspect *compare.Answer) int {
	if at := slices.IndexFunc(zooms, func(z Zoom) bool { return slices.Contains(z.Answers, suspect) }); at >= 0 {
		return at
	}
	return max(slices.IndexFunc(zooms, Zoom.AtFault), 1)
}

// Group is the implementations that gave one distinct answer.
type Group struct {
	compare.Group
	Letter string
}

// Groups names a case's distinct answers A, B, C and so on. Within a group, answers
// that regressed come first, and then those that fail.
func Groups(k *compare.Case) (groups []Group) {
	const letters = 26
	for i, group := range k.Groups() {
		group = moveToFront(group, func(a *compare.Answer) bool { return !a.Passes() })
		group = moveToFront(group, func(a *compare.Answer) bool { return a.Change == compare.Regressed })
		groups = append(groups, Group{group, strings.Repeat(string(rune('A'+i%letters)), 1+i/letters)})
	}
	return groups
}

// GroupColumns returns the reference's column, and one for each group.
func GroupColumns(groups []Group) []Column {
	columns := []Column{referenceColumn(groups[0].Group[0].Case)}
	for _, g := range groups {
		column := answerColumn(g.Group[0])
		column.group = g.Group
		column.Name, column.Note = g.Letter, g.Group[0].Implementation
		if len(g.Group) > 1 {
			column.Note = model.Number(len(g.Group)) + " agree"
		}
		columns = append(columns, column)
	}
	return columns
}

// Describe says what the group's answer is, and who gave it.
func (g Group) Describe() (answer, members Text) {
	first := g.Group[0]
	names := lists.Map(g.Group, func(a *compare.Answer) Text { return words(Plain.Text(a.Implementation), Change(a.Change)) })
	right := "the reference"
	if first.IsOneOfSeveralRight() {
		right = "a right answer"
	}
	return phrases(Plain.Strong(g.Letter), Glyph(first.Class), Plain.Text(cmp.Or(first.Summary(), right))), phrases(names...)
}

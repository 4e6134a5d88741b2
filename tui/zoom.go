package tui

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/tree"
)

// zoom is a choice of columns for the diff.
type zoom struct {
	name    string
	columns func() []tree.Column
	// answers are the ones, all equal, that the zoom is about; none where it is about several.
	answers compare.Group
	// hidden are the answers that have no column, where there are few.
	hidden []*compare.Answer
	// earlier is set where the first column is the baseline's.
	earlier bool
}

const allColumns = "all columns"

// zoomsOf lists all columns together, then the reference with each answer, then
// each pair, then each answer's earlier result with its present one. Of many
// implementations it lists each distinct answer, and those that changed.
func zoomsOf(k *compare.Case) []zoom {
	standIn := k.StandIn()
	zooms := []zoom{{name: allColumns, columns: func() []tree.Column {
		columns := []tree.Column{referenceColumn(k)}
		for _, a := range k.Answers {
			if a != standIn {
				columns = append(columns, heldColumn(a))
			}
		}
		return columns
	}}}
	if hasMany(k) {
		for _, group := range lettered(k) {
			zooms = append(zooms, zoom{name: group.letter, answers: group.Group, columns: func() []tree.Column { return []tree.Column{referenceColumn(k), group.column()} }})
		}
	} else {
		for _, a := range k.Answers {
			if a != standIn || len(k.Answers) == 1 {
				zooms = append(zooms, answerZoom(a))
			}
		}
		for _, pair := range k.Comparison().Pairs {
			if k.Answers[pair.First].Result != nil {
				zooms = append(zooms, pairZoom(k, pair))
			}
		}
	}
	for _, a := range k.Answers {
		if hasEarlier(a) && (!hasMany(k) || a.Change != compare.Same) {
			zooms = append(zooms, earlierZoom(a))
		}
	}
	return zooms
}

func hasMany(k *compare.Case) bool { return len(k.Answers) > look.Handful }

func hasEarlier(a *compare.Answer) bool { return a.Previous != nil && a.Previous.Result != nil }

func referenceColumn(k *compare.Case) tree.Column {
	column := tree.Column{Column: k.ReferenceColumn()}
	if count := len(k.Fixture.Alternatives); count > 0 {
		column.Note = "or " + model.Plural(count, "other")
	}
	return column
}

func plainColumn(a *compare.Answer) tree.Column {
	return tree.Column{Column: a.Column(), Badge: look.Answer(a)}
}

// heldColumn is for a diff against the reference.
func heldColumn(a *compare.Answer) tree.Column {
	column := plainColumn(a)
	column.Answer = a
	return column
}

func answerZoom(a *compare.Answer) zoom {
	return zoom{name: a.Implementation, answers: compare.Group{a}, hidden: answersBut(a, a),
		columns: func() []tree.Column { return []tree.Column{referenceColumn(a.Case), heldColumn(a)} }}
}

func pairZoom(k *compare.Case, pair compare.Pair) zoom {
	first, second := k.Answers[pair.First], k.Answers[pair.Second]
	return zoom{name: pair.Name, hidden: answersBut(first, second), columns: func() []tree.Column { return []tree.Column{plainColumn(first), plainColumn(second)} }}
}

func earlierZoom(a *compare.Answer) zoom {
	return zoom{name: a.Implementation + " before and now", answers: compare.Group{a}, earlier: true, columns: func() []tree.Column {
		columns := []tree.Column{plainColumn(a.Previous), plainColumn(a)}
		columns[0].Name, columns[1].Name = a.Implementation+" before", a.Implementation+" now"
		return columns
	}}
}

// answersBut lists the answers other than two, those at fault first.
func answersBut(first, second *compare.Answer) (failing []*compare.Answer) {
	var passing []*compare.Answer
	for _, a := range first.Case.Answers {
		switch {
		case a == first || a == second:
		case a.Passes():
			passing = append(passing, a)
		default:
			failing = append(failing, a)
		}
	}
	return append(failing, passing...)
}

// atFault reports whether the zoom is about an answer that does not pass or, beside the baseline, did not.
func (z zoom) atFault() bool {
	return slices.ContainsFunc(z.answers, func(a *compare.Answer) bool { return !a.Passes() || z.earlier && !a.Previous.Passes() })
}

// firstAtFault returns the zoom on the suspect, or on the first answer at fault, or on the first answer.
func firstAtFault(zooms []zoom, suspect *compare.Answer) int {
	if at := slices.IndexFunc(zooms, func(z zoom) bool { return slices.Contains(z.answers, suspect) }); at >= 0 {
		return at
	}
	return max(slices.IndexFunc(zooms, zoom.atFault), 1)
}

// Package walker steps through the repeats of a fixture, and diffs each against
// the first, the one before, or the reference.
package walker

import (
	"cmp"
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// Against names what the current repeat is held to.
type Against string

// The choices, in the order in which they are offered.
const (
	First     Against = "first"
	Previous  Against = "previous"
	Reference Against = "reference"
)

// Walker is a place among the repeats of one of a case's answers.
type Walker struct {
	subject *compare.Case
	series  []series
	answer  int
	repeat  int
	against Against
	// Tree diffs the current repeat. It is nil where no answer ran.
	Tree *tree.View
}

type series struct {
	answer *compare.Answer
	*compare.Repeats
	// varying is worked out when first shown, since it diffs every variant.
	varying []string
}

// fault returns what is wrong with the series, or nil.
func (s *series) fault() *compare.Finding {
	return cmp.Or(s.answer.Findings.Of(compare.RepeatsDiffer), s.answer.Findings.Of(compare.RepeatCount))
}

// New opens on the first divergence of the first answer that has one.
func New(subject *compare.Case) *Walker {
	w := &Walker{subject: subject, against: First}
	for _, answer := range subject.Answers {
		if answer.Ran() {
			w.series = append(w.series, series{answer: answer, Repeats: compare.RepeatsOf(subject.Fixture, answer.Result)})
		}
	}
	if len(w.series) > 0 {
		w.turnTo(max(slices.IndexFunc(w.series, func(s series) bool { return s.fault() != nil }), 0))
	}
	return w
}

func (w *Walker) current() *series { return &w.series[w.answer] }

func (w *Walker) turnTo(answer int) {
	w.answer, w.repeat, w.against = answer, w.series[answer].FirstDivergence, First
	if len(w.current().Variants) == 1 {
		w.against = Reference
	}
	w.diff()
}

// NextImplementation turns to the next implementation.
func (w *Walker) NextImplementation() { w.turnTo((w.answer + 1) % len(w.series)) }

// Choose turns to an implementation, and reports whether it ran.
func (w *Walker) Choose(implementation string) bool {
	answer := slices.IndexFunc(w.series, func(s series) bool { return s.answer.Implementation == implementation })
	if answer >= 0 {
		w.turnTo(answer)
	}
	return answer >= 0
}

// Count returns the number of repeats of the current implementation.
func (w *Walker) Count() int { return len(w.current().Sequence) }

// GoTo moves to the repeat with this index, or the nearest.
func (w *Walker) GoTo(repeat int) {
	w.repeat = max(min(repeat, w.Count()-1), 0)
	w.diff()
}

// Step moves by so many repeats.
func (w *Walker) Step(delta int) { w.GoTo(w.repeat + delta) }

// NextChange moves, in direction 1 or -1, to the nearest repeat that is unlike the one before it.
func (w *Walker) NextChange(direction int) (found bool) {
	sequence := w.current().Sequence
	for at := w.repeat + direction; at > 0 && at < len(sequence); at += direction {
		if sequence[at] != sequence[at-1] {
			w.GoTo(at)
			return true
		}
	}
	return false
}

// Against returns what the current repeat is held to.
func (w *Walker) Against() Against { return w.against }

// HoldAgainst sets what the current repeat is held to.
func (w *Walker) HoldAgainst(against Against) {
	w.against = against
	w.diff()
}

// NextAgainst turns to the next thing to hold the current repeat to.
func (w *Walker) NextAgainst() {
	w.HoldAgainst(map[Against]Against{First: Previous, Previous: Reference, Reference: First}[w.against])
}

// Resume takes over the place of an earlier walker.
func (w *Walker) Resume(earlier *Walker) {
	if earlier != nil && earlier.Tree != nil && w.Choose(earlier.current().answer.Implementation) {
		w.against = earlier.against
		w.GoTo(earlier.repeat)
		w.Tree.Resume(earlier.Tree)
	}
}

func (w *Walker) diff() {
	base := tree.Column{Column: column("reference", w.subject.Fixture.Expected.WithoutDeterminism())}
	switch w.against {
	case First:
		base = w.column(0)
	case Previous:
		base = w.column(max(w.repeat-1, 0))
	case Reference:
	}
	earlier := w.Tree
	// With no difference to go to, the eye stays where it was.
	if w.Tree = tree.New(w.subject, base, w.column(w.repeat)); w.Tree.Differences() == 0 {
		w.Tree.Resume(earlier)
	}
}

func (w *Walker) column(repeat int) tree.Column {
	s := w.current()
	variant := s.At(repeat)
	return tree.Column{Column: column("repeat "+model.Number(repeat+1), variant.Observation), Badge: s.label(s.Sequence[repeat])}
}

func column(name string, observation *model.Observation) diff.Column {
	members := slices.DeleteFunc(observation.Members(), func(m model.Field) bool { return m.Name == string(model.MemberDeterminism) })
	return diff.Column{Name: name, Members: members}
}

// label returns a variant's letter, dim for the one that is the reference.
func (s *series) label(variant int) paint.Line {
	if s.Variants[variant].IsReference {
		return paint.Dim.Text(s.Variants[variant].Label)
	}
	return (paint.Series(variant) | paint.Bold).Text(s.Variants[variant].Label)
}

package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Against names what a repeat is compared with.
type Against string

// The choices, in the order in which they are offered.
const (
	First     Against = "first"
	Previous  Against = "previous"
	Reference Against = "reference"
)

// Repeats is the repeats of one answer.
type Repeats struct {
	*compare.Repeats
	Answer *compare.Answer
	// varyingPaths is cached, since finding them diffs every variant.
	varyingPaths []string
}

// finding returns what is wrong with the repeats, or nil.
func (r *Repeats) finding() *compare.Finding {
	return cmp.Or(r.Answer.Findings.Of(compare.RepeatsDiffer), r.Answer.Findings.Of(compare.RepeatCount))
}

// Letter returns the letter of a variant, which is dim if it is the reference.
func (r *Repeats) Letter(variant int) Text {
	if r.Variants[variant].IsReference {
		return Dim.Text(r.Variants[variant].Label)
	}
	return Series(variant).Strong(r.Variants[variant].Label)
}

// Tally says which variant is the reference, and counts the repeats of up to limit variants.
func (r *Repeats) Tally(limit int) Text {
	reference := slices.IndexFunc(r.Variants, func(v compare.Variant) bool { return v.IsReference })
	isDraft := r.Answer.Case.Fixture.Draft
	switch {
	case len(r.Variants) == 1 && isDraft:
		return Dim.Text(model.Number(len(r.Sequence)) + " × one answer")
	case len(r.Variants) == 1 && reference == 0:
		return Dim.Text(model.Number(len(r.Sequence)) + " × the reference")
	case len(r.Variants) == 1:
		return Bad.Text(model.Number(len(r.Sequence)) + " × one answer, not the reference")
	}
	var which Text
	if reference >= 0 {
		which = Plain.Text(r.Variants[reference].Label + " is the reference")
	} else if !isDraft {
		which = Bad.Text("none is the reference")
	}
	parts := []Text{join("; ", Unsteady.Text(model.Number(len(r.Variants))+" distinct"), which)}
	for i := range min(len(r.Variants), limit) {
		parts = append(parts, append(r.Letter(i), Dim.Text("×"+model.Number(r.Variants[i].Count))...))
	}
	return phrases(parts...)
}

// Variation says where the repeats differ, or what else is wrong with them. It is nil if nothing is.
func (r *Repeats) Variation() Text {
	const maxPaths = 20
	if len(r.Variants) == 1 {
		if finding := r.finding(); finding != nil {
			return Unsteady.Text(finding.Message)
		}
		return nil
	}
	if r.varyingPaths == nil {
		r.varyingPaths = r.VaryingPaths()
	}
	return slices.Concat(Dim.Text("first diverges at repeat "), Plain.Text(model.Number(r.FirstDivergence+1)),
		Dim.Text("; varies at "), Plain.Text(strings.Join(r.varyingPaths[:min(len(r.varyingPaths), maxPaths)], ", ")))
}

func (r *Repeats) column(repeat int) Column {
	column := observationColumn("repeat "+model.Number(repeat+1), r.At(repeat).Observation)
	column.Mark = r.Letter(r.Sequence[repeat])
	return column
}

func observationColumn(name string, observation *model.Observation) Column {
	members := slices.DeleteFunc(observation.Members(), func(m model.Field) bool { return m.Name == string(model.MemberDeterminism) })
	return Column{Column: diff.Column{Name: name, Members: members}}
}

// Walker steps through the repeats of a case's answers. Callers only read its fields.
type Walker struct {
	// All has the answers that ran. Current is one of them, and Repeat is an index into its sequence.
	All     []*Repeats
	Current *Repeats
	Repeat  int
	Against Against
	// Tree is the diff of that repeat.
	Tree *Tree
}

// NewWalker starts at the first divergence of the first answer that has one. It returns nil if no answer ran.
func NewWalker(k *compare.Case) *Walker {
	w := &Walker{}
	for _, answer := range k.Answers {
		if answer.Ran() {
			w.All = append(w.All, &Repeats{Answer: answer, Repeats: compare.RepeatsOf(k.Fixture, answer.Result)})
		}
	}
	if len(w.All) == 0 {
		return nil
	}
	w.choose(max(slices.IndexFunc(w.All, func(r *Repeats) bool { return r.finding() != nil }), 0))
	return w
}

func (w *Walker) choose(answer int) {
	w.Current = w.All[answer]
	w.Against = First
	if len(w.Current.Variants) == 1 {
		w.Against = Reference
	}
	w.GoTo(w.Current.FirstDivergence)
}

// NextImplementation switches to the next implementation.
func (w *Walker) NextImplementation() { w.choose((slices.Index(w.All, w.Current) + 1) % len(w.All)) }

// Choose switches to an implementation, and reports whether it ran.
func (w *Walker) Choose(implementation string) bool {
	answer := slices.IndexFunc(w.All, func(r *Repeats) bool { return r.Answer.Implementation == implementation })
	if answer >= 0 {
		w.choose(answer)
	}
	return answer >= 0
}

// Count returns the number of repeats of the current implementation.
func (w *Walker) Count() int { return len(w.Current.Sequence) }

// Position returns "repeat 3 of 20" and "against the first".
func (w *Walker) Position() (repeat, against Text) {
	return Plain.Text(fmt.Sprintf("repeat %s of %s", model.Number(w.Repeat+1), model.Number(w.Count()))), Dim.Text("against the " + string(w.Against))
}

// GoTo moves to the repeat with this index, or the nearest.
func (w *Walker) GoTo(repeat int) {
	w.Repeat = max(min(repeat, w.Count()-1), 0)
	k := w.Current.Answer.Case
	if k.Fixture.Draft && w.Against == Reference { // it has none
		w.Against = First
	}
	var base Column
	switch w.Against {
	case First:
		base = w.Current.column(0)
	case Previous:
		base = w.Current.column(max(w.Repeat-1, 0))
	default:
		base = observationColumn("reference", k.Fixture.Expected.WithoutDeterminism())
	}
	earlier := w.Tree
	w.Tree = NewTree(k, base, w.Current.column(w.Repeat))
	if len(w.Tree.Stops) == 0 { // with no difference to go to, the cursor stays where it was
		w.Tree.Resume(earlier)
	}
}

// NextChange moves, in direction 1 or -1, to the nearest repeat that differs from the one before it.
func (w *Walker) NextChange(direction int) (found bool) {
	sequence := w.Current.Sequence
	for at := w.Repeat + direction; at > 0 && at < len(sequence); at += direction {
		if sequence[at] != sequence[at-1] {
			w.GoTo(at)
			return true
		}
	}
	return false
}

// SetAgainst sets what the repeat is compared with.
func (w *Walker) SetAgainst(against Against) {
	w.Against = against
	w.GoTo(w.Repeat)
}

// NextAgainst switches to the next thing to compare the repeat with.
func (w *Walker) NextAgainst() {
	w.SetAgainst(map[Against]Against{First: Previous, Previous: Reference, Reference: First}[w.Against])
}

// Resume copies the position of an earlier walker. Either may be nil.
func (w *Walker) Resume(earlier *Walker) {
	if w != nil && earlier != nil && w.Choose(earlier.Current.Answer.Implementation) {
		w.Against = earlier.Against
		w.GoTo(earlier.Repeat)
		w.Tree.Resume(earlier.Tree)
	}
}

// Steadiness sums up a case that was tried many times.
func Steadiness(k *compare.Case) Text {
	varied := lists.Filter(k.Answers, func(a *compare.Answer) bool { return a.Findings.Has(compare.RepeatsDiffer) })
	switch {
	case len(varied) > 0:
		return Unsteady.Text("flaky: " + model.FirstFew(compare.Group(varied).Implementations()) + " gave different answers")
	case k.Class == compare.Pass:
		return Good.Text("steady: every try passed")
	}
	return Bad.Text("no two tries differed, and the fixture does not pass")
}

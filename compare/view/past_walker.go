package view

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Timeline is the distinct answers that one implementation has given to a fixture, oldest first. There is at least one.
type Timeline struct {
	Answer *compare.Answer
	Spans  []compare.Span
}

// Step returns "✗×3": the glyph of one of the answers, and the number of runs that gave it.
func (t *Timeline) Step(at int) Text {
	span := t.Spans[at]
	mark := PastMark(span.RecordedAnswer)
	if span.Outcome.Passes() {
		mark = Glyph(compare.Pass)
	}
	return append(mark, Dim.Text("×"+model.Number(span.Runs))...)
}

// Change returns what became of the answer at the start of a span: "↓ broke".
func (t *Timeline) Change(at int) Text {
	if at == 0 {
		return Dim.Text("first seen")
	}
	before, after := t.Spans[at-1], t.Spans[at]
	var revised Text
	if before.Version != after.Version {
		revised = Doubtful.Text("revised")
	}
	switch {
	case before.Outcome.Passes() && !after.Outcome.Passes():
		return join(", ", ChangeOf(compare.Regressed, "broke"), revised)
	case !before.Outcome.Passes() && after.Outcome.Passes():
		return join(", ", Change(compare.Fixed), revised)
	case revised != nil:
		return revised
	}
	return Change(compare.Changed)
}

// Event returns "↓ broke at 9f2c1ab0  2026-08-12  git log 41d07e3a..9f2c1ab0". It blames no commit where the fixture was revised too.
func (t *Timeline) Event(at int) Text {
	span := t.Spans[at]
	where := words(Dim.Text("at"), Plain.Strong(RunName(span.First)))
	if span.First.Now && span.First.Build.Commit == "" {
		where = nil
	}
	var blame Text
	switch {
	case span.First.Local:
		blame = Dim.Text("in a local run")
	case at > 0 && t.Spans[at-1].Version == span.Version:
		blame = Dim.Text(CommitRange(t.Spans[at-1].Last, span.First))
	}
	return phrases(words(t.Change(at), where), Dim.Text(RunDate(span.First)), blame)
}

// Unsteadiness says that the answer is flaky or flipping, and what that means. It is nil if it is neither.
func (t *Timeline) Unsteadiness() Text {
	if past := t.Answer.Past(); past.IsFlaky() || past.IsFlipping() {
		return Unsteady.Text(strings.TrimPrefix(PastNotes(t.Answer)[0], "is "))
	}
	return nil
}

// PastWalker steps through the distinct answers to a fixture over time. Callers only read its fields.
type PastWalker struct {
	// All has the implementations that have answered. Current is one of them, and At is an index into its spans.
	All     []*Timeline
	Current *Timeline
	At      int
	// Against is Previous or Reference.
	Against Against
	// Tree is the diff of that answer.
	Tree *Tree
}

// NewPastWalker starts at the latest answer of suspect, which may be nil, or else of the implementation whose
// history has most to tell. It returns nil if no run has the fixture.
func NewPastWalker(k *compare.Case, suspect *compare.Answer) *PastWalker {
	w := &PastWalker{Against: Previous}
	for _, a := range k.Answers {
		if spans := a.Past().Spans(); len(spans) > 0 {
			w.All = append(w.All, &Timeline{Answer: a, Spans: spans})
		}
	}
	if len(w.All) == 0 {
		return nil
	}
	rank := func(t *Timeline) int {
		fails, hasChanged := !t.Answer.Passes(), len(t.Spans) > 1
		return slices.Index([]bool{t.Answer == suspect, fails && hasChanged, fails, hasChanged, true}, true)
	}
	w.choose(slices.MinFunc(w.All, func(a, b *Timeline) int { return rank(a) - rank(b) }))
	return w
}

func (w *PastWalker) choose(t *Timeline) {
	w.Current = t
	w.GoTo(len(t.Spans) - 1)
}

// NextImplementation switches to the next implementation.
func (w *PastWalker) NextImplementation() {
	w.choose(w.All[(slices.Index(w.All, w.Current)+1)%len(w.All)])
}

// Choose switches to an implementation, and reports whether any of its runs has the fixture.
func (w *PastWalker) Choose(implementation string) bool {
	at := slices.IndexFunc(w.All, func(t *Timeline) bool { return t.Answer.Implementation == implementation })
	if at >= 0 {
		w.choose(w.All[at])
	}
	return at >= 0
}

// GoToRun moves to the answer that a run gave. The run may be of an earlier reading of the history.
func (w *PastWalker) GoToRun(run *compare.PastRun) {
	if !w.Choose(run.Implementation) || run.Now {
		return
	}
	isLater := func(s compare.Span) bool {
		return s.First.Now || s.First.Time.After(run.Time) || s.First.Time.Equal(run.Time) && s.First.Recorded.After(run.Recorded)
	}
	if later := slices.IndexFunc(w.Current.Spans, isLater); later >= 0 {
		w.GoTo(later - 1)
	}
}

// Span returns the answer that the walker is at.
func (w *PastWalker) Span() compare.Span { return w.Current.Spans[w.At] }

// GoTo moves to the answer with this index, or the nearest.
func (w *PastWalker) GoTo(at int) {
	w.At = max(min(at, len(w.Current.Spans)-1), 0)
	k := w.Current.Answer.Case
	after := newPastSide(k.Fixture, w.Span(), w.Span().First)
	var before pastSide
	switch w.base() {
	case Reference:
		before = referenceSide(k.Fixture)
	case Previous:
		earlier := w.Current.Spans[w.At-1]
		before = newPastSide(k.Fixture, earlier, earlier.Last)
	default:
		w.Tree = NewTree(k, after.beside(after))
		return
	}
	if before.Name == after.Name {
		before.Name = "before"
	}
	w.Tree = NewTree(k, before.beside(after), after.beside(before))
}

// base returns what the answer is in fact compared with. A first answer has no
// previous one and a draft has no reference, so a draft's first answer gets "".
func (w *PastWalker) base() Against {
	hasReference := !w.Current.Answer.Case.Fixture.Draft
	switch {
	case hasReference && (w.Against == Reference || w.At == 0):
		return Reference
	case w.At > 0:
		return Previous
	}
	return ""
}

// HasChoice reports whether the answer can be compared with both the one before and the reference.
func (w *PastWalker) HasChoice() bool { return w.At > 0 && !w.Current.Answer.Case.Fixture.Draft }

// SetAgainst sets what the answer is compared with. Anything but Reference means the answer before it.
func (w *PastWalker) SetAgainst(against Against) {
	w.Against = against
	w.GoTo(w.At)
}

// NextAgainst switches between the answer before and the reference.
func (w *PastWalker) NextAgainst() {
	w.SetAgainst(map[Against]Against{Previous: Reference, Reference: Previous}[w.Against])
}

// Position returns "answer 3 of 4" and "against the previous".
func (w *PastWalker) Position() (answer, against Text) {
	if base := w.base(); base != "" {
		against = Dim.Text("against the " + string(base))
	}
	return Plain.Text(fmt.Sprintf("answer %s of %s", model.Number(w.At+1), model.Number(len(w.Current.Spans)))), against
}

// Resume copies the position of an earlier walker. Either may be nil. One that was at the latest answer stays at the latest.
func (w *PastWalker) Resume(earlier *PastWalker) {
	if w == nil || earlier == nil {
		return
	}
	w.Against = earlier.Against
	w.Choose(earlier.Current.Answer.Implementation)
	if earlier.At < len(earlier.Current.Spans)-1 {
		w.GoToRun(earlier.Span().First)
	}
	w.Tree.Resume(earlier.Tree)
}

// pastSide is one side of a diff between two recorded answers.
type pastSide struct {
	Column
	outcome *model.Outcome
	// observation is nil where history does not have it. value then stands for it.
	observation *model.Observation
	value       string
}

func referenceSide(fixture *model.Fixture) pastSide {
	return pastSide{
		Column: Column{Column: diff.Column{Name: "reference"}}, outcome: &model.Outcome{Class: string(compare.Pass)},
		observation: fixture.Expected.WithoutDeterminism(), value: "the reference",
	}
}

func newPastSide(fixture *model.Fixture, span compare.Span, run *compare.PastRun) pastSide {
	o := span.Outcome
	side := pastSide{Column: Column{Column: diff.Column{Name: RunName(run)}, Mark: PastMark(span.RecordedAnswer)}, outcome: o}
	side.falsePass = slices.Contains(o.Rules, string(compare.FalsePass))
	switch {
	case len(o.Wrong) > 0:
		side.observation = o.Wrong[0].Observation
		side.value = "a wrong one, with the digest " + o.Wrong[0].Digest.Short()
		if len(o.Wrong) > 1 {
			side.Note = "1 of " + model.Number(len(o.Wrong))
		}
	case !o.Passes() && !o.Status.Ran():
		side.value = "none"
	case span.Version != fixture.Version():
		side.value = "the reference of revision " + span.Version.Revision().String()
	case fixture.Draft:
		side.value = "not recorded"
	default:
		side.observation = fixture.Expected.WithoutDeterminism()
		side.value = "the reference"
		if fixture.AllowsSeveralAnswers() { // history does not say which right answer it was
			side.Note = "or another right one"
		}
	}
	return side
}

// beside returns the side's column, with the members that both sides can show.
func (s pastSide) beside(other pastSide) Column {
	status := s.outcome.Status
	if s.outcome.Passes() {
		status = model.Pass
	}
	field := func(name model.Member, kind model.Kind, value string) model.Field {
		if value == "" {
			return model.Field{Name: string(name)}
		}
		return model.Field{Name: string(name), Value: &model.Node{Kind: kind, Value: value}}
	}
	s.Members = []model.Field{field(model.MemberStatus, model.Token, string(status)), field(model.MemberReason, model.Token, s.outcome.Reason)}
	hasValues := s.observation != nil && other.observation != nil
	if hasValues {
		s.Members = append(s.Members, observationColumn("", s.observation).Members...)
	} else {
		s.Members = append(s.Members, field("value", model.Token, s.value))
	}
	s.Members = append(s.Members, field("failure", model.String, lists.Join(": ", s.outcome.End, s.outcome.Line)))
	// Where the values differ, the rules differ because of that.
	if hasValues && s.observation.Equal(other.observation) {
		s.Members = append(s.Members, field("rules", model.Token, strings.Join(s.outcome.Rules, ", ")))
	}
	return s.Column
}

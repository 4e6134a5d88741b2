package compare

import (
	"cmp"
	"slices"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Case is one fixture with every implementation's answer to it. Its class and
// its change are derived from theirs.
type Case struct {
	Fixture *model.Fixture
	// Index is the case's place in the comparison's cases.
	Index int
	Class Class
	// Answers are in the order of the corpus's implementations.
	Answers []*Answer
	// Findings are those of each answer in turn, then those about the fixture.
	Findings Findings
	// Causes are gravest first. Every case that does not pass has some.
	Causes []*Cause
	// Change is empty without a baseline.
	Change Change
	// Previous is the baseline's case, or nil.
	Previous *Case

	comparison *Comparison
	// distinct holds the first answer of each group.
	distinct []*Answer
	// symptom is what is wrong with the fixture itself, if anything is, and cause its cause.
	symptom *symptom
	cause   *Cause
}

// Answer finds an implementation's answer; nil if it is not compared.
func (k *Case) Answer(implementation string) *Answer {
	for _, a := range k.Answers {
		if a.Implementation == implementation {
			return a
		}
	}
	return nil
}

// AtFault lists the answers that a decision on the fixture is about: those that do not
// pass. If all pass, it returns one answer with no implementation, which stands for the fixture.
func (k *Case) AtFault() []*Answer {
	if failing := lists.Filter(k.Answers, (*Answer).fails); failing != nil {
		return failing
	}
	return []*Answer{{Case: k, Class: k.Class, Cause: k.cause}}
}

// Group is the answers to one fixture that have equal projections, or that all lack one.
type Group []*Answer

// Groups lists the distinct answers: those that pass first, and then the most common.
func (k *Case) Groups() []Group {
	groups := make([]Group, len(k.distinct))
	for _, a := range k.Answers {
		groups[a.group] = append(groups[a.group], a)
	}
	wrong := func(g Group) int {
		if slices.ContainsFunc(g, (*Answer).Passes) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Or(wrong(a)-wrong(b), len(b)-len(a)) })
	return groups
}

// Implementations returns the implementation of each answer.
func (g Group) Implementations() []string {
	return lists.Map(g, func(a *Answer) string { return a.Implementation })
}

// StandIn returns the answer that takes the place of a draft's reference: the most
// common one that completed. It is nil for a fixture that is not a draft.
func (k *Case) StandIn() *Answer {
	if !k.Fixture.Draft {
		return nil
	}
	for _, group := range k.Groups() {
		if group[0].Completed() {
			return group[0]
		}
	}
	return nil
}

// Unanimous reports whether all implementations completed with equal observations.
func (k *Case) Unanimous() bool {
	return len(k.distinct) > 0 && every(k.distinct, func(a *Answer) bool {
		return a.Completed() && a.Result.Actual.Equal(k.distinct[0].Result.Actual)
	})
}

// OddOneOut names the one implementation that differs where two or more others
// agree and pass. It is a hint: a majority decides nothing.
func (k *Case) OddOneOut() string {
	if len(k.Answers) < 3 || len(k.distinct) != 2 {
		return ""
	}
	groups := k.Groups()
	rest, odd := groups[0], groups[1]
	if len(odd) == 1 && odd[0].Result != nil && every(rest, (*Answer).Passes) && (odd[0].fails() || disagree(rest[0], odd[0])) {
		return odd[0].Implementation
	}
	return ""
}

// Comparison returns the comparison that the case belongs to.
func (k *Case) Comparison() *Comparison { return k.comparison }

// Diff aligns the projection that would pass, named "reference", with each answer's.
func (k *Case) Diff() *diff.Diff {
	columns := append([]diff.Column{k.ReferenceColumn()}, lists.Map(k.Answers, (*Answer).Column)...)
	return diff.Align(k.Fixture, columns...)
}

// ShownReference returns the right answer that a diff shows: the nearest to the first wrong one, if there is one.
func (k *Case) ShownReference() *model.Observation {
	at := slices.IndexFunc(k.Answers, func(a *Answer) bool { return a.Completed() && a.Findings.Has(ReferenceMismatch) })
	if at < 0 {
		return k.Fixture.Expected
	}
	return k.Fixture.ReferenceFor(k.Answers[at].Result.Actual)
}

// ReferenceColumn returns the projection that would pass as a column of a diff.
func (k *Case) ReferenceColumn() diff.Column {
	if standIn := k.StandIn(); standIn != nil {
		return standIn.Column()
	}
	projection := k.Fixture.Projection()
	projection.Actual = k.ShownReference()
	if k.Class == Pass && len(k.Answers) > 0 { // a reason that every PASS gives is not a difference
		projection.Reason = k.Answers[0].Result.Reason
	}
	return diff.Column{Name: "reference", Members: projection.Members()}
}

// Column returns the answer's projection as a column of a diff.
func (a *Answer) Column() diff.Column {
	if a.Result == nil {
		return diff.Column{Name: a.Implementation}
	}
	return diff.Column{Name: a.Implementation, Members: a.Result.Projection().Members()}
}

package compare

import (
	"cmp"
	"slices"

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

	// Sides holds the answers by value.
	//
	// Deprecated: use Answers.
	Sides []Answer
	// Pairs are in the order of the comparison's pairs. Only [Compare] fills them in.
	//
	// Deprecated: use [Case.PairState].
	Pairs []PairState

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

// AtFault lists what a decision on the fixture is about: the answers that do not
// pass. Where all pass, it is one answer of no implementation, which stands for
// the fixture itself.
func (k *Case) AtFault() []*Answer { return k.atFault(nil) }

// atFault fills an empty slice, so that a caller with room needs no allocation.
func (k *Case) atFault(failing []*Answer) []*Answer {
	for _, a := range k.Answers {
		if !a.Passes() {
			failing = append(failing, a)
		}
	}
	if len(failing) == 0 {
		return []*Answer{{Case: k, Class: k.Class, Cause: k.cause}}
	}
	return failing
}

// Group is the answers to one fixture that have one same projection, or that all lack one.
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

// Implementations names those whose answers these are.
func (g Group) Implementations() []string {
	names := make([]string, len(g))
	for i, a := range g {
		names[i] = a.Implementation
	}
	return names
}

// StandIn returns the answer that the others to a draft are held to, for want of
// a reference: one of the most common that completed. It is nil for any other fixture.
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

// Unanimous reports whether all implementations completed with one same observation.
func (k *Case) Unanimous() bool {
	return len(k.distinct) > 0 && !slices.ContainsFunc(k.distinct, func(a *Answer) bool {
		return !a.Completed() || !a.Result.Actual.Equal(k.distinct[0].Result.Actual)
	})
}

// OddOneOut names the one implementation that differs where two or more others
// agree and pass. It is a hint: a majority decides nothing.
func (k *Case) OddOneOut() string {
	if len(k.Answers) < 3 || len(k.distinct) != 2 {
		return ""
	}
	groups := k.Groups()
	if rest, odd := groups[0], groups[1]; len(odd) == 1 && odd[0].Result != nil && !slices.ContainsFunc(rest, func(a *Answer) bool { return !a.Passes() }) {
		return odd[0].Implementation
	}
	return ""
}

func (k *Case) judge() {
	for _, a := range k.Answers {
		if len(a.Reported) == 1 && a.Reported[0].Fault == "" {
			a.Result = a.Reported[0]
		}
		if a.group = slices.IndexFunc(k.distinct, a.sameProjection); a.group < 0 {
			a.group, k.distinct = len(k.distinct), append(k.distinct, a)
		}
		a.judge()
	}
	k.gatherFindings(k.ownFindings())
	k.Class = classOf(k.Findings)
	k.diagnose()
}

// ownFindings applies the rules about the fixture as a whole.
func (k *Case) ownFindings() (own Findings) {
	if disagreeing := k.disagreeing(); disagreeing != nil {
		own = append(own, Finding{Rule: PairMismatch, Message: k.disagreementMessage(disagreeing)})
	}
	switch c := k.comparison; {
	case k.Fixture.Draft:
		own = append(own, Finding{Rule: Quarantine, Message: "it is a draft, with no Reference Result yet; triptych accept gives it one"})
	case k.Fixture.State == model.Quarantined:
		own = append(own, Finding{Rule: Quarantine, Message: "the corpus holds this fixture in quarantine"})
	case k.agreesAgainstReference() && len(k.Answers) > 1 && !c.IsPartial() && c.Corpus.HasValues():
		own = append(own, Finding{Rule: Quarantine, Message: "all implementations agree with each other and not with the reference"})
	}
	return own
}

func (k *Case) agreesAgainstReference() bool {
	return k.Unanimous() && k.Answers[0].Findings.Has(ReferenceMismatch)
}

// gatherFindings makes each answer's findings a part of the case's, so that they are stored once.
func (k *Case) gatherFindings(own Findings) {
	count := len(own)
	for _, a := range k.Answers {
		count += len(a.Findings)
	}
	k.Findings = slices.Grow(k.Findings, count)
	for _, a := range k.Answers {
		from := len(k.Findings)
		k.Findings = append(k.Findings, a.Findings...)
		a.Findings = slices.Clip(k.Findings[from:])
	}
	k.Findings = append(k.Findings, own...)
}

// Comparison returns the one that the case belongs to.
func (k *Case) Comparison() *Comparison { return k.comparison }

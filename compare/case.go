package compare

import (
	"slices"

	"triptych/model"
)

// Case is one fixture with every implementation's answer to it.
type Case struct {
	Fixture *model.Fixture
	// Index is the case's place in the comparison's cases.
	Index int
	Class Class
	// Sides are in the order of the corpus's implementations.
	Sides []Side
	// Pairs are in the order of the comparison's pairs.
	Pairs []PairState
	// Findings are those of each side in turn, then those about the fixture.
	Findings Findings
	// Causes are gravest first. Every case that does not pass has some.
	Causes []*Cause

	// Change is empty without a baseline.
	Change Change
	// Previous is the baseline's case, or nil.
	Previous *Case

	symptoms []symptom
}

// Side is one implementation's answer to one fixture.
type Side struct {
	Implementation string
	// Result is nil where the result is missing, duplicated or invalid.
	Result *model.Result
	// Reported holds every result that names the fixture, invalid ones too.
	Reported []*model.Result
	// Class is what this side's findings alone would make of the fixture.
	Class    Class
	Findings Findings
	// Divergence says where the first repeat that is unlike the first departs from it.
	Divergence []Difference

	// repeats is set where the side is nondeterministic.
	repeats *Repeats
}

// Status returns what the side says of itself; empty if it says nothing, or several things.
func (s *Side) Status() model.Status {
	if len(s.Reported) != 1 {
		return ""
	}
	return s.Reported[0].Status
}

// Ran reports whether the side has one valid result, which was executed.
func (s *Side) Ran() bool { return s.Result != nil && s.Result.Status.Ran() }

// Completed reports whether the side ran to its end.
func (s *Side) Completed() bool { return s.Ran() && s.Result.Actual.ExecutionState == model.Completed }

// Differences lists where the side's actual observation departs from the reference.
func (s *Side) Differences() []Difference {
	if mismatch := s.Findings.Of(ReferenceMismatch); mismatch != nil {
		return mismatch.Differences
	}
	return nil
}

// PairState says how two implementations' projections compare.
type PairState string

// The states of a pair.
const (
	Identical       PairState = "identical"
	Different       PairState = "different"
	PairUnavailable PairState = "unavailable"
)

// Side finds an implementation's side; nil if the corpus has no such implementation.
func (k *Case) Side(implementation string) *Side {
	for i := range k.Sides {
		if k.Sides[i].Implementation == implementation {
			return &k.Sides[i]
		}
	}
	return nil
}

// Unanimous reports whether all implementations completed with one same observation.
func (k *Case) Unanimous() bool {
	for i := range k.Sides {
		if !k.Sides[i].Completed() || !k.Sides[i].Result.Actual.Equal(k.Sides[0].Result.Actual) {
			return false
		}
	}
	return true
}

// OddOneOut names the one implementation that differs where two or more others
// agree. It is a hint: a majority decides nothing.
func (k *Case) OddOneOut() string {
	if len(k.Sides) < 3 || !slices.Contains(k.Pairs, Different) || slices.Contains(k.Pairs, PairUnavailable) {
		return ""
	}
	// With one odd side, the first belongs to the rest unless the next two agree.
	usual := &k.Sides[0]
	if pairState(&k.Sides[1], &k.Sides[2]) == Identical {
		usual = &k.Sides[1]
	}
	odd := ""
	for i := range k.Sides {
		if pairState(usual, &k.Sides[i]) == Different {
			if odd != "" {
				return ""
			}
			odd = k.Sides[i].Implementation
		}
	}
	return odd
}

func (k *Case) judge(corpus *model.Corpus, pairs []Pair) {
	for i := range k.Sides {
		k.Sides[i].judge(corpus, k.Fixture)
	}
	k.Pairs = make([]PairState, len(pairs))
	var own Findings
	for i, pair := range pairs {
		first, second := &k.Sides[pair.First], &k.Sides[pair.Second]
		k.Pairs[i] = pairState(first, second)
		if k.mismatched(i, pair) {
			message := first.Implementation + " and " + second.Implementation + " differ in " + model.Series(differingItems(first.Result, second.Result))
			own = append(own, Finding{Rule: PairMismatch, Subject: pair.Name, Message: message})
		}
	}
	switch {
	case k.Fixture.State == model.Quarantined:
		own = append(own, Finding{Rule: Quarantine, Message: "the corpus holds this fixture in quarantine"})
	case k.Sides[0].Findings.Has(ReferenceMismatch) && k.Unanimous():
		own = append(own, Finding{Rule: Quarantine, Message: "all implementations agree with each other and not with the reference"})
	}
	k.gatherFindings(own)
	k.Class = classOf(k.Findings)
	k.symptoms = k.diagnose(corpus, pairs)
}

// gatherFindings makes each side's findings a part of the case's, so that they are stored once.
func (k *Case) gatherFindings(own Findings) {
	count := len(own)
	for i := range k.Sides {
		count += len(k.Sides[i].Findings)
	}
	k.Findings = slices.Grow(k.Findings, count)
	for i := range k.Sides {
		from := len(k.Findings)
		k.Findings = append(k.Findings, k.Sides[i].Findings...)
		k.Sides[i].Findings = slices.Clip(k.Findings[from:])
	}
	k.Findings = append(k.Findings, own...)
}

// mismatched reports whether both sides of the case's pair at this index ran, and differ.
func (k *Case) mismatched(at int, pair Pair) bool {
	return k.Pairs[at] == Different && k.Sides[pair.First].Ran() && k.Sides[pair.Second].Ran()
}

func pairState(first, second *Side) PairState {
	switch {
	case first.Result == nil || second.Result == nil:
		return PairUnavailable
	case first.Result.Projection().Equal(second.Result.Projection()):
		return Identical
	}
	return Different
}

func differingItems(first, second *model.Result) []string {
	var names []string
	a, b := first.Projection(), second.Projection()
	dropShared(&a.Status, &b.Status)
	dropShared(&a.Reason, &b.Reason)
	dropShared(&a.Expected, &b.Expected)
	a.Actual, b.Actual = unshared(a.Actual, b.Actual)
	others := b.Members()
	for i, item := range a.Members() {
		if !item.Value.Equal(others[i].Value) {
			names = append(names, item.Name)
		}
	}
	return names
}

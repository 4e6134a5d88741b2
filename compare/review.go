package compare

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"triptych/model"
)

// ReviewState says whether a decision still fits what it is about.
type ReviewState string

// The states of a review.
const (
	Unreviewed ReviewState = "unreviewed"
	// Fresh means that the answer is the one that the reviewer looked at, or one that the ruling flaky covers.
	Fresh ReviewState = "reviewed"
	// Stale means that the fixture or the answer has changed since.
	Stale ReviewState = "stale"
	// Resolved means that the answer now passes.
	Resolved ReviewState = "resolved"
)

// ReviewStates lists the states of a review.
func ReviewStates() []ReviewState { return []ReviewState{Fresh, Unreviewed, Stale, Resolved} }

// Review is the decision in force for one answer.
type Review struct {
	State ReviewState
	// Decision is nil in the state Unreviewed.
	Decision *model.Decision
}

// Decided is an answer with its review.
type Decided struct {
	*Answer
	Review
}

// Reviews matches decisions to a comparison, without changing it.
// A nil *Reviews has no decisions.
type Reviews struct {
	// Orphans are the decisions in force whose fixture or implementation is gone, by fixture.
	Orphans []model.Decision
	// Applied are the errata whose fixture has been revised since, by fixture. No answer has them as its decision.
	Applied []AppliedErratum
	byCase  [][]Decided
	// inForce holds each fixture's latest decisions, oldest first.
	inForce map[string][]model.Decision
}

// NewReviews takes decisions oldest first: the last that covers an answer is in force.
func NewReviews(c *Comparison, decisions []model.Decision) *Reviews {
	reviews := &Reviews{byCase: make([][]Decided, len(c.Cases)), inForce: map[string][]model.Decision{}}
	for _, d := range decisions {
		isReplaced := func(earlier model.Decision) bool {
			return d.Implementation == "" || d.Implementation == earlier.Implementation
		}
		reviews.inForce[d.FixtureID] = append(slices.DeleteFunc(reviews.inForce[d.FixtureID], isReplaced), d)
	}
	for _, id := range slices.Sorted(maps.Keys(reviews.inForce)) {
		k := c.Case(id)
		byImplementation := map[string]*model.Decision{}
		for _, d := range slices.SortedFunc(slices.Values(reviews.inForce[id]), compareImplementations) {
			name := d.Implementation
			if isApplied(&d, c.Corpus) {
				reviews.Applied = append(reviews.Applied, AppliedErratum{d, c.Corpus.Fixture(id)})
				d.Ruling = "" // as if it were cleared, so that it still hides what it replaced
			}
			byImplementation[name] = &d
			if d.Ruling != "" && !slices.Contains(c.Corpus.Omitted, name) && (k == nil || name != "" && k.Answer(name) == nil) {
				reviews.Orphans = append(reviews.Orphans, d)
			}
		}
		if k != nil {
			reviews.byCase[k.Index] = decidedIn(k, byImplementation)
		}
	}
	return reviews
}

func compareImplementations(a, b model.Decision) int {
	return cmp.Compare(a.Implementation, b.Implementation)
}

// decidedIn reviews a case against its latest decisions, keyed by implementation. A decision
// with no implementation is older than the rest, and covers each failing answer that has none of its own.
func decidedIn(k *Case, inForce map[string]*model.Decision) (decided []Decided) {
	whole := inForce[""]
	unchanged := whole != nil && k.hasFingerprint(whole.Fingerprint)
	add := func(a *Answer, decision *model.Decision, fresh bool) {
		state := Stale
		if fresh {
			state = Fresh
		} else if a.Passes() && decision.Ruling != model.Flaky {
			state = Resolved
		}
		if decision.Ruling != "" {
			decided = append(decided, Decided{a, Review{state, decision}})
		}
	}
	for _, a := range k.Answers {
		if own := inForce[a.Implementation]; own != nil && own.Ruling == model.Flaky {
			add(a, own, a.isFlakyAsDecided(own))
		} else if own != nil {
			add(a, own, !a.Passes() && a.hasFingerprint(own.Fingerprint) && a.failsAsDecided(own))
		} else if whole != nil && !a.Passes() {
			// A fixture's fingerprint cannot tell one malformed result from another.
			add(a, whole, unchanged && !slices.ContainsFunc(a.Reported, func(r *model.Result) bool { return r.FormatError != "" }))
		}
	}
	if itself := k.AtFault()[0]; itself.Implementation == "" && whole != nil && len(inForce) == 1 {
		// In a partial comparison, the decision may be about an answer that is left out.
		if k.comparison.Whole().Cases[k.Index].AtFault()[0].Implementation == "" || unchanged && k.Class != Pass {
			add(itself, whole, unchanged)
		}
	}
	return decided
}

// Decided lists the answers to a fixture that have a decision, whatever its state.
func (r *Reviews) Decided(k *Case) []Decided {
	if r == nil {
		return nil
	}
	return r.byCase[k.Index]
}

// OfAnswer returns the review of an answer.
func (r *Reviews) OfAnswer(a *Answer) Review {
	for _, decided := range r.Decided(a.Case) {
		if decided.Implementation == a.Implementation {
			return decided.Review
		}
	}
	return Review{State: Unreviewed}
}

// Of returns the review of one of the comparison's cases, which is that of the
// least settled of its answers.
func (r *Reviews) Of(k *Case) Review {
	decided := r.Decided(k)
	switch {
	case len(decided) == 0:
		return Review{State: Unreviewed}
	case k.Class == Pass:
		return decided[0].Review
	}
	// A query asks this of every fixture, so the usual few answers stay on the stack.
	failing := slices.DeleteFunc(append(make([]*Answer, 0, 8), k.Answers...), (*Answer).Passes)
	if len(failing) == 0 {
		return r.OfAnswer(&Answer{Case: k})
	}
	return r.OfAll(failing)
}

// OfAll returns the review of the least settled of some answers: a stale one, else one without a decision, else the first.
func (r *Reviews) OfAll(answers []*Answer) Review {
	least := r.OfAnswer(answers[0])
	for _, a := range answers[1:] {
		if review := r.OfAnswer(a); least.State != Stale && review.State != Fresh {
			least = review
		}
	}
	return least
}

// Tally is how far the review of some fixtures has come.
type Tally struct {
	Total, Reviewed, Stale int
	// Rulings are those of the fresh decisions, each once, sorted.
	Rulings []model.Ruling
}

// Tally counts the failing cases by review state. It looks at the cause's answers
// in each or, if cause is nil, at all that are at fault.
func (r *Reviews) Tally(cases []*Case, cause *Cause) (tally Tally) {
	answersIn := (*Case).AtFault
	if cause != nil {
		answersIn = cause.Answers
	}
	for _, k := range cases {
		if k.Class == Pass {
			continue
		}
		tally.Total++
		if len(r.Decided(k)) == 0 {
			continue
		}
		answers := answersIn(k)
		switch r.OfAll(answers).State {
		case Fresh:
			tally.Reviewed++
		case Stale:
			tally.Stale++
		default:
		}
		for _, a := range answers {
			if review := r.OfAnswer(a); review.State == Fresh && !slices.Contains(tally.Rulings, review.Decision.Ruling) {
				tally.Rulings = append(tally.Rulings, review.Decision.Ruling)
			}
		}
	}
	slices.Sort(tally.Rulings)
	return tally
}

// Decide returns a decision on the answer as it stands, with the template's ruling, note and so on.
// A template with no ruling clears the earlier decision.
func (a *Answer) Decide(template model.Decision) model.Decision {
	template.Seen = nil
	return a.decide(template)
}

func (a *Answer) decide(template model.Decision) model.Decision {
	const maxDescription = 300
	if template.Ruling != model.Flaky {
		template.Seen = nil
	}
	template.FixtureID = a.Case.Fixture.ID
	template.Implementation = a.Implementation
	template.Kind, template.Report = model.Digest{}, model.Digest{}
	template.Revision, template.Demands = 0, model.Digest{}
	if template.Ruling == "" {
		return template
	}
	if template.Ruling == model.Erratum {
		template.Revision = a.Case.Fixture.Revision
		template.Demands = demandsOf(a.Case.Fixture)
	}
	template.Fingerprint = a.Fingerprint()
	template.Answer = truncate(model.Escape(a.Description()), maxDescription)
	template.Kind = a.kindDigest()
	if !template.Kind.IsZero() {
		template.Report = a.Result.Report.Seal.Content
	}
	if template.Ruling == model.Flaky && a.Implementation != "" {
		return a.decideFlaky(template)
	}
	return template
}

// DecidedGroup is a group of answers that were decided alike.
type DecidedGroup []Decided

// MergeDecided groups the answers whose state, ruling, note, link, author and day are the same.
func MergeDecided(all []Decided) (merged []DecidedGroup) {
	type likeness struct {
		state                   ReviewState
		ruling                  model.Ruling
		note, link, author, day string
	}
	places := map[likeness]int{}
	for _, d := range all {
		key := likeness{d.State, d.Decision.Ruling, d.Decision.Note, d.Decision.Link, d.Decision.Author, d.Decision.Time.UTC().Format(time.DateOnly)}
		at, isKnown := places[key]
		if !isKnown {
			at = len(merged)
			places[key] = at
			merged = append(merged, nil)
		}
		merged[at] = append(merged[at], d)
	}
	return merged
}

// Names names the first few of the implementations; it is empty for the fixture itself.
func (like DecidedGroup) Names() string {
	var names []string
	for _, d := range like {
		if d.Implementation != "" && !slices.Contains(names, d.Implementation) {
			names = append(names, d.Implementation)
		}
	}
	return model.FirstFew(names)
}

// CountResolved counts the answers that pass despite a decision.
func (r *Reviews) CountResolved() (count int) {
	if r == nil {
		return 0
	}
	for _, decided := range r.byCase {
		for _, d := range decided {
			if d.State == Resolved {
				count++
			}
		}
	}
	return count
}

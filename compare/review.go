package compare

import (
	"cmp"
	"slices"

	"triptych/model"
)

// ReviewState says whether a decision still fits its fixture.
type ReviewState string

// The states of a review.
const (
	Unreviewed ReviewState = "unreviewed"
	// Fresh means that the evidence is what the reviewer looked at.
	Fresh ReviewState = "reviewed"
	// Stale means that the fixture or the evidence has changed since.
	Stale ReviewState = "stale"
)

// Review is the decision in force for one fixture.
type Review struct {
	State ReviewState
	// Decision is nil for an unreviewed fixture.
	Decision *model.Decision
}

// Reviews holds decisions against a comparison, which they never alter.
// A nil *Reviews has no decisions.
type Reviews struct {
	// Orphans are the decisions in force for fixtures that are gone, by id.
	Orphans []model.Decision
	byCase  []Review
}

// NewReviews takes decisions oldest first: the last for a fixture is in force.
func NewReviews(c *Comparison, decisions []model.Decision) *Reviews {
	latest := map[string]*model.Decision{}
	for i := range decisions {
		latest[decisions[i].FixtureID] = &decisions[i]
	}
	reviews := &Reviews{byCase: make([]Review, len(c.Cases))}
	for id, decision := range latest {
		switch k := c.Case(id); {
		case decision.Ruling == "":
		case k == nil:
			reviews.Orphans = append(reviews.Orphans, *decision)
		case k.Fingerprint() == decision.Fingerprint:
			reviews.byCase[k.Index] = Review{Fresh, decision}
		default:
			reviews.byCase[k.Index] = Review{Stale, decision}
		}
	}
	slices.SortFunc(reviews.Orphans, func(a, b model.Decision) int { return cmp.Compare(a.FixtureID, b.FixtureID) })
	return reviews
}

// Of returns the review of one of the comparison's cases.
func (r *Reviews) Of(k *Case) Review {
	if r == nil || r.byCase[k.Index].Decision == nil {
		return Review{State: Unreviewed}
	}
	return r.byCase[k.Index]
}

// Progress counts the cases that do not pass, and those of them with a fresh decision.
func (r *Reviews) Progress(cases []*Case) (reviewed, total int) {
	for _, k := range cases {
		if k.Class == Pass {
			continue
		}
		total++
		if r.Of(k).State == Fresh {
			reviewed++
		}
	}
	return reviewed, total
}

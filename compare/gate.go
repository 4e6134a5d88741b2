package compare

import (
	"slices"

	"triptych/model"
)

// Gate is what can make a check fail. None alters the verdict.
type Gate string

// The gates.
const (
	// GateVerdict fails with the verdict.
	GateVerdict Gate = "verdict"
	// GateUnreviewed fails unless the decisions are a true list of the failures.
	GateUnreviewed Gate = "unreviewed"
	// GateRegression fails on whatever is wrong now and was not in the baseline.
	GateRegression Gate = "regression"
	// GateChange fails on any change since the baseline, for better or worse.
	GateChange Gate = "change"
)

// Gates lists the gates.
func Gates() []Gate { return []Gate{GateVerdict, GateUnreviewed, GateRegression, GateChange} }

// NeedsBaseline reports whether the gate can be applied only to a comparison with a baseline.
func (g Gate) NeedsBaseline() bool { return g == GateRegression || g == GateChange }

// GateResult is whether a gate passes, and what stands in its way.
type GateResult struct {
	Gate   Gate
	Passed bool
	// Changes are set by the gates that need a baseline.
	Changes BaselineChanges
	// Doubts keep the gate from passing, whatever the changes are.
	Doubts []Doubt
	// Unsettled and Findings are set by [GateUnreviewed].
	Unsettled []Decided
	Findings  Findings
}

// Doubt says why the baseline cannot show what has changed, and what settles that.
type Doubt struct {
	Why      string
	Remedies []string
}

// Apply holds a comparison to the gate. The reviews may be nil.
func (g Gate) Apply(c *Comparison, reviews *Reviews) GateResult {
	result := GateResult{Gate: g}
	switch g {
	case GateVerdict:
		result.Passed = c.Verdict() == model.Pass
	case GateUnreviewed:
		result.Findings = c.Findings
		// For a report or a shard that is missing, a finding says it once for all its fixtures.
		result.Unsettled = slices.DeleteFunc(reviews.Unsettled(c.Cases), Decided.AwaitsReport)
		result.Passed = len(result.Findings) == 0 && len(result.Unsettled) == 0
	case GateRegression:
		result.Changes = c.Worsening(reviews)
		result.Passed = result.Changes.IsZero()
	case GateChange:
		result.Changes = c.Drift()
		result.Passed = result.Changes.IsZero()
	}
	return result
}

// BaselineChanges is some of what has changed since the baseline.
type BaselineChanges struct {
	// Cases are this comparison's, and Lost the baseline's.
	Cases, Lost []*Case
	// NewFailures are answers, in other cases than those, that fail where the baseline does not show them failing.
	NewFailures []*Answer
	// Gained are findings about the run that the baseline lacks, and Gone the reverse.
	Gained, Gone Findings
}

// IsZero reports whether nothing has changed.
func (b BaselineChanges) IsZero() bool {
	return len(b.Cases)+len(b.Lost)+len(b.NewFailures)+len(b.Gained)+len(b.Gone) == 0
}

// Worsening returns whatever is wrong now and was not wrong in the baseline,
// which the comparison must have. It passes over the answers that a fresh ruling flaky covers,
// and those of a missing shard, which a finding stands for.
func (c *Comparison) Worsening(reviews *Reviews) BaselineChanges {
	changes := BaselineChanges{Gained: c.gained()}
	isPassedOver := func(a *Answer) bool { return reviews.isKnownFlake(a) || a.IsInMissingShard() }
	for _, k := range c.Cases {
		if k.Class == Pass || k.failsOnlyIn(isPassedOver) {
			continue
		}
		// In a fixture that failed already, only an answer can regress.
		onlyThoseRegressed := k.Change == Regressed && k.Previous.Class != Pass && every(k.Changed(Regressed), isPassedOver)
		if k.Change == Regressed && !onlyThoseRegressed || k.Change == New {
			changes.Cases = append(changes.Cases, k)
			continue
		}
		for _, a := range k.Answers {
			if !a.Passes() && !a.failedInBaseline() && !isPassedOver(a) {
				changes.NewFailures = append(changes.NewFailures, a)
			}
		}
	}
	return changes
}

// failedInBaseline reports whether the baseline shows that a failing answer failed already.
func (a *Answer) failedInBaseline() bool {
	earlier := a.Previous
	switch {
	case earlier == nil:
		return false
	case a.Change == Same:
		return true
	case earlier.Result == nil || earlier.Class == Invalid:
		return false
	case earlier.Case.Fixture.Draft:
		// No answer to a draft passes, so its class says nothing.
		brokeOff := earlier.Completed() && !a.Completed()
		gainedFindings := len(earlier.Findings) == 0 && len(a.Findings) > 0
		return !brokeOff && !gainedFindings
	default:
		return !earlier.Passes()
	}
}

// unsoundRunRules are broken by a run that may hide any change. Such a finding is new whatever the baseline has.
var unsoundRunRules = []Rule{PartialRun, FailedBuild, MixedBuilds}

func (c *Comparison) gained() Findings {
	known := slices.DeleteFunc(slices.Clone(c.Baseline.Findings), func(f Finding) bool {
		return slices.Contains(unsoundRunRules, f.Rule)
	})
	return c.Findings.notIn(known)
}

// Drift returns every change, for better or worse. The comparison must have a baseline.
// It passes over the answers of a shard that either run lacks, which a finding stands for.
func (c *Comparison) Drift() BaselineChanges {
	return BaselineChanges{
		Cases:  slices.DeleteFunc(slices.Clone(c.Cases), func(k *Case) bool { return k.Change == Same || k.changedOnlyByMissingShard() }),
		Lost:   c.Lost,
		Gained: c.gained(),
		Gone:   c.Baseline.Findings.notIn(c.Findings),
	}
}

func (k *Case) changedOnlyByMissingShard() bool {
	isOfMissingShard := func(a *Answer) bool {
		return a.Previous != nil && (a.IsInMissingShard() || a.Previous.IsInMissingShard())
	}
	return slices.ContainsFunc(k.Answers, isOfMissingShard) &&
		every(k.Answers, func(a *Answer) bool { return a.Change == Same || isOfMissingShard(a) })
}

// notIn returns the findings that others lacks, or has with fewer items. Messages
// play no part, since they name files and digests that differ from run to run.
func (f Findings) notIn(others Findings) Findings {
	type identity struct {
		rule                          Rule
		implementation, subject, item string
	}
	identities := func(f Finding) []identity {
		all := []identity{{f.Rule, f.Implementation, f.Subject, ""}}
		for _, item := range f.items {
			all = append(all, identity{f.Rule, f.Implementation, f.Subject, item})
		}
		return all
	}
	known := map[identity]bool{}
	for _, finding := range others {
		for _, each := range identities(finding) {
			known[each] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(f), func(f Finding) bool {
		return !slices.ContainsFunc(identities(f), func(each identity) bool { return !known[each] })
	})
}

// Unsettled lists what keeps the decisions from being a true list of known
// failures: the failing answers without a fresh decision, and the answers that
// pass despite one. A fixture that only the corpus holds in quarantine is known already.
func (r *Reviews) Unsettled(cases []*Case) (unsettled []Decided) {
	for _, k := range cases {
		if k.Class != Pass {
			for _, a := range k.AtFault() {
				if review := r.OfAnswer(a); review.State != Fresh && (a.Implementation != "" || k.Findings.Has(PairMismatch)) {
					unsettled = append(unsettled, Decided{a, review})
				}
			}
		}
		for _, decided := range r.Decided(k) {
			if decided.State == Resolved {
				unsettled = append(unsettled, decided)
			}
		}
	}
	return unsettled
}

// ChangeSinceLastRun is the answer's change from an earlier run of the same workspace. Where the fixture
// has been edited since, which makes the earlier result invalid, it goes by what that result said.
func (a *Answer) ChangeSinceLastRun() Change {
	switch earlier := a.Previous; {
	case !a.Case.comparison.Corpus.HasInputs() && earlier.Reported != nil && !earlier.Findings.Has(FixtureDigest):
		return a.Change // a test runner runs whole, so a test that it skips or lacks was not just left out
	case a.Status() == "" || a.Status() == model.Skipped:
		return Same
	case earlier.Reported == nil || earlier.Status() == model.Skipped:
		return New
	case !earlier.Findings.Has(FixtureDigest) || earlier.Status() != model.Pass:
		return a.Change
	case a.Status() == model.Pass:
		return Same
	}
	return Regressed
}

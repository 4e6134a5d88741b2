package compare

import "slices"

// Shift is some of what has changed since the baseline. It never alters the verdict.
type Shift struct {
	// Cases are this comparison's, and Lost the baseline's.
	Cases, Lost []*Case
	// NewFailures are answers, in other cases than those, that fail where the baseline does not show them failing.
	NewFailures []*Answer
	// Gained are findings about the run that the baseline lacks, and Gone the reverse.
	Gained, Gone Findings
}

// IsZero reports whether nothing has shifted.
func (s Shift) IsZero() bool {
	return len(s.Cases)+len(s.Lost)+len(s.NewFailures)+len(s.Gained)+len(s.Gone) == 0
}

// Worsening returns whatever is wrong now and was not wrong in the baseline,
// which the comparison must have.
func (c *Comparison) Worsening() Shift {
	shift := Shift{Gained: c.gained()}
	for _, k := range c.Cases {
		if k.Class == Pass {
			continue
		}
		if k.Change == Regressed || k.Change == New {
			shift.Cases = append(shift.Cases, k)
			continue
		}
		for _, a := range k.Answers {
			if !a.Passes() && !a.failedInBaseline() {
				shift.NewFailures = append(shift.NewFailures, a)
			}
		}
	}
	return shift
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
	return c.Findings.beyond(known)
}

// Drift returns every change, for better or worse. The comparison must have a baseline.
func (c *Comparison) Drift() Shift {
	return Shift{
		Cases:  slices.DeleteFunc(slices.Clone(c.Cases), func(k *Case) bool { return k.Change == Same }),
		Lost:   c.Lost,
		Gained: c.gained(),
		Gone:   c.Baseline.Findings.beyond(c.Findings),
	}
}

// beyond returns the findings that others lacks, or has with fewer items. Messages
// play no part, since they name files and digests that differ from run to run.
func (f Findings) beyond(others Findings) Findings {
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

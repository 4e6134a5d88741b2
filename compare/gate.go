package compare

import "slices"

// Shift is some of what has changed since the baseline. It never alters the verdict.
type Shift struct {
	// Cases are this comparison's, and Lost the baseline's.
	Cases, Lost []*Case
	// Gained are findings about the run that the baseline lacks, and Gone the reverse.
	Gained, Gone Findings
}

// IsZero reports whether nothing has shifted.
func (s Shift) IsZero() bool { return len(s.Cases)+len(s.Lost)+len(s.Gained)+len(s.Gone) == 0 }

// Worsening returns the regressed fixtures, the new ones that do not pass, and
// the new findings about the run. The comparison must have a baseline.
func (c *Comparison) Worsening() Shift {
	return Shift{
		Cases: slices.DeleteFunc(slices.Clone(c.Cases), func(k *Case) bool {
			return k.Class == Pass || k.Change != Regressed && k.Change != New
		}),
		Gained: c.Findings.beyond(c.Baseline.Findings),
	}
}

// Drift returns every change, for better or worse. The comparison must have a baseline.
func (c *Comparison) Drift() Shift {
	return Shift{
		Cases:  slices.DeleteFunc(slices.Clone(c.Cases), func(k *Case) bool { return k.Change == Same }),
		Lost:   c.Lost,
		Gained: c.Findings.beyond(c.Baseline.Findings),
		Gone:   c.Baseline.Findings.beyond(c.Findings),
	}
}

// beyond returns the findings that others lacks. Messages play no part, since
// they name files and digests that differ from run to run.
func (f Findings) beyond(others Findings) Findings {
	identity := func(f Finding) [3]string { return [3]string{string(f.Rule), f.Implementation, f.Subject} }
	known := map[[3]string]bool{}
	for _, finding := range others {
		known[identity(finding)] = true
	}
	return slices.DeleteFunc(slices.Clone(f), func(f Finding) bool { return known[identity(f)] })
}

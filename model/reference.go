package model

import "slices"

// References lists the fixture's right answers: Expected, and then its alternatives.
func (f *Fixture) References() []*Observation {
	return append([]*Observation{f.Expected}, f.Alternatives...)
}

// Accepts reports whether an observation is a right answer. A draft accepts any that completed.
func (f *Fixture) Accepts(o *Observation) bool {
	if f.Draft {
		return o.ExecutionState == Completed
	}
	o = f.ComparedPart(o)
	return o.Equal(f.Expected) || slices.ContainsFunc(f.Alternatives, o.Equal)
}

// ComparedPart returns what the fixture holds against its references: all of an observation, unless any artifact is right.
func (f *Fixture) ComparedPart(o *Observation) *Observation {
	if !f.AnyArtifact {
		return o
	}
	part := *o
	part.Artifact = nil
	return &part
}

// AllowsSeveralAnswers reports whether two answers that differ can both be right.
func (f *Fixture) AllowsSeveralAnswers() bool { return len(f.Alternatives) > 0 || f.AnyArtifact }

// TakesAnyArtifact reports whether some fixture does.
func (c *Corpus) TakesAnyArtifact() bool {
	return slices.ContainsFunc(c.Fixtures, func(f *Fixture) bool { return f.AnyArtifact })
}

// ComparesArtifacts reports whether an answer's artifact is compared with another: a reference's or, in a draft, another answer's.
func (f *Fixture) ComparesArtifacts() bool {
	if f.Draft {
		return !f.AnyArtifact
	}
	return slices.ContainsFunc(f.References(), func(o *Observation) bool { return o.Artifact != nil })
}

// ReferenceFor returns the reference that best shows what is wrong with an observation:
// the first with the same outcome, or else Expected.
func (f *Fixture) ReferenceFor(o *Observation) *Observation {
	at := slices.IndexFunc(f.Alternatives, func(other *Observation) bool { return other.Outcome == o.Outcome })
	if at < 0 || f.DiffsWithExpected || f.Expected.Outcome == o.Outcome {
		return f.Expected
	}
	return f.Alternatives[at]
}

// IsRefusal reports whether the observation is of an input that was refused.
func (o *Observation) IsRefusal() bool { return o.Outcome == "rejected" || !o.StableFailure.IsZero() }

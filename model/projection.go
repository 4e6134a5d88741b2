package model

import "slices"

// Projection is the part of a result that is compared across implementations
// (§7): everything but the evidence of how it was obtained.
type Projection struct {
	FixtureID           string
	FixtureDigest       Digest
	Status              Status
	Reason              string
	Expected            *Observation
	Actual              *Observation
	RepeatCountExecuted Count
}

// Projection returns the result's semantic projection.
func (r *Result) Projection() Projection {
	return Projection{r.FixtureID, r.FixtureDigest, r.Status, r.Reason, r.Expected, r.Actual, r.RepeatCountExecuted}
}

// Projection returns the projection of a result that passes the fixture.
func (f *Fixture) Projection() Projection {
	return Projection{f.ID, f.Digest, Pass, "", f.Expected, f.Expected, f.RepeatCount}
}

// Members lists the projection's items in order, with artifactType and
// artifact apart. An absent item has a nil value.
func (p Projection) Members() []Field {
	return slices.Concat(
		[]Field{
			{string(MemberFixtureID), &Node{Kind: String, Value: p.FixtureID}},
			{string(MemberFixtureDigest), token(p.FixtureDigest.String())},
			{string(MemberStatus), token(p.Status)},
			{string(MemberReason), token(p.Reason)},
			{string(MemberExpected), p.Expected.Tree()},
		},
		p.Actual.Members(),
		[]Field{{"repeatCountExecuted", token(p.RepeatCountExecuted.String())}},
	)
}

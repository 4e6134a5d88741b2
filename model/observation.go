package model

import (
	"slices"
)

// ExecutionState says whether a transition ran to its end.
type ExecutionState string

// The execution states.
const (
	Completed   ExecutionState = "completed"
	NotExecuted ExecutionState = "notExecuted"
	TimedOut    ExecutionState = "timedOut"
	Crashed     ExecutionState = "crashed"
)

// Determinism says whether all repeats of a transition agreed.
type Determinism string

// The values of Determinism.
const (
	Deterministic    Determinism = "deterministic"
	Nondeterministic Determinism = "nondeterministic"
)

// Observation is what one run of a transition produced, or should produce.
// A zero member is absent.
type Observation struct {
	ExecutionState   ExecutionState
	Outcome          string
	ArtifactType     string
	Artifact         *Node
	StableFailure    Failure
	EqualityRelation string
	// OrderedValues is a plain list node, so that empty differs from absent.
	OrderedValues    *Node
	BoundaryPosition string
	Determinism      Determinism
	SideEffectState  string
}

// Failure is a stable failure. The zero Failure is none.
type Failure struct {
	Reason string
	// Field counts only with HasField, since an empty name is not an absent one.
	Field    string
	HasField bool
	// Limit is a decimal integer, or empty.
	Limit string
}

// IsZero reports whether there is no failure.
func (f Failure) IsZero() bool { return f == Failure{} }

// String returns the reason, then the field and the limit where present.
func (f Failure) String() string {
	text := f.Reason
	if f.HasField {
		text += " " + Name(f.Field)
	}
	if f.Limit != "" {
		text += " " + f.Limit
	}
	return text
}

// Tree views the failure as a record; it is nil when there is none.
func (f Failure) Tree() *Node {
	if f.IsZero() {
		return nil
	}
	var field *Node
	if f.HasField {
		field = &Node{Kind: String, Value: f.Field}
	}
	return recordOf([]Field{{"reason", token(f.Reason)}, {"field", field}, {"limit", token(f.Limit)}})
}

// Tree views the observation as a record of the members that it has; it is nil for none.
func (o *Observation) Tree() *Node {
	if o == nil {
		return nil
	}
	return recordOf(o.Members())
}

// WithoutDeterminism returns the observation as repeats are compared: the member
// describes a whole series, not one run of it.
func (o *Observation) WithoutDeterminism() *Observation {
	bare := *o
	bare.Determinism = ""
	return &bare
}

func token[T ~string](value T) *Node {
	if value == "" {
		return nil
	}
	return &Node{Kind: Token, Value: string(value)}
}

func recordOf(members []Field) *Node {
	present := members[:0]
	for _, member := range members {
		if member.Value != nil {
			present = append(present, member)
		}
	}
	return &Node{Kind: Record, Fields: present}
}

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
		[]Field{{string(MemberRepeatCount), token(p.RepeatCountExecuted.String())}},
	)
}

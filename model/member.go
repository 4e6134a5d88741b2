package model

import (
	"iter"
	"slices"
)

// Member names one item of a [Projection], or of the [Observation] within it.
type Member string

// The members that have a meaning of their own. Triptych compares the others
// without knowing them.
const (
	MemberFixtureID      Member = "fixtureID"
	MemberFixtureDigest  Member = "fixtureDigest"
	MemberStatus         Member = "status"
	MemberReason         Member = "reason"
	MemberExpected       Member = "expected"
	MemberExecutionState Member = "executionState"
	MemberOutcome        Member = "outcome"
	MemberArtifactType   Member = "artifactType"
	MemberArtifact       Member = "artifact"
	MemberStableFailure  Member = "stableFailure"
	MemberOrderedValues  Member = "orderedValues"
	MemberDeterminism    Member = "determinism"
	MemberRepeatCount    Member = "repeatCountExecuted"
)

// ObservationMember describes one member of an observation to the code that
// reads, writes and compares it.
type ObservationMember struct {
	Name Member
	// Token locates a member that is a bare token. It is nil for the artifact,
	// the stable failure and the ordered values.
	Token func(*Observation) *string
	// Choices are the tokens that it may take; nil if any will do.
	Choices []string
}

var observationMembers = []ObservationMember{
	{MemberExecutionState, func(o *Observation) *string { return (*string)(&o.ExecutionState) },
		[]string{string(Completed), string(NotExecuted), string(TimedOut), string(Crashed)}},
	{MemberOutcome, func(o *Observation) *string { return &o.Outcome }, nil},
	{MemberArtifactType, func(o *Observation) *string { return &o.ArtifactType }, nil},
	{Name: MemberArtifact},
	{Name: MemberStableFailure},
	{"equalityRelation", func(o *Observation) *string { return &o.EqualityRelation }, nil},
	{Name: MemberOrderedValues},
	{"boundaryPosition", func(o *Observation) *string { return &o.BoundaryPosition }, nil},
	{MemberDeterminism, func(o *Observation) *string { return (*string)(&o.Determinism) },
		[]string{string(Deterministic), string(Nondeterministic)}},
	{"sideEffectState", func(o *Observation) *string { return &o.SideEffectState }, nil},
}

// ObservationMembers yields an observation's members in the order of the semantic projection.
func ObservationMembers() iter.Seq[ObservationMember] { return slices.Values(observationMembers) }

// field returns the member as a field, whose value is nil if it is absent.
func (m ObservationMember) field(o *Observation) Field {
	field := Field{Name: string(m.Name)}
	switch m.Name {
	case MemberArtifact:
		field.Value = o.Artifact
	case MemberStableFailure:
		field.Value = o.StableFailure.Tree()
	case MemberOrderedValues:
		field.Value = o.OrderedValues
	default:
		field.Value = token(*m.Token(o))
	}
	return field
}

// Members lists every member of the observation in the order of the semantic
// projection. An absent member has a nil value.
func (o *Observation) Members() []Field {
	fields := make([]Field, len(observationMembers))
	for i, member := range observationMembers {
		fields[i] = member.field(o)
	}
	return fields
}

// DifferingMembers lists the members in which two observations are not equal, as each has them.
func DifferingMembers(a, b *Observation) (inA, inB []Field) {
	for _, member := range observationMembers {
		if member.differs(a, b) {
			inA, inB = append(inA, member.field(a)), append(inB, member.field(b))
		}
	}
	return inA, inB
}

// differs builds no tree for a token, which would be most of the work.
func (m ObservationMember) differs(a, b *Observation) bool {
	if m.Token != nil {
		return *m.Token(a) != *m.Token(b)
	}
	return !m.field(a).Value.Equal(m.field(b).Value)
}

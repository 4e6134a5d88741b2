package model

// The profile and the transition of every imported test.
const (
	ImportedProfile    = "imported"
	ImportedTransition = "test"
)

// TestPassed is the observation of an imported test that passed. It is shared, and must not be changed.
var TestPassed = &Observation{ExecutionState: Completed, Outcome: "passed"}

// NewTest returns the fixture of an imported test, without its digest and its place. It holds
// nothing but the test's identity, so that a decision on it holds in any workspace that imports the test.
func NewTest(id string) *Fixture {
	return &Fixture{
		ID: id, Revision: 1, Profile: ImportedProfile, Transition: ImportedTransition,
		Kind: Semantic, State: Active, RepeatCount: 1, Expected: TestPassed, IsBareTest: true,
	}
}

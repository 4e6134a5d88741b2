package model

// FixtureKind says what a fixture examines.
type FixtureKind string

// The kinds of fixture.
const (
	Semantic         FixtureKind = "semantic"
	Canonicalization FixtureKind = "canonicalization"
	Performance      FixtureKind = "performance"
)

// FixtureState says whether a fixture counts.
type FixtureState string

// The states of a fixture.
const (
	Active      FixtureState = "active"
	Quarantined FixtureState = "quarantined"
	Retired     FixtureState = "retired"
)

// SourceClass names the construction boundary that an input must pass (§6).
type SourceClass string

// The source classes.
const (
	Untrusted              SourceClass = "untrusted"
	HostInput              SourceClass = "hostInput"
	ControlledPredecessor  SourceClass = "controlledPredecessor"
	IndependentExpectation SourceClass = "independentExpectation"
	MalformedTestOnly      SourceClass = "malformedTestOnly"
)

// Fixture is one test of the corpus. Readers fill in the defaults of Kind,
// State and RepeatCount.
type Fixture struct {
	ID              string       `json:"id"`
	Revision        Count        `json:"revision"`
	Title           string       `json:"title,omitzero"`
	Profile         string       `json:"profile"`
	Transition      string       `json:"transition"`
	Tags            []string     `json:"tags,omitempty"`
	Kind            FixtureKind  `json:"kind,omitzero"`
	State           FixtureState `json:"state,omitzero"`
	RegressionClass string       `json:"regressionClass,omitzero"`
	// Decision is the governing decision behind this revision.
	Decision    string   `json:"decision,omitzero"`
	Slots       []string `json:"slots,omitempty"`
	Input       []Input  `json:"input"`
	RepeatCount Count    `json:"repeatCount,omitzero"`
	// Precedence lists every failure that applies to the input, in order of precedence.
	Precedence []Failure `json:"precedence,omitempty"`
	Budget     Budget    `json:"budget,omitzero"`
	// Expected is the Reference Result. That of a draft says only that it completes.
	Expected *Observation `json:"expected,omitzero"`
	// Alternatives are further observations that are each as right as Expected.
	Alternatives []*Observation `json:"alternatives,omitempty"`
	// AnyArtifact is set where any output is right, so that artifacts are not compared. No reference then has one.
	AnyArtifact bool `json:"anyArtifact,omitzero"`
	// Draft is set on a fixture that has no Reference Result yet.
	Draft bool `json:"-"`
	// DiffsWithExpected is set where a wrong answer is set against Expected, even if an alternative has its outcome.
	DiffsWithExpected bool `json:"-"`
	// IsBareTest is set on a fixture that is known to be just as [NewTest] made it.
	IsBareTest bool `json:"-"`

	// Digest is that of the fixture as it stands in its file.
	Digest Digest `json:"-"`
	// NormalizerMark is that of the normaliser which the references have been through, if any.
	NormalizerMark string `json:"-"`
	// Path is the fixture's file within the corpus folder, and Line its place there.
	Path string `json:"-"`
	Line int    `json:"-"`
}

// MakeDraft takes away the fixture's Reference Result, and all that depends on one.
func (f *Fixture) MakeDraft() {
	f.Draft = true
	f.Expected = &Observation{ExecutionState: Completed}
	f.Alternatives, f.Precedence = nil, nil
}

// Input is one named value that a fixture hands to its transition.
type Input struct {
	Name   string      `json:"name"`
	Source SourceClass `json:"source,omitzero"`
	// Via is the transition that must construct the value.
	Via   string `json:"via,omitzero"`
	Value *Node  `json:"value"`
}

// Budget is the most that one result may take. A nil member sets no bound.
type Budget struct {
	DurationNanos *Count `json:"durationNanos,omitzero"`
	ResidentBytes *Count `json:"residentBytes,omitzero"`
}

// FixtureKinds lists the kinds of fixture.
func FixtureKinds() []FixtureKind { return []FixtureKind{Semantic, Canonicalization, Performance} }

// SourceClasses lists the source classes.
func SourceClasses() []SourceClass {
	return []SourceClass{Untrusted, HostInput, ControlledPredecessor, IndependentExpectation, MalformedTestOnly}
}

// SuiteFailuresFile is where an imported corpus keeps its placeholders for suites that failed to load.
const SuiteFailuresFile = "fixtures/suites.json"

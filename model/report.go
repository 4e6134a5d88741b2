package model

import (
	"fmt"
	"slices"
)

// Status is what a report says of a result, or of itself.
type Status string

// The statuses.
const (
	Pass                     Status = "PASS"
	Fail                     Status = "FAIL"
	Skipped                  Status = "SKIPPED"
	UnsupportedVersion       Status = "UNSUPPORTED_VERSION"
	IncompleteImplementation Status = "INCOMPLETE_IMPLEMENTATION"
)

// The reasons for a FAIL.
const (
	ReasonMismatch         = "mismatch"
	ReasonTimeout          = "timeout"
	ReasonCrash            = "crash"
	ReasonLeak             = "leak"
	ReasonSideEffect       = "sideEffect"
	ReasonNondeterministic = "nondeterministic"
	ReasonOverBudget       = "overBudget"
	ReasonInvalidReply     = "invalidReply"
)

// The reasons for which the runner skips a fixture.
const (
	ReasonNotSelected = "notSelected"
	ReasonNotReached  = "notReached"
)

// LeakPlaceholder stands in a report for a leaked diagnostic, whose text is in the
// log alone (§3). It is no token, so no corpus can allow it.
const LeakPlaceholder = "(text withheld)"

// Ran reports whether a result with this status was executed.
func (s Status) Ran() bool { return s == Pass || s == Fail }

// Report is one run of one implementation. Absent evidence is left zero.
type Report struct {
	// Path names the report's file in messages.
	Path           string
	ID             string
	Implementation Implementation
	// Sources are known where Triptych made the run.
	Sources      Sources
	CorpusDigest Digest
	// Normalizer is the program that the results' outputs have been through, if any.
	Normalizer string
	Status     Status
	// Profiles are those that the implementation claims.
	Profiles       []string
	VersionSupport Versions
	Environment    Environment
	Runner         Runner
	// Results are in the order of the file, invalid ones included.
	Results []*Result
	// Seal is the reportDigest. It can be checked only where every result
	// states a digest; otherwise its Content repeats what is stated.
	Seal Seal
	// Shard is zero unless the report is of one part of a run that was split.
	Shard Shard
	// Partial is set where the results are not all from one whole run.
	Partial bool
	// PartialReason says why the run did not finish, where that is known.
	PartialReason string
	// FailedBuild says why a later run of the implementation could not begin, so
	// that the results are not of the code as it stands. It is empty if none failed.
	FailedBuild string
	// Namesakes counts, by fixture id, the tests that do not pass in an imported answer that stands for
	// several tests of one name.
	Namesakes map[string]Count
}

// NamesakeSeparator stands between the messages of several tests of one name, in the first line of their answer's log.
const NamesakeSeparator = "; "

// IsShard reports whether the report is of one part of a run that was split.
func (r *Report) IsShard() bool { return !r.Shard.IsZero() }

// Claims reports whether the report claims a profile.
func (r *Report) Claims(profile string) bool { return slices.Contains(r.Profiles, profile) }

// Implementation identifies one build of one implementation.
type Implementation struct {
	ID      string `json:"id"`
	Version string `json:"version,omitzero"`
	Commit  string `json:"commit,omitzero"`
}

// Environment describes the machine of a run.
type Environment struct {
	ID      string     `json:"id,omitzero"`
	Details Properties `json:",embed"`
}

// Runner describes the program that drove a run.
type Runner struct {
	Name    string     `json:"name,omitzero"`
	Mode    string     `json:"mode,omitzero"`
	Limits  Properties `json:"limits,omitempty"`
	Details Properties `json:",embed"`
}

// Properties are free-form members as text, in which 10 and "10" are the same.
type Properties map[string]string

// Result is what one implementation reports for one fixture.
type Result struct {
	FixtureID           string       `json:"fixtureID"`
	FixtureDigest       Digest       `json:"fixtureDigest"`
	Status              Status       `json:"status"`
	Reason              string       `json:"reason,omitzero"`
	Expected            *Observation `json:"expected"`
	Actual              *Observation `json:"actual,omitzero"`
	RepeatCountExecuted Count        `json:"repeatCountExecuted"`
	// Repeats holds every observation, when more than one was made.
	Repeats       []*Observation `json:"repeats,omitempty"`
	Setup         []SetupStep    `json:"setup,omitempty"`
	Diagnostics   []string       `json:"diagnostics,omitempty"`
	DurationNanos *Count         `json:"durationNanos,omitzero"`
	ResidentBytes *Count         `json:"residentBytes,omitzero"`

	// seal is nil where it would be zero, which saves a fifth of the memory.
	seal *Seal
	// Report is where the result stands, and Line its place there.
	Report *Report `json:"-"`
	Line   int     `json:"-"`
	// FormatError says where and how the result breaks the format. With a fault,
	// only FixtureID, Status and Diagnostics mean anything, and any may be empty. Then
	// Seal.Content is the digest of what was written, less the measurements.
	FormatError string `json:"-"`
	// Log is the last of what was logged for a result that does not pass, such as a
	// traceback. It is kept beside the report and is no part of the evidence (§3).
	Log []string `json:"-"`
}

// Seal returns the resultDigest.
func (r *Result) Seal() Seal {
	if r.seal == nil {
		return Seal{}
	}
	return *r.seal
}

// SetSeal sets the resultDigest.
func (r *Result) SetSeal(seal Seal) { r.seal = &seal }

// noSealNeeded is the seal of every short result. A field of its own would put a Result past 256 bytes.
var noSealNeeded = new(Seal)

// MakeShort marks the pass of a bare test, which is stored as only its id and duration.
func (r *Result) MakeShort() { r.seal = noSealNeeded }

// IsShort reports whether the result is stored as only its id and duration.
func (r *Result) IsShort() bool { return r.seal == noSealNeeded }

// WasLeftOut reports whether the result only stands in for a fixture that a run did not select or reach.
func (r *Result) WasLeftOut() bool {
	return r.Status == Skipped && (r.Reason == ReasonNotSelected || r.Reason == ReasonNotReached)
}

// Place returns the result's file and line.
func (r *Result) Place() string { return fmt.Sprintf("%s:%d", r.Report.Path, r.Line) }

// SetupStep records how an adapter routed one input.
type SetupStep struct {
	Name   string      `json:"name"`
	Source SourceClass `json:"source"`
	// Via is the transition that constructed the value.
	Via string `json:"via,omitzero"`
}

// Statuses lists the statuses.
func Statuses() []Status {
	return []Status{Pass, Fail, Skipped, UnsupportedVersion, IncompleteImplementation}
}

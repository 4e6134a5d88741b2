package model

import (
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// History is a workspace's recorded runs.
type History struct {
	// Runs are oldest first.
	Runs []*Run
	// Warnings name the files that could not be read.
	Warnings []string
}

// Run is what history keeps of one implementation, with one build, at one time.
type Run struct {
	Implementation string
	Build          Build
	Environment    string
	// Time gives the run its place. Recorded, from the clock, orders the runs of one time.
	Time, Recorded time.Time
	// Local is set for a run that is not shared: one of a dirty tree, or one that is Partial.
	Local bool
	// Partial is set for a run of only some fixtures.
	Partial bool
	// Shards identify the reports of a run that was split, each by the start of its digest.
	Shards []string
	// Digest is that of all the run's answers.
	Digest Digest
	// Findings are those about the run as a whole.
	Findings []RunFinding
	// Changes are a partial run's answers. Of a whole run they are those that differ
	// from the implementation's previous whole run, local or shared as this one is.
	Changes []RecordedChange
}

// RunFinding identifies a finding about a run, without its message.
type RunFinding struct {
	Rule           string   `json:"rule"`
	Implementation string   `json:"implementation,omitzero"`
	Subject        string   `json:"subject,omitzero"`
	Items          []string `json:"items,omitempty"`
}

// RecordedChange is a fixture's new answer. The zero RecordedAnswer says that the run lacks it.
type RecordedChange struct {
	FixtureID string
	RecordedAnswer
}

// RecordedAnswers are all the answers of one run, by fixture id.
type RecordedAnswers map[string]RecordedAnswer

// Sorted lists the answers.
func (answers RecordedAnswers) Sorted() SortedAnswers {
	sorted := make(SortedAnswers, 0, len(answers))
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		sorted = append(sorted, RecordedChange{id, answers[id]})
	}
	return sorted
}

// SortedAnswers are all the answers of one run, in order of fixture id.
type SortedAnswers []RecordedChange

// ByID indexes the answers.
func (sorted SortedAnswers) ByID() RecordedAnswers {
	answers := make(RecordedAnswers, len(sorted))
	for _, answer := range sorted {
		answers[answer.FixtureID] = answer.RecordedAnswer
	}
	return answers
}

// RecordedAnswer is what history keeps of an answer.
type RecordedAnswer struct {
	Version FixtureVersion
	// Outcome is nil where a run has no answer to the fixture. Equal outcomes may share one value.
	Outcome *Outcome
}

// Equal reports whether history would write the two alike.
func (a RecordedAnswer) Equal(other RecordedAnswer) bool {
	return a.Version == other.Version && a.Outcome.Equal(other.Outcome)
}

// FixtureVersion is a fixture's revision and the start of its digest, such as "2:9f2c1ab04e77".
// Under a normaliser, which changes what passes as a revision does, "+" and its mark follow.
type FixtureVersion string

// Version identifies the fixture as it now stands, for history.
func (f *Fixture) Version() FixtureVersion {
	text := strconv.AppendUint(make([]byte, 0, 32), uint64(f.Revision), 10)
	text = hex.AppendEncode(append(text, ':'), f.Digest[:6])
	if f.NormalizerMark != "" {
		text = append(append(text, '+'), f.NormalizerMark...)
	}
	return FixtureVersion(text)
}

// DigestStart returns what the version has of the fixture's digest. It is empty if that is not hex.
func (v FixtureVersion) DigestStart() []byte {
	own, _, _ := strings.Cut(string(v), "+")
	_, digits, _ := strings.Cut(own, ":")
	start, err := hex.DecodeString(digits)
	if err != nil {
		return nil
	}
	return start
}

// NormalizerMark returns the mark of the normaliser that the fixture was under, or "".
func (v FixtureVersion) NormalizerMark() string {
	_, mark, _ := strings.Cut(string(v), "+")
	return mark
}

// Revision returns the revision that the version names.
func (v FixtureVersion) Revision() Count {
	digits, _, _ := strings.Cut(string(v), ":")
	revision, _ := strconv.ParseUint(digits, 10, 64) // 0 is no revision
	return Count(revision)
}

// Outcome is how an answer came out, without any log, diagnostic or timing.
type Outcome struct {
	// Class and Rules are the answer's class, and the rules that it breaks.
	Class  string
	Rules  []string
	Status Status
	Reason string
	// Wrong holds the distinct observations that are not right, by digest. Only differing repeats give several.
	Wrong []WrongValue
	// Namesakes is the answer's count in [Report.Namesakes], or 0.
	Namesakes Count
	// End and Line are the failure's kind, where there is no value to compare.
	End, Line string
}

// WrongValue is an observation that is not right.
type WrongValue struct {
	Digest Digest
	// Observation is nil for one that was too large to keep.
	Observation *Observation
}

// Passes reports whether there is an outcome, and it breaks no rule.
func (o *Outcome) Passes() bool { return o != nil && len(o.Rules) == 0 && o.Class == "pass" }

// Equal reports whether two outcomes, either of which may be nil, are alike in every part.
func (o *Outcome) Equal(other *Outcome) bool {
	if o == other || o == nil || other == nil {
		return o == other
	}
	return o.End == other.End && o.Line == other.Line && o.EqualButForKind(other)
}

// EqualButForKind reports whether two outcomes are alike in all that a report says without its log.
func (o *Outcome) EqualButForKind(other *Outcome) bool {
	return o.Class == other.Class && o.Status == other.Status && o.Reason == other.Reason && o.Namesakes == other.Namesakes && slices.Equal(o.Rules, other.Rules) &&
		slices.EqualFunc(o.Wrong, other.Wrong, func(a, b WrongValue) bool { return a.Digest == b.Digest })
}

package compare

import (
	"slices"

	"triptych/compare/internal/lists"
)

// Class is the overall outcome of an answer, or of a fixture across all implementations.
type Class string

// The classes.
const (
	Invalid          Class = "invalid"
	Nondeterministic Class = "nondeterministic"
	Quarantined      Class = "quarantined"
	Failed           Class = "failed"
	Unavailable      Class = "unavailable"
	Pass             Class = "pass"
)

var classes = [...]Class{Invalid, Nondeterministic, Quarantined, Failed, Unavailable, Pass}

// Classes lists the classes, gravest first.
func Classes() []Class { return slices.Clone(classes[:]) }

// rank is lower for a graver class.
func (c Class) rank() int { return slices.Index(classes[:], c) }

// classOf returns the gravest class that one of the findings gives.
func classOf(findings []Finding) Class {
	gravest := len(classes) - 1
	for _, finding := range findings {
		gravest = min(gravest, finding.Rule.Class().rank())
	}
	return classes[gravest]
}

// Rule names something that the specification forbids.
type Rule string

// The rules about one result.
const (
	MissingResult     Rule = "missing-result"
	DuplicateResult   Rule = "duplicate-result"
	InvalidResult     Rule = "invalid-result"
	FixtureDigest     Rule = "fixture-digest"
	ExpectedChanged   Rule = "expected-changed"
	WrongStatus       Rule = "wrong-status"
	SourceClass       Rule = "source-class"
	RepeatCount       Rule = "repeat-count"
	RepeatsDiffer     Rule = "nondeterministic"
	ReferenceMismatch Rule = "reference-mismatch"
	OverBudget        Rule = "over-budget"
	Leak              Rule = "leak"
	FalsePass         Rule = "false-pass"
	ReportedFailure   Rule = "reported-failure"
	NotRun            Rule = "not-run"
)

// The rules about one fixture.
const (
	PairMismatch Rule = "pair-mismatch"
	Quarantine   Rule = "quarantined"
)

// The rules about the run.
const (
	CorpusSeal            Rule = "corpus-seal"
	MissingReport         Rule = "missing-report"
	UnknownImplementation Rule = "unknown-implementation"
	MixedBuilds           Rule = "mixed-builds"
	ReportDigest          Rule = "report-digest"
	CorpusDigest          Rule = "corpus-digest"
	ExtraResult           Rule = "extra-result"
	ResultOrder           Rule = "result-order"
	ReportStatus          Rule = "report-status"
	MissingEvidence       Rule = "missing-evidence"
	ProfileUnclaimed      Rule = "profile-unclaimed"
	VersionSupport        Rule = "version-support"
	Environment           Rule = "environment"
	PartialRun            Rule = "partial-run"
	FailedBuild           Rule = "failed-build"
	LostFixture           Rule = "lost-fixture"
	LostImplementation    Rule = "lost-implementation"
	UnexplainedRevision   Rule = "unexplained-revision"
)

type ruleFacts struct {
	rule    Rule
	class   Class
	section string
}

var ruleTable = [...]ruleFacts{
	{MissingResult, Unavailable, "§11"},
	{DuplicateResult, Invalid, "§11"},
	{InvalidResult, Invalid, "§19"},
	{FixtureDigest, Invalid, "§11"},
	{ExpectedChanged, Invalid, "§12"},
	{WrongStatus, Invalid, "§13, §17"},
	{SourceClass, Invalid, "§6"},
	{RepeatCount, Invalid, "§15"},
	{RepeatsDiffer, Nondeterministic, "§15"},
	{ReferenceMismatch, Failed, "§8, §12"},
	{OverBudget, Failed, "§16"},
	{Leak, Failed, "§3"},
	{FalsePass, Failed, "§17"},
	{ReportedFailure, Failed, "§11"},
	{NotRun, Unavailable, "§17"},
	{PairMismatch, Failed, "§11, §12"},
	{Quarantine, Quarantined, "§12"},
	{CorpusSeal, "", "§18"},
	{MissingReport, "", "§11"},
	{UnknownImplementation, "", "§11"},
	{MixedBuilds, "", "§18"},
	{ReportDigest, "", "§7"},
	{CorpusDigest, "", "§11"},
	{ExtraResult, "", "§19"},
	{ResultOrder, "", "§15"},
	{ReportStatus, "", "§19"},
	{MissingEvidence, "", "§7"},
	{ProfileUnclaimed, "", "§10, §13"},
	{VersionSupport, "", "§13"},
	{Environment, "", "§10"},
	{PartialRun, "", "§10, §18"},
	{FailedBuild, "", "§10, §18"},
	{LostFixture, "", "§14"},
	{LostImplementation, "", "§11, §14"},
	{UnexplainedRevision, "", "§14"},
}

// Rules lists every rule, in the order in which they are applied.
func Rules() []Rule { return lists.Map(ruleTable[:], func(facts ruleFacts) Rule { return facts.rule }) }

// Class returns the class of a fixture that breaks the rule. It is empty for a
// rule that is only about the run.
func (r Rule) Class() Class { return r.facts().class }

// Section points to where the specification states the rule: "§8, §12".
func (r Rule) Section() string { return r.facts().section }

func (r Rule) facts() ruleFacts {
	for _, facts := range ruleTable {
		if facts.rule == r {
			return facts
		}
	}
	return ruleFacts{}
}

package compare

import (
	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// Answer is what one implementation reported for one fixture. It is the unit that
// passes or fails, regresses, and gets a decision.
type Answer struct {
	Case           *Case
	Implementation string
	// Result is nil where the result is missing, duplicated or invalid.
	Result *model.Result
	// Reported holds every result that names the fixture, invalid ones too.
	Reported []*model.Result
	// Class follows from this answer's findings alone.
	Class    Class
	Findings Findings
	// Change is empty without a baseline.
	Change Change
	// Previous is the baseline's answer, or nil.
	Previous *Answer
	// Cause is nil for an answer that passes. Part is the part of Cause that holds the answer, if any.
	Cause, Part *Cause

	// group is the answer's index into the case's distinct answers.
	group int
	// symptom is nil unless the answer itself is at fault.
	symptom *symptom
	// logged is read from the log when there is no value to compare. It is nil for most answers, so read it with loggedFailure.
	logged *failure.Failure
	// repeats is set where the answer is nondeterministic.
	repeats *Repeats
	// recorded is set in a baseline that is made from runs, where the run has the answer.
	recorded *model.RecordedAnswer
}

// Passes reports whether the answer breaks no rule.
func (a *Answer) Passes() bool { return a.Class == Pass }

func (a *Answer) fails() bool { return !a.Passes() }

// Status returns the reported status. It is empty unless exactly one result was reported.
func (a *Answer) Status() model.Status {
	if len(a.Reported) != 1 {
		return ""
	}
	return a.Reported[0].Status
}

// Ran reports whether the answer is one valid result, which was executed.
func (a *Answer) Ran() bool { return a.Result != nil && a.Result.Status.Ran() }

// Completed reports whether the implementation ran the fixture to its end.
func (a *Answer) Completed() bool {
	return a.Ran() && a.Result.Actual.ExecutionState == model.Completed
}

// Differences lists where the actual observation departs from the reference.
func (a *Answer) Differences() []diff.Difference {
	if mismatch := a.Findings.Of(ReferenceMismatch); mismatch != nil {
		return mismatch.Differences
	}
	return nil
}

// Divergence lists where the first differing repeat departs from the first repeat.
func (a *Answer) Divergence() []diff.Difference {
	if a.repeats == nil {
		return nil
	}
	return a.repeats.divergence
}

func (a *Answer) sameProjection(other *Answer) bool {
	if a.Result == nil || other.Result == nil {
		return a.Result == other.Result
	}
	return a.Result.Projection().Equal(other.Result.Projection())
}

// referenceInDoubt reports whether the answer departs from a reference that is itself in doubt.
func (a *Answer) referenceInDoubt() bool {
	return a.Completed() && a.Findings.Has(ReferenceMismatch) && a.Case.Findings.Has(Quarantine)
}

// isRedundant reports whether a finding of the rule only follows from another finding.
func (a *Answer) isRedundant(rule Rule) bool {
	switch rule {
	case ReportedFailure:
		return len(a.Findings) > 1
	case ReferenceMismatch:
		return a.Findings.Has(RepeatsDiffer) || a.referenceInDoubt()
	default:
		return false
	}
}

// mainRule returns the rule that explains the answer's other findings, or "" if the answer is not at fault.
func (a *Answer) mainRule() Rule {
	for _, finding := range a.Findings {
		if !a.isRedundant(finding.Rule) && (finding.Rule != FalsePass || !a.referenceInDoubt()) {
			return finding.Rule
		}
	}
	return ""
}

// Log returns the end of the log of an answer that does not pass, such as a traceback.
// It may hold leaked text, so show it only on the local screen.
func (a *Answer) Log() []string {
	if len(a.Reported) != 1 || a.Passes() {
		return nil
	}
	return a.Reported[0].Log
}

// SharedLog is [Answer.Log] for an output that may be published. An answer that leaks has none (§3).
func (a *Answer) SharedLog() []string {
	if a.leaks() {
		return nil
	}
	return a.Log()
}

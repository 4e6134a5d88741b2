package compare

import (
	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// Answer is what one implementation made of one fixture. It is the unit that
// passes or fails, regresses, and is decided.
type Answer struct {
	Case           *Case
	Implementation string
	// Result is nil where the result is missing, duplicated or invalid.
	Result *model.Result
	// Reported holds every result that names the fixture, invalid ones too.
	Reported []*model.Result
	// Class is what this answer's findings alone would make of the fixture.
	Class    Class
	Findings Findings
	// Divergence says where the first repeat that is unlike the first departs from it.
	Divergence []diff.Difference
	// Change is empty without a baseline.
	Change Change
	// Previous is the baseline's answer, or nil.
	Previous *Answer
	// Cause is nil for an answer that passes. Part is the one of its parts that has the answer, if it has parts.
	Cause, Part *Cause

	// group is shared by the case's answers that have one same projection, or none.
	group int
	// symptom is nil where nothing is held against the answer itself.
	symptom *symptom
	// failure is what the log tells, where there is no value to compare.
	failure failure.Failure
	// repeats is set where the answer is nondeterministic.
	repeats *Repeats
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

// isRedundant reports whether breaking a rule only follows from another finding, and so needs no telling.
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

// mainRule returns the rule that explains the answer's other findings; empty if nothing is held against it.
func (a *Answer) mainRule() Rule {
	for _, finding := range a.Findings {
		if !a.isRedundant(finding.Rule) && (finding.Rule != FalsePass || !a.referenceInDoubt()) {
			return finding.Rule
		}
	}
	return ""
}

// Log returns the last of what was logged for an answer that does not pass, such as a traceback.
// It may hold leaked text, so it is for the local screen alone.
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

package compare

import (
	"crypto/sha256"
	"fmt"

	"triptych/model"
	"triptych/model/failure"
)

// FailureOf reads the log of a result that crashed or whose reply could not be used.
// For any other result it is zero: what an adapter logged before a time-out is a matter of chance.
func FailureOf(result *model.Result) failure.Failure {
	switch {
	case !result.Status.Ran():
	case result.Actual.ExecutionState == model.Crashed:
		return failure.OfCrash(result.Log, result.FixtureID)
	case result.Reason == model.ReasonInvalidReply:
		return failure.OfBadReply(result.Log, result.FixtureID)
	}
	return failure.Failure{}
}

// FailureKind tells one failure from another where there is no value to compare: a crash, a bad
// reply or an imported failure. It is zero for any other answer, and where the log is absent.
func (a *Answer) FailureKind() failure.Kind { return a.loggedFailure().Kind }

func (a *Answer) loggedFailure() failure.Failure {
	if a.logged == nil {
		return failure.Failure{}
	}
	return *a.logged
}

// readFailure reads the answer's log. The findings must be set first.
func (a *Answer) readFailure() failure.Failure {
	switch {
	case !a.Ran():
		return failure.Failure{}
	case a.isFailedTest():
		return failure.OfTest(a.Result.Log, a.Result.FixtureID)
	case a.leaks():
		return failure.Failure{Kind: failure.Kind{End: FailureOf(a.Result).End}}
	}
	return FailureOf(a.Result)
}

// isFailedTest reports whether the answer is an imported test failure, which has no value.
func (a *Answer) isFailedTest() bool {
	return !a.Case.comparison.Corpus.HasInputs() && a.Ran() && a.Result.Actual.Artifact == nil &&
		(a.Findings.Has(ReferenceMismatch) || a.Findings.Has(RepeatsDiffer))
}

// leaks reports whether the answer's log may hold the text of a leaked diagnostic.
// An adapter that leaks some text is likely to print it too, so none of that log is shared.
func (a *Answer) leaks() bool {
	return a.Findings.Has(Leak) || len(a.Reported) == 1 && failure.Leaks(a.Reported[0].Log) != nil
}

// kindDigest hashes what only the log says about a failure, and is zero if it says nothing.
// A test that failed with no message has one too, to tell it from one with a message.
func (a *Answer) kindDigest() model.Digest {
	if a.Result == nil {
		return model.Digest{}
	}
	kind, leaks := a.FailureKind(), failure.KindsOfLeaks(a.Result.Log)
	if kind == (failure.Kind{}) && leaks == nil && !a.isFailedTest() {
		return model.Digest{}
	}
	return sha256.Sum256(fmt.Appendf(nil, "kind %+q %+q %+q", kind.End, kind.Line, leaks))
}

// failsAsDecided reports whether the failure is of the kind that was decided. A decision with no
// kind matches any. Without a log, only the report that the decision was made on matches.
func (a *Answer) failsAsDecided(decision *model.Decision) bool {
	switch {
	case decision.Kind.IsZero() || decision.Kind == a.kindDigest():
		return true
	case a.Result == nil || len(a.Result.Log) > 0:
		return false
	}
	return !decision.Report.IsZero() && decision.Report == a.Result.Report.Seal.Content
}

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
func (a *Answer) FailureKind() failure.Kind { return a.failure.Kind }

// readFailure needs the answer's findings.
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

// isFailedTest reports whether the answer is another tool's word that a test failed, with no value.
func (a *Answer) isFailedTest() bool {
	return !a.Case.comparison.Corpus.HasInputs() && a.Ran() && a.Result.Actual.Artifact == nil &&
		(a.Findings.Has(ReferenceMismatch) || a.Findings.Has(RepeatsDiffer))
}

// leaks reports whether the answer's log may hold the text of a leaked diagnostic.
// An adapter that leaks some text is apt to print it too, so none of that log is shared.
func (a *Answer) leaks() bool {
	return a.Findings.Has(Leak) || len(a.Reported) == 1 && failure.Leaks(a.Reported[0].Log) != nil
}

// kindDigest identifies what only the log tells of a failure, without quoting it; zero if that is nothing.
// A test that failed with no message has one too, so that it is told from any with a message.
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

// failsAsDecided reports whether the failure is of the kind that was decided. A decision without a kind holds for any.
// Where the log is absent, only the very report that was decided is known to be of that kind.
func (a *Answer) failsAsDecided(decision *model.Decision) bool {
	switch {
	case decision.Kind.IsZero() || decision.Kind == a.kindDigest():
		return true
	case a.Result == nil || len(a.Result.Log) > 0:
		return false
	}
	return !decision.Report.IsZero() && decision.Report == a.Result.Report.Seal.Content
}

// Description is the answer's. It adds the remedy where the decision is stale only for want of a log.
func (d Decided) Description() string {
	if d.State == Stale && d.Result != nil && len(d.Result.Log) == 0 && d.hasFingerprint(d.Decision.Fingerprint) {
		return d.Answer.Description() + "; no log says how, so put the .log file beside " + d.Result.Report.Path + " or decide again"
	}
	return d.Answer.Description()
}

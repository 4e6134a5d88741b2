package compare

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// maxFailingRuns is the number of failing runs in a row after which an answer no longer comes and goes.
const maxFailingRuns = 10

// FlakyCandidates lists the answers that the ruling flaky is about when no implementation is named: those that history
// shows to come and go, else those that fail, else those that once failed, else the only one.
func (k *Case) FlakyCandidates() []*Answer {
	onceFailed := func(a *Answer) bool { return len(a.faultsSeen()) > 0 }
	isAlone := func(*Answer) bool { return len(k.Answers) == 1 }
	for _, isCandidate := range []func(*Answer) bool{(*Answer).ComesAndGoes, (*Answer).fails, onceFailed, isAlone} {
		if candidates := lists.Filter(k.Answers, isCandidate); len(candidates) > 0 {
			return candidates
		}
	}
	return nil
}

// IsFlaky reports whether one build is known to have given different answers, in these repeats or in history.
func (a *Answer) IsFlaky() bool { return a.Findings.Has(RepeatsDiffer) || a.Past().IsFlaky() }

// ComesAndGoes reports whether the answer is flaky or flipping.
func (a *Answer) ComesAndGoes() bool { return a.IsFlaky() || a.Past().IsFlipping() }

// WhyNotFlaky says why the ruling flaky cannot cover the answer as it stands. It is empty if it can.
func (a *Answer) WhyNotFlaky() string {
	switch {
	case a.Implementation == "":
		return "it is no implementation's answer"
	case a.Passes():
		return ""
	case !a.isRecordable() || a.Class == Invalid:
		return "its result is missing or invalid"
	case a.Case.Fixture.Draft:
		return "no answer to a draft can pass"
	case a.leaks():
		return "it leaks a diagnostic"
	case a.keepsFailing():
		return fmt.Sprintf("it has failed %d runs in a row", maxFailingRuns)
	}
	return ""
}

// keepsFailing counts only shared runs and the reports, so that every checkout comes to the same result.
func (a *Answer) keepsFailing() bool {
	failing := 0
	for run := a.Case.comparison.History().Current(a.Implementation); run != nil && failing < maxFailingRuns; run = run.Previous {
		outcome := run.Answer(a.Case.Fixture.ID).Outcome
		if outcome.Passes() {
			break
		}
		if outcome != nil {
			failing++
		}
	}
	return failing == maxFailingRuns
}

// isFlakyAsDecided reports whether a decision with the ruling flaky covers the answer.
func (a *Answer) isFlakyAsDecided(decision *model.Decision) bool {
	switch {
	case decision.Fingerprint != a.Case.Fixture.Digest || a.WhyNotFlaky() != "":
		return false
	case a.Passes():
		return true
	case len(a.Log()) == 0 && !decision.Report.IsZero() && decision.Report == a.Result.Report.Seal.Content:
		return true // the very report that was looked at, without its log
	}
	return every(faultsOf(a.Case.Fixture.Version(), a.outcome()), func(fault model.Digest) bool { return slices.Contains(decision.Seen, fault) })
}

// faultsSeen identifies each way in which the answer has been wrong for the fixture as it now is.
func (a *Answer) faultsSeen() []model.Digest {
	version := a.Case.Fixture.Version()
	faults := faultsOf(version, a.outcome())
	for _, span := range a.Past().Spans() {
		if span.Version == version {
			faults = append(faults, faultsOf(version, span.Outcome)...)
		}
	}
	return faults
}

// faultsOf identifies each thing that is wrong in an outcome, whether it came alone or in one repeat among others.
// Decisions store these digests, so the bytes that are hashed must never change.
func faultsOf(version model.FixtureVersion, o *model.Outcome) []model.Digest {
	if o.Passes() {
		return nil
	}
	faults := lists.Map(o.Wrong, func(w model.WrongValue) string { return fmt.Sprintf("value %s %+q %+q", w.Digest, o.End, o.Line) })
	for _, rule := range o.Rules {
		switch Rule(rule) {
		case RepeatsDiffer, ReferenceMismatch, ReportedFailure, FalsePass: // these follow from the values
		case NotRun:
			faults = append(faults, fmt.Sprintf("status %s %+q", o.Status, o.Reason))
		default:
			faults = append(faults, "rule "+rule)
		}
	}
	if len(faults) == 0 || o.Reason == model.ReasonSideEffect {
		faults = append(faults, fmt.Sprintf("status %s %+q", o.Status, o.Reason))
	}
	if o.Namesakes > 1 {
		faults = append(faults, "namesakes "+o.Namesakes.String())
	}
	return lists.Map(faults, func(fault string) model.Digest { return sha256.Sum256(fmt.Appendf(nil, "flaky %s %s", version, fault)) })
}

// decideFlaky completes a decision with the ruling flaky. It keeps what the decision has seen already.
func (a *Answer) decideFlaky(decision model.Decision) model.Decision {
	decision.Fingerprint = a.Case.Fixture.Digest
	decision.Kind = model.Digest{}
	seen := slices.Concat(decision.Seen, a.faultsSeen())
	slices.SortFunc(seen, func(a, b model.Digest) int { return bytes.Compare(a[:], b[:]) })
	decision.Seen = slices.Compact(seen)
	return decision
}

// Decide is [Answer.Decide], but a ruling flaky that is given again goes on covering what it covered.
// Some of that may have been seen only on another machine.
func (r *Reviews) Decide(a *Answer, template model.Decision) model.Decision {
	template.Seen = nil
	if earlier := r.OfAnswer(a).Decision; earlier != nil && earlier.Fingerprint == a.Case.Fixture.Digest {
		template.Seen = earlier.Seen
	}
	return a.decide(template)
}

// NeedHistory reports whether a decision in force has the ruling flaky, whose state depends on the latest runs.
func (r *Reviews) NeedHistory() bool {
	return slices.ContainsFunc(r.byCase, func(decided []Decided) bool {
		return slices.ContainsFunc(decided, func(d Decided) bool { return d.Decision.Ruling == model.Flaky })
	})
}

// isKnownFlake reports whether a fresh ruling flaky covers the answer.
func (r *Reviews) isKnownFlake(a *Answer) bool {
	review := r.OfAnswer(a)
	return review.State == Fresh && review.Decision.Ruling == model.Flaky
}

// FlakyInThisBuild lists the answers that the very build of the reports is known to have given differently,
// though the reports do not show it. The comparison must have a history.
func (c *Comparison) FlakyInThisBuild() (flaky []*Answer) {
	for at, name := range c.Corpus.Implementations {
		s := c.History().series[name]
		if s.current == nil {
			continue
		}
		var witnesses []witness
		for _, run := range slices.Backward(s.all) {
			if isOfOneBuild(run.Run, s.current.Run) {
				witnesses = append(witnesses, witness{run, buildKey(run.Run)})
			}
		}
		for _, k := range c.Cases {
			if a := k.Answers[at]; !a.Findings.Has(RepeatsDiffer) && s.variesWithinABuild(k.Fixture.ID, witnesses) {
				flaky = append(flaky, a)
			}
		}
	}
	return flaky
}

// isOfOneBuild reports whether nothing that is stated or was seen tells the builds of two runs apart.
func isOfOneBuild(a, b *model.Run) bool {
	return a.Environment == b.Environment && a.Build.Version == b.Build.Version && a.Build.Commit == b.Build.Commit && a.Build.Difference(b.Build) == ""
}

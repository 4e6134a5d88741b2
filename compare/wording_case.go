package compare

import (
	"cmp"
	"fmt"
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
	"triptych/model/failure"
)

// Summary says in at most 28 escaped characters what is wrong with the case; empty if it passes.
// It describes the first of the case's causes.
func (k *Case) Summary() string { return k.SummaryOf(nil) }

// SummaryOf is Summary, but describes the given cause if the case has it.
func (k *Case) SummaryOf(cause *Cause) string {
	if len(k.Causes) == 0 {
		return ""
	}
	if cause == nil || !slices.Contains(k.Causes, cmp.Or(cause.Parent, cause)) {
		cause = k.Causes[0]
	}
	return k.symptomIn(cause).summary()
}

// symptomIn returns the symptom for which the case is in a cause.
func (k *Case) symptomIn(cause *Cause) *symptom {
	if cmp.Or(cause.Parent, cause) == k.cause {
		return k.symptom
	}
	return cmp.Or(cause.Answers(k)[0].symptom, k.symptom)
}

// Summary says in at most 28 escaped characters what is wrong with the answer; empty if it passes.
func (a *Answer) Summary() string {
	if a.Passes() {
		return ""
	}
	return cmp.Or(a.symptom, a.Case.symptom).summary()
}

// Description says on one line what the wrong answer is, with its particulars; empty if it passes.
// It may hold text from files.
func (a *Answer) Description() string {
	rule := a.mainRule()
	s := cmp.Or(a.symptom, a.Case.symptom)
	switch {
	case a.Passes():
		return ""
	case s.kind == failedWithText:
		return cmp.Or(a.loggedFailure().Message, s.detail)
	case a.abortedWithLog():
		aborted := a.abortedSymptom()
		aborted.got = inParens(a.loggedFailure().End) + afterColon(a.loggedFailure().Message)
		return aborted.text(false)
	case rule == "" && !a.Findings.Has(ReferenceMismatch):
		return s.text(false)
	case rule != "" && rule != ReferenceMismatch:
		return a.Findings.Of(rule).Message
	case !a.sameOutcome():
		return new(a.mismatchSymptom()).text(false)
	}
	return a.Findings.Of(ReferenceMismatch).Message
}

// abortedWithLog reports whether the answer's main fault is that it did not complete, and its log says why.
func (a *Answer) abortedWithLog() bool {
	rule := a.mainRule()
	return a.FailureKind() != (failure.Kind{}) && !a.Completed() && (rule == "" || rule == ReferenceMismatch)
}

// sameOutcome reports whether an answer that ran ended as the reference does.
func (a *Answer) sameOutcome() bool {
	got := a.Result.Actual
	want := a.Case.Fixture.ReferenceFor(got)
	return want.ExecutionState == got.ExecutionState && want.Outcome == got.Outcome
}

// Example says on one line what the cause looks like in one of its cases, beyond
// what its sentence says. It may hold text from files.
func (c *Cause) Example(k *Case) string {
	a := c.Answers(k)[0]
	switch {
	case k.Fixture.Draft:
		return k.Fixture.Title
	case a.Implementation == "" || a.Cause != cmp.Or(c.Parent, c) || c.Rule == Quarantine && !k.Unanimous():
		return k.Findings.Of(c.Rule).Message
	case a.symptom != nil && a.symptom.kind == failedWithText:
		return a.Description()
	case c.Rule == NotRun || c.Rule == MissingResult, c.Rule.Class() != Invalid && c.Rule != RepeatsDiffer && !a.sameOutcome():
		return k.Fixture.Title
	case a.Findings.Has(FalsePass) && c.Rule != FalsePass:
		return a.Description() + ", yet it says PASS"
	}
	return a.Description()
}

// Reason is one thing that is wrong with a fixture, and whose answers have it.
type Reason struct {
	Class Class
	// Answers is empty where the fixture itself, or a pair, is at fault.
	Answers Group
	// Text follows the implementations' names. It may hold text from files.
	Text string
}

// Reasons says why a fixture does not pass. It leaves out what only follows from
// another finding, and says once what holds for several answers that changed alike.
func (k *Case) Reasons() []Reason {
	var reasons []Reason
	if k.symptom != nil && k.symptom.rule == Quarantine {
		reasons = append(reasons, Reason{Class: Quarantined, Text: k.symptom.text(false)})
	}
	for _, a := range k.Answers {
		for _, finding := range a.Findings {
			if a.isRedundant(finding.Rule) {
				continue
			}
			text := a.reasonText(finding)
			at := slices.IndexFunc(reasons, func(r Reason) bool {
				return r.Text == text && (r.Answers[0].Change == Regressed) == (a.Change == Regressed)
			})
			if at < 0 {
				at = len(reasons)
				reasons = append(reasons, Reason{Class: finding.Rule.Class(), Text: text})
			}
			reasons[at].Answers = append(reasons[at].Answers, a)
		}
	}
	if pair := k.Findings.Of(PairMismatch); pair != nil && reasons == nil {
		return []Reason{{Class: Failed, Text: pair.Message}}
	}
	return reasons
}

func (a *Answer) reasonText(finding Finding) string {
	toldByCause := []Rule{ReferenceMismatch, RepeatsDiffer, NotRun, MissingResult}
	switch {
	case finding.Rule == ReportedFailure:
		return "equals the reference, but " + finding.Message
	case finding.Rule == FalsePass:
		return "says PASS, which is not true"
	case finding.Rule != a.mainRule() || !slices.Contains(toldByCause, finding.Rule):
		return fmt.Sprintf("[%s] %s", finding.Rule, finding.Message)
	case a.symptom.kind == failedWithText && a.Description() != "failed":
		return "failed: " + a.Description()
	case a.abortedWithLog():
		return a.Description()
	}
	if a.symptom.shown != nil {
		return a.symptom.text(false)
	}
	return a.Cause.Text
}

// Faults returns the case's findings for a person to read. It leaves out each that
// only follows from another, and makes one of those that went wrong in the same way.
func (k *Case) Faults() (faults Findings) {
	if quarantine := k.Findings.Of(Quarantine); quarantine != nil {
		faults = append(faults, *quarantine)
	}
	for _, a := range k.Answers {
		for _, finding := range a.Findings {
			if !a.isRedundant(finding.Rule) {
				finding.Message = a.faultText(finding)
				faults = append(faults, finding)
			}
		}
	}
	blameless := lists.Filter(k.distinct, func(a *Answer) bool { return len(a.Findings) == 0 })
	if pair := k.Findings.Of(PairMismatch); pair != nil && len(blameless) > 1 && !every(blameless, (*Answer).IsOneOfSeveralRight) {
		faults = append(faults, *pair)
	}
	return faults.Merged()
}

// faultText leaves the values to the diff and the amounts to the table of measures, so that like faults read alike.
func (a *Answer) faultText(finding Finding) string {
	switch {
	case finding.Rule == ReferenceMismatch && a.mainRule() == ReferenceMismatch:
		return a.reasonText(finding)
	case finding.Rule == ReferenceMismatch, finding.Rule == OverBudget:
		return a.symptomOf(finding.Rule).text(false)
	}
	return finding.Message
}

// Insight is a remark on an answer's slots, failure order or repeats that its findings do not make.
type Insight struct {
	// Text names the implementations, and Values may give the values behind it.
	Text, Values string
}

// Insights returns the insights on some answers to one fixture. One that holds for several is listed once.
func Insights(answers []*Answer) []Insight {
	var insights []Insight
	names := map[Insight][]string{}
	for _, a := range answers {
		for _, insight := range a.insights() {
			if names[insight] == nil {
				insights = append(insights, insight)
			}
			names[insight] = append(names[insight], a.Implementation)
		}
	}
	for i, insight := range insights {
		insights[i].Text = model.FirstFew(slices.Compact(names[insight])) + " " + insight.Text
	}
	return insights
}

func (a *Answer) insights() (insights []Insight) {
	const maxVariants = 5
	k := a.Case
	for _, fault := range k.SlotFaults(a) {
		insights = append(insights, Insight{Text: fault.String()})
	}
	if standing := k.Standing(a); standing.Answered && standing.Rung != 1 && len(k.Fixture.Precedence) > 0 {
		insights = append(insights, Insight{Text: standing.String()})
	}
	repeats := a.DifferingRepeats()
	if repeats == nil {
		return insights
	}
	insights = append(insights, Insight{Text: "varied at " + model.FirstFew(repeats.VaryingPaths())})
	for _, variant := range repeats.Variants[:min(len(repeats.Variants), maxVariants)] {
		often := " in " + model.Number(variant.Count) + " of " + model.Plural(len(repeats.Sequence), "repeat")
		if variant.IsReference {
			insights = append(insights, Insight{Text: "gave the reference" + often})
		} else {
			insights = append(insights, Insight{"gave variant " + variant.Label + often, repeats.Departures(variant)[0].String()})
		}
	}
	return insights
}

// Description is [Answer.Description], with the remedy if the decision is stale only because the log is missing.
func (d Decided) Description() string {
	if d.State == Stale && d.Result != nil && len(d.Result.Log) == 0 && d.hasFingerprint(d.Decision.Fingerprint) {
		return d.Answer.Description() + "; no log says how, so put the .log file beside " + d.Result.Report.Path + " or decide again"
	}
	return d.Answer.Description()
}

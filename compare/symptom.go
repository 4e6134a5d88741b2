package compare

import (
	"fmt"
	"slices"

	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// symptom is the chief thing that is wrong with an answer, or with its fixture.
// It is a value: like symptoms make one cause, and only wording_symptom.go puts them into words.
type symptom struct {
	rule   Rule
	manner manner
	// path is where it shows, if anywhere.
	path diff.Path
	// want and got are what recurs from fixture to fixture: tokens, types and domains, never data.
	want, got string
	// who and against are set for a draft, in which some implementations depart from others.
	who, against string
	// detail is this one answer's own, such as a count. It parts no cause.
	detail string
	// coarse is the manner and got that the symptom has if the failure's kind is left aside; nil if it can have none.
	coarse *symptom
}

// manner is the way in which a rule is broken. For a difference from the
// reference it follows from the difference's kind.
type manner uint8

const (
	noResult manner = iota
	severalResults
	malformedResult
	staleDigest
	otherExpectation
	unsupportedYetClaimed
	answeredUnclaimed
	misrouted
	otherRepeatCount
	repeatsWithheld
	varied
	actualIsNoRepeat
	admittedNondeterminism
	overBudget
	leaked
	saidFail
	saidPassWithFailure
	unsupported
	incomplete
	skipped
	heldByCorpus
	agreedDraft
	unansweredDraft
	pairDiffers
	failedWithText

	crashed
	timedOut
	noObservation
	rejected
	extraFailure
	accepted
	noFailure
	laterFailure
	otherFailure
	otherLimit
	noField
	extraField
	otherField

	slotsCollapsed
	slotSplit
	slotRebound
	slotUndeclared
	missingItems
	extraItems
	repeatedMember
	missingValue
	missingField
	additionalField
	repeatedField
	otherOrder
	swapped
	otherToken
	otherBytes
	otherScalar
)

// diagnose finds the symptoms of a judged case. It has some exactly when it does not pass.
func (k *Case) diagnose() {
	if k.Class == Pass {
		return
	}
	explained := false
	for _, a := range k.Answers {
		if rule := a.chiefRule(); rule != "" {
			a.symptom = a.symptomOf(rule)
			explained = explained || rule.Class() == Failed
		}
	}
	switch {
	case k.Fixture.Draft:
		k.symptom = k.draftSymptom()
	case k.Findings.Has(Quarantine) && k.agreesAgainstReference():
		k.symptom = new(k.Answers[0].mismatchSymptom())
		k.symptom.rule = Quarantine
	case k.Findings.Has(Quarantine):
		k.symptom = &symptom{rule: Quarantine, manner: heldByCorpus}
	case k.Class == Failed && !explained:
		disagreeing := k.disagreeing()
		k.symptom = &symptom{rule: PairMismatch, manner: pairDiffers, got: differingItems(disagreeing[0], disagreeing[1])}
	}
}

func (a *Answer) symptomOf(rule Rule) *symptom {
	// Equal values differ from the reference alike, but equal failures can be of different kinds.
	equal := a.Case.distinct[a.group].symptom
	if rule == ReferenceMismatch && equal != nil && equal.rule == rule && equal.coarse == nil {
		return equal
	}
	s := a.describeBreach(rule)
	s.rule = rule
	return &s
}

func (a *Answer) describeBreach(rule Rule) symptom {
	fixture, result := a.Case.Fixture, a.Result
	switch rule {
	case MissingResult:
		return symptom{manner: noResult}
	case DuplicateResult:
		return symptom{manner: severalResults, detail: model.Number(len(a.Reported))}
	case InvalidResult:
		return symptom{manner: malformedResult}
	case FixtureDigest:
		return symptom{manner: staleDigest}
	case ExpectedChanged:
		return symptom{manner: otherExpectation}
	case WrongStatus:
		if result.Status == model.UnsupportedVersion {
			return symptom{manner: unsupportedYetClaimed}
		}
		return symptom{manner: answeredUnclaimed}
	case SourceClass:
		return symptom{manner: misrouted, got: quotation(a.Findings.Of(rule).Message)}
	case RepeatCount:
		if executed := result.RepeatCountExecuted; executed != fixture.RepeatCount {
			return symptom{manner: otherRepeatCount, detail: fmt.Sprintf("%s of %s", executed, fixture.RepeatCount)}
		}
		return symptom{manner: repeatsWithheld, detail: fmt.Sprintf("%d of %s", len(result.Repeats), fixture.RepeatCount)}
	case RepeatsDiffer:
		return a.repeatsSymptom()
	case ReferenceMismatch:
		if a.isFailedTest() {
			return a.failedTestSymptom()
		}
		return a.mismatchSymptom()
	case OverBudget:
		return budgetSymptom(exceeded(fixture, result))
	case Leak:
		leaks := slices.Concat(failure.Leaks(result.Log), Leaked(a.Case.comparison.Corpus, result))
		return symptom{manner: leaked, got: quotation(leaks[0])}
	case FalsePass:
		return symptom{manner: saidPassWithFailure, got: aside(result.Reason)}
	default:
		return symptom{manner: mannerOfStatus[result.Status], got: aside(result.Reason)}
	}
}

var mannerOfStatus = map[model.Status]manner{
	model.Fail: saidFail, model.Skipped: skipped, model.UnsupportedVersion: unsupported, model.IncompleteImplementation: incomplete,
}

func (a *Answer) repeatsSymptom() symptom {
	switch series := a.repeats; {
	case len(series.Variants) > 1:
		return symptom{manner: varied, path: a.Divergence[0].Steps(), detail: model.Plural(len(series.Variants), "variant") + " in " + model.Number(len(series.Sequence))}
	case repeatsDiffer(a.Result):
		return symptom{manner: actualIsNoRepeat}
	}
	return symptom{manner: admittedNondeterminism}
}

func budgetSymptom(measures []Measure) symptom {
	var names []string
	for _, measure := range measures {
		names = append(names, measure.Name)
	}
	used, _ := measures[0].Amounts()
	return symptom{manner: overBudget, got: model.Series(names), detail: used}
}

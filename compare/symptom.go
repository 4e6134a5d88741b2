package compare

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
	"triptych/model/failure"
)

// symptom is the main thing that is wrong with an answer, or with its fixture.
// Like symptoms make one cause. All fields but detail and shown go into the cause's id.
type symptom struct {
	rule Rule
	kind symptomKind
	// path is where it shows, if anywhere.
	path diff.Path
	// want and got hold only what recurs from fixture to fixture: tokens, types and domains, never data.
	want, got string
	// who and against are set for a draft, in which some implementations depart from others.
	who, against string
	// unanimous is set if every implementation departs from the reference in this way.
	unanimous bool
	// detail is particular to one answer, such as a count. Only summaries use it.
	detail string
	// shown, if set, has clearer words for people. Ids do not use it.
	shown *shownWords
	// coarse has the kind and got to use when the failure's kind is ignored. It is nil unless a log was read.
	coarse *symptom
	// loggedBy is the answer from whose log got is taken, if it is.
	loggedBy *Answer
}

// diagnose finds the symptoms of a judged case. Every case that does not pass gets at least one.
func (k *Case) diagnose() {
	if k.Class == Pass {
		return
	}
	explained := false
	for _, a := range k.Answers {
		if rule := a.mainRule(); rule != "" {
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
		k.symptom.unanimous = true
	case k.Findings.Has(Quarantine):
		k.symptom = &symptom{rule: Quarantine, kind: heldByCorpus}
	case k.Class == Failed && !explained:
		disagreeing := k.disagreeing()
		k.symptom = &symptom{rule: PairMismatch, kind: pairDiffers, got: differingItems(disagreeing[0], disagreeing[1])}
	}
}

func (a *Answer) symptomOf(rule Rule) *symptom {
	// Equal answers share a symptom, unless it comes from a log: their logs may differ.
	equal := a.Case.distinct[a.group].symptom
	if rule == ReferenceMismatch && equal != nil && equal.rule == rule && equal.coarse == nil {
		return equal
	}
	s := a.newSymptom(rule)
	s.rule = rule
	return &s
}

func (a *Answer) newSymptom(rule Rule) symptom {
	fixture, result := a.Case.Fixture, a.Result
	switch rule {
	case MissingResult:
		return symptom{kind: noResult}
	case DuplicateResult:
		return symptom{kind: severalResults, detail: model.Number(len(a.Reported))}
	case InvalidResult:
		return symptom{kind: malformedResult}
	case FixtureDigest:
		if result.FixtureDigest == fixture.Digest {
			return symptom{kind: staleNormalizer}
		}
		return symptom{kind: staleDigest}
	case ExpectedChanged:
		return symptom{kind: otherExpectation}
	case WrongStatus:
		if result.Status == model.UnsupportedVersion {
			return symptom{kind: unsupportedYetClaimed}
		}
		return symptom{kind: answeredUnclaimed}
	case SourceClass:
		return symptom{kind: misrouted, got: excerpt(strings.Join(setupFaults(fixture, result), "; "))}
	case RepeatCount:
		if executed := result.RepeatCountExecuted; executed != fixture.RepeatCount {
			return symptom{kind: otherRepeatCount, detail: fmt.Sprintf("%s of %s", executed, fixture.RepeatCount)}
		}
		return symptom{kind: repeatsWithheld, detail: fmt.Sprintf("%d of %s", len(result.Repeats), fixture.RepeatCount)}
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
		return symptom{kind: leaked, got: excerpt(leaks[0])}
	case FalsePass:
		return symptom{kind: saidPassWithFailure, got: inParens(result.Reason)}
	default:
		return symptom{kind: kindOfStatus[result.Status], got: inParens(result.Reason)}
	}
}

var kindOfStatus = map[model.Status]symptomKind{
	model.Fail: saidFail, model.Skipped: skipped, model.UnsupportedVersion: unsupported, model.IncompleteImplementation: incomplete,
}

func (a *Answer) repeatsSymptom() symptom {
	series := a.repeats
	switch {
	case len(series.Variants) > 1:
		return symptom{kind: varied, path: series.divergence[0].Steps, detail: model.Plural(len(series.Variants), "variant") + " in " + model.Number(len(series.Sequence))}
	case repeatsDiffer(a.Result):
		return symptom{kind: actualIsNoRepeat}
	}
	return symptom{kind: admittedNondeterminism}
}

func budgetSymptom(measures []Measure) symptom {
	names := lists.Map(measures, func(m Measure) string { return m.Name })
	used, _ := measures[0].Amounts()
	return symptom{kind: overBudget, got: model.Series(names), detail: used}
}

// failedTestSymptom returns the symptom of an imported test failure, which has no value to compare.
func (a *Answer) failedTestSymptom() symptom {
	s := noMessageSymptom(a.Result)
	if a.loggedFailure().Message != "" {
		s = symptom{kind: failedWithText, got: a.failureText(), detail: excerpt(a.loggedFailure().Message), loggedBy: a}
	}
	s.coarse = new(firstLineSymptom(a.Result))
	return s
}

func noMessageSymptom(result *model.Result) symptom {
	if state := result.Actual.ExecutionState; state != model.Completed {
		return symptom{kind: kindOfState[state]}
	}
	return symptom{kind: failedWithText, got: " with no message", detail: cmp.Or(result.Actual.Outcome, "failed")}
}

// abortedSymptom returns the symptom of an answer that did not complete.
func (a *Answer) abortedSymptom() symptom {
	kind := kindOfState[a.Result.Actual.ExecutionState]
	return symptom{kind: kind, got: a.failureText(), coarse: &symptom{kind: kind}, loggedBy: a}
}

var kindOfState = map[model.ExecutionState]symptomKind{model.Crashed: crashed, model.TimedOut: timedOut, model.NotExecuted: noObservation}

// failureText returns the failure's kind, escaped, to follow a verb such as "crashed".
func (a *Answer) failureText() string {
	return inParens(a.loggedFailure().End) + afterColon(excerpt(a.loggedFailure().Line))
}

// What a coarse id masks in a log line. These stay as they are when package failure's patterns change.
var (
	pathInText   = regexp.MustCompile(`(?:\b[a-zA-Z][a-zA-Z0-9+.-]*://|\b[A-Za-z]:\\|[\w.~-]*[/\\])[\w.@~%+-]+(?:[/\\][\w.@~%+-]+)*[/\\]?`)
	numberInText = regexp.MustCompile(`\b0[xX][[:xdigit:]]+\b|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|\d+(?:\.\d+)*`)
)

// firstLineSymptom returns the coarse symptom of an imported test failure.
func firstLineSymptom(result *model.Result) symptom {
	for _, line := range result.Log {
		masked := strings.Join(strings.Fields(line), " ")
		if masked == "" {
			continue
		}
		if strings.ContainsAny(masked, `/\`) { // the pattern is slow
			masked = pathInText.ReplaceAllLiteralString(masked, "PATH")
		}
		masked = numberInText.ReplaceAllLiteralString(masked, "N")
		return symptom{kind: failedWithText, got: ": " + excerpt(masked)}
	}
	return noMessageSymptom(result)
}

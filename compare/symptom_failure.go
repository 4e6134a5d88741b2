package compare

import (
	"cmp"
	"regexp"
	"strings"

	"triptych/model"
)

// failedTestSymptom returns the symptom of an imported test failure, which has no value to compare.
func (a *Answer) failedTestSymptom() symptom {
	s := noMessageSymptom(a.Result)
	if a.logged.Message != "" {
		s = symptom{kind: failedWithText, got: a.failureText(), detail: excerpt(a.logged.Message)}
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
	return symptom{kind: kind, got: a.failureText(), coarse: &symptom{kind: kind}}
}

var kindOfState = map[model.ExecutionState]symptomKind{model.Crashed: crashed, model.TimedOut: timedOut, model.NotExecuted: noObservation}

// failureText returns the failure's kind, escaped, to follow a verb such as "crashed".
func (a *Answer) failureText() string {
	return inParens(a.logged.End) + afterColon(excerpt(a.logged.Line))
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

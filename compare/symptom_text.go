package compare

import (
	"cmp"

	"triptych/model"
	"triptych/model/failure"
)

// failedTestSymptom serves another tool's result, which has no value to compare.
func (a *Answer) failedTestSymptom() symptom {
	s := wordlessSymptom(a.Result)
	if a.failure.Message != "" {
		s = symptom{manner: failedWithText, got: kindText(a.FailureKind()), detail: quotation(a.failure.Message)}
	}
	s.coarse = new(firstLineSymptom(a.Result))
	return s
}

// wordlessSymptom serves another tool's result that has no message.
func wordlessSymptom(result *model.Result) symptom {
	if state := result.Actual.ExecutionState; state != model.Completed {
		return symptom{manner: mannerOfState[state]}
	}
	return symptom{manner: failedWithText, got: " with no message", detail: cmp.Or(result.Actual.Outcome, "failed")}
}

// brokenOffSymptom serves an answer that did not complete.
func (a *Answer) brokenOffSymptom() symptom {
	manner := mannerOfState[a.Result.Actual.ExecutionState]
	return symptom{manner: manner, got: kindText(a.FailureKind()), coarse: &symptom{manner: manner}}
}

// kindText follows a verb such as "crashed". It is escaped.
func kindText(kind failure.Kind) string { return aside(kind.End) + afterColon(quotation(kind.Line)) }

func afterColon(text string) string {
	if text == "" {
		return ""
	}
	return ": " + text
}

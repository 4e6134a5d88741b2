package compare

import (
	"cmp"
	"regexp"
	"strings"

	"triptych/model"
)

// What varies between failures that are one fault.
var (
	pathInText   = regexp.MustCompile(`(?:\b[a-zA-Z][a-zA-Z0-9+.-]*://|\b[A-Za-z]:\\|[\w.~-]*[/\\])[\w.@~%+-]+(?:[/\\][\w.@~%+-]+)*[/\\]?`)
	numberInText = regexp.MustCompile(`\b0[xX][[:xdigit:]]+\b|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|\d+(?:\.\d+)*`)
)

// textSymptom serves another tool's result, which has no value to compare: failures
// are alike when the first line of their text is, with paths and numbers masked.
func textSymptom(result *model.Result) symptom {
	line := firstLine(result.Log)
	switch {
	case line != "":
		masked := numberInText.ReplaceAllLiteralString(pathInText.ReplaceAllLiteralString(line, "PATH"), "N")
		return symptom{manner: failedWithText, got: ": " + quotation(masked), detail: quotation(line)}
	case result.Actual.ExecutionState != model.Completed:
		return symptom{manner: mannerOfState[result.Actual.ExecutionState]}
	}
	return symptom{manner: failedWithText, got: " with no message", detail: cmp.Or(result.Actual.Outcome, "failed")}
}

func firstLine(log []string) string {
	for _, line := range log {
		if words := strings.Fields(line); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	return ""
}

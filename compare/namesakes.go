package compare

import (
	"slices"
	"strings"

	"triptych/model"
)

// namesakesNotPassing returns the answer's count in [model.Report.Namesakes], or 0.
func (a *Answer) namesakesNotPassing() model.Count {
	switch {
	case a.recorded != nil && a.recorded.Outcome != nil:
		return a.recorded.Outcome.Namesakes
	case a.Result == nil || a.Result.Report == nil || a.Passes():
		return 0
	}
	return a.Result.Report.Namesakes[a.Result.FixtureID]
}

// mayHideNamesake reports whether a test that did not pass before may be hiding another of its name, which broke since.
// Nothing says which of them a message is from, so a new message counts.
func (a *Answer) mayHideNamesake(earlier *Answer) bool {
	before, now := earlier.namesakesNotPassing(), a.namesakesNotPassing()
	switch {
	case now > max(before, 1):
		return true
	case before == 0 || now == 0 || a.Status() != model.Fail:
		return false
	case earlier.Status() == model.Skipped:
		return true
	}
	known := earlier.failureLine()
	isNew := func(message string) bool { return !strings.Contains(known, message) }
	return known != "" && slices.ContainsFunc(strings.Split(a.failureLine(), model.NamesakeSeparator), isNew)
}

// failureLine returns the line of the answer's kind, also where only history has it.
func (a *Answer) failureLine() string {
	if a.recorded != nil && a.recorded.Outcome != nil {
		return a.recorded.Outcome.Line
	}
	return a.FailureKind().Line
}

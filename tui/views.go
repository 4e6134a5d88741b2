package tui

import (
	"slices"

	"triptych/compare"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// The views of a fixture.
const (
	diffView = iota
	slotsView
	precedenceView
	repeatsView
	inputView
	evidenceView
)

var viewNames = []string{"Diff", "Slots", "Precedence", "Repeats", "Input", "Evidence"}

// viewsWithFindings says, for each view but the diff, whether it shows something that is wrong.
func viewsWithFindings(k *compare.Case) []bool {
	flagged := make([]bool, len(viewNames))
	for _, answer := range k.Answers {
		flagged[slotsView] = flagged[slotsView] || len(k.Fixture.Slots) > 0 &&
			slices.ContainsFunc(answer.Differences(), func(d compare.Difference) bool { return d.Kind == compare.OtherSlot })
		flagged[precedenceView] = flagged[precedenceView] || len(k.Fixture.Precedence) > 0 && answer.Completed() && k.Standing(answer).Rung != 1
	}
	flagged[repeatsView] = k.Findings.Has(compare.RepeatsDiffer) || k.Findings.Has(compare.RepeatCount)
	flagged[inputView] = k.Findings.Has(compare.SourceClass)
	flagged[evidenceView] = slices.ContainsFunc([]compare.Rule{compare.OverBudget, compare.Leak, compare.InvalidResult, compare.DuplicateResult}, k.Findings.Has)
	return flagged
}

// openingView is the diff, unless what is wrong shows only, or better, in another view.
func openingView(k *compare.Case, flagged []bool) int {
	switch {
	case k.Findings.Has(compare.RepeatsDiffer):
		return repeatsView
	case k.Findings.Has(compare.ReferenceMismatch):
		return diffView
	}
	return max(slices.Index(flagged, true), diffView)
}

// page draws one of the views that are only read.
func page(view int, k *compare.Case, decided []compare.Decided, width int) []paint.Line {
	switch view {
	case slotsView:
		return pages.Slots(k, width)
	case precedenceView:
		return pages.Precedence(k, width)
	case inputView:
		return pages.Input(k, width)
	}
	return pages.Evidence(k, decided, width)
}

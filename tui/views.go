package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// view is one way to look at a fixture.
type view int

const (
	diffView view = iota
	slotsView
	precedenceView
	repeatsView
	inputView
	evidenceView
	logView
)

var viewNames = [...]string{"Diff", "Slots", "Precedence", "Repeats", "Input", "Evidence", "Log"}

// viewsOf lists the views that a comparison has anything for. They are the same
// for all its fixtures, so that a view keeps its number from one to the next.
func viewsOf(c *compare.Comparison) (views []view) {
	has := [len(viewNames)]bool{diffView: true, evidenceView: true}
	for _, k := range c.Cases {
		f := k.Fixture
		has[slotsView] = has[slotsView] || len(f.Slots) > 0
		has[precedenceView] = has[precedenceView] || len(f.Precedence) > 0
		has[repeatsView] = has[repeatsView] || f.RepeatCount > 1
		has[inputView] = has[inputView] || len(f.Input) > 0 || k.Findings.Has(compare.SourceClass)
		for _, a := range k.Answers {
			has[repeatsView] = has[repeatsView] || a.Result != nil && len(a.Result.Repeats) > 1 || a.Class == compare.Nondeterministic
			has[logView] = has[logView] || len(a.Log()) > 0
		}
	}
	for v, wanted := range has {
		if wanted {
			views = append(views, view(v))
		}
	}
	return views
}

// viewsWithFindings says, for each view but the diff, whether it shows something that is wrong.
func viewsWithFindings(k *compare.Case) (flagged [len(viewNames)]bool) {
	for _, answer := range k.Answers {
		flagged[slotsView] = flagged[slotsView] || len(k.Fixture.Slots) > 0 &&
			slices.ContainsFunc(answer.Differences(), func(d diff.Difference) bool { return d.Kind == diff.OtherSlot })
		flagged[precedenceView] = flagged[precedenceView] || len(k.Fixture.Precedence) > 0 && answer.Completed() && k.Standing(answer).Rung != 1
		flagged[logView] = flagged[logView] || len(answer.Log()) > 0
	}
	flagged[repeatsView] = k.Findings.Has(compare.RepeatsDiffer) || k.Findings.Has(compare.RepeatCount)
	flagged[inputView] = k.Findings.Has(compare.SourceClass)
	flagged[evidenceView] = slices.ContainsFunc([]compare.Rule{compare.OverBudget, compare.Leak, compare.InvalidResult, compare.DuplicateResult}, k.Findings.Has)
	return flagged
}

// openingView is the diff, unless what is wrong with the answers in focus shows only, or better, in another view.
func openingView(k *compare.Case, in []*compare.Answer, flagged [len(viewNames)]bool) view {
	onlyLogTells := func(a *compare.Answer) bool {
		return len(a.Log()) > 0 && (!a.Completed() || k.Comparison().Corpus.StatusesOnly())
	}
	switch {
	case k.Findings.Has(compare.RepeatsDiffer):
		return repeatsView
	case len(in) > 0 && !slices.ContainsFunc(in, func(a *compare.Answer) bool { return !onlyLogTells(a) }):
		return logView
	case k.Findings.Has(compare.ReferenceMismatch):
		return diffView
	}
	return view(max(slices.Index(flagged[:logView], true), 0))
}

// page draws one of the views that are only read. suspect may be nil.
func page(v view, k *compare.Case, suspect *compare.Answer, decided []compare.Decided, width int) []paint.Line {
	switch v {
	case slotsView:
		return pages.Slots(k, width)
	case precedenceView:
		return pages.Precedence(k, width)
	case inputView:
		return pages.Input(k, width)
	case logView:
		return pages.Log(k, suspect, width)
	default:
		return pages.Evidence(k, decided, width)
	}
}

package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// baselineAction is the key that makes a run the baseline, until another key takes that back.
func (a *app) baselineAction(run *compare.PastRun) action {
	return onCmd("compare with this run, as the baseline", func() tea.Cmd {
		a.since = new(keyOf(run))
		a.notice = paint.Spaced(2, paint.Good.Text("comparing with "+view.RunName(run)), paint.Hint("1", "what changed since"), paint.Hint("B", "undo"))
		a.home.list.wanted = view.ByChange
		return a.load()
	}, "b").hinted("baseline").when(!run.Now)
}

// ownBaselineAction is the key that goes back to the baseline that the explorer began with, or to none.
func (a *app) ownBaselineAction() action {
	return onCmd("stop comparing with the run that you chose", func() tea.Cmd {
		a.since = nil
		a.say("no longer comparing with that run")
		return a.load()
	}, "B").hinted("drop baseline").when(a.since != nil)
}

// isBaseline reports whether the baseline is made from a run, which may be nil.
func (a *app) isBaseline(run *compare.PastRun) bool {
	return slices.Contains(a.comparison.BaselineRuns(), run)
}

// baselineLabel returns "vs" and what the comparison is with, in at most width; nil if there is no baseline, or no room.
func (a *app) baselineLabel(width int) paint.Line {
	const minWidth = len("vs 9f2c1ab0")
	name := a.comparison.BaselineName()
	if name == "" || width < minWidth {
		return nil
	}
	var detail paint.Line
	for _, run := range a.comparison.BaselineRuns() {
		if a.since != nil && keyOf(run) == *a.since {
			name, detail = view.RunName(run), paint.Dim.Text(view.RunDate(run))
		}
	}
	shown := newShortener(nil, width-len("vs ")).of(name).With(paint.Bold)
	return paint.Fitting(width, 1, paint.Spaced(1, paint.Dim.Text("vs"), shown), detail)
}

// sinceRun compares with a run, and with the other implementations as they then stood. It returns nil if the run is gone.
func sinceRun(c *compare.Comparison, key runKey) *compare.Comparison {
	chosen := findRun(c, key)
	if chosen == nil {
		return nil
	}
	runs := []*compare.PastRun{chosen}
	for _, name := range c.Corpus.Implementations {
		for _, run := range slices.Backward(c.History().RunsOf(name)) {
			ofSameCommit := run.Build.Commit != "" && run.Build.Commit == chosen.Build.Commit
			if name != chosen.Implementation && !run.Now && (ofSameCommit || !run.Time.After(chosen.Time)) {
				runs = append(runs, run)
				break
			}
		}
	}
	return c.Since(runs...)
}

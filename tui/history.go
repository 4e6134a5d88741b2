package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// historyList is the runs that changed something, beneath each implementation's trend.
type historyList struct {
	// The rows are worked out when first needed.
	paint.List[historyRow]
	app *app
	// of is the comparison that history was worked out for.
	of      *compare.Comparison
	history view.History
	// causes holds those of what is still broken, by run.
	causes map[*compare.PastRun][]view.CauseShare
	// worstFirst orders the runs by how much of what they broke is still broken, and leaves out the others.
	worstFirst bool
	// unfolded holds the oldest run of each stretch whose runs are listed.
	unfolded map[runKey]bool
	// rowsLine is where the rows were last drawn.
	rowsLine int
}

// historyRow is an entry or, if it is quiet, one run of an unfolded stretch.
type historyRow struct {
	view.HistoryEntry
	quiet bool
}

// runKey identifies a run from one reading of the history to the next.
type runKey struct {
	implementation string
	recorded       int64
	now            bool
}

func keyOf(run *compare.PastRun) runKey {
	return runKey{run.Implementation, run.Recorded.UnixNano(), run.Now}
}

// findRun returns a comparison's run with the key, or nil.
func findRun(c *compare.Comparison, key runKey) *compare.PastRun {
	runs := c.History().RunsOf(key.implementation)
	at := slices.IndexFunc(runs, func(run *compare.PastRun) bool { return keyOf(run) == key })
	if at < 0 || !slices.Contains(c.Corpus.Implementations, key.implementation) {
		return nil
	}
	return runs[at]
}

// newest returns the row's run, or the newest of its stretch; nil if there is no row.
func (r historyRow) newest() *compare.PastRun {
	if len(r.Unchanged) > 0 {
		return r.Unchanged[0]
	}
	return r.Run
}

// key stays the same as new runs join a stretch.
func (r historyRow) key() runKey {
	if len(r.Unchanged) > 0 {
		return keyOf(r.Unchanged[len(r.Unchanged)-1])
	}
	return keyOf(r.Run)
}

func newHistoryList(a *app) *historyList { return &historyList{app: a, unfolded: map[runKey]bool{}} }

func (*historyList) refresh() {}

// update catches up with the comparison, and keeps the cursor on its run.
func (l *historyList) update() {
	if l.of == l.app.comparison {
		return
	}
	l.of = l.app.comparison
	l.history = l.app.loadedHistory
	if l.of != l.app.loaded {
		l.history = view.HistoryOf(l.of)
	}
	l.causes = map[*compare.PastRun][]view.CauseShare{}
	for _, entry := range l.history.Entries {
		if len(entry.StillBroken) > 0 {
			l.causes[entry.Run] = view.CausesIn(entry.StillBroken, entry.Run.Implementation)
		}
	}
	l.worstFirst = l.worstFirst && len(l.causes) > 0
	l.flatten()
}

// flatten rebuilds the rows, and keeps the cursor on its run.
func (l *historyList) flatten() {
	at := l.Current()
	l.Rows = nil
	for _, entry := range l.history.Entries {
		if l.worstFirst && len(entry.StillBroken) == 0 {
			continue
		}
		row := historyRow{HistoryEntry: entry}
		l.Rows = append(l.Rows, row)
		if entry.Run == nil && l.unfolded[row.key()] {
			for _, run := range entry.Unchanged {
				l.Rows = append(l.Rows, historyRow{HistoryEntry: view.HistoryEntry{Run: run}, quiet: true})
			}
		}
	}
	if l.worstFirst {
		slices.SortStableFunc(l.Rows, func(a, b historyRow) int { return len(b.StillBroken) - len(a.StillBroken) })
	}
	if at.newest() != nil {
		l.PointAt(func(r historyRow) bool { return r.key() == at.key() && r.quiet == at.quiet })
	} else {
		l.PointAt(func(r historyRow) bool { return r.Run != nil })
	}
	l.Move(0)
}

func (l *historyList) reorder() {
	l.worstFirst = !l.worstFirst
	l.flatten()
	if l.worstFirst {
		l.At = 0
	}
}

func (l *historyList) open() {
	at := l.Current()
	if at.Run == nil {
		l.unfolded[at.key()] = !l.unfolded[at.key()]
		l.flatten()
		return
	}
	switch cases, gone := view.ChangedIn(l.of, at.Run); {
	case len(cases) > 0:
		l.app.home.showRun(at.Run)
	case gone > 0:
		l.app.warn("what it changed is no longer compared: " + model.Plural(gone, "fixture"))
	default:
		l.app.warn("this run broke, fixed and changed no answer")
	}
}

func (l *historyList) actions() []action {
	l.update()
	at := l.Current()
	run := at.newest()
	if run == nil {
		return nil
	}
	openHint, orderHint := "fixtures", "worst first"
	if at.Run == nil {
		openHint = "runs"
	} else if len(run.Broke)+len(run.Fixed)+len(run.Changed) == 0 {
		openHint = ""
	}
	if l.worstFirst {
		orderHint = "newest first"
	}
	commits := view.CommitRange(run.Previous, run)
	return slices.Concat([]action{
		on("list what the run changed, or the runs that changed nothing", l.open, "enter", "right", "l").hinted(openHint),
		on("order by what is still broken, or by time", l.reorder, "tab").hinted(orderHint).when(len(l.causes) > 0),
		l.app.baselineAction(run),
		onCmd("copy the command that lists the run's commits", func() tea.Cmd { return l.app.copyText("command", commits) }, "y").hinted("copy").when(at.Run != nil && commits != ""),
	}, movement(l))
}

func (l *historyList) click(_, y int) {
	if l.Click(y - l.rowsLine) {
		l.open()
	}
}

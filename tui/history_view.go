package tui

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

func (l *historyList) draw(width, height int) []paint.Line {
	const minRows, maxPane = 5, 12
	l.update()
	lines := slices.Concat(l.trends(width, max(height/5, 1)), historyWarning(l.of, width), l.worst(width, height))
	columns := l.columns(width - 2)
	lines = append(lines, columns.heads().Indent(1))
	l.rowsLine = len(lines)
	room := height - len(lines)
	paneHeight := max(min(room/3, room-minRows, maxPane), 0)
	rows := l.Draw(width, min(room-paneHeight, len(l.Rows)), func(row historyRow, width int) paint.Line { return l.row(row, columns).Cut(width) })
	return slices.Concat(lines, rows, l.pane(width, room-len(rows)))
}

// trends draws up to height trends, with that of the run at the cursor among them and that run's bar lit.
func (l *historyList) trends(width, height int) []paint.Line {
	trends, at := l.history.Trends, l.Current().newest()
	var nameWidth, passingWidth, gainWidth, mostRuns int
	for _, t := range trends {
		nameWidth = max(nameWidth, min(len(t.Implementation), width/5))
		passingWidth = max(passingWidth, paint.Text(t.Passing()).Width())
		gainWidth = max(gainWidth, paint.Text(t.Gain()).Width())
		mostRuns = max(mostRuns, len(t.Runs))
	}
	const gaps, minBars = 9, 8
	bars := min(max(width-nameWidth-passingWidth-gainWidth-gaps, minBars), mostRuns)
	current := slices.IndexFunc(trends, func(t view.Trend) bool { return at != nil && t.Implementation == at.Implementation })
	first := max(current+1-height, 0)
	var lines []paint.Line
	for _, t := range trends[first:min(first+height, len(trends))] {
		line := paint.Spaced(2, paint.Bold.Text(t.Implementation).Fit(nameWidth), sparkline(t, bars, at).Right(bars), paint.Text(t.Passing()).Right(passingWidth))
		lines = append(lines, paint.Fitting(width-2, 2, line, paint.Text(t.Gain())).Indent(2))
	}
	return lines
}

// sparkline lights the bar that stands for a run, if the trend has that run.
func sparkline(t view.Trend, maxBars int, lit *compare.PastRun) paint.Line {
	bars := []rune(strings.ReplaceAll(t.Sparkline(maxBars), "█", "▇")) // a full bar would touch the trend above
	run := slices.Index(t.Runs, lit)
	if run < 0 {
		return paint.Dim.Text(string(bars))
	}
	at := ((run+1)*len(bars) - 1) / len(t.Runs)
	return paint.Join(paint.Dim.Text(string(bars[:at])), paint.Accent.Text(string(bars[at])), paint.Dim.Text(string(bars[at+1:])))
}

// historyWarnings names the files of the history that could not be read.
func historyWarnings(c *compare.Comparison) []string {
	if c.History() == nil {
		return nil
	}
	return c.History().Warnings
}

// historyWarning is one line; the Run tab has each warning in full.
func historyWarning(c *compare.Comparison, width int) []paint.Line {
	warnings := historyWarnings(c)
	if len(warnings) == 0 {
		return nil
	}
	return []paint.Line{paint.Spread(paint.Unsteady.Text("  "+warnings[0]), paint.Hint("3", model.Plural(len(warnings), "warning")+" "), width)}
}

// worst names the run behind most of what is still broken, where the list is too long to see it at a glance.
func (l *historyList) worst(width, height int) []paint.Line {
	const minHeight = 12
	if len(l.causes) == 0 || len(l.history.Entries) < height || height < minHeight {
		return nil
	}
	entry := slices.MaxFunc(l.history.Entries, func(a, b view.HistoryEntry) int { return len(a.StillBroken) - len(b.StillBroken) })
	sentence := paint.Spaced(1, paint.Dim.Text("worst:"), paint.Text(entry.Unfixed()), paint.Dim.Text("since"), paint.Bold.Text(view.RunName(entry.Run)))
	return []paint.Line{inRule(paint.Fitting(width-4, 1, sentence, paint.Dim.Text(view.RunDate(entry.Run))), width)}
}

// historyColumns are the widths of the columns, each with the gap after it. One that has no room is 0.
type historyColumns struct {
	date, implementation, run, broke, fixed, changed, unfixed int
	// ranges is set if there is room for the commit before each run's own.
	ranges bool
}

// columns shares out width: the run and what it broke come first, then the rest.
func (l *historyList) columns(width int) (c historyColumns) {
	const commit, maxName, roomForCause = len("9f2c1ab0  "), 16, 32
	count := func(n int) int { return len(model.Number(n)) + 4 }
	var name, broke, fixed, changed int
	hasCommits := false
	for _, entry := range l.history.Entries {
		if run := entry.Run; run != nil {
			if run.Build.Commit == "" {
				name = max(name, len(view.RunName(run))+2)
			}
			hasCommits = hasCommits || run.Build.Commit != ""
			broke, fixed, changed = max(broke, len(run.Broke)), max(fixed, len(run.Fixed)), max(changed, len(run.Changed))
		}
	}
	width-- // for the sign of the baseline
	take := func(wanted int) int {
		if wanted > width {
			return 0
		}
		width -= wanted
		return wanted
	}
	c.run = take(min(max(name, commit), maxName))
	if len(l.history.Trends) > 1 {
		longest := slices.MaxFunc(l.history.Trends, func(a, b view.Trend) int { return len(a.Implementation) - len(b.Implementation) })
		c.implementation = take(min(len(longest.Implementation)+2, maxName, width/3))
	}
	c.broke = take(max(count(broke), len("broke  ")))
	c.fixed = take(max(count(fixed), len("fixed  ")))
	c.unfixed = take(len("still broken"))
	c.date = take(len("2026-08-12  "))
	if hasCommits && c.run+width >= 2*commit {
		c.run += take(2*commit - c.run)
		c.ranges = true
	}
	if changed > 0 && width >= roomForCause {
		c.changed = take(max(count(changed), len("changed  ")))
	}
	if c.unfixed > 0 {
		c.unfixed += width
	}
	return c
}

// counted sets a cell to the right of a column of counts.
func counted(cell paint.Line, width int) paint.Line { return cell.Right(width - 2).Fit(width) }

func (c historyColumns) heads() paint.Line {
	head := paint.Dim.Text
	run := "run"
	if c.ranges {
		run = "commits"
	}
	return paint.Join(paint.Gap(1), head("date").Fit(c.date), paint.Gap(c.implementation), head(run).Fit(c.run),
		counted(head("broke"), c.broke), counted(head("fixed"), c.fixed), counted(head("changed"), c.changed), head("still broken").Fit(c.unfixed))
}

func (l *historyList) row(row historyRow, c historyColumns) paint.Line {
	var sign paint.Line
	if l.app.isBaseline(row.Run) || !l.unfolded[row.key()] && slices.ContainsFunc(row.Unchanged, l.app.isBaseline) {
		sign = paint.Accent.Text("◆")
	}
	run := row.Run
	if run == nil {
		return paint.Join(sign.Fit(1), paint.Faint.Text("⋯ "), paint.Text(row.Changes()))
	}
	line := paint.Join(sign.Fit(1), paint.Dim.Text(view.RunDate(run)).Fit(c.date), paint.Plain.Text(run.Implementation).Cut(c.implementation-1).Fit(c.implementation),
		runCell(row, c.ranges).Cut(c.run-1).Fit(c.run))
	if row.quiet {
		return paint.Join(line, paint.Faint.Text("no change"))
	}
	if len(run.Broke)+len(run.Fixed) == 0 && (len(run.Changed) == 0 || c.changed == 0) {
		return paint.Join(line, paint.Text(row.Changes()))
	}
	count := func(change compare.Change, transitions []compare.Transition, width int) paint.Line {
		if len(transitions) == 0 {
			return counted(paint.Faint.Text("·"), width)
		}
		return counted(paint.Text(view.ChangeOf(change, model.Number(len(transitions)))), width)
	}
	return paint.Join(line, count(compare.Regressed, run.Broke, c.broke), count(compare.Fixed, run.Fixed, c.fixed), count(compare.Changed, run.Changed, c.changed),
		l.unfixedCell(row, c.unfixed))
}

// runCell returns the run's name, after the commit before it if ranged is set.
func runCell(row historyRow, ranged bool) paint.Line {
	name := paint.Plain.Text(view.RunName(row.Run))
	if len(row.StillBroken) > 0 {
		name = name.With(paint.Bold)
	}
	if !ranged || row.Run.Build.Commit == "" {
		return name
	}
	var from paint.Line
	isBlameless := len(row.Run.Broke) > 0 && !slices.ContainsFunc(row.Run.Broke, func(t compare.Transition) bool { return !t.Revised() })
	if view.CommitRange(row.Run.Previous, row.Run) != "" && !isBlameless {
		from = paint.Dim.Text(compare.ShortCommit(row.Run.Previous.Build.Commit) + "..")
	}
	return paint.Join(from.Right(len("41d07e3a..")), name)
}

// unfixedCell counts what is still broken, and says as much of its causes as fits.
func (l *historyList) unfixedCell(row historyRow, width int) paint.Line {
	const minSentence = 14
	causes := l.causes[row.Run]
	if len(causes) == 0 || width == 0 {
		return nil
	}
	count := (paint.Bad | paint.Bold).Number(len(row.StillBroken))
	detail := paint.Dim.Text("in " + model.Plural(len(causes), "cause"))
	if room := width - count.Width() - 1; len(causes) == 1 && causes[0].Cause != nil && room >= minSentence {
		detail = paint.Dim.Text(causes[0].Cause.Text).Cut(room)
	}
	return paint.Fitting(width, 1, count, detail)
}

// pane tells of the run at the cursor: its commits, what it changed, and the causes of what it broke.
func (l *historyList) pane(width, height int) []paint.Line {
	row := l.Current()
	run := row.newest()
	if run == nil || height < 2 {
		return nil
	}
	if row.Run == nil {
		oldest := row.Unchanged[len(row.Unchanged)-1]
		return []paint.Line{inRule(paint.Text(row.Changes()), width), paint.Spaced(1, paint.Dim.Text(" from"), runTitle(oldest), paint.Dim.Text("to"), runTitle(run))}
	}
	title := paint.Fitting(width-4, 2, runTitle(run), paint.Text(row.Blame()))
	passing := paint.Dim.Text(view.Share(run.Passing, run.Total) + " pass")
	if run.Previous == nil {
		passing = nil
	}
	lines := []paint.Line{inRule(title, width), paint.Fitting(width-2, 2, paint.Text(row.Changes()), paint.Text(row.Unfixed()), passing).Indent(1)}
	if causes := l.causes[run]; len(causes) > 0 {
		return append(lines, causeShares(causes, width, height-len(lines))...)
	}
	lines = append(lines, mendedCauses(l.of, run, width, (height-len(lines)+1)/2)...)
	return append(lines, changedNames(run, width, height-len(lines))...)
}

func runTitle(run *compare.PastRun) paint.Line {
	return paint.Spaced(1, paint.Plain.Text(run.Implementation), paint.Bold.Text(view.RunName(run)), paint.Dim.Text(view.RunDate(run)))
}

// causeShares lists as many causes as there are lines for.
func causeShares(shares []view.CauseShare, width, height int) (lines []paint.Line) {
	countWidth := len(model.Number(len(shares[0].Cases))) + 3
	for i, share := range shares[:min(len(shares), height)] {
		line := paint.Spaced(1, paint.Bold.Number(len(share.Cases)).Right(countWidth), paint.Dim.Text("have no cause now"))
		if cause := share.Cause; cause != nil {
			line = paint.Spaced(1, paint.Bold.Number(len(share.Cases)).Right(countWidth), paint.Text(view.Glyph(cause.Rule.Class())), paint.Plain.Text(cause.Text))
		}
		var more paint.Line
		if i == height-1 && len(shares) > height {
			more = paint.Dim.Text("and " + model.Plural(len(shares)-height, "more cause"))
		}
		lines = append(lines, paint.Spread(line, more, width-1))
	}
	return lines
}

// mendedCauses lists the causes of what a run broke, where all of that has passed again since. Each takes a diff to find, so of many it samples.
func mendedCauses(c *compare.Comparison, run *compare.PastRun, width, height int) (lines []paint.Line) {
	const sampleSize = 100
	sample := run.Broke[:min(len(run.Broke), sampleSize)]
	causes := c.CausesOf(sample)
	for _, cause := range causes[:min(len(causes), height)] {
		count := paint.Bold.Number(len(cause.Transitions))
		if len(sample) < len(run.Broke) {
			count = paint.Spaced(1, count, paint.Dim.Text("of the first "+model.Number(sampleSize)))
		}
		lines = append(lines, paint.Spaced(1, count, paint.Text(view.PastMark(cause.Transitions[0].After)), paint.Plain.Text(cause.Text)).Indent(3).Cut(width-1))
	}
	return lines
}

// changedNames names as many of the fixtures that a run changed as there are lines for.
func changedNames(run *compare.PastRun, width, height int) (lines []paint.Line) {
	names := newShortener(nil, width-10)
	for _, transitions := range [][]compare.Transition{run.Broke, run.Fixed, run.Changed} {
		for _, t := range transitions[:min(len(transitions), height-len(lines))] {
			lines = append(lines, paint.Join(paint.Gap(3), paint.Text(view.PastMark(t.Before)), paint.Faint.Text(" → "), paint.Text(view.PastMark(t.After)), paint.Gap(1), names.of(t.FixtureID)))
		}
	}
	return lines
}

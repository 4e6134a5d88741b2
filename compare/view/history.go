package view

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// History is what a workspace's runs say as a whole.
type History struct {
	Trends []Trend
	// Entries are newest first.
	Entries []HistoryEntry
}

// Trend is how one implementation has done over time.
type Trend struct {
	Implementation string
	// Runs are oldest first. There is at least one.
	Runs []*compare.PastRun
}

// HistoryEntry is a run that changed something, an implementation's first run, or a stretch of runs that changed nothing.
type HistoryEntry struct {
	// Run is nil for a stretch, and Unchanged then holds its runs, newest first.
	Run       *compare.PastRun
	Unchanged []*compare.PastRun
	// StillBroken are the cases in which an answer broke in the run, and has not passed since.
	StillBroken []*compare.Case
}

// HasHistory reports whether one of the compared implementations has two runs to set side by side.
func HasHistory(c *compare.Comparison) bool {
	return slices.ContainsFunc(c.Corpus.Implementations, c.History().HasSeveralRuns)
}

// HistoryOf sums up the history of the compared implementations. It is empty if the comparison has none.
func HistoryOf(c *compare.Comparison) (h History) {
	if c.History() == nil {
		return h
	}
	for _, name := range c.Corpus.Implementations {
		runs := c.History().RunsOf(name)
		if last := len(runs) - 1; last > 0 && lacksAnswers(runs[last]) {
			runs = runs[:last]
		}
		if len(runs) > 0 {
			h.Trends = append(h.Trends, Trend{Implementation: name, Runs: runs})
		}
	}
	stillBroken := c.StillBroken()
	for _, run := range slices.Backward(c.History().Runs) {
		last := len(h.Entries) - 1
		switch {
		case !slices.Contains(c.Corpus.Implementations, run.Implementation):
		case run.Previous == nil || run.Total != run.Previous.Total || len(run.Broke)+len(run.Fixed)+len(run.Changed) > 0:
			h.Entries = append(h.Entries, HistoryEntry{Run: run, StillBroken: stillBroken[run]})
		case last >= 0 && h.Entries[last].Run == nil:
			h.Entries[last].Unchanged = append(h.Entries[last].Unchanged, run)
		default:
			h.Entries = append(h.Entries, HistoryEntry{Unchanged: []*compare.PastRun{run}})
		}
	}
	return h
}

// lacksAnswers reports whether a run is only part of one, as when a shard is missing, so that its totals say nothing of a trend.
func lacksAnswers(run *compare.PastRun) bool {
	return run.Partial && run.Previous != nil && run.Total < run.Previous.Total
}

// Sparkline draws how many answers pass in up to so many bars, from the lowest to the highest that occurs.
// Where a bar stands for several runs, it shows the last of them.
func (t Trend) Sparkline(maxBars int) string {
	levels := []rune("▁▂▃▄▅▆▇█")
	counts := make([]float64, min(maxBars, len(t.Runs)))
	for i := range counts {
		run := t.Runs[(i+1)*len(t.Runs)/len(counts)-1]
		counts[i] = float64(run.Passing)
	}
	return string(lists.Map(counts, func(count float64) rune {
		low, high := slices.Min(counts), slices.Max(counts)
		if low == high {
			low, high = 0, max(float64(t.Runs[0].Total), high, 1)
		}
		return levels[int((count-low)/(high-low)*float64(len(levels)-1))]
	}))
}

// Passing returns the latest run's "55/60".
func (t Trend) Passing() Text {
	last := t.Runs[len(t.Runs)-1]
	return GoodIf(last.Passing == last.Total).Text(Share(last.Passing, last.Total))
}

// Gain returns "↑ 7 in 12 runs": how many more answers pass than in the first run.
func (t Trend) Gain() Text {
	span := Dim.Text("in " + model.Plural(len(t.Runs), "run"))
	switch gain := t.Runs[len(t.Runs)-1].Passing - t.Runs[0].Passing; {
	case gain > 0:
		return words(Good.Text("↑ "+model.Number(gain)), span)
	case gain < 0:
		return words(Bad.Text("↓ "+model.Number(-gain)), span)
	}
	return words(Dim.Text("no gain"), span)
}

// RunDate returns the day of a run in UTC, or "now".
func RunDate(run *compare.PastRun) string {
	if run.Now {
		return "now"
	}
	return run.Day()
}

// RunName is the run's label, with what a command would not take: "+" for a dirty tree, and the time of day.
func RunName(run *compare.PastRun) string {
	switch build := run.Build; {
	case build.Commit != "" && !build.Repository.Changes.IsZero():
		return run.Label() + "+"
	case build.Commit == "" && run.Now && run.Partial:
		return "partial run"
	case build.Commit == "" && run.Now:
		return "not recorded"
	case build.Commit == "" && build.Version == "":
		return run.Time.UTC().Format("Jan 2 15:04")
	}
	return run.Label()
}

// CommitRange returns the command that lists the commits between two runs; empty if one has no commit, or they share it.
func CommitRange(good, bad *compare.PastRun) string {
	if good == nil || good.Build.Commit == "" || bad.Build.Commit == "" || good.Build.Commit == bad.Build.Commit {
		return ""
	}
	return model.CommandLine("git", "log", compare.ShortCommit(good.Build.Commit)+".."+compare.ShortCommit(bad.Build.Commit))
}

// Changes returns "↓ 14 broke  ↑ 3 fixed", or "41 runs with no change".
func (e HistoryEntry) Changes() Text {
	run := e.Run
	if run == nil {
		return Dim.Text(model.Plural(len(e.Unchanged), "run") + " with no change")
	}
	if run.Previous == nil {
		return Dim.Text("first run: " + Share(run.Passing, run.Total) + " pass")
	}
	count := func(tone Tone, sign string, n int, what string) Text {
		if n <= 0 {
			return nil
		}
		return tone.Text(sign + " " + model.Number(n) + " " + what)
	}
	added := run.Total - run.Previous.Total
	fewer := "removed"
	if lacksAnswers(run) {
		fewer = "not answered"
	}
	return phrases(count(Bad, "↓", len(run.Broke), "broke"), count(Good, "↑", len(run.Fixed), "fixed"), count(Unsteady, "≠", len(run.Changed), "changed"),
		count(Dim, "+", added, "added"), count(Dim, "−", -added, fewer))
}

// Unfixed returns "12 still broken"; nil if none is.
func (e HistoryEntry) Unfixed() Text {
	return Bad.Strong(lists.Count(len(e.StillBroken), "still broken"))
}

// Blame returns the command that lists the commits behind the run's changes. Where all that broke was revised too, it says that instead.
func (e HistoryEntry) Blame() Text {
	if e.Run == nil {
		return nil
	}
	revised := lists.CountFunc(e.Run.Broke, compare.Transition.Revised)
	commits := Dim.Text(CommitRange(e.Run.Previous, e.Run))
	switch revised {
	case 0:
		return commits
	case len(e.Run.Broke):
		return Doubtful.Text("revised too, so no commit is to blame")
	}
	return phrases(commits, Doubtful.Text(model.Number(revised)+" revised too"))
}

// PastMark returns the glyph of an answer in one run, and "·" where the run lacks the fixture.
func PastMark(answer model.RecordedAnswer) Text {
	if answer.Outcome == nil {
		return emptyCell()
	}
	if answer.Outcome.Passes() {
		return Dim.Text("✓")
	}
	if class := compare.Class(answer.Outcome.Class); class != compare.Pass && slices.Contains(compare.Classes(), class) {
		return Glyph(class)
	}
	return Glyph(compare.Invalid)
}

// PastStrip returns a glyph for each of an answer's last runs, oldest first: "✓✓✓✗✗".
func PastStrip(a *compare.Answer, runs int) (strip Text) {
	for _, answer := range a.Past().Last(runs) {
		strip = append(strip, PastMark(answer.RecordedAnswer)...)
	}
	return strip
}

// FailingSince returns "9f2c1ab0, 3 runs ago", "flaky" or "flipping". It is nil for an answer that passes steadily, or that never passed.
func FailingSince(a *compare.Answer) Text {
	past := a.Past()
	b := past.Break()
	switch {
	case past.IsFlaky():
		return Unsteady.Text("flaky")
	case past.IsFlipping():
		return Unsteady.Text("flipping")
	case b == nil:
		return nil
	case b.FirstBad.Now:
		return Plain.Text("now")
	}
	name := Plain.Text(RunName(b.FirstBad))
	if b.Revised {
		name = Doubtful.Text("revised")
	}
	ago := "the last run"
	if runs := a.Case.Comparison().History().RunsSince(b.FirstBad); runs > 0 {
		ago = model.Plural(runs, "run") + " ago"
	}
	return append(name, Span{Text: ", " + ago, Tone: Dim, Optional: true})
}

// PastNotes says what an answer's history shows: that it is flaky or flipping, and where it broke.
func PastNotes(a *compare.Answer) (sentences []string) {
	past := a.Past()
	if past.IsFlaky() {
		sentences = append(sentences, "is flaky: one build gave different answers")
	} else if past.IsFlipping() {
		sentences = append(sentences, "is flipping: it keeps breaking and being fixed, so it may be flaky")
	}
	b := past.Break()
	if b == nil {
		return sentences
	}
	at := func(run *compare.PastRun) string { return RunName(run) + " (" + RunDate(run) + ")" }
	broke := "last passed at " + at(b.LastGood) + ", and broke at " + at(b.FirstBad)
	if b.Revised {
		return append(sentences, broke+"; the fixture was revised too, so no commit is to blame")
	}
	return append(sentences, lists.Join(": ", broke, CommitRange(b.LastGood, b.FirstBad)))
}

package export

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// History writes each implementation's trend, the runs behind the most answers that are
// still broken, and the latest runs that changed something: up to limit, or all for 0.
func History(w io.Writer, c *compare.Comparison, limit int, screen Screen) error {
	const bars, worst = 20, 3
	p := textWriter{bufio.NewWriter(w), screen}
	p.noteNormalized(c.Corpus)
	history := view.HistoryOf(c)
	p.table("", lists.Map(history.Trends, func(t view.Trend) []view.Text {
		return []view.Text{view.Plain.Strong(t.Implementation), view.Accent.Text(t.Sparkline(bars)), t.Passing(), t.Gain()}
	}))
	entries := history.Entries
	if limit > 0 && len(entries) > limit {
		entries = entries[:limit]
		culprits := lists.Filter(history.Entries, func(e view.HistoryEntry) bool { return len(e.StillBroken) > 0 })
		slices.SortStableFunc(culprits, func(a, b view.HistoryEntry) int { return len(b.StillBroken) - len(a.StillBroken) })
		if len(culprits) > 0 {
			p.heading("Behind the most that is still broken")
			p.runs(c, culprits[:min(len(culprits), worst)])
		}
	}
	p.heading("Runs, newest first")
	p.runs(c, entries)
	if more := len(history.Entries) - len(entries); more > 0 {
		p.line("  ", p.paint(dim, "and "+model.Number(more)+" more; --limit 0 prints them all"))
	}
	return p.out.Flush()
}

func (p textWriter) runs(c *compare.Comparison, entries []view.HistoryEntry) {
	const indent, maxCauses = "      ", 3
	for _, e := range entries {
		if e.Run == nil {
			p.line("  ", p.paint(dim, "⋯ ")+p.tones(e.Changes()))
			continue
		}
		name := lists.Join("  ", p.paint(dim, view.RunDate(e.Run)), p.paint(bold, e.Run.Implementation), p.paint(cyan, view.RunName(e.Run)))
		p.line("  ", lists.Join("  ", name, p.tones(e.Changes()), p.tones(e.Unfixed())))
		causes, more := model.Head(c.CausesOf(e.Run.Broke), maxCauses)
		for _, cause := range causes {
			what := model.Escape(cause.Transitions[0].FixtureID)
			if len(cause.Transitions) > 1 {
				what = model.Plural(len(cause.Transitions), "answer")
			}
			p.line(indent, what+" "+cause.Text)
		}
		if more > 0 {
			p.line(indent, p.paint(dim, "and "+model.Plural(more, "more cause")))
		}
		if blame := e.Blame(); blame != nil {
			p.line(indent, p.tones(blame))
		}
	}
}

// FixtureHistory writes each implementation's distinct answers to a fixture, oldest first.
func FixtureHistory(w io.Writer, k *compare.Case, screen Screen) error {
	const stripRuns = 20
	p := textWriter{bufio.NewWriter(w), screen}
	p.line("", p.paint(bold, k.Fixture.ID))
	p.noteNormalized(k.Comparison().Corpus)
	for _, a := range k.Answers {
		spans := a.Past().Spans()
		if len(spans) == 0 {
			continue
		}
		p.line("", "")
		p.line("", p.paint(bold, a.Implementation)+"  "+p.tones(view.PastStrip(a, stripRuns)))
		for _, note := range view.PastNotes(a) {
			p.line("  ", "It "+model.Escape(note))
		}
		p.table("  ", lists.Map(spans, func(span compare.Span) []view.Text {
			return []view.Text{
				view.Dim.Text(view.RunDate(span.First)), view.Accent.Text(view.RunName(span.First)), view.Dim.Text(model.Plural(span.Runs, "run")),
				view.Dim.Text("revision " + span.Version.Revision().String()), view.PastMark(span.RecordedAnswer),
				view.Plain.Text(k.Comparison().Describe(k.Fixture.ID, span.RecordedAnswer)),
			}
		}))
	}
	return p.out.Flush()
}

// table lines up rows of cells, and leaves the last cell to wrap.
func (p textWriter) table(indent string, rows [][]view.Text) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(p.tones(cell)))
		}
	}
	for _, row := range rows {
		var lead strings.Builder
		for i, cell := range row[:len(row)-1] {
			text := p.tones(cell)
			lead.WriteString(text + strings.Repeat(" ", widths[i]-ansi.StringWidth(text)+2))
		}
		p.line(indent+lead.String(), p.tones(row[len(row)-1]))
	}
}

var styleOfTone = map[view.Tone]ansi.Style{view.Dim: dim, view.Faint: dim, view.Accent: cyan, view.Good: green, view.Bad: red}

// tones escapes a text, and gives its tones their colours.
func (p textWriter) tones(text view.Text) string {
	return strings.Join(lists.Map(text, func(span view.Span) string {
		if style := styleOfTone[span.Tone]; style != nil {
			return p.paint(style, span.Text)
		}
		if span.Strong {
			return p.paint(bold, span.Text)
		}
		return model.Escape(span.Text)
	}), "")
}

// runJSON names a run. Reports that are not recorded are Now, and have no time.
type runJSON struct {
	Commit  string    `json:"commit,omitzero"`
	Version string    `json:"version,omitzero"`
	Time    time.Time `json:"time,omitzero"`
	Now     bool      `json:"now,omitzero"`
}

func runJSONOf(run *compare.PastRun) runJSON {
	return runJSON{Commit: run.Build.Commit, Version: run.Build.Version, Time: run.Time.UTC().Truncate(time.Second), Now: run.Now}
}

type runCountsJSON struct {
	Implementation string  `json:"implementation"`
	Run            runJSON `json:",embed"`
	Passing        int     `json:"passing"`
	Total          int     `json:"total"`
	Broke          int     `json:"broke"`
	Fixed          int     `json:"fixed"`
	Changed        int     `json:"changed"`
}

type answerNameJSON struct {
	Fixture        string `json:"fixture"`
	Implementation string `json:"implementation"`
}

type brokenJSON struct {
	Answer   answerNameJSON `json:",embed"`
	LastGood runJSON        `json:"lastGood"`
	FirstBad runJSON        `json:"firstBad"`
	Revised  bool           `json:"revised,omitzero"`
}

// HistoryJSON writes the runs, oldest first, and those answers to some cases that are broken, flaky or flipping.
func HistoryJSON(w io.Writer, c *compare.Comparison, cases []*compare.Case) error {
	var broken, flaky, flipping []*compare.Answer
	for _, k := range cases {
		broken = append(broken, lists.Filter(k.Answers, func(a *compare.Answer) bool { return a.Past().Break() != nil })...)
		flaky = append(flaky, lists.Filter(k.Answers, func(a *compare.Answer) bool { return a.Past().IsFlaky() })...)
		flipping = append(flipping, lists.Filter(k.Answers, func(a *compare.Answer) bool { return a.Past().IsFlipping() })...)
	}
	nameOf := func(a *compare.Answer) answerNameJSON {
		return answerNameJSON{Fixture: a.Case.Fixture.ID, Implementation: a.Implementation}
	}
	runs := lists.Filter(c.History().Runs, func(run *compare.PastRun) bool { return slices.Contains(c.Corpus.Implementations, run.Implementation) })
	record := newRecord(w)
	member(record, "format", "triptych.history/1")
	normalizerMember(record, c.Corpus)
	array(record, "runs", runs, func(run *compare.PastRun) runCountsJSON {
		return runCountsJSON{
			Implementation: run.Implementation, Run: runJSONOf(run),
			Passing: run.Passing, Total: run.Total, Broke: len(run.Broke), Fixed: len(run.Fixed), Changed: len(run.Changed),
		}
	})
	array(record, "broken", broken, func(a *compare.Answer) brokenJSON {
		b := a.Past().Break()
		return brokenJSON{Answer: nameOf(a), LastGood: runJSONOf(b.LastGood), FirstBad: runJSONOf(b.FirstBad), Revised: b.Revised}
	})
	array(record, "flaky", flaky, nameOf)
	array(record, "flipping", flipping, nameOf)
	return record.close()
}

package tui

import (
	"regexp"
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

func (l *list) draw(width, height int) []paint.Line {
	if width < previewFrom {
		return l.drawRows(width, height)
	}
	left := l.layout.besidePreview(width)
	return paint.Beside(l.drawRows(left, height), left, l.drawPreview(width-left-1, height))
}

func (l *list) drawRows(width, height int) []paint.Line {
	l.layout.fit(width, l.grouping == view.ByChange)
	var foot []paint.Line
	if status := l.status(width); status != nil {
		foot = append(foot, status)
	}
	if len(l.Rows) == 0 {
		advice := "Press / to change the filter, or esc to clear it."
		if l.app.prompt != nil {
			advice = "Type on, or press esc."
		}
		return append(paint.Notice(width, height-len(foot), paint.Bold.Text("No fixture matches."), paint.Dim.Text(advice)), foot...)
	}
	rows := l.Draw(width, height-1-len(foot), func(row listRow, width int) paint.Line {
		if row.k != nil {
			return l.fixtureRow(row, width)
		}
		return l.heading(row.group, width)
	})
	return slices.Concat([]paint.Line{l.columnHeads()}, rows, foot)
}

// status describes what narrows the list, or else what a user should know before reading it.
func (l *list) status(width int) paint.Line {
	c := l.app.comparison
	var parts []paint.Line
	if len(l.marked) > 0 {
		parts = append(parts, paint.Accent.Text("● "+model.Number(len(l.marked))+" marked"))
	}
	if l.narrowed() {
		parts = append(parts, paint.Plain.Text(model.Number(l.matched)+" of "+model.Number(len(c.Cases))))
	}
	if l.filter != "" {
		parts = append(parts, paint.Accent.Text("/ "+l.filter))
	}
	if l.cause != nil {
		parts = append(parts, paint.Spaced(1, paint.Dim.Text("cause:"), paint.Accent.Text(l.cause.Sentence())))
	}
	if l.draft != nil {
		parts = append(parts, paint.Spaced(1, paint.Dim.Text("draft:"), paint.Accent.Text(l.draft.subject)))
	}
	if l.run != nil {
		parts = append(parts, paint.Spaced(1, paint.Dim.Text("changed by"), runTitle(l.run)))
		if l.gone > 0 {
			parts = append(parts, paint.Dim.Text(model.Number(l.gone)+" no longer compared"))
		}
	}
	switch missing := c.Findings.Of(compare.MissingReport); {
	case len(parts) > 0:
	case l.app.loadErr != nil:
		parts = append(parts, paint.Unsteady.Text("The files cannot be read now. Press 3 to see why."))
	case missing != nil:
		parts = append(parts, paint.Unsteady.Text(missing.Implementation+" has no report: put one in reports/, or make one with triptych run"))
	case c.Verdict() == model.Pass:
		parts = append(parts, paint.Good.Text("Everything passes. Press 3 for the run as a whole."))
	case len(c.Causes) == 0:
		parts = append(parts, paint.Unsteady.Text("Every fixture passes, but the run has findings. Press 3 to read them."))
	default:
		return nil
	}
	return paint.Spaced(2, parts...).Indent(1).Cut(width)
}

func (l *list) columnHeads() paint.Line {
	layout := &l.layout
	regression := paint.Dim.Text("regression")
	if regression.Width() >= layout.regression {
		regression = paint.Dim.Text("regr.")
	}
	line := paint.Join(paint.Gap(1+marksWidth), paint.Dim.Text("fixture").Fit(layout.id), paint.Gap(1))
	for i, width := range layout.answers {
		name := paint.Dim.Text(l.app.comparison.Corpus.Implementations[i]).Cut(width - 1)
		if layout.runs == 0 {
			name = name.Centre(width - 1)
		}
		line = paint.Join(line, name.Fit(width))
	}
	if layout.hasMany() {
		line = paint.Join(line, paint.Dim.Text("failing").Fit(failingWidth+layout.bar), paint.Dim.Text("answers").Fit(layout.distinct),
			paint.Dim.Text("runs").Fit(layout.strip))
	}
	return paint.Join(line, paint.Dim.Text("since").Fit(layout.since), regression.Fit(layout.regression), paint.Dim.Text("change").Fit(layout.change), paint.Dim.Text("what"))
}

func (l *list) heading(g *view.FixtureGroup, width int) paint.Line {
	fold := "▾ "
	if l.isFolded(g) {
		fold = "▸ "
	}
	title := paint.Spaced(1, paint.Text(g.Title).With(paint.Bold), paint.Dim.Number(len(g.Cases)))
	return paint.Join(paint.Dim.Text(fold), paint.Spaced(3, title, paint.Abridged(g.Detail, width-len(g.Name)-12)))
}

func (l *list) fixtureRow(row listRow, width int) paint.Line {
	layout := &l.layout
	k := row.k
	var mark paint.Line
	if l.marked[k.Fixture.ID] {
		mark = paint.Accent.Text("●")
	}
	line := paint.Join(mark.Fit(1), l.reviewGlyph(k).Fit(2), paint.Spaced(2, layout.ids.of(k.Fixture.ID), idCaption(k.Fixture, layout.id)).Fit(layout.id), paint.Gap(1), l.answerCells(row), l.pastCells(row),
		paint.Doubtful.Text(k.Fixture.RegressionClass).Cut(layout.regression-1).Fit(layout.regression), paint.Text(view.Change(k.Change)).Fit(layout.change))
	return paint.Join(line, l.what(row, width-line.Width())).Cut(width)
}

func (l *list) reviewGlyph(k *compare.Case) paint.Line {
	decided := l.app.decided(k)
	if decided == nil {
		return nil
	}
	state := l.app.reviews.OfAll(l.answersIn(k)).State
	if k.Class == compare.Pass {
		state = l.app.reviews.Of(k).State
	}
	if state != compare.Stale && slices.ContainsFunc(decided, isResolved) {
		state = compare.Resolved
	}
	return paint.Text(view.ReviewMark(state))
}

// answerCells returns a glyph for each implementation or, of many, how many fail and how many distinct answers there are.
func (l *list) answerCells(row listRow) (line paint.Line) {
	layout := &l.layout
	k := row.k
	for i, width := range layout.answers {
		var glyph paint.Line
		switch {
		case row.group.Lost:
		case layout.runs > 0:
			glyph = strip(k.Answers[i], layout.runs)
		default:
			glyph = paint.Text(view.AnswerMark(k.Answers[i])).Indent((width - 2) / 2)
		}
		line = paint.Join(line, glyph.Fit(width))
	}
	switch {
	case !layout.hasMany():
		return line
	case row.group.Lost:
		return paint.Gap(failingWidth + layout.bar + layout.distinct)
	}
	failing, style := 0, paint.Dim
	for _, a := range k.Answers {
		if !a.Passes() {
			failing++
			style = paint.StyleOf(view.ClassTone(k.Class))
		}
	}
	line = paint.Join(style.Share(failing, len(k.Answers)).Right(failingWidth-1), paint.Gap(1))
	if layout.bar > 0 {
		line = paint.Join(line, paint.Bar(failing, len(k.Answers), layout.bar-1, style), paint.Gap(1))
	}
	if layout.distinct > 0 {
		line = paint.Join(line, paint.Plain.Number(len(k.Groups())).Centre(layout.distinct-1), paint.Gap(1))
	}
	return line
}

// strip returns the signs of an answer in so many runs. The last is that of the answer as it is now.
func strip(a *compare.Answer, runs int) paint.Line {
	return paint.Join(paint.Text(view.EarlierStrip(a, runs-1)).Right(runs-1), paint.Text(view.AnswerMark(a)))
}

// pastCells says since when the answer that the row is about has failed. Of many implementations, that answer's strip comes first.
func (l *list) pastCells(row listRow) paint.Line {
	layout := &l.layout
	if row.group.Lost || layout.strip+layout.since == 0 {
		return paint.Gap(layout.strip + layout.since)
	}
	answers := slices.DeleteFunc(slices.Concat(l.answersIn(row.k), row.k.Answers), func(a *compare.Answer) bool { return a.Implementation == "" })
	subject := answers[max(slices.IndexFunc(answers, func(a *compare.Answer) bool { return view.FailingSince(a) != nil }), 0)]
	var runs paint.Line
	if layout.strip > 0 {
		runs = strip(subject, layout.runs).Fit(layout.strip)
	}
	since := paint.Abridged(view.FailingSince(subject), layout.since-1)
	if b := subject.Past().Break(); since.Width() >= layout.since && b != nil && b.Revised {
		since = paint.Doubtful.Text("revised")
	}
	return paint.Join(runs, since.Cut(layout.since-1).Fit(layout.since))
}

// what says what is wrong with the answers that the list is about. Where the
// implementations have no columns, it leads with whose answers changed.
func (l *list) what(row listRow, width int) paint.Line {
	k := row.k
	if changed := notableChanges(k); len(changed) > 0 && l.layout.hasMany() && !row.group.Lost && (k.Change == compare.Regressed || l.grouping == view.ByChange) {
		var others paint.Line
		if len(changed) > 1 {
			others = paint.Dim.Text(" +" + model.Number(len(changed)-1))
		}
		who := paint.Join(paint.Text(view.ChangeOf(changed[0].Change, changed[0].Implementation)).Cut(width-others.Width()), others)
		return paint.Spaced(2, who, paint.Plain.Text(changed[0].Summary()))
	}
	if k.Class == compare.Pass || row.group.Lost {
		return paint.Dim.Text(k.Fixture.Title)
	}
	what := paint.Plain.Text(k.SummaryOf(l.cause))
	if answers := l.answersIn(k); len(answers) < len(k.AtFault()) {
		what = paint.Plain.Text(answers[0].Summary())
	}
	if len(k.Causes) > 1 {
		what = paint.Spaced(1, what, paint.Dim.Text("+"+model.Number(len(k.Causes)-1)))
	}
	return what
}

// notableChanges returns the answers that best explain a fixture's change; nil if none stands out.
func notableChanges(k *compare.Case) compare.Group {
	switch regressed := k.Changed(compare.Regressed); {
	case regressed != nil:
		return regressed
	case k.Change == compare.Regressed: // a newcomer fails what all others pass
		return slices.DeleteFunc(k.AtFault(), func(a *compare.Answer) bool { return a.Implementation == "" })
	case k.Changed(compare.Fixed) != nil:
		return k.Changed(compare.Fixed)
	}
	return k.Changed(compare.Changed)
}

func (l *list) drawPreview(width, height int) []paint.Line {
	at := l.Current()
	switch {
	case at.group == nil:
		return nil
	case at.k == nil:
		return paint.Notice(width, height, paint.Bold.Text(at.group.Name), paint.Abridged(view.Totals(at.group.Totals), width-2))
	case l.preview == nil || l.preview.k != at.k:
		l.preview = newFixture(l.app, at.k, l.answersIn, nil)
	}
	return l.preview.drawPreview(width, height)
}

// position returns the cursor's position among the fixtures shown.
func (l *list) position() (at, count int) {
	headings := slices.Index(l.groups, l.Current().group) + 1
	return l.At + 1 - headings, len(l.Rows) - len(l.groups)
}

// derivedID matches an id that is a hash of the input, and so tells a person nothing.
var derivedID = regexp.MustCompile(`^(probe\.)?[0-9a-f]{8,12}$`)

// idCaption returns the title or input of a fixture with a derived id, to fit beside the id in width.
func idCaption(f *model.Fixture, width int) paint.Line {
	const minWidth = 6
	switch room := width - len(f.ID) - 2; {
	case room < minWidth || len(f.Input) != 1 || !derivedID.MatchString(f.ID):
		return nil
	case f.Title != "" && !f.Draft:
		return paint.Dim.Text(f.Title).Cut(room)
	default:
		return paint.Dim.Text(f.Input[0].Value.Inline(room)).Cut(room)
	}
}

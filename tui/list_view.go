package tui

import (
	"cmp"
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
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
	l.layout.fit(width, l.grouping == view.ByChange, l.isScored())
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
		parts = append(parts, paint.Plain.Text(model.Number(len(l.matched))+" of "+model.Number(len(c.Cases))))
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
	line := paint.Join(paint.Gap(1+marksWidth), l.whereabouts().Fit(layout.id), paint.Gap(1))
	for i, width := range layout.answers {
		name := paint.Dim.Text(l.app.comparison.Corpus.Implementations[i]).Cut(width - 1)
		switch {
		case layout.scored:
			name = name.Right(width - 2)
		case layout.runs == 0:
			name = name.Centre(width - 1)
		}
		line = paint.Join(line, name.Fit(width))
	}
	if layout.hasMany() {
		line = paint.Join(line, paint.Dim.Text("failing").Fit(failingWidth+layout.bar), paint.Dim.Text("answers").Fit(layout.distinct),
			paint.Dim.Text("runs").Fit(layout.strip))
	}
	if at := l.Current(); at.k == nil && at.group.Scored {
		if l.query != nil {
			return paint.Join(line, paint.Dim.Text("of the matches"))
		}
		return paint.Join(line, paint.Dim.Text("share passing"))
	}
	return paint.Join(line, paint.Dim.Text("since").Fit(layout.since), paint.Dim.Text("guard").Fit(layout.regression), paint.Dim.Text("change").Fit(layout.change), paint.Dim.Text("what"))
}

// whereabouts heads the first column. It names the folder that the cursor is in, whose own row may have scrolled away.
func (l *list) whereabouts() paint.Line {
	switch at := l.Current(); {
	case at.k != nil && at.group.IsFolder():
		return newShortener(nil, l.layout.id).of(at.group.Name)
	case at.k == nil && at.group.Scored:
		return paint.Dim.Text(string(l.grouping) + ", by " + string(l.order))
	}
	return paint.Dim.Text("fixture")
}

func (l *list) fixtureRow(row listRow, width int) paint.Line {
	layout := &l.layout
	k := row.k
	mark := l.reviewGlyph(k)
	if l.marked[k.Fixture.ID] {
		mark = paint.Accent.Text("●")
	}
	indent := 0
	if row.group.IsFolder() {
		indent = layout.indent(row.group.Depth + 1)
	}
	line := paint.Join(paint.Gap(indent), mark.Right(marksWidth-1).Fit(marksWidth), l.label(row, layout.id-indent), paint.Gap(1), l.answerCells(row), l.pastCells(row),
		paint.Doubtful.Text(k.Fixture.RegressionClass).Cut(layout.regression-1).Fit(layout.regression), paint.Text(view.Change(k.Change)).Fit(layout.change))
	return paint.Join(line, l.what(row, width-line.Width())).Cut(width)
}

// label returns a fixture's name and, where that says nothing, its caption, in exactly width.
func (l *list) label(row listRow, width int) paint.Line {
	const minCaption = 6
	id := row.k.Fixture.ID
	name := l.layout.names(row.group, width).of(row.group.NameOf(id))
	caption, room := l.catalog.Captions[id], width-name.Width()-1
	if caption == "" || room < minCaption {
		return name.Fit(width)
	}
	return paint.Spaced(1, paint.Dim.Text(name.String()), l.layout.captions(room).of(caption)).Fit(width)
}

// reviewGlyph returns the sign of the decision that most needs attention. It shows "resolved" only once nothing is undecided.
func (l *list) reviewGlyph(k *compare.Case) paint.Line {
	decided := l.app.decided(k)
	if decided == nil {
		return nil
	}
	whole := l.app.reviews.Of(k).State
	state := whole
	if k.Class != compare.Pass {
		state = l.app.reviews.OfAll(l.answersIn(k)).State
	}
	if whole == compare.Fresh && slices.ContainsFunc(decided, isResolved) {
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
		case row.group.Gone:
		case layout.runs > 0:
			glyph = strip(k.Answers[i], layout.runs)
			if layout.scored {
				glyph = glyph.Indent(width - layout.runs - layout.afterStrip)
			}
		case layout.scored:
			glyph = paint.Text(view.AnswerMark(k.Answers[i])).Indent(width - 3)
		default:
			glyph = paint.Text(view.AnswerMark(k.Answers[i])).Indent((width - 2) / 2)
		}
		line = paint.Join(line, glyph.Fit(width))
	}
	switch {
	case !layout.hasMany():
		return line
	case row.group.Gone:
		return paint.Gap(failingWidth + layout.bar + layout.distinct)
	}
	failing := 0
	for _, a := range k.Answers {
		if !a.Passes() {
			failing++
		}
	}
	line = layout.failingCells(failing, len(k.Answers), k.Class)
	if layout.distinct > 0 {
		line = paint.Join(line, paint.Plain.Number(len(k.Groups())).Centre(layout.distinct-1), paint.Gap(1))
	}
	return line
}

// failingCells shows how many of many implementations fail, in the tone of a class.
func (l *listLayout) failingCells(failing, all int, class compare.Class) paint.Line {
	style := paint.Dim
	if failing > 0 {
		style = paint.StyleOf(view.ClassTone(class))
	}
	line := paint.Join(style.Share(failing, all).Right(failingWidth-1), paint.Gap(1))
	if l.bar > 0 {
		line = paint.Join(line, paint.Bar(failing, all, l.bar-1, style), paint.Gap(1))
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
	if row.group.Gone || layout.strip+layout.since == 0 {
		return paint.Gap(layout.strip + layout.since)
	}
	answers := slices.DeleteFunc(slices.Concat(l.answersIn(row.k), row.k.Answers), func(a *compare.Answer) bool { return a.Implementation == "" })
	subject := answers[max(slices.IndexFunc(answers, func(a *compare.Answer) bool { return view.FailingSince(a) != nil }), 0)]
	var runs paint.Line
	if layout.strip > 0 {
		runs = strip(subject, layout.runs).Fit(layout.strip)
	}
	since := paint.Abridged(view.FailingSince(subject), layout.since-1)
	return paint.Join(runs, since.Cut(layout.since-1).Fit(layout.since))
}

// what says what is wrong with the answers that the list is about. Where the
// implementations have no columns, it leads with whose answers changed.
func (l *list) what(row listRow, width int) paint.Line {
	k := row.k
	if changed := view.NotableChanges(k); len(changed) > 0 && l.layout.hasMany() && !row.group.Gone && (k.Change == compare.Regressed || l.grouping == view.ByChange) {
		var others paint.Line
		if len(changed) > 1 {
			others = paint.Dim.Text(" +" + model.Number(len(changed)-1))
		}
		who := paint.Join(paint.Text(view.ChangeOf(changed[0].Change, changed[0].Implementation)).Cut(width-others.Width()), others)
		return paint.Spaced(2, who, paint.Plain.Text(changed[0].Summary()))
	}
	if k.Class == compare.Pass || row.group.Gone {
		return l.remark(k)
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

// remark stands in place of a fault: why a fixture is retired, that its decision is no longer needed,
// that its right answers differ, or else its title.
func (l *list) remark(k *compare.Case) paint.Line {
	now := l.app.comparison.Corpus.Fixture(k.Fixture.ID)
	switch {
	case now != nil && now.State == model.Retired:
		return paint.Dim.Text(cmp.Or(now.Decision, "retired"))
	case slices.ContainsFunc(l.app.decided(k), isResolved):
		return paint.Good.Text("fixed since decided")
	case k.PassesDifferently():
		return paint.Dim.Text("right in different ways")
	case l.catalog.Captions[k.Fixture.ID] != "":
		return nil
	}
	return paint.Dim.Text(k.Fixture.Title)
}

func (l *list) drawPreview(width, height int) []paint.Line {
	at := l.Current()
	switch {
	case at.group == nil:
		return nil
	case at.k == nil:
		if l.overviews[at.group] == nil {
			l.overviews[at.group] = at.group.Overview()
		}
		return paint.Fill(pages.Draw(l.overviews[at.group], width), height)
	case l.preview == nil || l.preview.k != at.k:
		l.preview = newFixture(l.app, at.k, l.answersIn, nil)
	}
	return l.preview.drawPreview(width, height)
}

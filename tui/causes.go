package tui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// causeList is the causes, biggest first, over an example of the one at the cursor.
type causeList struct {
	// The rows are the causes, each followed by its parts if it is opened.
	paint.List[*compare.Cause]
	app *app
	// opened holds ids.
	opened map[string]bool
	// tallies holds each row's review, worked out when first drawn.
	tallies   map[*compare.Cause]compare.Tally
	example   *fixture
	exampleOf *compare.Cause
}

func newCauseList(a *app) *causeList { return &causeList{app: a, opened: map[string]bool{}} }

func (l *causeList) refresh() {
	var at string
	if len(l.Rows) > 0 {
		at = l.Current().ID
	}
	l.Rows = nil
	l.tallies = map[*compare.Cause]compare.Tally{}
	l.example = nil
	for _, cause := range l.app.comparison.Causes {
		l.Rows = append(l.Rows, cause)
		if l.opened[cause.ID] && len(cause.Parts) > 1 {
			l.Rows = append(l.Rows, cause.Parts...)
		}
	}
	l.PointAt(func(c *compare.Cause) bool { return c.ID == at })
	l.Move(0)
}

func (l *causeList) actions() []action {
	if len(l.Rows) == 0 {
		return nil
	}
	whole := cmp.Or(l.Current().Parent, l.Current())
	partsHint := model.Plural(len(whole.Parts), "part")
	if l.opened[whole.ID] {
		partsHint = "fold"
	}
	return slices.Concat([]action{
		on("list the cause's fixtures", l.open, "enter", "right", "l").hinted("fixtures"),
		on("open the cause into its parts, or fold it", func() { l.toggle(whole) }, " ").hinted(partsHint).when(len(whole.Parts) > 1),
		on("decide on all of the cause's answers", l.decide, "d").hinted("decide all"),
		l.app.rerunAction("the cause's fixtures", func() []*compare.Case { return l.Current().Cases }, l.Current().Answers),
		on("to the next cause with an unreviewed answer", l.toUnreviewed, "u").hinted("unreviewed"),
		onCmd("copy the cause's id, which --cause takes", func() tea.Cmd { return l.app.copyText("id", l.Current().ID) }, "y"),
	}, movement(l))
}

func (l *causeList) open() { l.app.home.showCause(l.Current()) }

func (l *causeList) toggle(cause *compare.Cause) {
	l.opened[cause.ID] = !l.opened[cause.ID]
	l.At = slices.Index(l.Rows, cause)
	l.refresh()
}

func (l *causeList) decide() {
	l.app.askDecision(l.Current().Cases, l.Current().Answers, l.Current().Sentence(), nil)
}

func (l *causeList) toUnreviewed() {
	for step := range l.Rows {
		at := (l.At + 1 + step) % len(l.Rows)
		if tally := l.tally(l.Rows[at]); tally.Reviewed < tally.Total {
			l.At = at
			return
		}
	}
	l.app.sayAllReviewed()
}

func (l *causeList) click(_, y int) {
	if l.Click(y) {
		l.open()
	}
}

func (l *causeList) tally(cause *compare.Cause) compare.Tally {
	tally, known := l.tallies[cause]
	if !known {
		tally = l.app.reviews.Tally(cause.Cases, cause)
		l.tallies[cause] = tally
	}
	return tally
}

func (l *causeList) draw(width, height int) []paint.Line {
	const exampleHeight = 16
	if len(l.Rows) == 0 {
		return paint.Notice(width, height, paint.Good.Text("Every fixture passes, so there are no causes."), paint.Dim.Text("Press 3 for the run as a whole."))
	}
	rowsHeight := min(len(l.Rows), max(height-exampleHeight, min(height-4, 14), 1))
	cause := l.Current()
	lines := append(l.Draw(width, rowsHeight, l.row), inRule(paint.Dim.Text("cause "+cause.ID), width))
	if rest := height - len(lines); rest >= exampleHeight-1 {
		if l.example == nil || l.exampleOf != cause {
			l.example = newFixture(l.app, cause.Cases[0], cause.Answers, nil)
			l.exampleOf = cause
		}
		return append(lines, l.example.drawPreview(width, rest)...)
	}
	lines = append(lines, sentenceOf(cause, width).Sentence(width)...)
	return append(lines, fixtureNames(cause.Cases, width, height-len(lines))...)
}

// fixtureNames names as many of the cases as there are lines for.
func fixtureNames(cases []*compare.Case, width, height int) []paint.Line {
	var lines []paint.Line
	room := width * 2 / 3
	if cases[0].Fixture.Title == "" {
		room = width - 4
	}
	ids := newShortener(view.IDs(cases[:min(len(cases), max(height, 1))]), room)
	for i, k := range cases {
		if rest := len(cases) - i; i >= height-1 && rest > 1 {
			return append(lines, paint.Dim.Text("   and "+model.Number(rest)+" more"))
		}
		lines = append(lines, paint.Join(paint.Gap(3), paint.Spaced(2, ids.of(k.Fixture.ID), paint.Dim.Text(k.Fixture.Title))).Cut(width-1))
	}
	return lines
}

func sentenceOf(cause *compare.Cause, width int) paint.Line {
	return paint.Spaced(1, pages.Names(cause.Implementations, width/2, paint.StyleOf(view.ClassTone(cause.Rule.Class()))|paint.Bold), paint.Plain.Text(cause.Text))
}

func (l *causeList) row(cause *compare.Cause, width int) paint.Line {
	review := paint.Text(view.ReviewStatus(l.tally(cause)))
	countWidth := len(model.Number(len(l.Rows[0].Cases))) + 1
	if cause.Parent != nil {
		count := paint.Plain.Number(len(cause.Cases)).Right(countWidth)
		return paint.Spread(paint.Join(paint.Gap(countWidth+1), paint.Faint.Text("│"), count, paint.Gap(1), paint.Text(view.Part(cause))), review, width)
	}
	if len(cause.Parts) > 1 && !l.opened[cause.ID] {
		review = paint.Spaced(2, paint.Dim.Text("▸ "+model.Plural(len(cause.Parts), "part")), review)
	}
	count := paint.Bold.Number(len(cause.Cases)).Right(countWidth)
	return paint.Spread(paint.Spaced(1, count, paint.Text(view.Glyph(cause.Rule.Class())), sentenceOf(cause, width)), review, width)
}

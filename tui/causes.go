package tui

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// causeList is the causes, biggest first, over an example of the one at the cursor.
type causeList struct {
	app    *app
	causes []*compare.Cause
	// standings holds each cause's review, worked out when first drawn.
	standings map[*compare.Cause]causeStanding
	cursor    paint.Cursor
	example   *fixture
	exampleOf *compare.Cause
}

type causeStanding struct {
	reviewed, stale int
	// ruling is set where every fixture has that one.
	ruling model.Ruling
}

func (l *causeList) refresh() {
	causes := l.app.comparison.Causes
	if len(l.causes) > 0 {
		if at := slices.IndexFunc(causes, func(c *compare.Cause) bool { return c.ID == l.current().ID }); at >= 0 {
			l.cursor.At = at
		}
	}
	l.causes, l.standings, l.example = causes, map[*compare.Cause]causeStanding{}, nil
	l.Move(0)
}

func (l *causeList) current() *compare.Cause { return l.causes[l.cursor.At] }

// Move implements mover.
func (l *causeList) Move(delta int) { l.cursor.Move(delta, len(l.causes)) }

// Page implements mover.
func (l *causeList) Page() int { return l.cursor.Page() }

func (l *causeList) actions() []action {
	if len(l.causes) == 0 {
		return nil
	}
	return slices.Concat([]action{
		on("list the cause's fixtures", l.open, "enter", "right", "l").hinted("fixtures"),
		on("decide on all of the cause's fixtures", l.decide, "d").hinted("decide all"),
		on("to the next cause with an unreviewed fixture", l.toUnreviewed, "u").hinted("unreviewed"),
	}, movement(l))
}

func (l *causeList) open() { l.app.home.list.showCause(l.current()) }

func (l *causeList) decide() { l.app.askDecision(l.current().Cases, l.current().Sentence(), nil) }

func (l *causeList) toUnreviewed() {
	for step := range l.causes {
		if at := (l.cursor.At + 1 + step) % len(l.causes); slices.ContainsFunc(l.causes[at].Cases, l.app.awaitsReview) {
			l.cursor.At = at
			return
		}
	}
	l.app.sayAllReviewed()
}

func (l *causeList) click(_, y int) {
	if before := l.cursor.At; l.cursor.Point(y, len(l.causes)) && l.cursor.At == before {
		l.open()
	}
}

func (l *causeList) standing(cause *compare.Cause) causeStanding {
	standing, known := l.standings[cause]
	if known {
		return standing
	}
	standing.reviewed, _ = l.app.reviews.Progress(cause.Cases)
	standing.stale = l.app.countStale(cause.Cases)
	if standing.reviewed == len(cause.Cases) {
		ruling := l.app.reviews.Of(cause.Cases[0]).Decision.Ruling
		if !slices.ContainsFunc(cause.Cases, func(k *compare.Case) bool { return l.app.reviews.Of(k).Decision.Ruling != ruling }) {
			standing.ruling = ruling
		}
	}
	l.standings[cause] = standing
	return standing
}

func (l *causeList) draw(width, height int) []paint.Line {
	const exampleHeight = 16
	if len(l.causes) == 0 {
		return paint.Notice(width, height, paint.Good.Text("Every fixture passes, so there are no causes."), paint.Dim.Text("Press 3 for the run as a whole."))
	}
	rowsHeight := min(len(l.causes), max(height-exampleHeight, min(height-4, 14), 1))
	lines := append(l.cursor.Draw(width, rowsHeight, len(l.causes), l.row), paint.Rule(width))
	cause := l.current()
	if rest := height - len(lines); rest >= exampleHeight-1 {
		if l.example == nil || l.exampleOf != cause {
			l.example, l.exampleOf = newFixture(l.app, cause.Cases[0], cause), cause
		}
		return append(lines, l.example.drawPreview(width, rest)...)
	}
	lines = append(lines, paint.Paragraph(paint.Gap(1), sentenceOf(cause), width-1)...)
	return append(lines, roster(cause.Cases, width, height-len(lines))...)
}

// roster names as many of the cases as there are lines for.
func roster(cases []*compare.Case, width, height int) []paint.Line {
	var lines []paint.Line
	for i, k := range cases {
		if rest := len(cases) - i; i >= height-1 && rest > 1 {
			return append(lines, paint.Dim.Text("   and "+model.Number(rest)+" more"))
		}
		lines = append(lines, paint.Join(paint.Gap(3), paint.Spaced(2, shortened(k.Fixture.ID, width*2/3), paint.Dim.Text(k.Fixture.Title))).Cut(width-1))
	}
	return lines
}

func sentenceOf(cause *compare.Cause) paint.Line {
	return paint.Spaced(1, (look.ClassStyle(cause.Rule.Class()) | paint.Bold).Text(model.Series(cause.Implementations)), paint.Plain.Text(cause.Text))
}

func (l *causeList) row(at, width int) paint.Line {
	cause := l.causes[at]
	standing := l.standing(cause)
	review := paint.Dim.Share(standing.reviewed, len(cause.Cases))
	switch {
	case standing.ruling != "":
		review = paint.Spaced(1, look.ReviewGlyph(compare.Fresh), paint.Accent.Text(standing.ruling.Words()))
	case standing.reviewed == len(cause.Cases):
		review = paint.Spaced(1, look.ReviewGlyph(compare.Fresh), paint.Accent.Text("several rulings"))
	case standing.stale > 0:
		review = paint.Spaced(2, staleCount(standing.stale), review)
	case standing.reviewed > 0:
		review = paint.Spaced(1, look.ReviewGlyph(compare.Fresh), review)
	}
	count := paint.Bold.Number(len(cause.Cases)).Right(len(model.Number(len(l.causes[0].Cases))) + 1)
	return paint.Spread(paint.Spaced(1, count, look.Glyph(cause.Rule.Class()), sentenceOf(cause)), review, width)
}

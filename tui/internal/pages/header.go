package pages

import (
	"fmt"
	"strings"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// Title returns a fixture's id and class, and as much else as fits beside corner.
// A long id takes more lines, and so do changes that do not fit beside it.
func Title(k *compare.Case, corner paint.Line, width int) []paint.Line {
	const minTitleWidth, maxIDLines = 12, 3
	room := width - corner.Width() - 4
	lines := paint.Bold.Text(k.Fixture.ID).Cut(room * maxIDLines).Fold(room)
	last := paint.Fitting(room, 2, lines[len(lines)-1], paint.Text(view.Class(k.Class)))
	changes := paint.Text(view.Changes(k))
	changesFit := last.Width()+2+changes.Width() <= room
	if changesFit {
		last = paint.Spaced(2, last, changes)
	}
	last = paint.Fitting(room, 2, last, paint.Doubtful.Text(k.Fixture.RegressionClass))
	if rest := room - last.Width() - 2; rest >= minTitleWidth {
		last = paint.Spaced(2, last, paint.Dim.Text(k.Fixture.Title).Cut(rest))
	}
	lines[len(lines)-1] = last
	if changes != nil && !changesFit {
		lines = append(lines, changes.Cut(width-2))
	}
	lines = paint.Hang(paint.Gap(1), lines)
	lines[0] = paint.Spread(lines[0], paint.Join(corner, paint.Gap(1)), width)
	return lines
}

// Reasons lays out why a fixture does not pass in at most height lines, wrapping as far as that allows. suspect may be nil.
func Reasons(k *compare.Case, suspect *compare.Answer, width, height int) []paint.Line {
	reasons := view.Reasons(k, suspect)
	if len(reasons) == 0 {
		return []paint.Line{paint.Join(paint.Text(view.Glyph(compare.Pass)), paint.Dim.Text(" "+view.WhyPassing(k))).Indent(1)}
	}
	var lines []paint.Line
	hidden := paint.Dim.Text(fmt.Sprintf("+%d in Evidence ", len(reasons)-height))
	for i, r := range reasons[:min(len(reasons), height)] {
		room := max(height-len(lines)-(len(reasons)-i-1), 1)
		text := paint.Plain.Text(r.Text)
		textWidth := width - 1
		if i == height-1 && len(reasons) > height {
			textWidth -= hidden.Width() + 1
		}
		who := Names(r.Answers.Implementations(), max((textWidth-4)*room-text.Width(), textWidth/2), paint.StyleOf(view.ClassTone(r.Class))|paint.Bold)
		wrapped := paint.Paragraph(paint.Text(view.Glyph(r.Class)).Indent(1).Fit(3), paint.Spaced(1, who, text), textWidth)
		if len(wrapped) > room {
			wrapped = append(wrapped[:room-1], paint.Join(wrapped[room-1], paint.Dim.Text("…")))
		}
		lines = append(lines, wrapped...)
	}
	last := &lines[len(lines)-1]
	if len(reasons) > height {
		*last = paint.Spread(*last, hidden, width)
	} else if odd := paint.Dim.Text(view.OddOneOut(k)); odd != nil && last.Width()+3+odd.Width() <= width {
		*last = paint.Spread(*last, odd, width-1)
	}
	return lines
}

// Names returns as many of the names as fit in width, and counts the rest. The first always shows.
func Names(names []string, width int, style paint.Style) paint.Line {
	line := style.Text(model.Series(names))
	if line.Width() <= width {
		return line
	}
	for shown := 1; shown < len(names); shown++ {
		next := paint.Join(style.Text(strings.Join(names[:shown], ", ")), paint.Dim.Text(" and "+model.Number(len(names)-shown)+" more"))
		if shown > 1 && next.Width() > width {
			break
		}
		line = next
	}
	return line
}

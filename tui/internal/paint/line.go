// Package paint lays out styled text. All text enters through [Style.Text],
// which escapes it, so nothing from a file can reach the terminal as a command.
package paint

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare/view"
	"triptych/model"
)

// Line is one line of styled text.
type Line []span

type span struct {
	text  string
	width int
	style Style
}

// Text returns text in the style.
func (s Style) Text(text string) Line {
	if text == "" {
		return nil
	}
	text = model.Escape(text)
	return Line{{text, ansi.StringWidth(text), s}}
}

// Number returns a count in the style.
func (s Style) Number(n int) Line { return s.Text(model.Number(n)) }

// Share returns "3/7" in the style.
func (s Style) Share(part, whole int) Line { return s.Text(view.Share(part, whole)) }

// Repeat returns a one-cell glyph count times.
func (s Style) Repeat(glyph string, count int) Line {
	if count <= 0 {
		return nil
	}
	return Line{{strings.Repeat(glyph, count), count, s}}
}

// Widget wraps what a bubbles component has drawn, escape sequences and all.
func Widget(view string) Line { return Line{{view, ansi.StringWidth(view), Plain}} }

// Gap returns blank cells.
func Gap(width int) Line { return Plain.Repeat(" ", width) }

// Join puts parts end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Spaced puts a gap between the parts that are not empty.
func Spaced(gap int, parts ...Line) Line {
	var line Line
	for _, part := range parts {
		if len(line) > 0 && len(part) > 0 {
			line = append(line, Gap(gap)...)
		}
		line = append(line, part...)
	}
	return line
}

// Spread sets left and right at the two ends of a line. left is cut if they do not fit.
func Spread(left, right Line, width int) Line {
	if len(right) == 0 {
		return left.Fit(width)
	}
	return Join(left.Fit(width-right.Width()-2), Gap(2), right).Cut(width)
}

// Fitting returns as many of the parts, from the first, as fit in width.
func Fitting(width, gap int, parts ...Line) Line {
	for len(parts) > 1 && Spaced(gap, parts...).Width() > width {
		parts = parts[:len(parts)-1]
	}
	return Spaced(gap, parts...).Cut(width)
}

// Width returns the number of cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, s := range l {
		width += s.width
	}
	return width
}

// String returns the text without styles.
func (l Line) String() string {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.text)
	}
	return text.String()
}

// With adds an emphasis, such as Bold or Selected, to the whole line.
func (l Line) With(emphasis Style) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].style |= emphasis
	}
	return l
}

// Carets returns a line that points at the marked characters, for a screen
// without colour; nothing if there are none.
func (l Line) Carets() Line {
	var carets Line
	at := 0
	for _, s := range l {
		if s.style&Marked != 0 {
			carets = Join(carets.Fit(at), (s.style%Bold).Repeat("^", s.width))
		}
		at += s.width
	}
	return carets
}

// Cut shortens the line to width, ending it in "…" if anything is lost.
func (l Line) Cut(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	head, rest := l.split(width - 1)
	return append(head, span{"…", 1, rest[0].style})
}

// Fit cuts or pads the line to exactly width.
func (l Line) Fit(width int) Line {
	l = l.Cut(width)
	return Join(l, Gap(width-l.Width()))
}

// Indent puts blank cells before the line.
func (l Line) Indent(width int) Line { return Join(Gap(width), l) }

// Right pads the line on the left to width.
func (l Line) Right(width int) Line { return l.Indent(width - l.Width()) }

// Centre pads the line on both sides to width.
func (l Line) Centre(width int) Line { return Join(Gap((width-l.Width())/2), l).Fit(width) }

// split returns the beginning that fits in width, and the rest.
func (l Line) split(width int) (head, rest Line) {
	for i, s := range l {
		if s.width <= width {
			width -= s.width
			continue
		}
		text := ansi.Truncate(s.text, width, "")
		front := span{text, ansi.StringWidth(text), s.style}
		back := span{strings.TrimPrefix(s.text, text), s.width - front.width, s.style}
		return Join(l[:i], Line{front}), Join(Line{back}, l[i+1:])
	}
	return l, nil
}

var toneStyles = func() map[view.Tone]Style {
	styles := map[view.Tone]Style{
		view.Dim: Dim, view.Faint: Faint, view.Accent: Accent, view.Good: Good, view.Bad: Bad,
		view.Unsteady: Unsteady, view.Doubtful: Doubtful, view.Broken: Broken,
	}
	for n := range view.SeriesTones {
		styles[view.Series(n)] = firstSeries + Style(n)
	}
	return styles
}()

// StyleOf returns the style of a tone.
func StyleOf(tone view.Tone) Style { return toneStyles[tone] }

// Text styles and escapes a text of the view layer.
func Text(text view.Text) (line Line) {
	for _, span := range text {
		style := StyleOf(span.Tone)
		if span.Strong {
			style |= Bold
		}
		switch {
		case span.Marked && span.Tone == view.Bad:
			style |= Marked
		case span.Marked: // the highlight is the colour of a fault
			style |= Bold
		}
		line = append(line, style.Text(span.Text)...)
	}
	return line
}

// Abridged is like [Text], but drops the optional words if the text is wider than width.
func Abridged(text view.Text, width int) Line {
	if line := Text(text); line.Width() <= width {
		return line
	}
	return Text(slices.DeleteFunc(slices.Clone(text), func(span view.Span) bool { return span.Optional }))
}

// FirstFitting returns the first wording that is not empty and fits in width, or nil.
func FirstFitting(wordings []view.Text, width int) Line {
	for _, wording := range wordings {
		if line := Text(wording); line != nil && line.Width() <= width {
			return line
		}
	}
	return nil
}

// Heading returns the title of a section.
func Heading(title string) Line { return (Accent | Bold).Text(" " + title) }

// Hint returns a key and what it does.
func Hint(key, text string) Line { return Spaced(1, Accent.Text(key), Dim.Text(text)) }

// Bar draws a fraction in so many cells. It is full only for all, and a half-filled cell stands for some that would round to none.
func Bar(part, whole, cells int, style Style) Line {
	filled := (2*part*cells + whole) / max(2*whole, 1)
	if part > 0 && filled == 0 && cells > 0 {
		return Join(style.Repeat("▒", 1), Faint.Repeat("░", cells-1))
	}
	if part < whole {
		filled = min(filled, cells-1)
	}
	return Join(style.Repeat("█", filled), Faint.Repeat("░", cells-filled))
}

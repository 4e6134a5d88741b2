package paint

import (
	"slices"

	"triptych/compare/view"
)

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

// Bar draws a fraction in so many cells. It is empty only for none, and full only for all.
func Bar(part, whole, cells int, style Style) Line {
	filled := (part*cells + whole - 1) / max(whole, 1)
	if part < whole {
		filled = min(filled, cells-1)
	}
	return Join(style.Repeat("█", filled), Faint.Repeat("░", cells-filled))
}

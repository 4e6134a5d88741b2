// Package pages draws the views that are only read and scrolled.
package pages

import (
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// sentence wraps a plain remark.
func sentence(style paint.Style, text string, width int) []paint.Line {
	if text == "" {
		return nil
	}
	return paint.Paragraph(paint.Gap(1), style.Text(text), width-1)
}

// said wraps a remark about one implementation.
func said(glyph paint.Line, who, text string, width int) []paint.Line {
	return paint.Paragraph(paint.Join(paint.Gap(1), glyph.Fit(2)), paint.Spaced(1, paint.Bold.Text(who), paint.Plain.Text(text)), width-1)
}

// parts joins the parts of a page that are not empty, with a blank line between.
func parts(blocks ...[]paint.Line) []paint.Line {
	var lines []paint.Line
	for _, block := range blocks {
		if len(block) > 0 && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, block...)
	}
	return lines
}

// titled sets a heading over a part that is not empty.
func titled(title string, lines []paint.Line) []paint.Line {
	if len(lines) == 0 {
		return nil
	}
	return append([]paint.Line{look.Heading(title)}, lines...)
}

// more counts what a page leaves out; nothing if count is not positive.
func more(count int, noun string) []paint.Line {
	if count <= 0 {
		return nil
	}
	return []paint.Line{paint.Dim.Text(" and " + model.Plural(count, "more "+noun))}
}

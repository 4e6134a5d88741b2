package paint

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// narrowest is the smallest width at which any character fits.
const narrowest = 2

// Wrap breaks the line between words where it can, else after a separator in a path or id,
// else before a capital.
func (l Line) Wrap(width int) []Line {
	const separators = "./-_,"
	width = max(width, narrowest)
	var lines []Line
	for l.Width() > width {
		head, rest := l.split(width)
		text := head.String()
		capital := strings.LastIndexFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' })
		space := strings.LastIndexByte(text, ' ')
		separator := strings.LastIndexAny(text, separators)
		switch {
		case strings.HasPrefix(rest[0].text, " "):
			_, rest = rest.split(1)
		case space > len(text)/3:
			head, rest = l.split(ansi.StringWidth(text[:space]))
			_, rest = rest.split(1)
		case separator > len(text)/3:
			head, rest = l.split(ansi.StringWidth(text[:separator+1]))
		case capital > len(text)/3:
			head, rest = l.split(ansi.StringWidth(text[:capital]))
		}
		lines = append(lines, head)
		l = rest
	}
	return append(lines, l)
}

// Fold breaks the line at the width itself, so that no space is lost.
func (l Line) Fold(width int) []Line {
	width = max(width, narrowest)
	var lines []Line
	for l.Width() > width {
		var head Line
		head, l = l.split(width)
		lines = append(lines, head)
	}
	return append(lines, l)
}

// Hang sets lead before the first line and indents the others to match.
func Hang(lead Line, lines []Line) []Line {
	hung := make([]Line, len(lines))
	for i, line := range lines {
		hung[i] = Join(lead, line)
		if i == 0 {
			lead = Gap(lead.Width())
		}
	}
	return hung
}

// Paragraph wraps text to the right of lead.
func Paragraph(lead, text Line, width int) []Line { return Hang(lead, text.Wrap(width-lead.Width())) }

// Sentence wraps the line between margins of one cell.
func (l Line) Sentence(width int) []Line { return Paragraph(Gap(1), l, width-1) }

// Sentence is [Line.Sentence] for text in the style.
func (s Style) Sentence(text string, width int) []Line { return s.Text(text).Sentence(width) }

// Stack joins the blocks that are not empty, with a blank line between.
func Stack(blocks ...[]Line) (lines []Line) {
	for _, block := range blocks {
		if len(block) > 0 && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, block...)
	}
	return lines
}

// Rule draws a line across.
func Rule(width int) Line { return Faint.Repeat("─", width) }

// Fill cuts or pads a block to exactly height lines.
func Fill(lines []Line, height int) []Line {
	block := make([]Line, max(height, 0))
	copy(block, lines)
	return block
}

// Beside sets two blocks side by side, with a line between.
func Beside(left []Line, leftWidth int, right []Line) []Line {
	lines := Fill(right, len(left))
	for i := range lines {
		lines[i] = Join(left[i].Fit(leftWidth), Faint.Text("│"), lines[i])
	}
	return lines
}

// Notice centres a few sentences in an otherwise empty block.
func Notice(width, height int, sentences ...Line) []Line {
	var lines []Line
	for _, sentence := range sentences {
		for _, line := range sentence.Wrap(width - 2) {
			lines = append(lines, line.Centre(width))
		}
	}
	return Fill(append(Fill(nil, (height-len(lines))/2), lines...), height)
}

// Table sets cells in columns, one cell in from the edge. Where they are too
// wide together the widest wrap, so nothing is lost.
func Table(width int, rows ...[]Line) []Line {
	const gap = 2
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(cell.Width(), width))
		}
	}
	excess := 1 - gap - width
	for _, w := range widths {
		excess += w + gap
	}
	for ; excess > 0 && slices.Max(widths) > narrowest; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	var lines []Line
	for _, row := range rows {
		top, left := len(lines), 1
		for i, cell := range row {
			for j, part := range cell.Wrap(widths[i]) {
				if top+j == len(lines) {
					lines = append(lines, nil)
				}
				lines[top+j] = Join(lines[top+j].Fit(left), part)
			}
			left += widths[i] + gap
		}
	}
	return lines
}

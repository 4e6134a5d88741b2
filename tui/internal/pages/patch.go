package pages

import (
	"strings"

	"triptych/tui/internal/paint"
)

// Patch shows the lines of a unified diff.
func Patch(patch []string, width int) (lines []paint.Line) {
	for _, line := range patch {
		lines = append(lines, indented(patchStyle(line).Text(strings.ReplaceAll(line, "\t", "  ")), width)...)
	}
	return lines
}

func patchStyle(line string) paint.Style {
	switch {
	case strings.HasPrefix(line, "+"):
		return paint.Good
	case strings.HasPrefix(line, "-"):
		return paint.Bad
	}
	return paint.Dim
}

// indented wraps a line, and indents its continuation lines.
func indented(line paint.Line, width int) (lines []paint.Line) {
	for i, part := range line.Wrap(width - 3) {
		lines = append(lines, paint.Join(paint.Gap(1+2*min(i, 1)), part))
	}
	return lines
}

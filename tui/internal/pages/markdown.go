package pages

import (
	"strings"

	"triptych/tui/internal/paint"
)

// Markdown shows a draft as it will be filed, with its structure picked out.
func Markdown(text string, width int) []paint.Line {
	const maxLines = 5000
	var lines []paint.Line
	fence := ""
	for source := range strings.Lines(text) {
		if len(lines) >= maxLines {
			return append(lines, paint.Dim.Text(" … the rest is in the file that w writes"))
		}
		source = strings.ReplaceAll(strings.TrimSuffix(source, "\n"), "\t", "  ") // a diff's header has a tab
		style := paint.Plain
		switch {
		case fence == "" && strings.HasPrefix(source, "```"):
			fence = source
			style = paint.Faint
		case fence != "" && source == strings.TrimRight(fence, "abcdefghijklmnopqrstuvwxyz"):
			fence = ""
			style = paint.Faint
		case strings.HasSuffix(fence, "diff"):
			style = patchStyle(source)
		case fence != "":
			style = paint.Dim
		case strings.HasPrefix(source, "#"):
			style = paint.Accent | paint.Bold
		case strings.HasPrefix(source, ">"):
			style = paint.Unsteady
		}
		lines = append(lines, indented(style.Text(source), width)...)
	}
	return lines
}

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

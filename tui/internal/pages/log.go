package pages

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Log shows the last of what was logged for each answer, such as a traceback. That of suspect, which may be nil, comes first.
func Log(k *compare.Case, suspect *compare.Answer, width int) []paint.Line {
	var groups []compare.Group
	for _, a := range k.Answers {
		if at := slices.IndexFunc(groups, func(g compare.Group) bool { return slices.Equal(g[0].Log(), a.Log()) }); at >= 0 {
			groups[at] = append(groups[at], a)
		} else if len(a.Log()) > 0 {
			groups = append(groups, compare.Group{a})
		}
	}
	var blocks [][]paint.Line
	for _, group := range groups {
		heading := paint.Spaced(1, paint.Join(paint.Gap(1), look.Glyph(group[0].Class)), Names(group.Implementations(), width-4, paint.Bold))
		at := len(blocks)
		if slices.Contains(group, suspect) {
			at = 0
		}
		blocks = slices.Insert(blocks, at, append([]paint.Line{heading}, LogLines(group[0], width)...))
	}
	if blocks == nil {
		return sentence(paint.Dim, "Nothing was logged for this fixture.", width)
	}
	return parts(blocks...)
}

// LogLines returns an answer's log behind a margin. The runner's own notes stand out.
func LogLines(a *compare.Answer, width int) (lines []paint.Line) {
	margin := paint.Faint.Text(" │ ")
	for _, line := range a.Log() {
		style := paint.Plain
		if strings.HasPrefix(line, "triptych: ") {
			style = paint.Unsteady
		}
		for _, part := range style.Text(strings.ReplaceAll(line, "\t", "    ")).Fold(width - 1 - margin.Width()) {
			lines = append(lines, paint.Join(margin, part))
		}
	}
	return lines
}

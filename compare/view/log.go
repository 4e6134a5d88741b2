package view

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
)

// Logs groups the answers that logged something, such as a traceback, by their log.
// The group of suspect, which may be nil, comes first.
func Logs(k *compare.Case, suspect *compare.Answer) (groups []compare.Group) {
	for _, a := range k.Answers {
		at := slices.IndexFunc(groups, func(g compare.Group) bool { return slices.Equal(g[0].Log(), a.Log()) })
		if at >= 0 {
			groups[at] = append(groups[at], a)
		} else if len(a.Log()) > 0 {
			groups = append(groups, compare.Group{a})
		}
	}
	return moveToFront(groups, func(g compare.Group) bool { return slices.Contains(g, suspect) })
}

// LogLines returns an answer's log. The runner's own notes stand out.
func LogLines(a *compare.Answer) []Text {
	return lists.Map(a.Log(), func(line string) Text {
		line = strings.ReplaceAll(line, "\t", "    ")
		if strings.HasPrefix(line, "triptych: ") {
			return Unsteady.Text(line)
		}
		return Plain.Text(line)
	})
}

package view

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
)

// Log is the end of what some implementations logged for a fixture, such as a traceback.
type Log struct {
	Mark            Text     `json:"mark"`
	Implementations []string `json:"implementations"`
	Lines           []Text   `json:"lines"`
}

// Logs returns a case's distinct logs. That of suspect, which may be nil, comes first.
func Logs(k *compare.Case, suspect *compare.Answer) []Log {
	var groups []compare.Group
	for _, a := range k.Answers {
		at := slices.IndexFunc(groups, func(g compare.Group) bool { return slices.Equal(g[0].Log(), a.Log()) })
		if at >= 0 {
			groups[at] = append(groups[at], a)
		} else if len(a.Log()) > 0 {
			groups = append(groups, compare.Group{a})
		}
	}
	groups = moveToFront(groups, func(g compare.Group) bool { return slices.Contains(g, suspect) })
	return lists.Map(groups, func(g compare.Group) Log { return Log{Glyph(g[0].Class), g.Implementations(), LogLines(g[0])} })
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

package tui

import (
	"slices"
	"strings"

	"triptych/compare/view"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

func (a *app) showHelp() {
	actions := a.actions()
	a.showSheet("Help", func(width int) []paint.Line {
		return slices.Concat(
			[]paint.Line{paint.Heading("Keys on this screen")}, keyTable(actions, width),
			[]paint.Line{nil}, pages.Draw(view.Page{view.Legend()}, width),
			[]paint.Line{nil, paint.Heading("Filters, after /")}, paint.Table(width, queryExamples()...))
	})
}

// keyOrder puts each key beside its opposite. A key that it lacks comes first.
var keyOrder = strings.Fields(`enter esc right left n N < > ] [ tab shift+tab z Z b a i v e / d space u U R ctrl+r x E S A w y Y
	1 2 3 4 5 6 7 down up pgdown pgup g G r ? q ctrl+c ctrl+z`)

func keyTable(actions []action, width int) []paint.Line {
	place := func(a action) int { return slices.Index(keyOrder, strings.Replace(a.Keys()[0], " ", "space", 1)) }
	var rows [][]paint.Line
	for _, candidate := range slices.SortedStableFunc(slices.Values(actions), func(a, b action) int { return place(a) - place(b) }) {
		if !candidate.Enabled() {
			continue
		}
		keys := slices.Clone(candidate.Keys())
		for i := range keys {
			keys[i] = keyName(keys[i])
		}
		rows = append(rows, []paint.Line{paint.Accent.Text(strings.Join(keys, " ")), paint.Plain.Text(candidate.Help().Desc)})
	}
	return paint.Table(width, rows...)
}

func queryExamples() [][]paint.Line {
	example := func(query, meaning string) []paint.Line {
		return []paint.Line{paint.Accent.Text(query), paint.Plain.Text(meaning)}
	}
	return [][]paint.Line{
		example("scope order", "both words, in the id or title"),
		example("rust:fail  rust:!pass", "by one implementation's status"),
		example("odd:rust", "only rust differs from the others"),
		example("class:failed  rule:leak", "by class, by rule"),
		example("diff:order  path:scopes", "by the kind or the place of a difference"),
		example("rust:diff:order  rust:path:scopes", "the same, in one implementation's answer"),
		example("input:localhost  actual:null", "by text in the input, or in an answer"),
		example("regression:  kind:  profile:  tag:", "by what the fixture says of itself"),
		example("change:regressed  rust:regressed", "since the baseline"),
		example("is:unreviewed  is:stale  is:resolved", "by decision"),
		example("a or not (b c)", "or, not and parentheses"),
	}
}

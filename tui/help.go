package tui

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

func (a *app) showHelp() {
	actions := a.actions()
	a.showSheet("Help", func(width int) []paint.Line {
		return slices.Concat(
			[]paint.Line{look.Heading("Keys on this screen")}, keyTable(actions, width),
			[]paint.Line{nil, look.Heading("Signs")}, paint.Table(width, signs()...),
			[]paint.Line{nil, look.Heading("Filters, after /")}, paint.Table(width, queryExamples()...))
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

func explained(sign paint.Line, meaning string) []paint.Line {
	return []paint.Line{sign, paint.Plain.Text(meaning)}
}

func signs() [][]paint.Line {
	return [][]paint.Line{
		explained(look.Class(compare.Pass), "equal to the reference and to the others"),
		explained(look.Class(compare.Failed), "differs, is over budget, leaks or says FAIL"),
		explained(paint.Bad.Text("✗! false PASS"), "! after any sign: it says PASS, and that is not true"),
		explained(look.Class(compare.Nondeterministic), "its repeats differ"),
		explained(look.Class(compare.Quarantined), "the reference itself is in doubt"),
		explained(look.Class(compare.Invalid), "the result cannot count as evidence"),
		explained(look.Class(compare.Unavailable), "missing, skipped, unsupported or incomplete"),
		explained(paint.Spaced(1, paint.Bad.Text("↓"), paint.Good.Text("↑")), "after a sign: that answer regressed since the baseline; was fixed"),
		explained(paint.Spaced(1, look.ReviewGlyph(compare.Fresh), look.PartlyReviewed()), "every failing answer is decided; some are"),
		explained(paint.Spaced(1, look.ReviewGlyph(compare.Stale), look.ReviewGlyph(compare.Resolved)), "a decided answer has changed since; now passes"),
		explained(paint.Bad.Text("≠ − + ↕"), "in a diff: another value, missing, additional, out of order"),
		explained(paint.Join(paint.Series(0).Text("◆ "), paint.Series(1).Text("● "), paint.Series(2).Text("▲")), "slots, a glyph each"),
		explained(paint.Bold.Text("#3 of 3"), "a failure's rung on the ladder of precedence"),
		explained(paint.Accent.Text("@name"), "a tree that a component supplied"),
		explained(paint.Bad.Text(`· \u200b`), "a space, or a character that would look like another"),
	}
}

func queryExamples() [][]paint.Line {
	example := func(query, meaning string) []paint.Line { return explained(paint.Accent.Text(query), meaning) }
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

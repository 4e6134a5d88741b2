package tui

import (
	"slices"
	"strconv"
	"strings"

	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// tabBar is a row of numbered tabs over a rule that thickens under the chosen one.
type tabBar struct {
	chosen int
	// line is where the bar was last drawn, and ends where each tab ended.
	line int
	ends []int
}

// tab is a tab's name, with a badge that says what it holds.
type tab struct {
	name  string
	badge paint.Line
	// short, if set, stands for both while room is scarce and the tab is not chosen.
	short paint.Line
	// mark is all that is left of it where there is no room for names.
	mark paint.Line
}

// draw returns the two lines. The first wording of corner that fits goes to the right of the tabs.
func (b *tabBar) draw(tabs []tab, corner []view.Text, width int) []paint.Line {
	const roomForCorner = 22
	whole := func(t tab) paint.Line { return paint.Join(paint.Dim.Text(t.name), t.badge) }
	labels := b.labels(tabs, whole)
	if paint.Spaced(2, labels...).Width() > width-roomForCorner {
		labels = b.labels(tabs, func(t tab) paint.Line {
			if t.short != nil {
				return t.short
			}
			return whole(t)
		})
	}
	if paint.Spaced(2, labels...).Width() > width-2 {
		labels = b.labels(tabs, func(t tab) paint.Line { return t.mark })
	}
	b.ends = b.ends[:0]
	var line, rule paint.Line
	for i, label := range labels {
		line = paint.Join(line, paint.Gap(1), label, paint.Gap(1))
		b.ends = append(b.ends, line.Width())
		if i == b.chosen {
			rule = paint.Join(paint.Rule(line.Width()-label.Width()-1), paint.Accent.Repeat("━", label.Width()))
		}
	}
	if note := paint.FirstFitting(corner, width-line.Width()-2); note != nil {
		line = paint.Join(line, note.Right(width-line.Width()-1))
	}
	return []paint.Line{line, paint.Join(rule, paint.Rule(width-rule.Width()))}
}

// labels formats the tabs. The chosen one always has its whole name.
func (b *tabBar) labels(tabs []tab, unchosen func(tab) paint.Line) []paint.Line {
	labels := make([]paint.Line, len(tabs))
	for i, t := range tabs {
		name := unchosen(t)
		if i == b.chosen {
			name = paint.Join(paint.Bold.Text(t.name), t.badge)
		}
		labels[i] = paint.Spaced(1, paint.Accent.Text(strconv.Itoa(i+1)), name)
	}
	return labels
}

// click chooses a tab, or hands a click beneath the bar to the screen that is there.
func (b *tabBar) click(x, y int, choose func(int), beneath screen) {
	if tab := slices.IndexFunc(b.ends, func(end int) bool { return x < end }); y == b.line && tab >= 0 {
		choose(tab)
	} else if y > b.line+1 {
		beneath.click(x, y-b.line-2)
	}
}

// numberKeys binds each tab's number.
func numberKeys(tabs []tab, choose func(int)) []action {
	actions := make([]action, len(tabs))
	for i, t := range tabs {
		actions[i] = on("show the "+strings.ToLower(t.name), func() { choose(i) }, strconv.Itoa(i+1))
	}
	return actions
}

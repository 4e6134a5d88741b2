package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// groupMembers says who gave the answer, in a line of at most width.
func groupMembers(g view.Group, width int) paint.Line {
	style := paint.Plain
	if g.Group[0].Passes() {
		style = paint.Dim
	}
	return paint.Spaced(1, paint.Bold.Text(g.Letter+":"), pages.Names(g.Implementations(), width-len(g.Letter)-2, style)).Cut(width)
}

// groupWindow is the distinct answers that have a column, where not all fit.
type groupWindow struct {
	groups      []view.Group
	first, room int
}

func (w *groupWindow) shown() []view.Group {
	return w.groups[w.first:min(w.first+w.room, len(w.groups))]
}

// moveTo keeps the window full.
func (w *groupWindow) moveTo(first int) { w.first = max(min(first, len(w.groups)-w.room), 0) }

// reveal moves the window as little as it takes to show an answer, and returns the one that stands for it.
func (w *groupWindow) reveal(answer *compare.Answer) *compare.Answer {
	at := slices.IndexFunc(w.groups, func(g view.Group) bool { return slices.Contains(g.Group, answer) })
	if at < 0 {
		return nil
	}
	w.moveTo(max(min(w.first, at), at+1-w.room))
	return w.groups[at].Group[0]
}

// hiddenCounts counts the answers to either side: "← 1  2 more →".
func (w *groupWindow) hiddenCounts() (parts []paint.Line) {
	if w.first > 0 {
		parts = append(parts, paint.Accent.Text("← "+model.Number(w.first)))
	}
	if rest := len(w.groups) - w.first - w.room; rest > 0 {
		parts = append(parts, paint.Accent.Text(model.Number(rest)+" more →"))
	}
	return parts
}

// legend says who gave each of the groups' answers that fails, in at most height lines.
func legend(groups []view.Group, width, height int) (lines []paint.Line) {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g view.Group) bool { return g.Group[0].Passes() })
	for line := range slices.Chunk(groups, max((len(groups)+height-1)/max(height, 1), 1)) {
		var parts []paint.Line
		for _, group := range line {
			parts = append(parts, groupMembers(group, (width+1)/len(line)-3))
		}
		lines = append(lines, paint.Spaced(3, parts...).Indent(1))
	}
	return lines
}

// listGroups lists every implementation by the answer that it gave.
func listGroups(groups []view.Group, width int) (lines []paint.Line) {
	for _, group := range groups {
		answer, members := group.Describe()
		lines = append(lines, paint.Text(answer).Indent(1))
		lines = append(lines, paint.Paragraph(paint.Gap(4), paint.Text(members), width-1)...)
		lines = append(lines, nil)
	}
	return lines
}

package tui

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
	"triptych/tui/internal/tree"
)

// letteredGroup is one of the distinct answers of many implementations.
type letteredGroup struct {
	compare.Group
	letter string
}

// lettered names the groups A, B, C…, and puts first in each an answer that tells most: one that regressed, or else fails.
func lettered(k *compare.Case) (groups []letteredGroup) {
	const letters = 26
	urgency := func(a *compare.Answer) int {
		return slices.Index([]bool{a.Change == compare.Regressed, !a.Passes(), true}, true)
	}
	for i, group := range k.Groups() {
		slices.SortStableFunc(group, func(a, b *compare.Answer) int { return urgency(a) - urgency(b) })
		groups = append(groups, letteredGroup{group, strings.Repeat(string(rune('A'+i%letters)), 1+i/letters)})
	}
	return groups
}

func (g letteredGroup) column() tree.Column {
	column := heldColumn(g.Group[0])
	column.Name, column.Note = g.letter, g.Group[0].Implementation
	if len(g.Group) > 1 {
		column.Note = model.Number(len(g.Group)) + " agree"
	}
	return column
}

// members says who gave the answer, in a line of at most width.
func (g letteredGroup) members(width int) paint.Line {
	style := paint.Plain
	if g.Group[0].Passes() {
		style = paint.Dim
	}
	return paint.Spaced(1, paint.Bold.Text(g.letter+":"), pages.Names(g.Implementations(), width-len(g.letter)-2, style)).Cut(width)
}

// groupWindow is the distinct answers that have a column, where not all fit.
type groupWindow struct {
	groups      []letteredGroup
	first, room int
}

func (w *groupWindow) shown() []letteredGroup {
	return w.groups[w.first:min(w.first+w.room, len(w.groups))]
}

// moveTo keeps the window full.
func (w *groupWindow) moveTo(first int) { w.first = max(min(first, len(w.groups)-w.room), 0) }

// reveal moves the window as little as it takes to show an answer, and returns the one that stands for it.
func (w *groupWindow) reveal(answer *compare.Answer) *compare.Answer {
	at := slices.IndexFunc(w.groups, func(g letteredGroup) bool { return slices.Contains(g.Group, answer) })
	if at < 0 {
		return nil
	}
	w.moveTo(max(min(w.first, at), at+1-w.room))
	return w.groups[at].Group[0]
}

func (w *groupWindow) columns() []tree.Column {
	columns := []tree.Column{referenceColumn(w.groups[0].Group[0].Case)}
	for _, group := range w.shown() {
		columns = append(columns, group.column())
	}
	return columns
}

// beyond counts the answers to either side: "← 1  2 more →".
func (w *groupWindow) beyond() (parts []paint.Line) {
	if w.first > 0 {
		parts = append(parts, paint.Accent.Text("← "+model.Number(w.first)))
	}
	if rest := len(w.groups) - w.first - w.room; rest > 0 {
		parts = append(parts, paint.Accent.Text(model.Number(rest)+" more →"))
	}
	return parts
}

// legend says who gave each of the groups' answers that fails, in at most height lines.
func legend(groups []letteredGroup, width, height int) (lines []paint.Line) {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g letteredGroup) bool { return g.Group[0].Passes() })
	for line := range slices.Chunk(groups, max((len(groups)+height-1)/max(height, 1), 1)) {
		var parts []paint.Line
		for _, group := range line {
			parts = append(parts, group.members((width+1)/len(line)-3))
		}
		lines = append(lines, paint.Join(paint.Gap(1), paint.Spaced(3, parts...)))
	}
	return lines
}

// roll lists every implementation by the answer that it gave.
func roll(groups []letteredGroup, width int) (lines []paint.Line) {
	for _, group := range groups {
		summary := cmp.Or(group.Group[0].Summary(), "the reference")
		lines = append(lines, paint.Join(paint.Gap(1), paint.Spaced(2, paint.Bold.Text(group.letter), look.Glyph(group.Group[0].Class), paint.Plain.Text(summary))))
		var names []paint.Line
		for _, a := range group.Group {
			names = append(names, paint.Spaced(1, paint.Plain.Text(a.Implementation), look.Change(a.Change)))
		}
		lines = append(append(lines, paint.Paragraph(paint.Gap(4), paint.Spaced(2, names...), width-1)...), nil)
	}
	return lines
}

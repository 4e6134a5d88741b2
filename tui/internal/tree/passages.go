package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// change is a passage of a text, or of bytes, in which some columns depart from the first.
type change struct {
	diff.Passage
	group holders
}

// changesIn returns a row's passages in the order of the first column's value. It
// is nil unless every column that differs has text, or bytes, as the first does.
func (v *View) changesIn(row *diff.Row) []change {
	all, known := v.changes[row]
	if known {
		return all
	}
	for _, group := range v.holdersOf(row)[1:] {
		if group.cell.Node == nil {
			continue
		}
		passages := diff.Passages(row.Cells[0].Node, group.cell.Node)
		if passages == nil || group.cell.Moved {
			all = nil
			break
		}
		for _, passage := range passages {
			all = append(all, change{passage, group})
		}
	}
	slices.SortStableFunc(all, func(a, b change) int { return cmp.Or(a.Line-b.Line, a.Offset-b.Offset) })
	v.changes[row] = all
	return all
}

// changeList draws changes one beneath the other.
type changeList struct {
	base    holders
	changes []change
	width   int
	// nameWidth and placeWidth are those of the two leading columns.
	nameWidth, placeWidth int
}

// drawChanges returns as many changes, from the one at index from, as fit in height, and counts the rest.
func drawChanges(base holders, changes []change, from, width, height int) []paint.Line {
	l := changeList{base: base, changes: changes, width: width, nameWidth: ansi.StringWidth(base.name())}
	for _, c := range changes[from:min(len(changes), from+max(height, 1))] {
		l.nameWidth = max(l.nameWidth, min(ansi.StringWidth(c.group.name()), width/4))
	}
	if last := changes[len(changes)-1]; base.cell.Node.Kind != model.Bytes && (last.Line > 0 || !l.isWhole()) {
		l.placeWidth = len(placeOf(last.Passage)) + 2
	}
	var (
		lines     []paint.Line
		shownBase string
	)
	for i := from; i < len(changes); i++ {
		// Carets, and long changes in full, give way to further changes.
		later := len(changes) - i - 1
		want, got := l.draw(changes[i], max(height-len(lines)-min(later, 2), 2))
		block := slices.Concat(l.gap(i, from), want, got)
		if len(want) == 1 && want[0].String() == shownBase {
			block = got
		} else if len(want) == 1 {
			shownBase = want[0].String()
		}
		if i > from && len(lines)+len(block)+min(later, 1) > height {
			return append(lines, paint.Dim.Text(" and "+model.Plural(later+1, "more change")))
		}
		lines = append(lines, block...)
	}
	return lines
}

// isWhole reports whether every value fits on a line, which then needs no place.
func (l changeList) isWhole() bool {
	return !slices.ContainsFunc(l.changes, func(c change) bool {
		want, _ := l.excerpts(c)
		return want.CutBefore || want.CutAfter
	})
}

// excerpts returns a change with its whole line if that fits, and else with as much as does.
func (l changeList) excerpts(c change) (want, got diff.Excerpt) {
	room := l.width - l.nameWidth - l.placeWidth - 3
	want, got = c.Excerpts(room, room)
	if max(markedText(want, paint.Plain, room+1).Width(), markedText(got, paint.Plain, room+1).Width()) <= room {
		return want, got
	}
	return c.Excerpts(max(room*2/5, 8), max(room*2/5, 8))
}

func placeOf(p diff.Passage) string { return strings.Replace(p.Place(), "character", "char.", 1) }

// gap counts what is equal before a change, where that is whole lines.
func (l changeList) gap(at, first int) []paint.Line {
	if at == first {
		return nil
	}
	if equal := l.changes[at].Line - l.changes[at-1].LastLine - 1; equal > 0 {
		return []paint.Line{paint.Dim.Text(" ⋯ " + model.Plural(equal, "equal line"))}
	}
	return nil
}

// draw returns the first column's part of a change and the other's, together in about height lines.
func (l changeList) draw(c change, height int) (want, got []paint.Line) {
	lead := func(place string, h holders) paint.Line {
		return paint.Join(paint.Gap(1), paint.Dim.Text(place).Fit(l.placeWidth), paint.Dim.Text(h.name()).Fit(l.nameWidth), paint.Gap(2))
	}
	wantLead, gotLead := lead(placeOf(c.Passage), l.base), lead("", c.group)
	if l.base.cell.Node.Kind == model.Bytes {
		return nil, hexChange(c.Passage, wantLead, gotLead, l.width, height)
	}
	wanted, found := l.excerpts(c)
	room := max(l.width-wantLead.Width(), 8)
	share := max((height-1)/2, 1)
	wantLines, gotLines := markedText(wanted, paint.Good|paint.Bold, room*share).Fold(room), markedText(found, paint.Bad|paint.Marked, room*share).Fold(room)
	spare := height - len(wantLines) - len(gotLines)
	for _, line := range gotLines {
		got = append(got, line)
		if carets := line.Carets(); carets != nil && spare > 0 {
			got, spare = append(got, carets), spare-1
		}
	}
	return paint.Hang(wantLead, wantLines), paint.Hang(gotLead, got)
}

// markedText formats an excerpt in up to room cells, with what changed marked.
func markedText(e diff.Excerpt, marked paint.Style, room int) paint.Line {
	var spell spelling
	edge := func(cut bool) paint.Line {
		if cut {
			return paint.Dim.Text("…")
		}
		return paint.Plain.Text(`"`)
	}
	line := edge(e.CutBefore)
	for _, piece := range e.Pieces {
		if text := head(piece.Text, room); piece.Changed {
			line = append(line, marked.Text(spell.spaced(text))...)
		} else {
			line = append(line, paint.Plain.Text(spell.escape(text))...)
		}
	}
	return paint.Join(line, edge(e.CutAfter)).Cut(room)
}

// spaced formats characters that differ, and shows the spaces at their ends.
func (s spelling) spaced(text string) string {
	rest := strings.TrimLeft(text, " ")
	core := strings.TrimRight(rest, " ")
	return strings.Repeat("·", len(text)-len(rest)) + s.escape(core) + strings.Repeat("·", len(rest)-len(core))
}

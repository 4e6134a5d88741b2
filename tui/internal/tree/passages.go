package tree

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare/diff"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// passageList draws passages one beneath the other.
type passageList struct {
	base     view.Value
	passages []view.Passage
	width    int
	// nameWidth and placeWidth are those of the two leading columns.
	nameWidth, placeWidth int
}

// drawPassages returns as many passages, from the one at index from, as fit in height, and counts the rest.
func drawPassages(base view.Value, passages []view.Passage, from, width, height int) []paint.Line {
	l := passageList{base: base, passages: passages, width: width, nameWidth: ansi.StringWidth(base.Name())}
	for _, c := range passages[from:min(len(passages), from+max(height, 1))] {
		l.nameWidth = max(l.nameWidth, min(ansi.StringWidth(c.Value.Name()), width/4))
	}
	if last := passages[len(passages)-1]; base.Node.Kind != model.Bytes && (last.Line > 0 || !l.isWhole()) {
		l.placeWidth = len(placeOf(last.Passage)) + 2
	}
	var (
		lines     []paint.Line
		shownBase string
	)
	for i := from; i < len(passages); i++ {
		// Carets, and long passages in full, give way to further passages.
		later := len(passages) - i - 1
		want, got := l.draw(passages[i], max(height-len(lines)-min(later, 2), 2))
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
func (l passageList) isWhole() bool {
	return !slices.ContainsFunc(l.passages, func(c view.Passage) bool {
		want, _ := l.excerpts(c)
		return want.CutBefore || want.CutAfter
	})
}

// excerpts returns a change with its whole line if that fits, and else with as much as does.
func (l passageList) excerpts(c view.Passage) (want, got diff.Excerpt) {
	room := l.width - l.nameWidth - l.placeWidth - 3
	want, got = c.Excerpts(room, room)
	if max(markedText(want, paint.Plain, room+1).Width(), markedText(got, paint.Plain, room+1).Width()) <= room {
		return want, got
	}
	return c.Excerpts(max(room*2/5, 8), max(room*2/5, 8))
}

func placeOf(p diff.Passage) string { return strings.Replace(p.Place(), "character", "char.", 1) }

// gap counts the equal lines before a passage.
func (l passageList) gap(at, first int) []paint.Line {
	if at == first {
		return nil
	}
	if equal := l.passages[at].Line - l.passages[at-1].LastLine - 1; equal > 0 {
		return []paint.Line{paint.Dim.Text(" ⋯ " + model.Plural(equal, "equal line"))}
	}
	return nil
}

// draw returns the first column's part of a change and the other's, together in about height lines.
func (l passageList) draw(c view.Passage, height int) (want, got []paint.Line) {
	lead := func(place string, h view.Value) paint.Line {
		return paint.Join(paint.Gap(1), paint.Dim.Text(place).Fit(l.placeWidth), paint.Dim.Text(h.Name()).Fit(l.nameWidth), paint.Gap(2))
	}
	wantLead, gotLead := lead(placeOf(c.Passage), l.base), lead("", c.Value)
	if l.base.Node.Kind == model.Bytes {
		return nil, hexChange(c.Passage, wantLead, gotLead, l.width, height)
	}
	wanted, found := l.excerpts(c)
	room := max(l.width-wantLead.Width(), 8)
	share := max((height-1)/2, 1)
	wantLines := markedText(wanted, paint.Good|paint.Bold, room*share).Fold(room)
	gotLines := markedText(found, paint.Bad|paint.Marked, room*share).Fold(room)
	spare := height - len(wantLines) - len(gotLines)
	for _, line := range gotLines {
		got = append(got, line)
		if carets := line.Carets(); carets != nil && spare > 0 {
			got = append(got, carets)
			spare--
		}
	}
	return paint.Hang(wantLead, wantLines), paint.Hang(gotLead, got)
}

// markedText formats an excerpt in up to room cells, with what changed marked.
func markedText(e diff.Excerpt, marked paint.Style, room int) paint.Line {
	edge := func(cut bool) paint.Line {
		if cut {
			return paint.Dim.Text("…")
		}
		return paint.Plain.Text(`"`)
	}
	line := edge(e.CutBefore)
	for _, piece := range e.Pieces {
		if text := head(piece.Text, room); piece.Changed {
			line = append(line, marked.Text(showSpaces(text))...)
		} else {
			line = append(line, paint.Plain.Text(escape(text))...)
		}
	}
	return paint.Join(line, edge(e.CutAfter)).Cut(room)
}

// showSpaces formats characters that differ, and shows the spaces at their ends.
func showSpaces(text string) string {
	rest := strings.TrimLeft(text, " ")
	core := strings.TrimRight(rest, " ")
	return strings.Repeat("·", len(text)-len(rest)) + escape(core) + strings.Repeat("·", len(rest)-len(core))
}

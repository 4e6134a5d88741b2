package tree

import (
	"encoding/hex"
	"fmt"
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
	if last := passages[len(passages)-1]; !last.IsBytes() && (last.Line > 0 || !l.isWhole()) {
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
	if max(markedText(want, view.Plain, room+1).Width(), markedText(got, view.Plain, room+1).Width()) <= room {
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
	if c.IsBytes() {
		return nil, hexChange(c.Passage, wantLead, gotLead, l.width, height)
	}
	wanted, found := l.excerpts(c)
	room := max(l.width-wantLead.Width(), 8)
	share := max((height-1)/2, 1)
	wantLines := markedText(wanted, view.Good, room*share).Fold(room)
	gotLines := markedText(found, view.Bad, room*share).Fold(room)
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
func markedText(e diff.Excerpt, tone view.Tone, room int) paint.Line {
	return paint.Text(view.MarkedText(e, tone, room)).Cut(room)
}

const offsetWidth = 8

// octet is a byte of a dump, and whether it is one that differs.
type octet struct {
	value   byte
	changed bool
}

func bytesPerRow(width int) int {
	const cellsPerByte = 4
	perRow := 4
	for perRow < 32 && offsetWidth+2*perRow*cellsPerByte+1 <= width {
		perRow *= 2
	}
	return perRow
}

// hexDump shows one byte string from its start, in at most height+1 lines, so that a caller can tell whether there is more.
func hexDump(digits string, lead paint.Line, width, height int) (lines []paint.Line) {
	perRow := bytesPerRow(width - lead.Width())
	for offset := 0; 2*offset < len(digits) && len(lines) <= height; offset += perRow {
		decoded, _ := hex.DecodeString(digits[2*offset : min(2*(offset+perRow), len(digits))]) // the reader lets only hex through
		row := make([]octet, len(decoded))
		for i, value := range decoded {
			row[i].value = value
		}
		lines = append(lines, hexRow(row, offset, perRow, paint.Dim))
	}
	return paint.Hang(lead, lines)
}

// hexChange interleaves the rows of a passage in two byte strings, each at its
// own offset, with carets under the bytes that differ.
func hexChange(p diff.Passage, wantLead, gotLead paint.Line, width, height int) (lines []paint.Line) {
	perRow := bytesPerRow(width - wantLead.Width())
	wanted, found := p.Excerpts(p.Offset%perRow, perRow)
	want, got := octetsOf(wanted, perRow*height), octetsOf(found, perRow*height)
	for at := 0; at < max(len(want), len(got)); at += perRow {
		wantRow, gotRow := want[min(at, len(want)):min(at+perRow, len(want))], got[min(at, len(got)):min(at+perRow, len(got))]
		var carets paint.Line
		for i := range perRow {
			if i < len(wantRow) && wantRow[i].changed || i < len(gotRow) && gotRow[i].changed {
				carets = paint.Join(carets.Fit(wantLead.Width()+offsetWidth+3*i), paint.Bad.Text("^^"))
			}
		}
		switch {
		case carets == nil:
			continue
		case len(lines) > 0 && len(lines)+3 >= height:
			return append(lines, paint.Dim.Text(" and this change goes on"))
		}
		lines = append(lines,
			paint.Join(wantLead, hexRow(wantRow, wanted.Offset+at, perRow, paint.Good|paint.Bold)),
			paint.Join(gotLead, hexRow(gotRow, found.Offset+at, perRow, paint.Bad|paint.Marked)), carets)
	}
	return lines[:min(len(lines), max(height, 2))]
}

func octetsOf(e diff.Excerpt, limit int) (octets []octet) {
	for _, piece := range e.Pieces {
		for _, value := range view.FirstCharacters(piece.Text, limit) {
			octets = append(octets, octet{byte(value), piece.Changed})
		}
	}
	return octets
}

func hexRow(row []octet, offset, perRow int, marked paint.Style) paint.Line {
	line := paint.Dim.Text(fmt.Sprintf("%06x  ", offset))
	text := make([]byte, len(row))
	for i, o := range row {
		style := paint.Dim
		if o.changed {
			style = marked
		}
		line = append(append(line, style.Text(hex.EncodeToString([]byte{o.value}))...), paint.Gap(1)...)
		text[i] = o.value
		if o.value < ' ' || o.value > '~' {
			text[i] = '.'
		}
	}
	return paint.Join(line.Fit(offsetWidth+3*perRow+1), paint.Dim.Text(string(text)))
}

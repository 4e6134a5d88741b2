package tree

import (
	"encoding/hex"
	"fmt"

	"triptych/compare/diff"
	"triptych/tui/internal/paint"
)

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
		for _, value := range head(piece.Text, limit) {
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

package tree

import (
	"encoding/hex"
	"fmt"

	"triptych/tui/internal/paint"
)

// hexDump interleaves byte strings row by row, from the row in which they first
// part unless all of them fit, with carets under the bytes that differ.
func hexDump(groups []holders, leads []paint.Line, width, height int) []paint.Line {
	const offsetWidth, cellsPerByte = 8, 4
	perRow := 4
	for perRow < 32 && leads[0].Width()+offsetWidth+2*perRow*cellsPerByte+1 <= width {
		perRow *= 2
	}
	base := groups[0].cell.Node.Value
	longest, parting := len(base)/2, len(base)/2
	for _, group := range groups[1:] {
		longest = max(longest, len(group.cell.Node.Value)/2)
		parting = min(parting, commonPrefix(base, group.cell.Node.Value)/2)
	}
	start := 0
	if rows := (longest + perRow - 1) / perRow; len(groups) > 1 && rows*(len(groups)+1) > height {
		start = parting - parting%perRow
	}

	var lines []paint.Line
	for offset := start; offset < longest && len(lines) <= height; offset += perRow {
		differing := make([]bool, perRow)
		var carets paint.Line
		for i := range differing {
			for _, group := range groups {
				differing[i] = differing[i] || byteAt(group.cell.Node.Value, offset+i) != byteAt(base, offset+i)
			}
			if differing[i] {
				carets = paint.Join(carets.Fit(leads[0].Width()+offsetWidth+3*i), paint.Bad.Text("^^"))
			}
		}
		if carets == nil {
			lines = append(lines, paint.Join(paint.Gap(leads[0].Width()), hexRow(base, base, offset, differing)))
			continue
		}
		for i, group := range groups {
			lines = append(lines, paint.Join(leads[i], hexRow(group.cell.Node.Value, base, offset, differing)))
		}
		lines = append(lines, carets)
	}
	return lines
}

func hexRow(value, base string, offset int, differing []bool) paint.Line {
	line, text := paint.Dim.Text(fmt.Sprintf("%06x  ", offset)), make([]byte, 0, len(differing))
	for i, differs := range differing {
		digits, style := byteAt(value, offset+i), paint.Dim
		if digits != byteAt(base, offset+i) {
			style = paint.Bad | paint.Marked
		} else if differs {
			style = paint.Bold
		}
		if digits == "" && differs {
			digits = "--"
		}
		line = append(append(line, style.Text(digits).Fit(2)...), paint.Gap(1)...)
		if octet, err := hex.DecodeString(digits); err == nil && len(octet) == 1 {
			if octet[0] < ' ' || octet[0] > '~' {
				octet[0] = '.'
			}
			text = append(text, octet[0])
		}
	}
	return paint.Join(line, paint.Gap(1), paint.Dim.Text(string(text)))
}

// byteAt returns the two digits of a byte; none past the end.
func byteAt(digits string, offset int) string {
	return digits[min(2*offset, len(digits)):min(2*offset+2, len(digits))]
}

package export

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// passages lists every change in the long texts and byte strings of the table,
// whose cells have room only for the first.
func (t *sideBySide) passages(doc *document) {
	var lines []string
	total, shown := 0, 0
	room := maxPartBytes
	for _, row := range t.places() {
		for i, cell := range row.Cells[1:] {
			want, group := row.Cells[0].Node, t.groups[i]
			alreadyListed := slices.ContainsFunc(row.Cells[1:i+1], func(earlier diff.Cell) bool { return earlier.Node.Equal(cell.Node) })
			if cell.Mark != diff.OtherValue || t.own != nil && group[0] != t.own || t.own == nil && alreadyListed || fitsCell(want) && fitsCell(cell.Node) {
				continue
			}
			for _, passage := range diff.Passages(want, cell.Node) {
				total++
				if room > 0 {
					hunk := passageLines(passage, want.Kind, row.Path(i+1)+" in "+group[0].Implementation)
					lines = append(lines, hunk...)
					shown++
					room -= len(strings.Join(hunk, "\n"))
				}
			}
		}
	}
	if total > 0 {
		doc.fenced("diff", lines)
	}
	if total > shown {
		doc.block("And " + model.Plural(total-shown, "more change") + ".")
	}
}

func fitsCell(node *model.Node) bool {
	return !strings.Contains(node.Value, "\n") && !strings.HasSuffix(node.Inline(maxCellWidth), "…")
}

func passageLines(passage diff.Passage, kind model.Kind, where string) []string {
	context := 60
	if kind == model.Bytes {
		context = 8
	}
	line := func(sign string, e diff.Excerpt) string {
		var text strings.Builder
		for _, piece := range e.Pieces {
			if kind != model.Bytes {
				text.WriteString(piece.Text)
				continue
			}
			for _, octet := range piece.Text {
				fmt.Fprintf(&text, "%02x ", octet)
			}
		}
		quoted := model.Quote(truncate(text.String(), maxLineBytes))
		if kind == model.Bytes {
			quoted = strings.Trim(quoted, `" `)
		}
		if e.CutBefore {
			quoted = "…" + quoted
		}
		if e.CutAfter {
			quoted += "…"
		}
		return sign + " " + quoted
	}
	want, got := passage.Excerpts(context, context)
	return []string{"@@ " + truncate(model.Escape(where), maxLineBytes) + ", " + passage.Place() + " @@", line("-", want), line("+", got)}
}

package tree

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// values sets the distinct values of a row one above the other, in about height lines.
func values(groups []holders, width, height int) []paint.Line {
	base := groups[0].cell.Node
	compared := len(groups) > 1
	groups = slices.DeleteFunc(slices.Clone(groups), func(h holders) bool { return h.cell.Node == nil })
	if len(groups) == 0 {
		return []paint.Line{paint.Dim.Text(" absent in every column")}
	}
	leads := leadsOf(groups, compared, width)
	if !slices.ContainsFunc(groups, func(h holders) bool { return h.cell.Node.Kind != model.Bytes || h.cell.Node.Value == "" }) {
		return hexDump(groups, leads, width, height)
	}
	var lines []paint.Line
	share := max((height-len(groups)+1)/len(groups), 1) // leaving a line each for carets
	for i, group := range groups {
		// The first column is held to the first that differs, and every other to the first column.
		other := group
		if base != nil {
			other = groups[0]
		}
		if group.column == 0 {
			other = groups[min(1, len(groups)-1)]
		}
		lines = append(lines, paint.Hang(leads[i], whole(group, other, max(width-leads[i].Width(), 8), share, height-len(lines)))...)
	}
	return lines
}

func leadsOf(groups []holders, named bool, width int) []paint.Line {
	leads, widest := make([]paint.Line, len(groups)), 0
	for i, group := range groups {
		if named {
			leads[i] = paint.Dim.Text(group.name())
			widest = max(widest, min(leads[i].Width(), width/3))
		}
	}
	for i := range leads {
		leads[i] = paint.Join(paint.Gap(1), leads[i].Fit(widest), paint.Gap(min(widest, 2)))
	}
	return leads
}

// whole formats a value in up to share lines, with the characters that other
// lacks marked. Carets may take it further, as far as spare.
func whole(group, other holders, width, share, spare int) []paint.Line {
	node, room := group.cell.Node, width*share
	var signature paint.Line
	if other.cell.Node.Signature() != node.Signature() {
		signature = paint.Dim.Text("(" + node.Signature() + ")")
	}
	spell := spellingOf(node)
	switch {
	case isFailure(node):
		return paint.Plain.Text(compare.FailureText(node)).Wrap(width)
	case spell.open == "":
		lines := paint.Spaced(2, paint.Plain.Text(inline(group, other, room-width/4*(share-1))), signature).Wrap(width)
		return lines[:min(len(lines), share)]
	case group.cell.Moved || other.cell.Moved || other.cell.Node.Value == node.Value || spellingOf(other.cell.Node) != spell:
		return paint.Spaced(2, spell.plain(node.Value, paint.Plain, room), signature).Cut(room).Fold(width)
	}
	marked := paint.Bad | paint.Marked
	if group.column == 0 {
		marked = paint.Good | paint.Bold
	}
	folded := paint.Spaced(2, spell.marks(node.Value, other.cell.Node.Value, marked, room), signature).Cut(room).Fold(width)
	var lines []paint.Line
	for i, line := range folded {
		lines = append(lines, line)
		if carets := line.Carets(); carets != nil && len(lines)+len(folded)-i <= spare {
			lines = append(lines, carets)
		}
	}
	return lines
}

// inline returns a tree on one line. Of a reordered sequence it returns the part in which the order shows.
func inline(group, other holders, room int) string {
	switch {
	case group.cell.Mark == compare.OtherOrder && !group.cell.Moved && other.column == 0:
		_, got := compare.Difference{Kind: compare.OtherOrder, Want: other.cell.Node, Got: group.cell.Node}.Values(room)
		return got
	case other.cell.Mark == compare.OtherOrder && !other.cell.Moved && group.column == 0:
		want, _ := compare.Difference{Kind: compare.OtherOrder, Want: group.cell.Node, Got: other.cell.Node}.Values(room)
		return want
	}
	return group.cell.Node.Inline(room)
}

// isFailure tells the tree of a stable failure, whose first field is a bare token.
func isFailure(node *model.Node) bool {
	return len(node.Fields) > 0 && node.Fields[0].Name == "reason" && node.Fields[0].Value.Kind == model.Token
}

// marks formats text with go-diff's marks on what other lacks. Where it is too
// long for room, it begins a little before the first difference.
func (s spelling) marks(text, other string, marked paint.Style, room int) paint.Line {
	// go-diff's time grows with the square of its input.
	const mostToMark = 1000
	from, to := s.parting(text, other)
	_, otherTo := s.parting(other, text)
	line := paint.Plain.Text(s.open + s.escape(tail(text[:from], room+1)))
	if max(len(text), len(other))+2 > room && line.Width() > room/3 {
		line = paint.Plain.Text("…" + s.escape(tail(text[:from], room/4)))
	}

	mine, theirs := head(text[from:to], min(mostToMark, room)), head(other[from:otherTo], min(mostToMark, room))
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	edits := differ.DiffCleanupSemantic(differ.DiffMain(theirs, mine, false))
	for _, edit := range edits {
		switch edit.Type {
		case diffmatchpatch.DiffEqual:
			line = append(line, paint.Plain.Text(s.escape(edit.Text))...)
		case diffmatchpatch.DiffInsert:
			line = append(line, marked.Text(s.spaced(edit.Text))...)
		case diffmatchpatch.DiffDelete:
		}
	}
	return paint.Join(line, paint.Plain.Text(s.escape(head(text[from+len(mine):], room))+s.shut))
}

// spaced formats characters that differ, and shows the spaces at their ends.
func (s spelling) spaced(text string) string {
	rest := strings.TrimLeft(text, " ")
	core := strings.TrimRight(rest, " ")
	return strings.Repeat("·", len(text)-len(rest)) + s.escape(core) + strings.Repeat("·", len(rest)-len(core))
}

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
	for i, group := range groups {
		other := base
		if group.column == 0 {
			other = groups[min(1, len(groups)-1)].cell.Node
		}
		if group.cell.Moved || groups[min(1, len(groups)-1)].cell.Moved && group.column == 0 {
			other = nil
		}
		room, share := max(width-leads[i].Width(), 8), max(height/len(groups), 1)
		text := whole(group, other, room*share)
		lines = append(lines, paint.Hang(leads[i], text.Cut(room*share).Fold(room))...)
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

// whole spells a value in up to room cells, with the characters that other lacks marked.
func whole(group holders, other *model.Node, room int) paint.Line {
	node, marked := group.cell.Node, paint.Bad|paint.Marked
	if group.column == 0 {
		marked = paint.Good | paint.Bold
	}
	var signature paint.Line
	if other != nil && other.Signature() != node.Signature() {
		signature = paint.Dim.Text("(" + node.Signature() + ")")
	}
	spell := spellingOf(node)
	switch {
	case spell.open == "" && (group.cell.Mark == compare.Precedence || isFailure(node)):
		return paint.Plain.Text(compare.FailureText(node))
	case spell.open == "":
		return paint.Spaced(2, paint.Plain.Text(node.Inline(room)), signature)
	case other == nil || other.Value == node.Value:
		return paint.Spaced(2, spell.plain(node.Value, paint.Plain, room), signature)
	}
	return paint.Spaced(2, spell.marks(node.Value, other.Value, marked, room), signature)
}

// isFailure tells the tree of a stable failure, whose first field is a bare token.
func isFailure(node *model.Node) bool {
	return len(node.Fields) > 0 && node.Fields[0].Name == "reason" && node.Fields[0].Value.Kind == model.Token
}

// marks spells text with go-diff's marks on what other lacks. Where it is too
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
			line = append(line, marked.Text(s.exposeShort(edit.Text))...)
		case diffmatchpatch.DiffDelete:
		}
	}
	return paint.Join(line, paint.Plain.Text(s.escape(head(text[from+len(mine):], room))+s.shut))
}

// exposeShort exposes a few characters, and leaves a long stretch readable.
func (s spelling) exposeShort(text string) string {
	if head(text, 4) == text || strings.TrimSpace(text) == "" {
		return s.expose(text)
	}
	first := head(text, 1)
	return s.expose(first) + s.escape(text[len(first):])
}

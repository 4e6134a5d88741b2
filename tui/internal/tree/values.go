package tree

import (
	"slices"

	"triptych/compare/diff"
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
	if node := groups[0].cell.Node; len(groups) == 1 && node.Kind == model.Bytes && node.Value != "" {
		return hexDump(node.Value, leads[0], width, height)
	}
	var lines []paint.Line
	share := max(height/len(groups), 1)
	for i, group := range groups {
		// The first column is held to the first that differs, and every other to the first column.
		other := group
		if base != nil {
			other = groups[0]
		}
		if group.column == 0 {
			other = groups[min(1, len(groups)-1)]
		}
		lines = append(lines, paint.Hang(leads[i], whole(group, other, max(width-leads[i].Width(), 8), share))...)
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

// whole formats a value in up to share lines.
func whole(group, other holders, width, share int) []paint.Line {
	node, room := group.cell.Node, width*share
	var signature paint.Line
	if other.cell.Node.Signature() != node.Signature() {
		signature = paint.Dim.Text("(" + node.Signature() + ")")
	}
	switch spell := spellingOf(node); {
	case isFailure(node):
		return paint.Plain.Text(diff.FailureText(node)).Wrap(width)
	case spell.open == "":
		lines := paint.Spaced(2, paint.Plain.Text(inline(group, other, room-width/4*(share-1))), signature).Wrap(width)
		return lines[:min(len(lines), share)]
	default:
		return paint.Spaced(2, spell.plain(node.Value, paint.Plain, room), signature).Cut(room).Fold(width)
	}
}

// inline returns a tree on one line. Of a reordered sequence it returns the part in which the order shows.
func inline(group, other holders, room int) string {
	switch {
	case group.cell.Mark == diff.OtherOrder && !group.cell.Moved && other.column == 0:
		_, got := diff.Difference{Kind: diff.OtherOrder, Want: other.cell.Node, Got: group.cell.Node}.Values(room)
		return got
	case other.cell.Mark == diff.OtherOrder && !other.cell.Moved && group.column == 0:
		want, _ := diff.Difference{Kind: diff.OtherOrder, Want: group.cell.Node, Got: other.cell.Node}.Values(room)
		return want
	}
	return group.cell.Node.Inline(room)
}

// isFailure tells the tree of a stable failure, whose first field is a bare token.
func isFailure(node *model.Node) bool {
	return len(node.Fields) > 0 && node.Fields[0].Name == "reason" && node.Fields[0].Value.Kind == model.Token
}

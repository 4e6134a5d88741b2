package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
	"triptych/tui/internal/paint"
)

type paneKey struct {
	row                   *diff.Row
	change, width, height int
}

type paneCache struct {
	key   paneKey
	lines []paint.Line
}

func (v *View) cachedPane(width, height int) []paint.Line {
	at := v.current()
	if at.run != nil {
		names := make([]string, min(len(at.run), width))
		for i := range names {
			names[i] = label(at.run[i])
		}
		where := "every column"
		if len(v.columns) == 2 {
			where = v.columns[0].Name + " and " + v.columns[1].Name
		}
		return paint.Paragraph(paint.Gap(1), paint.Dim.Text("equal in "+where+": "+strings.Join(names, ", ")), width-1)
	}
	if key := (paneKey{at.row, v.changeIn(at.row), width, height}); v.pane.key != key {
		v.pane = paneCache{key, v.explain(at.row, key.change, width, height)}
	}
	return v.pane.lines
}

// Detail explains the row at the cursor with its values at length, for a page of its own.
func (v *View) Detail(width int) []paint.Line {
	const mostLines = 5000
	return v.explain(v.current().row, 0, width, mostLines)
}

// holders are the columns that have one same value in a row.
type holders struct {
	names  []string
	column int
	cell   *diff.Cell
}

func (h holders) name() string { return strings.Join(h.names, ", ") }

// holdersOf groups the first column, and those that differ from it, by value.
func (v *View) holdersOf(row *diff.Row) []holders {
	groups := []holders{{[]string{v.columns[0].Name}, 0, &row.Cells[0]}}
	for column := range row.Cells {
		cell := &row.Cells[column]
		if !cell.Differs {
			continue
		}
		at := slices.IndexFunc(groups, func(h holders) bool { return h.cell.Mark == cell.Mark && h.cell.Node.Equal(cell.Node) })
		if at < 0 {
			at, groups = len(groups), append(groups, holders{nil, column, cell})
		}
		groups[at].names = append(groups[at].names, v.columns[column].Name)
	}
	if at := slices.IndexFunc(groups, func(h holders) bool { return h.column == v.suspect }); at > 1 {
		suspected := groups[at]
		groups = slices.Insert(slices.Delete(groups, at, at+1), 1, suspected)
	}
	return groups
}

// explain describes where a row is, how each column differs there, and what the values are.
func (v *View) explain(row *diff.Row, fromChange, width, height int) []paint.Line {
	const roomForChanges = 6
	lines := v.place(row, fromChange, width)
	groups, changes := v.holdersOf(row), v.changesIn(row)
	for _, group := range groups[1:] {
		sentence := paint.Paragraph(paint.Gap(1), paint.Spaced(1, paint.Bad.Text(model.Series(group.names)), paint.Plain.Text(v.departure(row, group))), width-1)
		// A marked change says more than the sentence about it.
		if changes == nil || group.cell.Mark != diff.OtherValue || fromChange == 0 && len(lines)+len(sentence)+min(len(changes)+2, roomForChanges) <= height {
			lines = append(lines, sentence...)
		}
	}
	if row.ByPosition || row.Parent != nil && row.Parent.ByPosition {
		lines = append(lines, paint.Unsteady.Text(" too long to align by content: items are set side by side by position"))
	}
	if len(groups) > 1 && !slices.ContainsFunc(groups, func(h holders) bool { return !isShortToken(h.cell.Node) }) {
		return lines[:min(len(lines), height)] // the sentences have spelled the values
	}
	var shown []paint.Line
	if changes != nil {
		shown = drawChanges(groups[0], changes, fromChange, width-1, height-len(lines))
	} else {
		shown = values(groups, width-1, height-len(lines))
	}
	if height-len(lines) == 1 && len(shown) > 1 { // one value alone compares nothing
		return append(lines, paint.Dim.Text(" v shows the values"))
	}
	if lines = append(lines, shown...); len(lines) > height && height > 1 {
		lines[height-1] = paint.Spread(lines[height-1], paint.Dim.Text("v shows all "), width)
	}
	return lines[:min(len(lines), height)]
}

func (v *View) place(row *diff.Row, change, width int) []paint.Line {
	var counter paint.Line
	if at := slices.Index(v.stops, row); at >= 0 {
		counter = paint.Join(paint.Dim.Text("difference "), paint.Plain.Share(at+1, len(v.stops)), paint.Gap(1))
	}
	if changes := len(v.changesIn(row)); changes > 1 {
		counter = paint.Join(paint.Dim.Text("change "), paint.Plain.Share(change+1, changes), paint.Gap(2), counter)
	}
	about := anyNode(row).Signature()
	if about == string(model.Token) || row.Parent == nil && about == string(model.Record) {
		about = ""
	}
	line := paint.Spaced(2, paint.Bold.Text(row.Path(focus(row))), component(row), paint.Dim.Text(about))
	lines := paint.Hang(paint.Gap(1), line.Wrap(width-counter.Width()-3))
	lines[0] = paint.Spread(lines[0], counter, width)
	return lines
}

// component names the component that a row is in.
func component(row *diff.Row) paint.Line {
	for ; row != nil; row = row.Parent {
		for _, cell := range row.Cells {
			if cell.Node != nil && cell.Node.Component != nil {
				return paint.Accent.Text("in component " + cell.Node.Component.ID)
			}
		}
	}
	return nil
}

// departure describes how some columns differ in a row, to follow their names.
func (v *View) departure(row *diff.Row, group holders) string {
	base, want, got := v.columns[0].Name, row.Cells[0].Node, group.cell.Node
	if base == "reference" {
		base = "the reference"
	}
	answer := v.columns[group.column].Answer
	switch mark := group.cell.Mark; {
	case v.columns[group.column].brokeOff() && got == nil:
		return "did not complete"
	case v.columns[group.column].brokeOff() && row.Member() == model.MemberExecutionState:
		return "did not complete: " + got.Value
	case group.cell.Moved && got == nil:
		return "put this item elsewhere"
	case group.cell.Moved:
		return fmt.Sprintf("put here the item that %s has at [%d]", base, group.cell.Home)
	case mark == diff.OtherOrder:
		return "gave the items in another order (§8.3)"
	case mark == diff.Missing:
		return "left this out"
	case mark == diff.Additional:
		return "added this, which " + base + " lacks"
	case mark == diff.Duplicate:
		return "gave this a second time"
	case mark == diff.OtherKind:
		return fmt.Sprintf("gave the kind %s where %s has %s", got.Kind, base, want.Kind)
	case mark == diff.OtherType:
		return fmt.Sprintf("gave the type %s where %s has %s", cmp.Or(got.Type, "(none)"), base, cmp.Or(want.Type, "(none)"))
	case mark == diff.OtherDomain:
		return fmt.Sprintf("gave the domain %s where %s has %s", got.Domain, base, want.Domain)
	case mark == diff.OtherSlot:
		return v.slotDeparture(answer, want.Value, got.Value)
	case answer != nil && row.Member() == model.MemberStableFailure && len(v.subject.Fixture.Precedence) > 0:
		return v.subject.Standing(answer).String() + " (§8.6)"
	case mark == diff.Precedence:
		return "gave a later failure of the ladder (§8.6)"
	case mark == diff.OtherValue:
		return otherValue(want, got)
	}
	return "departed from " + base + " further in"
}

func (v *View) slotDeparture(answer *compare.Answer, want, got string) string {
	if _, known := v.slotFaults[answer]; !known && answer != nil {
		v.slotFaults[answer] = v.subject.SlotFaults(answer)
	}
	for _, fault := range v.slotFaults[answer] {
		if fault.Want == want && fault.Got == got {
			return fault.String()
		}
	}
	return "gave another slot"
}

// shortValue is the longest value that a sentence spells.
const shortValue = 24

func isShortToken(node *model.Node) bool {
	return node != nil && node.Kind == model.Token && len(node.Value) <= shortValue
}

func otherValue(want, got *model.Node) string {
	at := commonPrefix(want.Value, got.Value)
	switch want.Kind {
	case model.Bytes:
		text := fmt.Sprintf("gave other bytes from offset %d (0x%x)", at/2, at/2)
		if len(got.Value) != len(want.Value) {
			text += fmt.Sprintf("; %s, not %s", model.Plural(len(got.Value)/2, "byte"), model.Number(len(want.Value)/2))
		}
		return text
	case model.String, model.Identifier:
		return fmt.Sprintf("gave another text from character %s: %s, not %s", model.Number(utf8.RuneCountInString(want.Value[:at])+1),
			character(got.Value[at:]), character(want.Value[at:]))
	default:
		if max(len(want.Value), len(got.Value)) > shortValue {
			return "gave another value"
		}
		return fmt.Sprintf("gave %s, not %s", got.Value, want.Value)
	}
}

// character names a text's first character, by number too where it might be mistaken.
func character(text string) string {
	switch first, _ := utf8.DecodeRuneInString(text); {
	case text == "":
		return "the end"
	case first <= ' ' || first > '~':
		return fmt.Sprintf("%s (%U)", model.Quote(string(first)), first)
	default:
		return model.Quote(string(first))
	}
}

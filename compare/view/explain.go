package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Value is one of the distinct values in a row.
type Value struct {
	*diff.Cell
	// Names label the columns that have it, and Givers name them in a sentence.
	Names, Givers []string
	// Column is the first that has it.
	Column int
}

// Name lists the columns that have the value.
func (v Value) Name() string { return strings.Join(v.Names, ", ") }

// Values returns the first column's value in a row, and then each that differs from it.
func (t *Tree) Values(row *diff.Row) []Value {
	var others []Value
	for column := range row.Cells {
		cell := &row.Cells[column]
		if !cell.Differs {
			continue
		}
		at := slices.IndexFunc(others, func(v Value) bool {
			return v.Mark == cell.Mark && v.Node.Equal(cell.Node) && t.isRight(v.Column) == t.isRight(column)
		})
		if at < 0 {
			at = len(others)
			others = append(others, Value{Cell: cell, Column: column})
		}
		others[at].Names = append(others[at].Names, t.Columns[column].label())
		others[at].Givers = append(others[at].Givers, t.Columns[column].givers()...)
	}
	base := Value{Cell: &row.Cells[0], Names: []string{t.Columns[0].Name}}
	return append([]Value{base}, moveToFront(others, func(v Value) bool { return v.Column == t.suspect })...)
}

// label returns the column's name. A letter alone says too little, so the first who gave that answer follows it.
func (c *Column) label() string {
	switch len(c.group) {
	case 0:
		return c.Name
	case 1:
		return c.Name + " " + c.group[0].Implementation
	}
	return c.Name + " " + c.group[0].Implementation + " +" + model.Number(len(c.group)-1)
}

func (c *Column) givers() []string {
	if c.group == nil {
		return []string{c.Name}
	}
	return c.group.Implementations()
}

// Departures returns the values that differ from the first column's, with one for all that [Tree.Explain] would describe alike.
func (t *Tree) Departures(row *diff.Row) (departures []Value) {
	indexOf := map[string]int{}
	for _, value := range t.Values(row)[1:] {
		description := t.describeDifference(row, value)
		if at, seen := indexOf[description]; seen {
			departures[at].Givers = append(departures[at].Givers, value.Givers...)
			continue
		}
		indexOf[description] = len(departures)
		departures = append(departures, value)
	}
	return departures
}

// Passage is a part of a text or a byte string in which a value differs from the first column's.
type Passage struct {
	diff.Passage
	Value Value
}

// Passages returns a row's passages, in the order of the first column's value. It
// is nil unless every value in the row is text, or every one is bytes.
func (t *Tree) Passages(row *diff.Row) []Passage {
	all, known := t.passages[row]
	if known {
		return all
	}
	all, isWhole := t.passagesIn(row)
	if !isWhole {
		all = nil
	}
	t.passages[row] = all
	return all
}

// passagesIn returns the passages of those of a row's values that have any, and reports whether all do.
func (t *Tree) passagesIn(row *diff.Row) (all []Passage, isWhole bool) {
	isWhole = true
	for _, value := range t.Values(row)[1:] {
		if value.Node == nil {
			continue
		}
		passages := diff.Passages(row.Cells[0].Node, value.Node)
		if passages == nil || value.Moved {
			isWhole = false
			continue
		}
		for _, passage := range passages {
			all = append(all, Passage{passage, value})
		}
	}
	slices.SortStableFunc(all, func(a, b Passage) int { return cmp.Or(a.Line-b.Line, a.Offset-b.Offset) })
	return all, isWhole
}

// Location returns a row's path, the component that it is in, and its type.
func (t *Tree) Location(row *diff.Row) Text {
	signature := t.Naming(row).Signature(anyNode(row))
	if signature == string(model.Token) || row.Parent == nil && signature == string(model.Record) {
		signature = ""
	}
	return phrases(Plain.Strong(row.Path(mainColumn(row))), component(row), Dim.Text(signature))
}

func component(row *diff.Row) Text {
	for ; row != nil; row = row.Parent {
		for _, cell := range row.Cells {
			if cell.Node != nil && cell.Node.Component != nil {
				return Accent.Text("in component " + cell.Node.Component.ID)
			}
		}
	}
	return nil
}

// Position returns "change 1/5  difference 2/3" for a passage of a row, or nil if the row is no difference.
func (t *Tree) Position(row *diff.Row, passage int) (position Text) {
	if count := len(t.Passages(row)); count > 1 {
		position = words(Dim.Text("change"), Plain.Text(Share(passage+1, count)))
	}
	if at := slices.Index(t.Stops, row); at >= 0 {
		position = phrases(position, words(Dim.Text("difference"), Plain.Text(Share(at+1, len(t.Stops)))))
	}
	return position
}

// ExplainRun names up to limit of the rows in a folded run.
func (t *Tree) ExplainRun(run []*diff.Row, limit int) Text {
	if run[0].Differs() {
		return Dim.Text("what only follows from the differences above: " + model.Series(lists.Map(run, rowName)))
	}
	where := "every column"
	if len(t.Columns) == 2 {
		where = t.Columns[0].Name + " and " + t.Columns[1].Name
	}
	return Dim.Text("equal in " + where + ": " + strings.Join(lists.Map(run[:min(len(run), limit)], rowName), ", "))
}

// AlignmentWarning returns nil unless a row's items were aligned by position.
func AlignmentWarning(row *diff.Row) Text {
	if row.ByPosition || row.Parent != nil && row.Parent.ByPosition {
		return Unsteady.Text("too long to align by content: items are set side by side by position")
	}
	return nil
}

// Explain returns a sentence on how one of a row's values differs from the first column's.
func (t *Tree) Explain(row *diff.Row, value Value) Text {
	who := Bad.Text(model.FirstFew(value.Givers))
	if t.isRight(value.Column) {
		who = Plain.Strong(model.FirstFew(value.Givers))
	}
	return words(who, Plain.Text(t.describeDifference(row, value)))
}

func (t *Tree) describeDifference(row *diff.Row, value Value) string {
	base := t.Columns[0].Name
	if base == "reference" {
		base = "the reference"
	}
	want, got := row.Cells[0].Node, value.Node
	column := &t.Columns[value.Column]
	switch mark := value.Mark; {
	case t.isRight(value.Column) && t.Columns[0].anyArtifact && value.Mark == diff.Additional:
		return "gave an output, and any is right"
	case t.isRight(value.Column):
		return "gave another right answer"
	case column.incomplete() && got == nil:
		return "did not complete"
	case column.incomplete() && row.Member() == model.MemberExecutionState:
		return "did not complete: " + got.Value
	case value.Moved && got == nil:
		return "put this item elsewhere"
	case value.Moved:
		return fmt.Sprintf("put here the item that %s has at [%d]", base, value.Home)
	case mark == diff.OtherOrder:
		return "gave the items in another order (§8.3)"
	case mark == diff.Missing:
		return "left this out"
	case mark == diff.Additional:
		return "added this, which " + base + " lacks"
	case mark == diff.Duplicate:
		return "gave this a second time"
	case mark == diff.OtherKind:
		return fmt.Sprintf("gave %s where %s has %s", t.Naming(row).aKind(got), base, t.Naming(row).aKind(want))
	case mark == diff.OtherType:
		return fmt.Sprintf("gave the type %s where %s has %s", cmp.Or(got.Type, "(none)"), base, cmp.Or(want.Type, "(none)"))
	case mark == diff.OtherDomain:
		return fmt.Sprintf("gave the %s as %s where %s has %s", got.Kind, got.Domain, base, want.Domain)
	case mark == diff.OtherSlot:
		return t.describeSlot(column.Answer, want.Value, got.Value)
	case column.Answer != nil && row.Member() == model.MemberStableFailure && len(t.subject.Fixture.Precedence) > 0:
		return t.subject.Standing(column.Answer).String() + " (§8.6)"
	case mark == diff.Precedence:
		return "gave a later failure of the ladder (§8.6)"
	case mark == diff.OtherValue:
		return describeScalar(want, got)
	}
	return t.describeBeneath(row, value.Column)
}

// describeBeneath names the first place beneath a row at which a column differs, and counts the others.
func (t *Tree) describeBeneath(row *diff.Row, column int) string {
	places := markedRows(row, column)
	if len(places) == 0 {
		return "gave another value"
	}
	first := "differed at " + places[0].Path(column)
	if more := len(places) - 1; more > 0 {
		return first + " and in " + model.Plural(more, "more place")
	}
	return first
}

// markedRows returns the highest rows beneath parent in which a column has a mark.
func markedRows(parent *diff.Row, column int) (rows []*diff.Row) {
	for _, row := range parent.Children() {
		if cell := &row.Cells[column]; cell.Mark != "" {
			rows = append(rows, row)
		} else if cell.Differs {
			rows = append(rows, markedRows(row, column)...)
		}
	}
	return rows
}

func (t *Tree) describeSlot(answer *compare.Answer, want, got string) string {
	if _, known := t.slotFaults[answer]; !known && answer != nil {
		t.slotFaults[answer] = t.subject.SlotFaults(answer)
	}
	for _, fault := range t.slotFaults[answer] {
		if fault.Want == want && fault.Got == got {
			return fault.String()
		}
	}
	return "gave the slot " + model.Name(got) + ", not " + model.Name(want)
}

// maxSpelled is the length of the longest value that a sentence spells out.
const maxSpelled = 24

// AreSpelledOut reports whether the sentences of [Tree.Explain] contain all the values in full.
func AreSpelledOut(values []Value) bool {
	return len(values) > 1 && !slices.ContainsFunc(values, func(v Value) bool {
		return v.Node == nil || v.Node.Kind != model.Token || len(v.Node.Value) > maxSpelled
	})
}

func describeScalar(want, got *model.Node) string {
	at := CommonPrefix(want.Value, got.Value)
	switch {
	case want.Kind == model.Bytes:
		text := fmt.Sprintf("gave other bytes from offset %d (0x%x)", at/2, at/2)
		if len(got.Value) != len(want.Value) {
			text += fmt.Sprintf("; %s, not %s", model.Plural(len(got.Value)/2, "byte"), model.Number(len(want.Value)/2))
		}
		return text
	case want.Kind == model.String || want.Kind == model.Identifier:
		return fmt.Sprintf("gave another text from character %s: %s, not %s", model.Number(utf8.RuneCountInString(want.Value[:at])+1),
			firstCharacter(got.Value[at:]), firstCharacter(want.Value[at:]))
	case max(len(want.Value), len(got.Value)) > maxSpelled:
		return "gave another value"
	}
	return fmt.Sprintf("gave %s, not %s", got.Value, want.Value)
}

// firstCharacter quotes a text's first character, with its code point if it could be mistaken for another.
func firstCharacter(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case text == "":
		return "the end"
	case first <= ' ' || first > '~':
		return fmt.Sprintf("%s (%U)", model.Quote(string(first)), first)
	}
	return model.Quote(string(first))
}

// CommonPrefix returns the length in bytes of the whole characters with which both texts begin.
func CommonPrefix(a, b string) (n int) {
	const block = 1024 // values reach megabytes
	for n+block <= min(len(a), len(b)) && a[n:n+block] == b[n:n+block] {
		n += block
	}
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

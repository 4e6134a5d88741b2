package pages

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// Input lays out the Input view, followed by the input's values.
func Input(k *compare.Case, width int) []paint.Line {
	const maxLines = 2000
	lines := Draw(view.Input(k), width)
	values, whole := (&outline{fixture: k.Fixture, width: width, limit: maxLines}).inputs()
	if !whole {
		values = append(values, paint.Dim.Text(" … the rest is in "+k.Fixture.Path))
	}
	if len(values) > 0 {
		lines = append(lines, nil, paint.Heading("Values"))
	}
	return append(lines, values...)
}

// BriefInput outlines a fixture's input in at most height lines, and reports whether
// that is all of it. It returns nil if the part that fits is too small to be of use.
func BriefInput(fixture *model.Fixture, width, height int) (lines []paint.Line, whole bool) {
	const minLines = 6
	lines, whole = (&outline{fixture: fixture, width: width, limit: height, brief: true}).inputs()
	if whole || len(lines) >= minLines || len(fixture.Input) == 1 && isLeaf(fixture.Input[0].Value) {
		return lines, whole
	}
	return nil, false
}

// outline lays out a fixture's input. A subtree that does not fit on one line gets a line for each child.
type outline struct {
	fixture *model.Fixture
	slots   view.SlotMarks
	naming  view.Naming
	width   int
	lines   []paint.Line
	// limit bounds the lines, and cut is set once there were more.
	limit int
	cut   bool
	// brief shows a document only as its lines, and not also as a value.
	brief bool
}

// inputs outlines the fixture's input, and reports whether there was room for all of it.
func (o *outline) inputs() (lines []paint.Line, whole bool) {
	o.slots = view.NewSlotMarks(o.fixture)
	for _, input := range o.fixture.Input {
		o.naming = view.NamingOf(input.Value)
		o.add(1, paint.Bold.Text(model.Name(input.Name)), input.Value)
	}
	return o.lines[:min(len(o.lines), o.limit)], !o.cut && len(o.lines) <= o.limit
}

func isLeaf(node *model.Node) bool { return len(node.Fields)+len(node.Items) == 0 && node.Inner == nil }

func (o *outline) add(indent int, name paint.Line, node *model.Node) {
	if len(o.lines) >= o.limit {
		o.cut = true
		return
	}
	indent = min(indent, o.width/2)
	lead := paint.Join(paint.Gap(indent), name.Cut(o.width/3), paint.Gap(2))
	room := max(o.width-1-lead.Width(), 8)
	var component paint.Line
	if node.Component != nil {
		component = paint.Accent.Text("@" + node.Component.ID)
	}
	if isLeaf(node) {
		text, isDocument := documentOf(node)
		if !isDocument || !o.brief {
			o.lines = append(o.lines, paint.Hang(lead, paint.Spaced(2, o.scalar(node, room), component).Fold(room))...)
			lead = paint.Gap(lead.Width())
		}
		if isDocument {
			o.addDocument(lead, text)
		}
		return
	}
	if inline := node.Inline(room); !strings.HasSuffix(inline, "…") && component == nil && !view.HoldsSlot(node) {
		o.lines = append(o.lines, paint.Join(lead, paint.Plain.Text(inline)))
		return
	}
	o.lines = append(o.lines, paint.Join(lead, paint.Spaced(2, paint.Dim.Text(o.naming.Text(node)), component)))
	for _, field := range node.Fields {
		o.add(indent+2, paint.Dim.Text(model.Name(field.Name)), field.Value)
	}
	for i, item := range node.Items {
		o.add(indent+2, paint.Dim.Text("["+strconv.Itoa(i)+"]"), item)
	}
	if node.Inner != nil {
		o.add(indent+2, paint.Dim.Text("(value)"), node.Inner)
	}
}

func (o *outline) scalar(node *model.Node, room int) paint.Line {
	const maxLines = 40
	value := paint.Plain.Text(node.Inline(room * min(maxLines, o.limit)))
	if node.Kind == model.Slot {
		value = paint.Text(o.slots.Name(node.Value))
	}
	return paint.Spaced(2, value, paint.Dim.Text(o.naming.Signature(node)))
}

// documentOf returns a value as text, and reports whether it is short and has several lines.
func documentOf(node *model.Node) (text string, found bool) {
	const maxBytes = 16 << 10
	text = node.Value
	if len(text) > maxBytes {
		return "", false
	}
	if node.Kind == model.Bytes {
		text = string(node.Octets())
	}
	return text, utf8.ValidString(text) && strings.Contains(text, "\n")
}

func (o *outline) addDocument(lead paint.Line, text string) {
	var lines []paint.Line
	for line := range strings.Lines(text) {
		lines = append(lines, quoted(paint.Faint.Text("│ "), paint.Plain.Text(strings.TrimSuffix(line, "\n")), o.width-1-lead.Width())...)
	}
	o.lines = append(o.lines, paint.Hang(lead, lines)...)
}

package pages

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// outline writes single trees, a line for whatever does not fit on its parent's.
type outline struct {
	fixture *model.Fixture
	slots   look.Slots
	width   int
	lines   []paint.Line
	// most bounds the lines, and cut is set once there were more.
	most int
	cut  bool
	// brief gives a document only as its lines.
	brief bool
}

// inputs outlines the fixture's input, and reports whether there was room for all of it.
func (o *outline) inputs() (lines []paint.Line, whole bool) {
	o.slots = look.SlotsOf(o.fixture)
	for _, input := range o.fixture.Input {
		o.add(1, paint.Bold.Text(model.Name(input.Name)), input.Value)
	}
	return o.lines[:min(len(o.lines), o.most)], !o.cut && len(o.lines) <= o.most
}

func isLeaf(node *model.Node) bool { return len(node.Fields)+len(node.Items) == 0 && node.Inner == nil }

func (o *outline) add(indent int, name paint.Line, node *model.Node) {
	if o.cut = o.cut || len(o.lines) >= o.most; o.cut {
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
	if inline := node.Inline(room); !strings.HasSuffix(inline, "…") && component == nil && !holdsSlot(node) {
		o.lines = append(o.lines, paint.Join(lead, paint.Plain.Text(inline)))
		return
	}
	o.lines = append(o.lines, paint.Join(lead, paint.Spaced(2, paint.Dim.Text(node.Text()), component)))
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
	const mostLines = 40
	value := paint.Plain.Text(node.Inline(room * min(mostLines, o.most)))
	if node.Kind == model.Slot {
		value = o.slots.Name(node.Value)
	}
	return paint.Spaced(2, value, paint.Dim.Text(node.Signature()))
}

// documentOf returns a value as text where it is a short one of several lines, as a parser's input is.
func documentOf(node *model.Node) (text string, found bool) {
	const mostBytes = 16 << 10
	if text = node.Value; len(text) > mostBytes {
		return "", false
	}
	if node.Kind == model.Bytes {
		octets, _ := hex.DecodeString(text) // the reader lets only hex through
		text = string(octets)
	}
	return text, utf8.ValidString(text) && strings.Contains(text, "\n")
}

func (o *outline) addDocument(lead paint.Line, text string) {
	margin := paint.Faint.Text("│ ")
	var lines []paint.Line
	for line := range strings.Lines(text) {
		for _, part := range paint.Plain.Text(strings.TrimSuffix(line, "\n")).Fold(o.width - 1 - lead.Width() - margin.Width()) {
			lines = append(lines, paint.Join(margin, part))
		}
	}
	o.lines = append(o.lines, paint.Hang(lead, lines)...)
}

func holdsSlot(node *model.Node) (found bool) {
	node.Walk(func(n *model.Node) bool {
		found = found || n.Kind == model.Slot
		return !found
	})
	return found
}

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
	width   int
	lines   []paint.Line
	// most bounds the lines, and cut is set once there were more.
	most int
	cut  bool
}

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
	if len(node.Fields)+len(node.Items) == 0 && node.Inner == nil {
		o.lines = append(o.lines, paint.Hang(lead, paint.Spaced(2, o.scalar(node, room), component).Fold(room))...)
		if text, found := documentOf(node); found {
			o.addDocument(lead.Width(), text)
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
		value = look.SlotName(o.fixture, node.Value)
	}
	return paint.Spaced(2, value, paint.Dim.Text(node.Signature()))
}

// documentOf gives a value as text where it is a short one of several lines, as a parser's input is.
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

func (o *outline) addDocument(indent int, text string) {
	lead := paint.Join(paint.Gap(indent), paint.Faint.Text("│ "))
	for line := range strings.Lines(text) {
		for _, part := range paint.Plain.Text(strings.TrimSuffix(line, "\n")).Fold(o.width - 1 - lead.Width()) {
			o.lines = append(o.lines, paint.Join(lead, part))
		}
	}
}

func holdsSlot(node *model.Node) (found bool) {
	node.Walk(func(n *model.Node) bool {
		found = found || n.Kind == model.Slot
		return !found
	})
	return found
}

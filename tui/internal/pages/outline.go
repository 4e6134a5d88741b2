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
	// cut is set once there was more than a page can usefully hold.
	cut bool
}

const mostOutlineLines = 2000

func (o *outline) add(indent int, name paint.Line, node *model.Node) {
	if o.cut = o.cut || len(o.lines) >= mostOutlineLines; o.cut {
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
		o.addDocument(lead.Width(), node)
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
	value := paint.Plain.Text(node.Inline(room * mostLines))
	if node.Kind == model.Slot {
		value = look.SlotName(o.fixture, node.Value)
	}
	return paint.Spaced(2, value, paint.Dim.Text(node.Signature()))
}

// addDocument also shows bytes as text where they are a short UTF-8 document, as a parser's input is.
func (o *outline) addDocument(indent int, node *model.Node) {
	const mostDigits = 16 << 10
	if node.Kind != model.Bytes || len(node.Value) > mostDigits {
		return
	}
	text, err := hex.DecodeString(node.Value)
	if err != nil || !utf8.Valid(text) || !strings.Contains(string(text), "\n") {
		return
	}
	lead := paint.Join(paint.Gap(indent), paint.Faint.Text("│ "))
	for line := range strings.Lines(string(text)) {
		o.lines = append(o.lines, paint.Hang(lead, paint.Plain.Text(strings.TrimSuffix(line, "\n")).Fold(o.width-1-lead.Width()))...)
	}
}

func holdsSlot(node *model.Node) (found bool) {
	node.Walk(func(n *model.Node) bool {
		found = found || n.Kind == model.Slot
		return !found
	})
	return found
}

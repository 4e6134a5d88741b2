package model

import (
	"strconv"
	"strings"
	"time"
)

// Text returns the node's own value on one escaped line. A record or sequence
// is only named: "Challenge", "set of 3".
func (n *Node) Text() string {
	switch {
	case n == nil:
		return "absent"
	case n.Kind == String || n.Kind == Identifier:
		return Quote(n.Value)
	case n.Kind == Slot:
		return Name(n.Value)
	case n.Kind == Bytes && n.Value == "":
		return "no bytes"
	case n.ReadsAsText():
		return "b" + Quote(string(n.Octets()))
	case n.Kind == Bytes:
		return "0x" + n.Value
	case n.Kind == Time:
		return n.Value + utc(n.Value)
	case n.Type == PlainType && n.Kind == Record:
		return "object of " + Number(len(n.Fields))
	case n.Type == PlainType && n.Kind == Optional && n.Inner == nil:
		return "null"
	case n.Kind == Record && n.Type != "":
		return Escape(n.Type)
	case n.Kind == Record:
		return Plural(len(n.Fields), "member")
	case n.Kind == Optional && n.Inner == nil:
		return "none"
	case n.Kind == Optional:
		return "some"
	case n.Kind.IsSequence() && len(n.Items) == 0:
		return "empty " + string(n.Kind)
	case n.Kind.IsSequence():
		return string(n.Kind) + " of " + Number(len(n.Items))
	}
	return Escape(n.Value)
}

// Signature returns what is compared besides the value: "integer u16 ChallengeVersion".
func (n *Node) Signature() string {
	if n == nil {
		return ""
	}
	signature := n.KindName()
	if n.Domain != "" {
		signature += " " + n.Domain
	}
	if n.Type != "" && n.KindName() == string(n.Kind) {
		signature += " " + Name(n.Type)
	}
	return signature
}

// Inline returns the whole tree on one escaped line, ending in "…" where it
// would pass limit characters. The work is bounded by the limit.
func (n *Node) Inline(limit int) string {
	line := inliner{limit: limit}
	line.node(n)
	if text := []rune(line.String()); len(text) > limit {
		return string(text[:max(limit-1, 0)]) + "…"
	}
	return line.String()
}

type inliner struct {
	strings.Builder
	limit int
}

// room returns how many more bytes are worth writing. A character takes up to four.
func (l *inliner) room() int { return 4*(l.limit+1) - l.Len() }

func (l *inliner) node(n *Node) {
	switch {
	case n == nil:
		l.WriteString(n.Text())
	case n.Kind == Record:
		name := Quote
		if n.Type != PlainType {
			l.WriteString(Escape(n.Type))
			name = Name
		}
		l.list("{", "}", len(n.Fields), func(i int) {
			l.WriteString(name(n.Fields[i].Name) + ": ")
			l.node(n.Fields[i].Value)
		})
	case n.Kind.IsSequence():
		if n.Kind != List {
			l.WriteString(string(n.Kind))
		}
		l.list("[", "]", len(n.Items), func(i int) { l.node(n.Items[i]) })
	default:
		head := *n
		length := max(l.room(), 0) + 4
		if n.Kind == Bytes {
			length = max(2*length, textSampleDigits) // so that the head is written as the whole would be
		}
		head.Value = n.Value[:min(len(n.Value), length)]
		l.WriteString(head.Text())
		if n.Inner != nil {
			l.list("(", ")", 1, func(int) { l.node(n.Inner) })
		}
	}
}

func (l *inliner) list(open, closing string, length int, item func(int)) {
	l.WriteString(open)
	for i := 0; i < length && l.room() > 0; i++ {
		if i > 0 {
			l.WriteString(", ")
		}
		item(i)
	}
	l.WriteString(closing)
}

// utc returns the calendar time to show beside epoch seconds, for years 1 to 9999.
func utc(seconds string) string {
	const first, last = -62135596800, 253402300799
	epoch, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil || epoch < first || epoch > last {
		return ""
	}
	return time.Unix(epoch, 0).UTC().Format(" (2006-01-02 15:04:05 UTC)")
}

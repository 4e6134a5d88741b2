package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"triptych/model"
	"triptych/tui/internal/paint"
)

// spelling is how a scalar is written. Its work is bounded by the width, however long the value.
type spelling struct {
	open, shut string
	// hex keeps the two digits of a byte together.
	hex bool
}

func spellingOf(node *model.Node) spelling {
	switch node.Kind {
	case model.String, model.Identifier:
		return spelling{open: `"`, shut: `"`}
	case model.Bytes:
		return spelling{open: "0x", hex: true}
	default:
		return spelling{}
	}
}

// escape formats a part of a value so that no two parts look alike.
func (s spelling) escape(text string) string {
	quoted := model.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// expose formats characters that differ. Spaces show, and anything beyond ASCII
// is given by number, since a Cyrillic "а" looks just like a Latin one.
func (s spelling) expose(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", "·")
}

func (s spelling) plain(text string, style paint.Style, width int) paint.Line {
	return style.Text(s.open + s.escape(head(text, width+1)) + s.shut).Cut(width)
}

// around shows text where it parts from other, and marks the differing part if asked.
func (s spelling) around(text, other string, style paint.Style, marked bool, width int) paint.Line {
	from, to := s.parting(text, other)
	before, middle, after := text[:from], head(text[from:to], width+1), head(text[to:], width+1)

	// Only the first differing character is exposed: the rest may well be ordinary text.
	first := head(middle, 1)
	differing := s.expose(first) + s.escape(middle[len(first):])
	if strings.TrimSpace(middle) == "" {
		differing = s.expose(middle)
	}
	emphasis := style
	if marked && (from > 0 || to < len(text)) && (s.open != "" || to-from <= 2) {
		emphasis |= paint.Marked
	}
	rest := paint.Join(emphasis.Text(differing), style.Text(s.escape(after)+s.shut))

	// What comes before yields until a fair part of the difference shows.
	room := width - min(rest.Width(), max(width/2, len(s.expose(first))+1))
	lead := style.Text(s.open + s.escape(tail(before, width+1)))
	for keep := room - 1; lead.Width() > room && before != "" && keep >= -1; keep-- {
		if s.hex {
			keep -= keep & 1
		}
		lead = style.Text("…" + s.escape(tail(before, keep)))
	}
	return paint.Join(lead, rest).Cut(width)
}

// parting returns the span of text that is left without the beginning and the end that other has too.
func (s spelling) parting(text, other string) (from, to int) {
	from = commonPrefix(text, other)
	to = len(text) - commonSuffix(text[from:], other[from:])
	if s.hex {
		return from - from%2, to + to%2
	}
	return from, to
}

// block is how many bytes are compared at a time, since values reach megabytes.
const block = 1024

// commonPrefix counts the bytes of the whole characters with which two texts begin alike.
func commonPrefix(a, b string) int {
	most, n := min(len(a), len(b)), 0
	for n+block <= most && a[n:n+block] == b[n:n+block] {
		n += block
	}
	for n < most && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

func commonSuffix(a, b string) int {
	most, n := min(len(a), len(b)), 0
	for n+block <= most && a[len(a)-n-block:len(a)-n] == b[len(b)-n-block:len(b)-n] {
		n += block
	}
	for n < most && a[len(a)-n-1] == b[len(b)-n-1] {
		n++
	}
	for n > 0 && !utf8.RuneStart(a[len(a)-n]) {
		n--
	}
	return n
}

// head returns the first count characters.
func head(text string, count int) string {
	for at := range text {
		if count--; count < 0 {
			return text[:at]
		}
	}
	return text
}

// tail returns the last count characters.
func tail(text string, count int) string {
	at := len(text)
	for ; count > 0 && at > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return text[at:]
}

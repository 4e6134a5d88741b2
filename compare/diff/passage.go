package diff

import (
	"slices"
	"strings"
	"unicode/utf8"

	"triptych/compare/internal/textdiff"
	"triptych/model"
)

// Passage is a place in a text, or in bytes, that holds one change or a few close together.
type Passage struct {
	// Line counts from 1 in the wanted text; it is 0 where neither has several lines.
	// LastLine is the last that the passage touches.
	Line, LastLine int
	// Offset is where its first change is in the wanted value, in characters or bytes from 0.
	Offset int

	values  *passageValues
	changes []textdiff.Change
	// before and after count the equal characters up to the next passage, or an end of the value.
	before, after int
}

type passageValues struct {
	want, got []rune
	isBytes   bool
}

// Piece is a part of an [Excerpt]. In bytes, each character stands for the byte of its number.
type Piece struct {
	Text    string
	Changed bool
}

// Excerpt is what one of two values has in a passage.
type Excerpt struct {
	// Offset is where it begins in that value.
	Offset int
	Pieces []Piece
	// CutBefore and CutAfter are set where its line goes on.
	CutBefore, CutAfter bool
}

// Passages returns every place at which two strings, identifiers or byte strings
// differ. It is nil for any other nodes.
func Passages(want, got *model.Node) []Passage {
	if want == nil || got == nil || want.Kind != got.Kind {
		return nil
	}
	switch want.Kind {
	case model.Bytes:
		wanted, found := want.Octets(), got.Octets()
		if want.ReadsAsText() && got.ReadsAsText() && utf8.Valid(wanted) && utf8.Valid(found) {
			return textPassages(string(wanted), string(found))
		}
		values := &passageValues{bytesAsRunes(wanted), bytesAsRunes(found), true}
		return values.passages(textdiff.ByCharacter(values.want, values.got), false)
	case model.String, model.Identifier:
		return textPassages(want.Value, got.Value)
	default:
		return nil
	}
}

func textPassages(want, got string) []Passage {
	values := &passageValues{want: []rune(want), got: []rune(got)}
	if strings.Contains(want, "\n") || strings.Contains(got, "\n") {
		return values.passages(textdiff.ByLine(values.want, values.got), true)
	}
	return values.passages(textdiff.ByCharacter(values.want, values.got), false)
}

func bytesAsRunes(octets []byte) []rune {
	runes := make([]rune, len(octets))
	for i, octet := range octets {
		runes[i] = rune(octet)
	}
	return runes
}

// passages groups the changes that are near each other and on one line.
func (v *passageValues) passages(changes []textdiff.Change, numbered bool) (all []Passage) {
	line := 0
	if numbered {
		line = 1
	}
	at := 0
	advance := func(to int) {
		for ; at < to; at++ {
			if numbered && v.want[at] == '\n' {
				line++
			}
		}
	}
	for _, change := range changes {
		gap := change.Want.From - at
		advance(change.Want.From)
		if len(all) == 0 || !all[len(all)-1].canTake(change, line) {
			if len(all) > 0 {
				all[len(all)-1].after = gap
			}
			all = append(all, Passage{Line: line, Offset: change.Want.From, values: v, before: gap})
		}
		advance(change.Want.To)
		last := &all[len(all)-1]
		last.changes = append(last.changes, change)
		last.LastLine = line
		last.after = len(v.want) - at
	}
	return all
}

// canTake reports whether the next change, which starts on the given line, belongs in the passage.
func (p Passage) canTake(next textdiff.Change, line int) bool {
	const maxGap, maxLength, shortValue = 16, 48, 64
	previous := p.changes[len(p.changes)-1]
	if p.Line > 0 && (line != p.Line || p.values.breaksLine(previous)) {
		return false
	}
	isNear := next.Want.From-previous.Want.To <= maxGap && next.Want.To-p.Offset <= maxLength
	return isNear || max(len(p.values.want), len(p.values.got)) <= shortValue
}

func (v *passageValues) breaksLine(change textdiff.Change) bool {
	return slices.Contains(v.want[change.Want.From:change.Want.To], '\n') || slices.Contains(v.got[change.Got.From:change.Got.To], '\n')
}

// IsBytes reports whether the passage is in bytes that are not both text.
func (p Passage) IsBytes() bool { return p.values.isBytes }

// Place is such as "line 7", "character 1,204" or "offset 16".
func (p Passage) Place() string {
	switch {
	case p.Line > 0:
		return "line " + model.Number(p.Line)
	case p.values.isBytes:
		return "offset " + model.Number(p.Offset)
	}
	return "character " + model.Number(p.Offset+1)
}

// Excerpts returns the passage in both values, with up to before and after
// equal characters around it. The context stops at the ends of the line.
func (p Passage) Excerpts(before, after int) (want, got Excerpt) {
	v := p.values
	first, last := p.changes[0], p.changes[len(p.changes)-1]
	inLine := func(at int) bool { return at >= 0 && at < len(v.want) && (v.isBytes || v.want[at] != '\n') }
	lead, trail := 0, 0
	for lead < min(before, p.before) && inLine(first.Want.From-lead-1) {
		lead++
	}
	wholeLines := !v.isBytes && endsLine(v.want, last.Want.To) && endsLine(v.got, last.Got.To) && v.breaksLine(last)
	for !wholeLines && trail < min(after, p.after) && inLine(last.Want.To+trail) {
		trail++
	}
	cut := func(text []rune, side func(textdiff.Change) textdiff.Span) Excerpt {
		at := side(first).From - lead
		e := Excerpt{Offset: at, CutBefore: inLine(first.Want.From - lead - 1), CutAfter: !wholeLines && inLine(last.Want.To+trail)}
		for _, change := range p.changes {
			span := side(change)
			e.Pieces = append(e.Pieces, Piece{string(text[at:span.From]), false}, Piece{string(text[span.From:span.To]), true})
			at = span.To
		}
		e.Pieces = append(e.Pieces, Piece{string(text[at : at+trail]), false})
		return e
	}
	return cut(v.want, func(c textdiff.Change) textdiff.Span { return c.Want }), cut(v.got, func(c textdiff.Change) textdiff.Span { return c.Got })
}

func endsLine(text []rune, at int) bool { return at == 0 || text[at-1] == '\n' }

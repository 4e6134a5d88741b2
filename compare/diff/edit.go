package diff

import (
	"slices"
	"unicode"

	"triptych/compare/internal/textdiff"
	"triptych/model"
)

// Edit is one change within a text.
type Edit struct {
	// Want and Got are just the characters that differ. Either may be empty.
	Want, Got string
	// WantWord and GotWord are the same with the rest of the words or tags that they touch.
	WantWord, GotWord string
}

// Edits returns the changes between two strings. It is nil for any other difference, and for long strings.
func (d Difference) Edits() (edits []Edit) {
	const maxBytes = 2 << 10
	if d.Kind != OtherValue || d.Want.Kind != model.String || max(len(d.Want.Value), len(d.Got.Value)) > maxBytes {
		return nil
	}
	want, got := []rune(d.Want.Value), []rune(d.Got.Value)
	findChanges := textdiff.ByCharacter
	if slices.Contains(want, '\n') {
		findChanges = textdiff.ByLine
	}
	for _, change := range findChanges(want, got) {
		edit := Edit{Want: string(want[change.Want.From:change.Want.To]), Got: string(got[change.Got.From:change.Got.To])}
		before, after := wordAround(want, change.Want)
		edit.WantWord = before + edit.Want + after
		edit.GotWord = before + edit.Got + after
		edits = append(edits, edit)
	}
	return edits
}

// wordAround returns the characters before and after a span, up to a space or the edge of a tag.
func wordAround(text []rune, span textdiff.Span) (before, after string) {
	const maxRunes = 12
	isEdge := func(at int) bool {
		return at == 0 || at == len(text) || text[at-1] == '>' || text[at] == '<'
	}
	from, to := span.From, span.To
	for span.From-from < maxRunes && !isEdge(from) && !unicode.IsSpace(text[from-1]) {
		from--
	}
	for to-span.To < maxRunes && !isEdge(to) && !unicode.IsSpace(text[to]) {
		to++
	}
	return string(text[from:span.From]), string(text[span.To:to])
}

package inputs

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// textEditor makes one small change to a text at a time.
type textEditor struct {
	random *rand.Rand
	donors []string
}

// oddCharacters are those that languages and libraries often treat differently.
var oddCharacters = []string{
	"\x00", "\x01", "\b", "\t", "\n", "\v", "\f", "\r", "\r\n", "\x1f", "\x7f", "\u0080", "\u0085", "\u00a0", "\u00e9", "e\u0301", "\u00df", "\u0130",
	"\u0663", "\u200b", "\u2028", "\u212a", "\ud7ff", "\ue000", "\ufeff", "\ufffd", "\uffff", "\U0001f600", "\U0010ffff",
}

func (e *textEditor) edit(text string, isBytes bool) string {
	from, to := e.span(text)
	lines := slices.Collect(strings.Lines(text))
	switch choice := e.random.IntN(12); {
	case choice < 2:
		return text[:from] + text[to:]
	case choice < 4:
		return text[:from] + e.character(isBytes) + text[from:]
	case choice < 6:
		_, size := utf8.DecodeRuneInString(text[from:])
		return text[:from] + e.character(isBytes) + text[from+size:]
	case choice < 7:
		return text[:to] + text[from:]
	case choice < 8:
		return text[:from] + e.borrowed() + text[from:]
	case choice < 10 || len(lines) == 0 || len(e.donors) == 0:
		return text[:from] + e.borrowed() + text[to:]
	}
	// A whole line, of this text or another, goes to another place.
	others := lines
	if donor := pick(e.random, e.donors); donor != "" && e.random.IntN(2) == 0 {
		others = slices.Collect(strings.Lines(donor))
	}
	return strings.Join(slices.Insert(lines, e.random.IntN(len(lines)+1), pick(e.random, others)), "")
}

// span returns the bounds of a few whole characters. It is empty only at the end of the text.
func (e *textEditor) span(text string) (from, to int) {
	from = e.random.IntN(len(text) + 1)
	for from > 0 && from < len(text) && !utf8.RuneStart(text[from]) {
		from--
	}
	to = min(from+1+e.random.IntN(1+e.random.IntN(8)), len(text))
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	return from, to
}

func (e *textEditor) borrowed() string {
	if len(e.donors) == 0 {
		return ""
	}
	donor := pick(e.random, e.donors)
	from, to := e.span(donor)
	return donor[from:to]
}

func (e *textEditor) character(isByte bool) string {
	switch choice := e.random.IntN(8); {
	case choice < 2 && isByte:
		return string([]byte{byte(e.random.IntN(256))})
	case choice == 2:
		return pick(e.random, oddCharacters)
	case choice == 3:
		return strconv.Itoa(e.random.IntN(10))
	}
	return string(rune(' ' + e.random.IntN('~'-' '+1)))
}

package query

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// tokenize cuts a query into words and parentheses.
func tokenize(text string) []span {
	var found []span
	for rest := (span{text, 0}); rest.text != ""; {
		first, size := utf8.DecodeRuneInString(rest.text)
		if !endsWord(first) {
			size, _ = outsideQuotes(rest.text, endsWord)
		}
		if !unicode.IsSpace(first) {
			found = append(found, rest.slice(0, size))
		}
		rest = rest.from(size)
	}
	return found
}

func endsWord(r rune) bool { return r == '(' || r == ')' || unicode.IsSpace(r) }

// outsideQuotes returns the offset of the first wanted character that is not in
// double quotes. With none it returns the length, and whether a quote is left open.
func outsideQuotes(text string, wanted func(rune) bool) (offset int, open bool) {
	escaped := false
	for at, r := range text {
		switch {
		case escaped:
			escaped = false
		case r == '"':
			open = !open
		case open:
			escaped = r == '\\'
		case wanted(r):
			return at, false
		}
	}
	return len(text), open
}

// cut is [strings.Cut] at a separator outside quotes.
func (s span) cut(separator rune) (before, after span, found bool) {
	at, _ := outsideQuotes(s.text, func(r rune) bool { return r == separator })
	return s.slice(0, at), s.from(min(at+1, len(s.text))), at < len(s.text)
}

var (
	unquoter = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	quoter   = strings.NewReplacer(`"`, `\"`, `\`, `\\`)
)

func (s span) isQuoted() bool {
	return len(s.text) >= 2 && strings.HasPrefix(s.text, `"`) && strings.HasSuffix(s.text, `"`)
}

// value drops quotes around the whole. Those within stay, as in artifact["a.b"].
func (s span) value() string {
	if s.isQuoted() {
		return unquoter.Replace(s.text[1 : len(s.text)-1])
	}
	return s.text
}

// quoteIfNeeded writes a value so that a query reads it back.
func quoteIfNeeded(value string) string {
	end, open := outsideQuotes(value, func(r rune) bool { return endsWord(r) || r == ',' || r == ':' })
	if end < len(value) || open || strings.HasPrefix(value, "!") || strings.HasPrefix(value, `"`) {
		return quote(value)
	}
	return value
}

func quote(value string) string { return `"` + quoter.Replace(value) + `"` }

package model

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Escape makes text from a file safe to show: whatever could control a terminal
// or could not be seen becomes an escape such as \u200b, and a byte that is not
// UTF-8 one such as \xff. Escaping twice changes nothing more.
func Escape(text string) string {
	if !strings.ContainsFunc(text, isHidden) {
		return text
	}
	var out strings.Builder
	for at, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[at:], string(r)):
			fmt.Fprintf(&out, `\x%02x`, text[at])
		case isHidden(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// EscapeJSON respells, as JSON escapes, the characters that JSON allows and a
// terminal would obey or hide.
func EscapeJSON(text []byte) []byte {
	const del = 0x7f
	first := slices.IndexFunc(text, func(c byte) bool { return c >= del })
	if first < 0 {
		return text
	}
	out := append(make([]byte, 0, len(text)), text[:first]...)
	for _, r := range string(text[first:]) {
		switch {
		case r < del:
			out = append(out, byte(r))
		case !isHidden(r):
			out = utf8.AppendRune(out, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return out
}

// isHidden reports whether a character is invisible by itself on a screen.
// Combining marks count, so that "é" and "e\u0301" never look alike.
func isHidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	const brailleBlank, firstJamoVowel, lastJamo = 0x2800, 0x1160, 0x11ff
	return !unicode.IsPrint(r) || r == utf8.RuneError || r == brailleBlank ||
		firstJamoVowel <= r && r <= lastJamo ||
		unicode.In(r, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point)
}

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Quote returns text in double quotes, escaped so that no two texts are spelled alike.
func Quote(text string) string { return `"` + Escape(quoteEscaper.Replace(text)) + `"` }

// IsPlainName reports whether a name is only letters, digits, "_" and "-".
func IsPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && (r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}

// Name returns a plain name as it is and any other in quotes.
func Name(name string) string {
	if IsPlainName(name) {
		return name
	}
	return Quote(name)
}

var plainShellWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// CommandLine returns a command that a POSIX shell reads back as exactly these
// words, and that is safe to show.
func CommandLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plainShellWord.MatchString(word):
			quoted[i] = word
		case Escape(word) == word:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		default:
			quoted[i] = dollarQuote(word)
		}
	}
	return strings.Join(quoted, " ")
}

func dollarQuote(word string) string {
	quoted := []byte("$'")
	for _, c := range []byte(word) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + "'"
}

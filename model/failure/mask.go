package failure

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What varies between failures that are one fault.
var (
	path = regexp.MustCompile(`(?:\b[a-zA-Z][a-zA-Z0-9+.-]*://|\b[A-Za-z]:\\|[\w.~-]*[/\\])[\w.@~%+-]+(?:[/\\][\w.@~%+-]+)*[/\\]?`)
	// fileAndLine is a place in a file that is named without its folder.
	fileAndLine = regexp.MustCompile(`\b[\w.-]+\.[a-zA-Z]+(:\d)`)
	lineNumber  = regexp.MustCompile(`:\d`)
	address     = regexp.MustCompile(`\b0[xX][[:xdigit:]]+\b|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|\b[[:xdigit:]]{7,}\b`)
	// identity is the hash that Java writes after an object's class.
	identity = regexp.MustCompile(`@[[:xdigit:]]{4,8}\b`)
	number   = regexp.MustCompile(`(?:\B-)?\d+(?:\.\d+)*(?:[eE][+-]?\d+)?(?:(?:[nuµm]?s)\b)?`)
	numbers  = regexp.MustCompile(`\bN(?:, ?N\b)+`)
)

// mask replaces a message's paths with PATH, and its numbers and addresses with N.
func mask(message string) string {
	// A log cuts long lines at a point that depends on the masked text, so cut before that.
	const maxLength = 160
	// The patterns are slow, and a large import has tens of thousands of failures.
	if strings.ContainsAny(message, `/\`) {
		message = path.ReplaceAllLiteralString(message, "PATH")
	}
	if lineNumber.MatchString(message) {
		message = fileAndLine.ReplaceAllString(message, "PATH$1")
	}
	if strings.Contains(message, "@") {
		message = identity.ReplaceAllLiteralString(message, "@N")
	}
	if mayHaveAddress(message) {
		message = address.ReplaceAllLiteralString(message, "N")
	}
	message = number.ReplaceAllLiteralString(message, "N")
	if strings.Contains(message, "N,") {
		message = numbers.ReplaceAllLiteralString(message, "N, N")
	}
	if runes := []rune(message); len(runes) > maxLength {
		return string(runes[:maxLength])
	}
	return message
}

// mayHaveAddress reports whether a message has "0x", or seven hexadecimal digits in a row.
func mayHaveAddress(message string) bool {
	digits := 0
	for _, c := range message {
		digits++
		if !unicode.Is(unicode.ASCII_Hex_Digit, c) {
			digits = 0
		}
		if digits == 7 {
			return true
		}
	}
	return strings.Contains(message, "0x") || strings.Contains(message, "0X")
}

var (
	// qualifier ends the package, file, class or suite that leads a test's name.
	qualifier = regexp.MustCompile(`::|[./#]| [|>›] `)
	// distinctive matches a name that can only refer to the test. A name of one or two
	// words is usually that of the code under test, which many failures may mention.
	distinctive = regexp.MustCompile(`(?i:.test|test.)|\pL[^\pL\pN]+[\pL\pN]+[^\pL\pN]+[\pL\pN]`)
	// objectiveCName is how XCTest names a test on macOS.
	objectiveCName = regexp.MustCompile(`-\[\S+ TEST\]`)
)

// maskName replaces a test's name with TEST, with or without its qualifiers and its arguments.
func maskName(message, name string) string {
	masked := message
	if !isOneWord(name) {
		masked = replaceWord(masked, name, "TEST")
	}
	masked = maskQualified(masked, name)
	if at := strings.IndexAny(name, "(["); at > 0 {
		masked = maskQualified(masked, strings.TrimSpace(name[:at]))
	}
	if masked == "TEST" { // a test may be named for the very error that it is about
		return message
	}
	return objectiveCName.ReplaceAllLiteralString(masked, "TEST")
}

// isOneWord reports whether a name is all letters, or has no letters at all.
func isOneWord(name string) bool {
	return !strings.ContainsFunc(name, unicode.IsLetter) || !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
}

func maskQualified(message, name string) string {
	// Few messages name their test, and every distinctive name has this many bytes.
	const shortest = len("a.b.c")
	if len(name) < shortest || !strings.Contains(message, name[len(name)-shortest:]) {
		return message
	}
	for {
		if strings.Contains(message, name) && distinctive.MatchString(name) {
			message = replaceWord(message, name, "TEST")
		}
		at := qualifier.FindStringIndex(name)
		if at == nil {
			return message
		}
		name = name[at[1]:]
	}
}

// replaceWord replaces a word wherever it is not part of a longer one.
func replaceWord(text, word, replacement string) string {
	var replaced strings.Builder
	for {
		before, after, found := strings.Cut(text, word)
		replaced.WriteString(before)
		if !found {
			return replaced.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if isWordPart(previous) || isWordPart(next) {
			replaced.WriteString(word)
		} else {
			replaced.WriteString(replacement)
		}
		text = after
	}
}

func isWordPart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

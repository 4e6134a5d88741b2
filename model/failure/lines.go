package failure

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// How the runner's own lines in a log begin.
const (
	notePrefix   = "triptych: "
	repeatPrefix = notePrefix + "repeat "
	leakPrefix   = notePrefix + "leaked diagnostic: "
)

func isNote(line string) bool { return strings.HasPrefix(line, notePrefix) }

// lastNote returns the runner's last note on a fixture, which says how it failed.
func lastNote(log []string) string {
	for _, line := range slices.Backward(log) {
		if isNote(line) && !strings.HasPrefix(line, leakPrefix) {
			return strings.TrimPrefix(line, notePrefix)
		}
	}
	return ""
}

// lastRepeat returns the lines of the repeat that gave a result its reason, which the runner writes last.
func lastRepeat(log []string) []string {
	for at, line := range slices.Backward(log) {
		if strings.HasPrefix(line, repeatPrefix) {
			return log[at+1:]
		}
	}
	return log
}

// Leaks returns the texts of the leaked diagnostics that a log keeps. No shared output may quote them (§3).
func Leaks(log []string) []string {
	var texts []string
	for _, line := range log {
		quoted, found := strings.CutPrefix(line, leakPrefix)
		if !found {
			continue
		}
		text, err := strconv.Unquote(quoted)
		if err != nil {
			text = quoted // a long line is cut when the log is read
		}
		texts = append(texts, text)
	}
	return texts
}

// KindsOfLeaks returns a log's leaks masked as a kind's line is, sorted, each once.
func KindsOfLeaks(log []string) []string {
	kinds := Leaks(log)
	for i, text := range kinds {
		kinds[i] = mask(text)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// lastMessage returns the adapter's last informative line.
func lastMessage(log []string) string {
	for _, line := range slices.Backward(log) {
		if isInformative(line) {
			return normalize(line)
		}
	}
	return ""
}

func wholeLine(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)$`)
}

// boilerplate matches what runners and runtimes write around any failure.
var boilerplate = wholeLine(
	`(?i:(?:test )?(?:failed|failure|error)[.:]?)`,
	`[^\pL\pN]*`,                   // rules and carets
	`\S+:\d+(?::\d+)?:?`,           // a bare file:line:
	`… \S+ lines? left out`,        // of a long log
	`at \S.*(?:\)|:\d+|:line \d+)`, // a frame in Java, .NET and JavaScript
	`Test (?:Suite|Case) '.*' (?:started|passed|failed|skipped)\b.*|Executed \d+ tests?, with .*`,                        // XCTest
	`thread '.*' (?:\(\d+\) )?panicked at [^']*:\d+:\d+:?|note: .*RUST_BACKTRACE.*|stack backtrace:`,                     // Rust
	`running \d+ tests?|test \S+ \.\.\.(?: FAILED)?|failures:|test result: .*|---- \S+ std(?:out|err) ----`,              // cargo test
	`=== (?:RUN|PAUSE|CONT|NAME) .*|--- (?:FAIL|SKIP|PASS): .*|FAIL(?:\s+\S+\s+[\d.]+s)?|exit status \d+|Error Trace:.*`, // go test, go run and testify
	`Test method \S+ threw exception:`, // MSTest
	`Node\.js v[\d.]+`,
	regexp.QuoteMeta(pythonTraceback),
)

// isInformative reports whether a line could be the one that says what went wrong.
func isInformative(line string) bool {
	return !isNote(line) && !boilerplate.MatchString(strings.TrimSpace(line))
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// normalize removes colour codes and collapses white space.
func normalize(line string) string {
	if strings.Contains(line, "\x1b") {
		line = colour.ReplaceAllLiteralString(line, "")
	}
	return strings.Join(strings.Fields(line), " ")
}

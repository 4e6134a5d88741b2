// Package failure classifies a failure by its log. It is used when there is no value
// to compare: a crash, a bad reply or an imported test failure.
//
// Decisions store a digest of the kind, so a change to what is picked or masked makes them stale.
package failure

import (
	"regexp"
	"slices"
	"strings"
)

// Kind is what failures with the same cause have in common. It is zero if the log says nothing.
type Kind struct {
	// End is the signal or the exit status, such as "exit status 101".
	End string
	// Line says what went wrong, and begins with the exception's type if there is one.
	// Its numbers, paths and addresses, and the test's own name, are masked.
	Line string
}

// Failure is one failure of some kind.
type Failure struct {
	Kind
	// Message is the kind's line with nothing masked.
	Message string
}

var processEnd = regexp.MustCompile(`exit status (?:0x[[:xdigit:]]+|\d+)|signal: [^()]*[^() ]`)

// OfCrash reads the log of an adapter that ended without a reply.
func OfCrash(log []string, fixtureID string) Failure {
	log = lastRepeat(log)
	end := processEnd.FindString(lastNote(log))
	message := lastTrace(log).message
	if message == "" && !isKilled(end) {
		message = lastMessage(log)
	}
	return Failure{Kind{end, mask(maskName(message, fixtureID))}, message}
}

// isKilled reports whether a process was ended by a signal, in which case its last line is unrelated.
// Windows has exit statuses such as 0xc0000005 for signals.
func isKilled(end string) bool {
	return strings.HasPrefix(end, "signal: ") || strings.HasPrefix(end, "exit status 0x")
}

// OfRejection reads what an adapter said as it refused an input.
func OfRejection(log []string) Failure {
	message := lastMessage(log)
	return Failure{Kind{Line: mask(message)}, message}
}

// quotedReply matches the excerpt of a reply in a note, which may be cut short.
var quotedReply = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?…?`)

// OfBadReply reads the log of an adapter whose reply could not be used.
// What the note quotes is left out: it is the fixture's data, and may hold a diagnostic.
func OfBadReply(log []string, fixtureID string) Failure {
	message := lastNote(log)
	if at := quotedReply.FindStringIndex(message); at != nil && quotesReply(message[:at[0]]) {
		message = strings.TrimSpace(message[:at[0]]) + message[at[1]:]
	}
	return Failure{Kind{Line: mask(maskName(message, fixtureID))}, message}
}

func quotesReply(lead string) bool {
	return strings.HasSuffix(lead, "reply ") || strings.HasSuffix(lead, "wrote ")
}

var statedEnd = regexp.MustCompile(`(?i)\b(?:exit(?:ed)?(?: with)?(?: error)? (?:code|status)|(signal)):? (\d+)\b`)

// OfTest reads what another tool says of a test that failed, which begins with its message.
func OfTest(log []string, name string) Failure {
	log, fullName := withoutFullName(log)
	message := testMessage(log)
	kind := Kind{Line: mask(maskName(maskName(message, fullName), name))}
	if lower := strings.ToLower(message); !strings.Contains(lower, "exit") && !strings.Contains(lower, "signal") { // the pattern is slow
		return Failure{kind, message}
	}
	switch end := statedEnd.FindStringSubmatch(message); {
	case end == nil:
	case end[1] != "":
		kind.End = "signal " + end[2]
	default:
		kind.End = "exit status " + end[2]
	}
	return Failure{kind, message}
}

// withoutFullName takes off the last line that an import adds where a test's id is not its name.
func withoutFullName(log []string) (rest []string, name string) {
	if last := len(log) - 1; last > 0 && strings.HasPrefix(log[last], "in ") {
		return log[:last], strings.TrimPrefix(log[last], "in ")
	}
	return log, ""
}

func testMessage(log []string) string {
	// An abort outweighs whatever the test had logged or asserted before it.
	if at := slices.IndexFunc(log, isAbort); at >= 0 {
		return normalize(log[at])
	}
	first := slices.IndexFunc(log, isInformative)
	if first < 0 {
		return ""
	}
	if slices.ContainsFunc(log[:first], isPythonTraceback) {
		if trace := lastTrace(log); trace.message != "" {
			return trace.message
		}
	}
	return withExceptionType(normalize(log[first]), log[first+1:])
}

// withExceptionType returns the line of a trace that repeats a message after its type, or else the message.
func withExceptionType(message string, trace []string) string {
	for _, line := range trace {
		line = normalize(line)
		if name, found := strings.CutSuffix(line, ": "+message); found && exceptionType.MatchString(name) {
			return line
		}
	}
	return message
}

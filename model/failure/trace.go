package failure

import (
	"regexp"
	"slices"
	"strings"
)

const pythonTraceback = "Traceback (most recent call last):"

func isPythonTraceback(line string) bool { return normalize(line) == pythonTraceback }

const typeName = `[\w.$:]*(?:Error|Exception|Failure|Throwable)\w*`

var (
	exceptionType = regexp.MustCompile(`^` + typeName + `$`)
	// abort is how Go and Swift end a program.
	abort = wholeLine(`(?:panic|fatal error): .*`, `(?:\S+:\d+: )?Fatal error\b.*`)
	// headline is a line that both begins a trace and says what went wrong.
	headline = wholeLine(
		typeName+`(?: \[\w+\])?(?:: .*)?`,                                         // JavaScript
		`Exception in thread ".*" \S.*`,                                           // Java
		`Unhandled [Ee]xception[.:] \S.*|Stack overflow\.|Process terminated\..*`, // .NET
		`thread '.*' (?:\(\d+\) )?panicked at '.*|fatal runtime error: .*`,        // Rust
		`\S+:\d+:in .* \([A-Z][\w:]*\)`,                                           // Ruby
		`(?:PHP )?Fatal error: .*`,
		`.*Assertion .*failed.*|terminate called .*|libc\+\+abi: .*|==\d+==ERROR: .*`, // C and C++
		`SIG[A-Z]+: .*`, // Go, in foreign code
	)
	// rustPanic is followed by its message.
	rustPanic = wholeLine(`thread '.*' (?:\(\d+\) )?panicked at [^']*:\d+:\d+:`)
	// secondaryPanic is a panic that only follows from an earlier one.
	secondaryPanic = wholeLine(`panic in a (?:function that cannot unwind|destructor during cleanup)`)
	// threadName differs with the order of the work.
	threadName = regexp.MustCompile(`^Exception in thread ".*?" |^thread '.*?' (?:\(\d+\) )?`)
)

func isAbort(line string) bool {
	return (strings.HasPrefix(line, "panic") || strings.Contains(line, "atal error")) && abort.MatchString(line)
}

// trace is an uncaught exception or a panic in a log.
type trace struct {
	// start is the index of its first line, and at that of the line with its message.
	start, at int
	message   string
}

// lastTrace returns the last trace in a log, or one with no message.
func lastTrace(log []string) trace {
	var last trace
	for start := 0; start < len(log); start++ {
		at := messageOfTrace(log, start)
		if at < 0 {
			continue
		}
		if message := normalize(log[at]); !secondaryPanic.MatchString(message) {
			last = trace{start, at, threadName.ReplaceAllLiteralString(message, "")}
		}
		start = at
	}
	return last
}

// messageOfTrace returns the line with the message of the trace that begins at start, or -1 if none does.
func messageOfTrace(log []string, start int) int {
	line := log[start]
	if isIndented(line) || isNote(line) {
		return -1
	}
	line = normalize(line)
	after := -1
	switch rest := log[start+1:]; {
	case line == pythonTraceback:
		after = slices.IndexFunc(rest, func(line string) bool { return !isIndented(line) && isInformative(line) })
	case rustPanic.MatchString(line):
		after = slices.IndexFunc(rest, isInformative)
	case isAbort(line) || headline.MatchString(line):
		return start
	}
	if after < 0 {
		return -1
	}
	return start + 1 + after
}

func isIndented(line string) bool {
	return strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
}

// Shorten returns the last lines of a log. Where a long trace would push its own message out,
// it keeps that too, so that the kind of a failure does not depend on the depth of the stack.
func Shorten(log []string, maxLines int) []string {
	const gap = "…"
	if len(log) <= maxLines {
		return log
	}
	repeat := lastRepeat(log)
	trace := lastTrace(repeat)
	cut := len(repeat) - maxLines
	if trace.message == "" || trace.start >= cut {
		return log[len(log)-maxLines:]
	}
	log = repeat
	// Python's message ends its trace. The others' come first, with the innermost frames after them.
	head := log[trace.start : trace.start+maxLines/4]
	tail := log[cut+len(head)+1:]
	if trace.at >= trace.start+len(head) && trace.at < len(log)-len(tail) {
		head = slices.Concat(head[:len(head)-2], []string{gap, log[trace.at]})
	}
	return slices.Concat(head, []string{gap}, tail)
}

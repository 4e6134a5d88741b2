package failure_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"triptych/model/failure"
)

func lines(text string) []string { return strings.Split(text, "\n") }

func ended(how string) string { return "\ntriptych: the adapter ended (" + how + ")" }

// crashes have FRAMES where a deeper stack would add lines.
var crashes = map[string]struct{ log, frame, end, line string }{
	"Python": {
		"Traceback (most recent call last):\nFRAMES\nKeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n" +
			"Traceback (most recent call last):\nFRAMES\nlib.Bad: no leap second at 23\nin this year",
		`  File "/a/b.py", line 3, in f`, "exit status 1", "lib.Bad: no leap second at N",
	},
	"Go": {
		"ready\npanic: runtime error: index out of range [-1] with length 0\n\ngoroutine 1 [running]:\nFRAMES\nexit status 2",
		"main.f()\n\t/src/main.go:10 +0x1d", "exit status 1", "panic: runtime error: index out of range [N] with length N",
	},
	"Rust": {
		"\nthread 'main' (77) panicked at src/main.rs:4:5:\nattempt to divide by zero\nstack backtrace:\nFRAMES\nnote: run with `RUST_BACKTRACE=full` for more",
		"   0: core::panicking::panic", "exit status 101", "attempt to divide by zero",
	},
	"Java": {
		"Exception in thread \"pool-1\" java.lang.IllegalStateException: closed Conn@1b6d35\nFRAMES\n\t... 3 more",
		"\tat a.B.c(B.java:4)", "exit status 1", "java.lang.IllegalStateException: closed Conn@N",
	},
	".NET": {
		"Unhandled exception. System.FormatException: no file C:\\a\\b.txt\nFRAMES",
		"   at A.B() in /a/B.cs:line 4", "signal: aborted", "Unhandled exception. System.FormatException: no file PATH",
	},
	"Node": {
		"/a/b.js:3\n  throw e;\n  ^\n\nTypeError: x is not a function\nFRAMES\n\nNode.js v22.1.0",
		"    at f (/a/b.js:3:9)", "exit status 1", "TypeError: x is not a function",
	},
	"Swift": {
		"Kit/Parse.swift:12: Fatal error: Index out of range\n\n*** Program crashed: Illegal instruction at 0x55d1 ***\nFRAMES",
		"0 0x000055d1 main + 3 in a", "signal: illegal instruction", "PATH:N: Fatal error: Index out of range",
	},
	"last words":     {"FRAMES\nno table for case.07, after 15ms", "working", "exit status 3", "no table for TEST, after N"},
	"a signal":       {"FRAMES", "working", "signal: segmentation fault", ""},
	"Windows":        {"FRAMES", "working", "exit status 0xc0000005", ""},
	"another repeat": {"triptych: repeat 2\npanic: boom\nFRAMES\ntriptych: repeat 1\nFRAMES", "working", "signal: killed", ""},
}

func TestTheKindOfACrashDoesNotDependOnTheDepthOfItsStack(t *testing.T) {
	for name, crash := range crashes {
		for depth := 1; depth < 100; depth++ {
			frames := strings.Join(slices.Repeat([]string{crash.frame}, depth), "\n")
			log := failure.Shorten(lines(strings.ReplaceAll(crash.log, "FRAMES", frames)+ended(crash.end)), 40)
			got := failure.OfCrash(log, "case.07").Kind
			if want := (failure.Kind{End: crash.end, Line: crash.line}); got != want || len(log) > 40 {
				t.Fatalf("%s at depth %d: got %q from %d lines, want %q", name, depth, got, len(log), want)
			}
		}
	}
}

func TestACoreDumpAndALeakAreNoPartOfTheKind(t *testing.T) {
	log := lines(ended("signal: aborted (core dumped)") + "\ntriptych: leaked diagnostic: key=7")
	if got := failure.OfCrash(log, "a").Kind; got != (failure.Kind{End: "signal: aborted"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheKindOfABadReplyDoesNotQuoteIt(t *testing.T) {
	for note, want := range map[string]string{
		`the reply "{\"key\":\"abc\"": not JSON at column 12`:     "the reply: not JSON at column N",
		`after its reply the adapter also wrote "debug"; write x`: "after its reply the adapter also wrote; write x",
		`the reply is longer than the limit of 8 MiB`:             "the reply is longer than the limit of N MiB",
	} {
		if got := failure.OfBadReply([]string{"working", "triptych: " + note}, "a").Line; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheKindOfAFailedTest(t *testing.T) {
	const xctest = "Test Suite 'Selected tests' started at 2026-01-01 10:00:01.000\nTest Case 'T.testSum' started at 10:00\n"
	for _, test := range []struct{ name, log, want string }{
		{"Kit.T.testSum", xctest + "/k/T.swift:1: error: T.testSum : sum is wrong", "{ PATH:N: error: TEST : sum is wrong}"},
		{"Kit.T.testSum", xctest + "/k/T.swift:1: error: -[Kit.T testSum] : sum is wrong", "{ PATH:N: error: TEST : sum is wrong}"},
		{"Kit.T.testSum", xctest, "{ }"},
		{"p.TestA", "a_test.go:23:\n\tError Trace:\t/a/a_test.go:23\n\tError: Not equal:", "{ Error: Not equal:}"},
		{"p.TestA", "a_test.go:5: got 1, 2, 3\n=== RUN   TestA", "{ PATH:N: got N, N}"},
		{"p.TestA", "a_test.go:5: got 1\n--- FAIL: TestA (0.00s)\npanic: nil map", "{ panic: nil map}"},
		{"a", "Failed\nin p.TestA", "{ }"},
		{"a.B.c", "boom\njava.io.IOException: boom\n\tat a.B.c(B.java:4)", "{ java.io.IOException: boom}"},
		{"a", "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'x'", "{ KeyError: 'x'}"},
		{"m.test_parse[a-1]", "test_parse and test_parser took 0.5s at 0x7ffe", "{ TEST and test_parser took N at N}"},
		{"suite.timeout", "timeout in the pool", "{ timeout in the pool}"},
		{"a.html | DataError", "DataError", "{ DataError}"},
		{"a.html | Index.openCursor() twice", "no method 'openCursor'", "{ no method 'openCursor'}"},
		{"a", "exited with error code 139", "{exit status 139 exited with error code N}"},
	} {
		if got := fmt.Sprint(failure.OfTest(lines(test.log), test.name).Kind); got != test.want {
			t.Errorf("%q: got %s, want %s", test.log, got, test.want)
		}
	}
}

func BenchmarkOfTest(b *testing.B) {
	log := lines("assert_equals: the property has a wrong length, expected 2 but got 0\n    at check (/resources/harness.js:12:3)")
	for b.Loop() {
		failure.OfTest(log, "/storage/cursor.html | A cursor keeps its length")
	}
}

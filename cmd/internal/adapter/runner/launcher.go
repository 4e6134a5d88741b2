package runner

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// launcher is a tool that exits with 1 however the program that it starts has failed.
// Others, such as npm run, cargo run, dotnet run, swift run and sh -c, pass the program's status on, and make exits with 2.
type launcher struct {
	name string
	// end captures the exit status or signal that it reports for the program.
	end *regexp.Regexp
	// failure matches what it prints after any failure, whether or not the program ran. It may be nil.
	failure *regexp.Regexp
}

const goEnd = `(?:exit status (\w+)|(signal: [^()\n]*[^()\s])(?: \(core dumped\))?)\s*\z`

var (
	// goRun is for a command that is known to be go run. Its last words follow the program's, which may not end their line.
	goRun = launcher{"go run", regexp.MustCompile(goEnd), regexp.MustCompile(``)}
	// launchers are known by their output, since a script may start them.
	launchers = []launcher{
		{"go run", regexp.MustCompile(`(?m)^` + goEnd), nil},
		{"Gradle", regexp.MustCompile(`(?m)^> Process '.*' finished with non-zero exit value (-?\d+)`), regexp.MustCompile(`(?m)^FAILURE: Build failed with an exception`)},
		{"Maven", regexp.MustCompile(`(?m)^\[ERROR\] .*Process exited with an error: (-?\d+)`), regexp.MustCompile(`(?m)^\[ERROR\] Failed to execute goal `)},
	}
)

// hiddenCrash says how a OneShot adapter crashed, if its exit status 1 is only that of a launcher. Otherwise it returns "".
func (c Command) hiddenCrash(r response) string {
	stderr := strings.Join(r.stderr, "\n")
	if c.isGoRun() {
		return goRun.crashIn(stderr)
	}
	output := colour.ReplaceAllString(string(r.line)+"\n"+stderr, "") // Maven writes its errors to standard output
	for _, l := range launchers {
		if cause := l.crashIn(output); cause != "" {
			return cause
		}
	}
	return ""
}

func (l launcher) crashIn(output string) string {
	match := l.end.FindStringSubmatch(output)
	switch {
	case match == nil && l.failure != nil && l.failure.MatchString(output):
		return l.name + " failed, and gave no exit status of the adapter"
	case match == nil || match[1] == "1":
		return ""
	case match[1] == "":
		return "the adapter ended (" + match[2] + ") under " + l.name
	}
	return "the adapter ended (exit status " + match[1] + ") under " + l.name
}

// isGoRun also allows for a program in front, such as env.
func (c Command) isGoRun() bool {
	at := slices.Index(c.Args, "run")
	return at > 0 && strings.TrimSuffix(filepath.Base(c.Args[at-1]), ".exe") == "go"
}

// hasRunVerb reports whether the command is like npm run, which with --silent fails without a word if it has no such script.
func (c Command) hasRunVerb() bool { return slices.Contains(c.Args[1:], "run") }

package adapter

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"triptych/fixtures"

	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, text string) ([]*Adapter, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(fixtures.ConfigFile, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read("")
}

const twoAdapters = `[adapter.zig]
command = ["run", "a b"]
build = ["make"]
timeout = 1.5
env = { B = "2", A = "1" }

[adapter.".net"]
command = ["x"]
protocol = "command"
output = "text"
dir = "sub"
timeout = "2m"
jobs = 3
version = "9"
`

func describe(all []*Adapter) (text string) {
	for _, a := range all {
		text += fmt.Sprintln(a.Name, a.Commands(), a.Jobs, a.Command.Timeout, a.Command.Protocol, a.Command.Output, a.Command.Implementation.Version)
	}
	return text
}

func TestReadKeepsTheOrderHoweverTheFileIsSaved(t *testing.T) {
	const want = "zig [A=1 B=2 make A=1 B=2 run 'a b'] 1 1.5s   \n.net [cd sub x] 3 2m0s command text 9\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoAdapters)
	for _, text := range []string{twoAdapters, "\ufeff" + strings.ReplaceAll(twoAdapters, "\n", "\r\n"), wide} {
		if all, err := read(t, text); err != nil || describe(all) != want {
			t.Errorf("got %q, %v", describe(all), err)
		}
	}
}

func TestErrorsGiveLineAndKey(t *testing.T) {
	const head = "[adapter.a]\ncommand = [\"x\"]\n\n[adapter.b]\n"
	for text, want := range map[string]string{
		head + `comand = ["x"]`:                             ":5: adapter.b.comand: unknown key; an adapter has build, command,",
		head + `command = "x y"`:                            ":5: adapter.b.command: expected the program and its arguments",
		head + `protocol = "line"`:                          `:5: adapter.b.protocol: expected "typed"`,
		head + `output = "text"`:                            ":5: adapter.b.output: expected",
		head + `rejects = "ValueError"`:                     ":5: adapter.b.rejects: expected",
		head + "protocol = 'command'\nrejects = 'a)|(b'":    ":6: adapter.b.rejects: expected a regular expression",
		head + `timeout = "soon"`:                           ":5: adapter.b.timeout: expected a time",
		head + "\njobs = 0":                                 ":6: adapter.b.jobs: expected a whole number",
		head + `protocol = "junit"`:                         ":5: adapter.b.protocol: only one of a and b is a test runner",
		head + `results = "*.xml"`:                          ":5: adapter.b.results: expected the files",
		head + `id = "x"`:                                   ":5: adapter.b.id: expected a regular expression",
		head + "protocol = 'junit'\nid = '('":               ":6: adapter.b.id: expected a regular expression",
		head + "protocol = 'junit'\njobs = 2":               ":6: adapter.b.jobs: expected",
		head + `id_map = "case_name"`:                       ":5: adapter.b.id_map: expected a jq program",
		"[adapter.a]\nprotocol = 'tap'\nid_map = 'no_such'": ":3: adapter.a.id_map is not",
		head + `env = { A = 1 }`:                            ":5: adapter.b.env",
		head + `command = ["C:\Users"]`:                     ":5: ",
		head + "[adapter.a]":                                ":5: ",
		"[adapters.a]\ncommand = [\"x\"]":                   ":1: adapters.a: unknown key; the file takes a table for each",
		"[adapter]\na = { jobs = -1 }":                      ":2: adapter.a.jobs: expected",
		"# nothing\n":                                       "no adapter is declared in triptych.toml",
		strings.Repeat("#", maxFileBytes+1):                 "larger than the limit of 1 MiB",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
	all, _ := read(t, head+"command = []")
	if _, err := Start(t.Context(), all, nil, IgnoreFailure); err == nil || !strings.Contains(err.Error(), ":5: adapter.b.command: fill in") {
		t.Errorf("an empty command gave %v", err)
	}
}

func TestDeclaredElsewhereAdaptersRunWhereTheyDid(t *testing.T) {
	all, err := read(t, twoAdapters)
	text, declareErr := Declarations("found", all)
	if err := errors.Join(err, declareErr, os.CopyFS("found", fstest.MapFS{fixtures.ConfigFile: {Data: text}})); err != nil {
		t.Fatal(err)
	}
	again, err := Read("found")
	if err != nil || again[0].Command.Dir != "sub" || again[0].Command.Timeout != 2*time.Minute || again[1].Command.Dir != "." || len(again[1].Command.Env) != 2 {
		t.Errorf("got %s, %v", describe(again), err)
	}
}

func TestGoTestRunsWithoutItsCache(t *testing.T) {
	for command, want := range map[string]string{
		"go test -json ./...":               "go test -json -count=1 ./...",
		"/bin/go test -C m -json . -args x": "/bin/go test -C m -json -count=1 . -args x",
		"go test -count 3 -json":            "go test -count 3 -json",
		"go run ./tests -json":              "go run ./tests -json",
		"other test -json":                  "other test -json",
	} {
		if got := strings.Join(withoutGoCache(strings.Fields(command)), " "); got != want {
			t.Errorf("%s became %s", command, got)
		}
	}
}

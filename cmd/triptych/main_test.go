package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"triptych/compare/export/page/pagetest"
)

// TestMain lets scripts run the test binary as triptych.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"triptych": main})
}

func TestScripts(t *testing.T) {
	cases, err := filepath.Abs("../../fixtures/testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	released, err := filepath.Abs("testdata/released")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", cases)
			env.Setenv("RELEASED", released)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "cpdir": copyFolder, "firstword": firstWord, "isempty": isEmpty, "unpack": unpackPage},
	})
}

// exits is the script command "exits STATUS PROGRAM ARGS…".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// copyFolder is the script command "cpdir FROM TO".
func copyFolder(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// firstWord is the script command "firstword VARIABLE", which keeps the first word of the last output.
func firstWord(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.Fields(ts.ReadFile("stdout"))[0])
}

// isEmpty is the script command "isempty FOLDER".
func isEmpty(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	if len(entries) > 0 {
		ts.Fatalf("%s holds %v", args[0], entries)
	}
}

// unpackPage is the script command "unpack PAGE FILE", which writes out all the text that a published page holds.
func unpackPage(ts *testscript.TestScript, _ bool, args []string) {
	text, err := pagetest.Unpack([]byte(ts.ReadFile(args[0])))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(args[0])+strings.Join(text, "\n")), 0o666))
}

//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	enter, escape, ctrlC = "\r", "\x1b", "\x03"
	cases                = "../../fixtures/testdata/cases/"
)

func TestOnATerminal(t *testing.T) {
	binary := build(t)
	for name, test := range map[string]func(*testing.T, string){
		"from opening to errata":      walkToErrata,
		"keys, bursts and resizing":   keysBurstsAndResizing,
		"silent terminal":             silentTerminal,
		"a red gate":                  redGateSaysEachReasonOnce,
		"light terminal":              lightTerminal,
		"reloading":                   reloading,
		"other ways to end":           otherWaysToEnd,
		"the whole loop":              wholeLoop,
		"test runners":                testRunnerLoop,
		"a workspace that is swapped": swapped,
	} {
		t.Run(name, func(t *testing.T) { test(t, binary) })
	}
}

// walkToErrata presses only keys that the screen or its help names at that moment.
func walkToErrata(t *testing.T, binary string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "sample")
	s := launch(t, binary, "demo", dir)
	s.press("", "simulated", "6/16 fixtures", "2 Causes")
	s.press("2", "d decide all")
	for cause, reviewed := range []int{10, 11, 12, 13, 14, 15, 16} {
		s.press("d", "enter choose this")
		s.press(enter, "enter save")
		s.press(fmt.Sprint("note ", cause, enter), fmt.Sprint(reviewed, "/16 fixtures"))
		if reviewed < 16 {
			s.press("", "u next unreviewed")
			s.press("u")
		}
	}
	s.press("", "see 4 Errata")
	s.press("4", "w write")
	s.press("W", "wrote ")
	s.press("q")
	s.ends(exitPass)

	written, err := os.ReadFile(filepath.Join(dir, "errata.md"))
	must(t, err)
	printed, err := exec.Command(binary, "errata", dir, "--baseline", filepath.Join(dir, "baseline")).Output()
	must(t, err)
	if string(written) != string(printed) || !strings.Contains(string(written), "p7.delegate.clamp.004") || !strings.Contains(string(written), "note 4") {
		t.Errorf("the explorer wrote:\n%s\nand errata prints:\n%s", written, printed)
	}
	if left, err := exec.Command(binary, "list", dir, "--query", "is:unreviewed or is:stale").Output(); err != nil || len(left) > 0 {
		t.Errorf("left to review (%v):\n%s", err, left)
	}
}

func keysBurstsAndResizing(t *testing.T, binary string) {
	t.Helper()
	s := launch(t, binary, "demo")
	s.press("", "p7.equality.component.003")
	s.press("jjjjjjjj"+enter, "p7.challenge.cross-domain.004  ✗ failed", "≠◆ domain-a")
	s.press("\x1b[A", "equal in every column")
	s.press(escape, "enter open")
	s.resize(200, 50)
	s.press("", "1 nondeterministic", "rust is the odd one out")
	s.resize(30, 8)
	s.press("", "too small")
	s.resize(80, 24)
	s.press("/diff:precedence"+enter, "2 of 60")
	s.press("q")
	if screen, _ := s.ends(exitPass); strings.TrimSpace(screen) != "" {
		t.Errorf("left behind:\n%s", screen)
	}
}

// silentTerminal checks that nothing waits for an answer: termenv ends its query by asking where the cursor is.
func silentTerminal(t *testing.T, binary string) {
	t.Helper()
	const cursorQuery = "\x1b[6n"
	for _, command := range [][]string{{"--version"}, {"check", cases + "pass"}, {"-C", cases + "pass", "show", "a.1"}, {cases + "pass"}} {
		s := launch(t, append([]string{binary}, command...)...)
		if command[0] == cases+"pass" {
			s.press("", "Everything passes")
			s.press("q")
		}
		if _, sent := s.ends(exitPass); strings.Contains(sent, cursorQuery) {
			t.Errorf("%s waited for the terminal: %q", command, sent)
		}
	}
}

func redGateSaysEachReasonOnce(t *testing.T, binary string) {
	t.Helper()
	s := launch(t, binary, "check", cases+"release-2", "--baseline", cases+"release-1", "--fail-on", "regression")
	s.press("", "new finding")
	if _, sent := s.ends(exitFail); !strings.Contains(sent, "Gate failed") || strings.Count(sent, "regressed fixture r.regressed") != 1 {
		t.Errorf("the terminal got:\n%s", sent)
	}
}

func lightTerminal(t *testing.T, binary string) {
	t.Helper()
	const lightSelection = "48;2;227;234;246"
	s := launch(t, binary, "--theme", "light", cases+"fixture-rules")
	s.await("the light theme", func(_, sent string) bool { return strings.Contains(sent, lightSelection) })
	s.press("q")
	s.ends(exitFail)
}

func reloading(t *testing.T, binary string) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(cases+"pass")))
	report := filepath.Join(dir, "reports", "rust.json")
	whole, err := os.ReadFile(report)
	must(t, err)

	s := launch(t, binary, dir)
	s.press("", "Everything passes")
	must(t, os.WriteFile(report, whole[:len(whole)/2], 0o644))
	s.press("", "last good state", "a.1")
	must(t, os.Remove(report))
	s.press("", "rust has no report", "0/3 fixtures")
	must(t, exec.Command(binary, "-C", dir, "decide", "a.1", "--as", "adapter-bug").Run())
	s.press("", "1/3 fixtures")
	must(t, os.WriteFile(report, whole, 0o644))
	s.press("", "Everything passes")
	s.press("q")
	s.ends(exitPass)
}

func otherWaysToEnd(t *testing.T, binary string) {
	t.Helper()
	typing := launch(t, binary, cases+"fixture-rules")
	typing.press("", "enter open")
	typing.press("/q", "enter done")
	typing.press(ctrlC)
	typing.ends(exitFail)

	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		ended := launch(t, binary, cases+"fixture-rules")
		ended.press("", "enter open")
		must(t, ended.process.Process.Signal(signal))
		ended.ends(exitFail)
	}

	// No shell could resume it here, so it must not stop.
	alone := launch(t, binary, cases+"fixture-rules")
	alone.press("", "enter open")
	alone.press("\x1a", "shell")
	alone.press("q")
	alone.ends(exitFail)

	if screen, _ := launch(t, binary, t.TempDir()).ends(exitUnusable); !strings.Contains(screen, "A workspace holds") {
		t.Errorf("a folder that is no workspace gives:\n%s", screen)
	}
}

// swapped changes what the workspace's path leads to, which sends no event from within it.
func swapped(t *testing.T, binary string) {
	t.Helper()
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, errors.Join(os.CopyFS(at("good"), os.DirFS(cases+"pass")), os.CopyFS(at("bad"), os.DirFS(cases+"fixture-rules")), os.Symlink("good", at("link"))))
	s := launch(t, binary, "-C", at("link"))
	s.press("", "Everything passes")
	must(t, errors.Join(os.Symlink("bad", at("new")), os.Rename(at("new"), at("link"))))
	s.press("", "FAIL")
	must(t, errors.Join(os.Rename(at("bad"), at("old")), os.Rename(at("good"), at("bad"))))
	s.press("", "Everything passes")
	must(t, errors.Join(os.Rename(at("bad"), at("good")), os.Rename(at("old"), at("bad"))))
	s.press("q")
	s.ends(exitFail)
}

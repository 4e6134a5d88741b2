//go:build linux

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"triptych/fixtures"
)

const loopAdapter = `echo '{"format":"triptych.adapter/1","implementation":{"id":"'"$1"'"},"profiles":["p"]}'
while read -r request; do
  id=${request#*'"fixtureID":"'}
  id=${id%%'"'*}
  . ./bug.sh
  echo '{"fixtureID":"'"$id"'","observation":{"executionState":"completed","outcome":"'"$id"'"}}'
done
`

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		must(t, put(filepath.Join(dir, name), text))
	}
}

// wholeLoop goes from a crash and a wrong reference to PASS without leaving the explorer.
func wholeLoop(t *testing.T, binary string) {
	t.Helper()
	const ctrlR = "\x12"
	fixture := func(id, outcome string) string {
		return `{"id": "` + id + `", "revision": 1, "profile": "p", "transition": "t", "input": [], "expected": {"executionState": "completed", "outcome": "` + outcome + `"}}`
	}
	declared := "[adapter.swift]\ncommand = ['/bin/sh', 'adapter.sh', 'swift']\n[adapter.rust]\ncommand = ['/bin/sh', 'adapter.sh', 'rust']\n"
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"corpus/manifest.json":     `{"format": "triptych.corpus/1", "suite": "s", "version": "1", "implementations": ["swift", "rust"], "profiles": {"p": {}}}`,
		"corpus/fixtures/all.json": "[\n" + fixture("crashing", "crashing") + ",\n" + fixture("doubtful", "wrong") + ",\n" + fixture("sound", "sound") + "\n]",
		"triptych.toml":            declared, "adapter.sh": loopAdapter,
		"bug.sh":    `if [ $1-$id = rust-crashing ]; then echo "Traceback: KeyError" >&2; exit 1; fi`,
		"editor.sh": `echo "$1" >edited; /bin/sed -i 's/"id": "sound",/& "title": "Edited",/' "$2"`,
	})
	must(t, exec.Command(binary, "seal", dir).Run())

	s := launch(t, "/usr/bin/env", "EDITOR=/bin/sh editor.sh", binary, "-C", dir)
	s.press("", "R rerun")
	s.press(ctrlR, "Run the adapters?", "$ /bin/sh adapter.sh rust")
	s.press("y", "swift passed 2 of 3, rust passed 1 of 3", "1 quarantined")
	s.press("/crashing"+enter+enter, "Traceback: KeyError", "exit status 1")

	// Changed commands are shown again, and a build's failure in full.
	writeFiles(t, dir, map[string]string{"bug.sh": "", "triptych.toml": declared + "build = ['/bin/sh', 'build.sh']\n", "build.sh": "echo 'error: no semicolon'; exit 1"})
	s.press("R", "changed", "$ /bin/sh build.sh")
	s.press("y", "the build failed", "error: no semicolon")
	writeFiles(t, dir, map[string]string{"build.sh": "exec /bin/sleep 600"})
	s.press(escape, "R rerun")
	s.press("R", "building rust")
	s.press("x", "stopped")
	writeFiles(t, dir, map[string]string{"build.sh": ""})
	s.press("R", "rust passed 1 of 1", "✓ pass")

	s.press(escape, "esc clear")
	s.press(escape, "doubtful")
	s.press("4", "A apply")
	s.press("A", "≠doubtful")
	s.press(enter, "governing decision (§12)")
	s.press("E1"+enter, "wrote 1 revision")
	s.press("1/sound"+enter, "1 of 3")
	s.press("E", "sealed")

	// An edit of more than the title is sealed only with a decision.
	writeFiles(t, dir, map[string]string{"editor.sh": `/bin/sed -i '/"id": "sound"/s/"transition": "t"/"transition": "u"/' "$2"`})
	s.press("E", "This edit needs a decision")
	s.press(enter, "governing decision (§12)")
	s.press("E2"+enter, "revised and sealed")
	s.press(ctrlR, "swift passed 3 of 3, rust passed 3 of 3", "PASS")
	s.press("q")
	s.ends(exitPass)
	if line, err := os.ReadFile(filepath.Join(dir, "edited")); string(line) != "+4\n" {
		t.Errorf("the editor was sent to %q (%v)", line, err)
	}
}

// testRunnerLoop goes from a failing test to PASS with only the implementations' own test runners.
func testRunnerLoop(t *testing.T, binary string) {
	t.Helper()
	const ctrlR = "\x12"
	declaration := func(name string) string {
		return "[adapter." + name + "]\nprotocol = 'junit'\ncommand = ['/bin/sh', '" + name + ".sh']\n"
	}
	const passing = `echo '<testsuite><testcase name="sum"/></testsuite>'`
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"triptych.toml": declaration("go") + declaration("node"), "go.sh": passing, "python.sh": passing,
		"node.sh": `echo '<testsuite><testcase name="sum"><failure message="off by one"/></testcase></testsuite>'; exit 1`,
	})
	if err := exec.Command(binary, "run", "-C", dir).Run(); err == nil {
		t.Fatal("a failing test passed")
	}

	s := launch(t, binary, "-C", dir)
	s.press("", "R rerun", "off by one")
	writeFiles(t, dir, map[string]string{"node.sh": passing + "; echo 'the hook threw' >&2; exit 1"})
	s.press("R", "Run the adapters?", "$ /bin/sh node.sh")
	s.press("y", "but no test failed", "the hook threw")
	writeFiles(t, dir, map[string]string{"node.sh": "exec /bin/sleep 600"})
	s.press(escape, "FAIL")
	s.press(ctrlR, "running the tests of node")
	s.press("x", "stopped")

	// A runner that is new joins in.
	writeFiles(t, dir, map[string]string{"node.sh": passing, "triptych.toml": declaration("go") + declaration("node") + declaration("python")})
	s.press(ctrlR, "Run the adapters?", "$ /bin/sh python.sh")
	s.press("y", "go passed 1 of 1, node passed 1 of 1, python passed 1 of 1", "PASS")
	s.press("q")
	s.ends(exitPass)
}

func put(path, text string) error {
	return fixtures.Store{Dir: filepath.Dir(path)}.Update(context.Background(), func(tx *fixtures.Tx) error {
		tx.Write(path, []byte(text))
		return nil
	})
}

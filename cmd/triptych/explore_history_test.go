//go:build linux

package main

import (
	"os/exec"
	"testing"
)

// The adapter is wrong in every tenth process, which one run does not show.
func TestTheExplorerFindsAndKeepsAFlake(t *testing.T) {
	binary, dir := build(t), t.TempDir()
	writeFiles(t, dir, map[string]string{
		"corpus/manifest.json":     `{"format": "triptych.corpus/1", "suite": "s", "version": "1", "implementations": ["swift", "rust"], "profiles": {"p": {}}}`,
		"corpus/fixtures/all.json": `[{"id": "only", "revision": 1, "profile": "p", "transition": "t", "input": [], "expected": {"executionState": "completed", "outcome": "only"}}]`,
		"triptych.toml":            "[adapter.swift]\ncommand = ['/bin/sh', 'adapter.sh', 'swift']\n[adapter.rust]\ncommand = ['/bin/sh', 'adapter.sh', 'rust']\n",
		"adapter.sh":               loopAdapter,
		"count":                    "0\n",
		"bug.sh": `if [ $1 = rust ]; then
  read -r count <count; echo $((count + 1)) >count
  if [ $((count % 10)) = 9 ]; then echo '{"fixtureID":"only","observation":{"executionState":"completed","outcome":"odd"}}'; continue; fi
fi`,
	})
	must(t, exec.Command(binary, "seal", dir).Run())
	must(t, exec.Command(binary, "-C", dir, "run").Run())

	s := launch(t, binary, "-C", dir)
	s.press("", "Everything passes")
	s.press("T", "Run the adapters?")
	s.press("y", "flaky: rust gave different answers", "of 50", "B×5")
	s.press(escape, "6 History", "flaky")
	s.press("d", "● flaky")
	s.press(enter+enter, "saved 1 answer: flaky")
	s.press("q")
	s.ends(exitPass)
}

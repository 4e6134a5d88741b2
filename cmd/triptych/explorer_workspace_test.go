package main

import (
	"path/filepath"
	"testing"
)

func TestADraftStaysInTheWorkspaceAndReplacesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "workspace")
	e := &explorerWorkspace{files: new(workspace).at([]string{dir})}
	for _, c := range []struct{ text, want string }{{"a", "bugs-a_.._.._b_c.md"}, {"b", "bugs-a_.._.._b_c-2.md"}, {"a", "bugs-a_.._.._b_c.md"}} {
		if got, err := e.SaveDraft("bugs-a/../../b:c", []byte(c.text)); err != nil || got != filepath.Join(dir, c.want) {
			t.Errorf("got %s, %v; want %s in the workspace", got, err, c.want)
		}
	}
}

package main

import (
	"path/filepath"
	"testing"
)

func TestADraftStaysInTheWorkspaceAndReplacesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "workspace")
	e := &explored{files: new(workspace).at([]string{dir})}
	for _, want := range []string{"bugs-a_.._.._b_c.md", "bugs-a_.._.._b_c-2.md"} {
		if got, err := e.SaveDraft("bugs-a/../../b:c", nil); err != nil || got != filepath.Join(dir, want) {
			t.Errorf("got %s, %v; want %s in the workspace", got, err, want)
		}
	}
}

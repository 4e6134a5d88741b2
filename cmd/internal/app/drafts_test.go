package app

import (
	"os"
	"path/filepath"
	"testing"

	"triptych/fixtures"
	"triptych/model"
)

func TestADraftStaysInTheWorkspaceAndReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct{ text, want string }{{"a", "bugs-a_.._.._b_c.md"}, {"b", "bugs-a_.._.._b_c-2.md"}, {"a", "bugs-a_.._.._b_c.md"}} {
		if got, err := At(dir).SaveDraft(t.Context(), "bugs-a/../../b:c", []byte(c.text)); err != nil || got != filepath.Join(dir, c.want) {
			t.Errorf("got %s, %v; want %s in the workspace", got, err, c.want)
		}
	}
}

func TestADraftFixtureIsReplacedUntilItIsEdited(t *testing.T) {
	store := fixtures.Store{Dir: t.TempDir()}
	draft := &model.Fixture{ID: "a"}
	draft.MakeDraft()
	var earlier *model.Fixture
	write := func(title string) (written bool) {
		draft.Title = title
		must(t, store.Update(t.Context(), func(tx *fixtures.Tx) (err error) {
			written, err = putDraft(t.Context(), tx, draft, earlier)
			return err
		}))
		files, _ := os.ReadDir(store.CorpusPath("fixtures"))
		if len(files) != 1 {
			t.Fatalf("there are %v", files)
		}
		earlier = &model.Fixture{Path: "fixtures/" + files[0].Name()}
		return written
	}
	for _, title := range []string{"first", "first", "second"} {
		if !write(title) {
			t.Errorf("an untouched draft was not replaced by the %s", title)
		}
	}
	must(t, os.WriteFile(store.CorpusPath(earlier.Path), []byte("edited"), 0o666))
	if write("second") || write("third") {
		t.Error("an edited draft was replaced")
	}
}

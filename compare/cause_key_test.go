package compare

import (
	"os"
	"slices"
	"strings"
	"testing"

	"triptych/compare/diff"
)

// idsOf returns a line for each cause that a kind of symptom can make: its id and its key.
func idsOf(kind symptomKind) (lines []string) {
	add := func(s symptom, broad bool) {
		lines = append(lines, causeID("rust", s.rule, s.key(broad))+"\t"+s.key(broad))
	}
	path := diff.Path{{Name: "artifact"}, {Name: "scopes"}, {Step: diff.ItemStep}}
	s := symptom{rule: ReferenceMismatch, kind: kind, path: path, want: "WANT", got: "GOT", detail: "DETAIL"}
	add(s, false)
	if kind.broadKey() != "" {
		add(s, true)
	}
	if kind == rejected || kind == swapped {
		s.rule = Quarantine
		s.unanimous = true
		add(s, false)
		s.unanimous = false
		s.who, s.against = "swift", "dotnet"
		add(s, false)
	}
	return lines
}

// A new kind of symptom adds lines to cause_ids.tsv. No line there may ever change.
func TestCauseIDsArePinned(t *testing.T) {
	text, err := os.ReadFile("testdata/cause_ids.tsv")
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.Split(strings.TrimSpace(string(text)), "\n")
	var made []string
	for kind := range phrases {
		made = append(made, idsOf(kind)...)
	}
	for _, line := range pinned {
		if !slices.Contains(made, line) {
			t.Errorf("changed or gone: %s", line)
		}
	}
	for _, line := range made {
		if !slices.Contains(pinned, line) {
			t.Errorf("not pinned: %s", line)
		}
	}
}

func TestRewordingASentenceKeepsItsID(t *testing.T) {
	newCrashCause := func() *Cause {
		cause := newCause(occurrence{symptom: &symptom{kind: crashed}})
		cause.describe()
		return cause
	}
	before := newCrashCause()
	original := phrases[crashed]
	defer func() { phrases[crashed] = original }()
	phrases[crashed] = phrase{text: "fell over"}
	if after := newCrashCause(); after.ID != before.ID || after.Text != "fell over" {
		t.Errorf("%s %q became %s %q", before.ID, before.Text, after.ID, after.Text)
	}
}

func TestEveryBroadKeyHasASentence(t *testing.T) {
	for kind, phrase := range phrases {
		if (kind.broadKey() == "") != (phrase.broad == "") {
			t.Errorf("%q has the broad key %q and the broad sentence %q", kind, kind.broadKey(), phrase.broad)
		}
	}
}

package app

import (
	"os/exec"
	"strings"
	"testing"

	"triptych/compare"
)

func prepared(t *testing.T, steps []useCase) Workspace {
	t.Helper()
	if _, err := exec.LookPath("cat"); err != nil {
		t.Skip(err)
	}
	w := At(t.TempDir())
	for _, step := range steps {
		must(t, step(t.Context(), w))
	}
	return w
}

func TestAcceptLeavesOnlyTheAcceptedAnswer(t *testing.T) {
	corpus, err := prepared(t, writingUseCases(t)["accept"]).LoadCorpus(t.Context())
	must(t, err)
	if f := corpus.Fixture("wrong"); f.Revision != 2 || len(f.Alternatives) != 0 || f.Expected.Artifact.Text() != "2" {
		t.Errorf("revision %d has the reference %s and %d alternatives", f.Revision, f.Expected.Artifact.Text(), len(f.Alternatives))
	}
}

func TestAcceptRefusesImportedResults(t *testing.T) {
	w := prepared(t, writingUseCases(t)["import results"])
	c, err := w.Compare(t.Context(), nil)
	must(t, err)
	if err := w.Accept(t.Context(), Acceptance{Cases: c.Cases, From: "go", Decision: "E1"}); err == nil || !strings.Contains(err.Error(), "imported from junit") {
		t.Errorf("got %v", err)
	}
}

func TestAcceptRefusesAFixtureThatHasChangedSinceItWasCompared(t *testing.T) {
	steps := writingUseCases(t)["accept"]
	w := prepared(t, steps[:2])
	c, err := w.Compare(t.Context(), nil)
	must(t, err)
	must(t, steps[2](t.Context(), w))
	err = w.Accept(t.Context(), Acceptance{Cases: []*compare.Case{c.Case("wrong")}, From: "a", Decision: "E2"})
	if err == nil || !strings.Contains(err.Error(), "has changed since") {
		t.Errorf("got %v", err)
	}
}

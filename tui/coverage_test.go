package tui

import (
	"context"
	"errors"
	"testing"

	"triptych/model"
)

// withEvidence gives the explorer a workspace's evidence, which the test may change before a reload.
func withEvidence(d *driver, evidence *Evidence) *driver {
	d.tools.Evidence = func(context.Context, *model.Corpus) Evidence { return *evidence }
	return d.keys("r")
}

func TestCoverageLeadsFromAGapToItsFixtures(t *testing.T) {
	d := withEvidence(openDemo(t), &Evidence{Requirements: []model.Requirement{
		{ID: "R1", Text: "An expired challenge is refused.", Query: "expects:expired"},
		{ID: "R2", Text: "A revoked grant is refused.", Query: "tag:revocation"},
	}})
	d.keys("3").shows("no fixture for 1 of 2 requirements, 7 gaps")
	d.keys("C ] j").isAt("R2").shows("No fixture with a reference matches: tag:revocation")
	golden(t, "coverage-80x24", d.screen())
	d.keys("k k").isAt("listScopes has no negative fixture")
	d.keys("k enter").shows("transition:authorize", "p7.authorize").hides("p6.policy")
	d.keys("C").isAt("authorize has no negative fixture")
	d.keys("] ] ] ] ] ] ] j").hides("Authorization.scopes").keys("l").shows("Authorization.scopes").keys("j h h").hides("Authorization.scopes")
	for _, size := range [][2]int{{40, 12}, {59, 13}, {200, 50}} {
		d.resize(size[0], size[1])
		if err := fits(d); err != nil {
			t.Error(err)
		}
	}
}

func TestRequirementsThatCannotBeUsedAreNotHidden(t *testing.T) {
	evidence := &Evidence{RequirementsErr: errors.New("requirements.toml:3: unknown key")}
	d := withEvidence(openDemo(t), evidence)
	d.keys("3").shows("requirements.toml:3: unknown key").keys("C").shows("requirements.toml:3: unknown key", "Transitions")
	*evidence = Evidence{Requirements: []model.Requirement{{ID: "R1", Query: "class:pass", Path: "requirements.toml", QueryLine: 4}}}
	d.keys("r").shows("requirements.toml:4: the fixtures of R1")
}

func TestTheRunTabStartsTheEvidenceAndWritesTheBundle(t *testing.T) {
	evidence := &Evidence{Unstarted: 1, BundleFolder: "proof"}
	d := openDemo(t).keys("3").hides("w bundle")
	d.tools.StartEvidence = func(context.Context) ([]string, error) {
		evidence.Unstarted = 0
		return []string{"evidence/traceability.md"}, nil
	}
	d.tools.CreateBundle = func(_ context.Context, folder string) (string, error) {
		if folder == "proof" {
			return "", errors.New("proof is not empty")
		}
		return "FAIL  compatibility is not proven\n", nil
	}
	withEvidence(d, evidence).shows("W start evidence", "w bundle")
	d.keys("W").shows("evidence/traceability.md").keys("esc").hides("W start evidence")
	d.keys("w enter").shows("proof is not empty")
	d.keys("w -2 enter").shows("Wrote the bundle proof-2", "compatibility is not proven")
}

func TestTheHeaderKeepsItsHeight(t *testing.T) {
	for _, width := range []int{40, 60, 80, 100, 139, 140, 200} {
		d := openDemo(t)
		d.resize(width, 24)
		want := d.home.bar.line
		if got := d.keys("d").home.bar.line; got != want {
			t.Errorf("at %d columns, the tabs move from line %d to %d above a form", width, want, got)
		}
		d.keys("esc")
		for _, only := range []string{"swift", "rust", "dotnet"} {
			d.showOnly(only)
			d.View()
			if got := d.home.bar.line; got != want {
				t.Errorf("at %d columns, the tabs move from line %d to %d for %s", width, want, got, only)
			}
		}
	}
}

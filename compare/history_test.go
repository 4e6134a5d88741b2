package compare_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"triptych/compare"
	"triptych/model"
)

var outcomeOfLetter = map[byte]*model.Outcome{
	'P': {Class: "pass"},
	'F': {Class: "failed", Rules: []string{"reference-mismatch"}, Status: model.Fail, Line: "one"},
	'G': {Class: "failed", Rules: []string{"reference-mismatch"}, Status: model.Fail, Line: "another"},
	'N': {Class: "nondeterministic", Rules: []string{"nondeterministic"}, Status: model.Fail},
	'S': {Class: "unavailable", Rules: []string{"not-run"}, Status: model.Skipped},
}

// pastOf returns the history of the first of some fixtures that all have the same answers. A run is a letter of
// outcomeOfLetter or "-" for a gap, then any commit, and then "!" if the fixture is revised from there on.
func pastOf(runs string, fixtures int) compare.Past {
	corpus := &model.Corpus{Implementations: []string{"rust"}}
	for n := range fixtures {
		corpus.Fixtures = append(corpus.Fixtures, &model.Fixture{ID: fmt.Sprintf("f%02d", n), Expected: &model.Observation{}})
	}
	recorded := new(model.History)
	version := model.FixtureVersion("1:a")
	for i, word := range strings.Fields(runs) {
		commit, isRevised := strings.CutSuffix(word[1:], "!")
		if isRevised {
			version = "2:b"
		}
		run := &model.Run{Implementation: "rust", Build: model.Build{Commit: commit}, Time: time.Unix(int64(i), 0)}
		for _, f := range corpus.Fixtures {
			run.Changes = append(run.Changes, model.RecordedChange{FixtureID: f.ID, RecordedAnswer: model.RecordedAnswer{Version: version, Outcome: outcomeOfLetter[word[0]]}})
		}
		recorded.Runs = append(recorded.Runs, run)
	}
	c := compare.Evaluate(&model.Workspace{Corpus: corpus}, nil)
	c.AddHistory(recorded)
	return c.Cases[0].Answers[0].Past()
}

func TestWhereAnAnswerBroke(t *testing.T) {
	for runs, want := range map[string]string{
		"P1 P2 F3 G4":    "2..3",
		"P1 F2 P3 F4":    "3..4",
		"P1 -2 -3 F4 F5": "1..4",
		"P1 F2 -3 F4":    "1..2",
		"P1 F2!":         "1..2 revised",
		"P1 F2 F3!":      "1..2",
		"F1 F2":          "",
		"P1 F2 P3":       "",
		"P1 F2 -3":       "",
	} {
		got := ""
		if b := pastOf(runs, 1).Break(); b != nil {
			got = b.LastGood.Build.Commit + ".." + b.FirstBad.Build.Commit
			if b.Revised {
				got += " revised"
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", runs, got, want)
		}
	}
}

func TestFlakyIsProvedAndFlippingSuspected(t *testing.T) {
	for _, test := range []struct {
		runs            string
		fixtures        int
		flaky, flipping bool
	}{
		{runs: "P1 F1 P2", fixtures: 1, flaky: true},
		{runs: "F1 G1", fixtures: 1, flaky: true},
		{runs: "P N P", fixtures: 1, flaky: true},
		{runs: "P F", fixtures: 1},
		{runs: "P1 F2 P3", fixtures: 1},
		{runs: "P1 F1!", fixtures: 1},
		{runs: "P1 S1", fixtures: 1},
		{runs: "P1 F1" + strings.Repeat(" P2", 30), fixtures: 1},
		{runs: "P1 F1" + strings.Repeat(" P1", 40), fixtures: 1, flaky: true},
		{runs: "P1 F2 P3 F4", fixtures: 1},
		{runs: "P1 F2 P3 F4 P5", fixtures: 9, flipping: true},
		{runs: "P1 F2 P3 F4 P5", fixtures: 10},
		{runs: "P1 F2 P3 F4" + strings.Repeat(" P5", 28), fixtures: 1},
	} {
		if past := pastOf(test.runs, test.fixtures); past.IsFlaky() != test.flaky || past.IsFlipping() != test.flipping {
			t.Errorf("%+v: flaky %t, flipping %t", test, past.IsFlaky(), past.IsFlipping())
		}
	}
}

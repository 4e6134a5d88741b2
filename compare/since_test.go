package compare_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"triptych/compare"
	"triptych/model"
)

// diary records scenes as runs, one day apart from 1 March 2026.
type diary struct {
	model.History
	days int
	last map[string]model.RecordedAnswers
}

// record gives the scene's reports the commit, and adds them. edit may change each run.
func (d *diary) record(s *scene, commit string, edit ...func(*model.Run)) *scene {
	if d.last == nil {
		d.last = map[string]model.RecordedAnswers{}
	}
	d.days++
	for _, report := range s.Reports {
		report.Implementation.Commit = commit
	}
	for _, recording := range compare.Record(&s.Workspace) {
		run := recording.Run
		run.Time = time.Date(2026, 3, d.days, 12, 0, 0, 0, time.UTC)
		run.Recorded = run.Time
		for _, change := range edit {
			change(run)
		}
		answers := recording.Answers.ByID()
		timeline := fmt.Sprint(run.Implementation, run.Local)
		for id := range d.last[timeline] {
			if answers[id].Outcome == nil {
				run.Changes = append(run.Changes, model.RecordedChange{FixtureID: id})
			}
		}
		for id, answer := range answers {
			if !answer.Equal(d.last[timeline][id]) {
				run.Changes = append(run.Changes, model.RecordedChange{FixtureID: id, RecordedAnswer: answer})
			}
		}
		d.last[timeline] = answers
		d.Runs = append(d.Runs, run)
	}
	return s
}

func (d *diary) compare(s *scene) *compare.Comparison {
	history := new(model.History)
	for _, run := range d.Runs {
		history.Runs = append(history.Runs, new(*run)) // AddHistory takes the changes away
	}
	c := s.compare()
	c.AddHistory(history)
	return c
}

func (d *diary) since(t *testing.T, s *scene, when string) *compare.Comparison {
	t.Helper()
	c := d.compare(s)
	runs, err := c.History().At(when)
	if err != nil {
		t.Fatal(err)
	}
	return c.Since(runs...)
}

func asLocal(run *model.Run) { run.Local = true }

func passingScene() *scene { return newScene(accepted(number(1))) }

func rustGives(value int) *scene { return passingScene().fails(rust, 0, accepted(number(value))) }

func anyScene(t *rapid.T) *scene {
	s := newScene(accepted(number(1)), accepted(number(1)))
	for i, fixture := range s.Corpus.Fixtures {
		if rapid.IntRange(0, 3).Draw(t, "revision") == 0 {
			fixture.Revision, fixture.Decision, fixture.Digest = 2, "E1", digestOf("revised")
		}
		for side, report := range s.Reports {
			report.Results[i].FixtureDigest = fixture.Digest
			switch way := rapid.IntRange(0, 7).Draw(t, "answer"); way {
			case 2, 3:
				s.fails(side, i, accepted(number(way)))
			case 4:
				s.says(side, i, model.Skipped)
			case 5:
				report.Results[i].Actual = accepted(number(2)) // a false PASS
			case 6:
				report.Results[i].RepeatCountExecuted = 7 // invalid
			}
		}
	}
	if rapid.Bool().Draw(t, "missing") {
		s.Reports[rust].Results = s.Reports[rust].Results[:1]
	}
	return s
}

func changesOf(c *compare.Comparison) (changes []string) {
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			changes = append(changes, fmt.Sprint(k.Fixture.ID, " ", k.Change, " ", a.Implementation, " ", a.Change))
		}
	}
	for _, gate := range []compare.Gate{compare.GateRegression, compare.GateChange} {
		changes = append(changes, fmt.Sprint(gate, gate.Apply(c, nil).Passed))
	}
	return append(changes, named(c.Findings)...)
}

func TestSinceTellsWhatABaselineTells(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var d diary
		earlier := d.record(anyScene(rt), "aaaaaaa")
		now := d.record(anyScene(rt), "bbbbbbb")
		got := changesOf(d.since(t, now, "aaa"))
		if want := changesOf(compare.Evaluate(&now.Workspace, &earlier.Workspace)); fmt.Sprint(got) != fmt.Sprint(want) {
			rt.Fatalf("got  %q\nwant %q", got, want)
		}
	})
}

func TestSinceKeepsTheWrongValueAndTheVerdict(t *testing.T) {
	var d diary
	d.record(rustGives(2), "0123456789abcdef")
	now := d.record(passingScene(), "bbbbbbb")
	stranger := *now.Reports[rust]
	stranger.Implementation.ID = "zig"
	now.Reports = append(now.Reports, &stranger)
	c := d.since(t, now, "previous")
	expect(t, "the earlier value", c.Cases[0].Answers[rust].Previous.Result.Actual.Artifact.Value, "2")
	expect(t, "the findings", named(c.Findings), []string{"unknown-implementation zig"})
	expect(t, "the name", c.BaselineName(), "01234567 (2026-03-01)")
	expect(t, "narrowed", c.Narrow("rust").Cases[0].Answers[0].Change, compare.Fixed)
	expect(t, "with no runs", c.Since().BaselineName(), "")
}

func TestAt(t *testing.T) {
	var d diary
	d.record(rustGives(2), "abc1111", func(run *model.Run) { run.Build.Version = "1.0" })
	d.record(rustGives(3), "abc2222")
	d.record(rustGives(4), "ccc3333", asLocal)
	history := d.compare(d.record(rustGives(5), "ddd4444")).History()
	for when, want := range map[string]string{
		"previous": "abc2222", "1.0": "abc1111", "ABC1": "abc1111", "abc2222ffff": "abc2222",
		"2026-03-01": "abc1111", "2026-03-09": "abc2222", "2026-03-02T11:59:59Z": "abc1111", "2026-03-02T12:00:00Z": "abc2222",
		"abc": "several commits", "ccc": "no recorded run", "": "no recorded run", "ddd": "the reports themselves", "2026-02-28": "no run is recorded up to",
	} {
		runs, err := history.At(when)
		got := fmt.Sprint(err)
		if err == nil {
			got = runs[0].Build.Commit
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", when, got, want)
		}
	}
}

func TestReportsThatGoBackToOlderAnswersHaveRegressed(t *testing.T) {
	var d diary
	d.record(rustGives(2), "")
	d.record(rustGives(2), "")
	d.record(passingScene(), "")
	expect(t, "the gate", compare.GateRegression.Apply(d.since(t, rustGives(2), "previous"), nil).Passed, false)
}

package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
)

// twelve has f00000 in shard 1 and f00001 in shard 2, whether there are two shards or three.
func twelve() *scene {
	return newScene(slices.Repeat([]*model.Observation{accepted(number(1))}, 12)...)
}

// part returns a copy of a report with only some of its results.
func part(whole *model.Report, path string, takes func(id string) bool) *model.Report {
	report := *whole
	report.Path = path
	report.Results = nil
	for _, result := range whole.Results {
		if takes(result.FixtureID) {
			own := *result
			own.Report = &report
			report.Results = append(report.Results, &own)
		}
	}
	return &report
}

func split(whole *model.Report, count int) (shards []*model.Report) {
	for i := range count {
		shard := model.Shard{Number: i + 1, Count: count}
		report := part(whole, fmt.Sprintf("%s.%d-of-%d.json", whole.Implementation.ID, shard.Number, count), shard.Takes)
		report.Shard = shard
		shards = append(shards, report)
	}
	return shards
}

// instead compares the scene with other reports in place of rust's.
func (s *scene) instead(reports ...*model.Report) *model.Workspace {
	return &model.Workspace{Corpus: s.Corpus, Reports: slices.Concat(s.Reports[:rust], reports, s.Reports[rust+1:])}
}

func TestAllShardsAreAWholeRun(t *testing.T) {
	for _, count := range []int{1, 2, 3, 40} {
		s := twelve()
		c := compare.Evaluate(s.instead(split(s.Reports[rust], count)...), &s.Workspace)
		expect(t, "verdict", c.Verdict(), model.Pass)
		expect(t, "changes since the whole run", c.Drift().IsZero(), true)
		run, whole := c.Recordings()[rust].Run, c.Baseline.Recordings()[rust].Run
		expect(t, "recorded answers", run.Digest, whole.Digest)
		expect(t, "recorded as partial", run.Partial, false)
		expect(t, "recorded environment", run.Environment, "lab")
	}
}

func TestShardsThatDoNotJoinAreOneFinding(t *testing.T) {
	type reports = []*model.Report
	for _, test := range []struct {
		name    string
		spoil   func(whole *model.Report, shards reports) reports
		rule    compare.Rule
		message string
		passing int
	}{
		{"a gap", func(_ *model.Report, shards reports) reports { return reports{shards[0], shards[2]} },
			compare.PartialRun, "shard 2/3 is missing", 8},
		{"two gaps", func(_ *model.Report, shards reports) reports { return shards[1:2] },
			compare.PartialRun, "shards 1/3 and 3/3 are missing", 4},
		{"an empty shard that is missing", func(whole *model.Report, _ reports) reports {
			shards := split(whole, 40)
			at := slices.IndexFunc(shards, func(r *model.Report) bool { return len(r.Results) == 0 })
			return slices.Delete(shards, at, at+1)
		}, compare.PartialRun, "/40 is missing", 12},
		{"a shard twice", func(whole *model.Report, shards reports) reports { return append(shards, split(whole, 3)[1]) },
			compare.PartialRun, "shard 2/3 is both", 12},
		{"a second split", func(whole *model.Report, shards reports) reports { return append(shards, split(whole, 2)...) },
			compare.PartialRun, "shard 1/3 (rust.1-of-3.json) and shard 1/2 (rust.1-of-2.json) are of runs that were split differently", 12},
		{"a whole report", func(whole *model.Report, shards reports) reports { return append(shards, whole) },
			compare.PartialRun, "rust.json overlaps shard 1/3", 12},
		{"a whole report that fills a gap", func(whole *model.Report, shards reports) reports { return reports{whole, shards[1]} },
			compare.PartialRun, "rust.json overlaps shard 2/3", 12},
		{"a whole report that hides a failure", func(whole *model.Report, shards reports) reports {
			shards[1].Status = model.Fail
			shards[1].Results[0].Status = model.Fail
			return append(reports{whole}, shards...)
		}, compare.PartialRun, "rust.json overlaps shard 1/3", 11},
		{"a fixture in the wrong shard", func(_ *model.Report, shards reports) reports {
			shards[0].Shard, shards[1].Shard = shards[1].Shard, shards[0].Shard
			return shards
		}, compare.PartialRun, "shard 1/3 (rust.2-of-3.json) has a result for f00001, which belongs to shard 2/3", 12},
		{"a second build", func(_ *model.Report, shards reports) reports {
			shards[1].Implementation.Commit = "old"
			shards[2].Implementation.Commit = "new"
			return shards
		}, compare.MixedBuilds, "shard 2/3 (rust.2-of-3.json) and shard 3/3 (rust.3-of-3.json) are of different builds", 12},
		{"a shard that did not finish", func(_ *model.Report, shards reports) reports {
			shards[2].Partial = true
			return shards
		}, compare.PartialRun, "shard 3/3 did not finish", 12},
		{"two selections", func(whole *model.Report, _ reports) reports {
			all := func(string) bool { return true }
			halves := reports{part(whole, "even.json", all), part(whole, "odd.json", all)}
			for i := range whole.Results {
				other := halves[1-i%2]
				other.Status = model.Fail
				other.Results[i].Status = model.Skipped
				other.Results[i].Reason = model.ReasonNotSelected
			}
			return halves
		}, compare.PartialRun, "even.json has only some fixtures, and does not join odd.json", 12},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := twelve()
			workspace := s.instead(test.spoil(s.Reports[rust], split(s.Reports[rust], 3))...)
			c := compare.Evaluate(workspace, workspace)
			if len(c.Findings) != 1 || c.Findings[0].Rule != test.rule || !strings.Contains(c.Findings[0].Message, test.message) {
				t.Fatalf("the findings are %+v, want only %s: %s", c.Findings, test.rule, test.message)
			}
			expect(t, "passing", c.Totals[compare.Pass], test.passing)
			expect(t, "recorded as partial", c.Recordings()[rust].Run.Partial, true)
			for _, gate := range compare.Gates() {
				expect(t, "the gate "+string(gate)+" passes", gate.Apply(c, nil).Passed, false)
			}
		})
	}
}

func TestGatesAndDraftsListNoFixtureOfAMissingShard(t *testing.T) {
	s := twelve()
	shards := split(s.Reports[rust], 2)
	shards[0].Results = shards[0].Results[1:]
	c := compare.Evaluate(s.instead(shards[0]), &s.Workspace)
	expect(t, "the message", c.Cases[1].Findings[0].Message, "its shard, 2/2, has no report")

	// Only the first fixture is listed, which the shard that is there lacks.
	unsettled := compare.GateUnreviewed.Apply(c, nil).Unsettled
	if len(unsettled) != 1 || unsettled[0].Case != c.Cases[0] {
		t.Errorf("%d answers are unsettled", len(unsettled))
	}
	changes := c.Worsening(nil)
	if !slices.Equal(changes.Cases, c.Cases[:1]) || len(changes.NewFailures) > 0 {
		t.Errorf("%d fixtures regressed, and %d answers fail newly", len(changes.Cases), len(changes.NewFailures))
	}
	expect(t, "new findings", named(changes.Gained), []string{"partial-run rust"})

	drift := c.Drift()
	expect(t, "changed fixtures", view.IDs(drift.Cases), []string{"f00000"})
	expect(t, "new findings", named(drift.Gained), []string{"partial-run rust"})
	drift = compare.Evaluate(&s.Workspace, s.instead(shards[0])).Drift()
	expect(t, "changed fixtures, where the baseline lacks the shard", view.IDs(drift.Cases), []string{"f00000"})
	expect(t, "former findings", named(drift.Gone), []string{"partial-run rust"})

	drafts := view.Drafting{Comparison: c, Implementation: "rust"}.Drafts(c.Cases)
	if len(drafts) != 1 || !slices.Equal(drafts[0].Cases, c.Cases[:1]) {
		t.Errorf("there are %d bug drafts, want one of the first fixture", len(drafts))
	}
}

func TestShardsShareAFindingThatEachHas(t *testing.T) {
	s := twelve()
	s.Reports[rust].FailedBuild = "the build failed"
	findings := compare.Evaluate(s.instead(split(s.Reports[rust], 2)...), nil).Findings
	if len(findings) != 1 || !strings.HasPrefix(findings[0].Message, "rust.1-of-2.json and rust.2-of-2.json: its results") {
		t.Errorf("the findings are %+v, want one for both shards", findings)
	}
}

func TestEachShardMayHaveItsOwnMachine(t *testing.T) {
	s := twelve()
	for _, fixture := range s.Corpus.Fixtures {
		fixture.Kind = model.Performance
	}
	workspace := &model.Workspace{Corpus: s.Corpus}
	for _, report := range s.Reports {
		shards := split(report, 2)
		shards[1].Environment.ID = "annex"
		workspace.Reports = append(workspace.Reports, shards...)
	}
	c := compare.Evaluate(workspace, nil)
	expect(t, "findings", named(c.Findings), nil)
	machines := c.Recordings()[swift].Run.Environment

	workspace.Reports[0].Environment.ID = "annex"
	workspace.Reports[1].Environment.ID = "lab"
	swapped := compare.Evaluate(workspace, nil)
	expect(t, "findings where one fixture was timed on two machines", named(swapped.Findings), []string{"environment"})
	expect(t, "history takes the machines for the same", swapped.Recordings()[swift].Run.Environment == machines, false)
}

func TestHistoryGivesNoAnswerToAnotherBuild(t *testing.T) {
	s := twelve()
	shards := split(s.Reports[rust], 2)
	shards[0].Implementation.Commit = "old"
	shards[1].Implementation.Commit = "new"
	recording := compare.Record(s.instead(shards...))[rust]
	expect(t, "commit", recording.Run.Build.Commit, "old")
	expect(t, "answers", len(recording.Answers), len(shards[0].Results))
}

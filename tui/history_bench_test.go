package tui

import (
	"fmt"
	"testing"
	"time"

	"triptych/compare"
	"triptych/fixtures/synthetic"
	"triptych/model"
)

// syntheticHistory leads up to a workspace's reports. Each implementation's failures begin in one of
// its runs, half of them in the same one, and every third run flips some answers that pass in the end.
func syntheticHistory(workspace *model.Workspace, count int) (history model.History) {
	recordings := compare.Record(workspace)
	passing := &model.Outcome{Class: string(compare.Pass)}
	failing := &model.Outcome{Class: string(compare.Unavailable), Rules: []string{string(compare.MissingResult)}}
	for at := range count {
		for _, recording := range recordings {
			run := *recording.Run
			run.Time = time.Unix(int64(at)*3600, 0)
			run.Recorded = run.Time
			if at < count-1 {
				run.Build.Commit = fmt.Sprintf("%08x%032x", at, 0)
			}
			history.Runs = append(history.Runs, &run)
		}
	}
	for i, recording := range recordings {
		answers := recording.Answers.ByID()
		set := func(at int, id string, outcome *model.Outcome) {
			run := history.Runs[at*len(recordings)+i]
			answer := model.RecordedAnswer{Version: answers[id].Version, Outcome: outcome}
			run.Changes = append(run.Changes, model.RecordedChange{FixtureID: id, RecordedAnswer: answer})
		}
		for n, fixture := range workspace.Corpus.Fixtures {
			set(0, fixture.ID, passing)
			switch last := answers[fixture.ID].Outcome; {
			case !last.Passes() && n%4 < 2:
				set(count/2, fixture.ID, last)
			case !last.Passes():
				set(1+n%(count-1), fixture.ID, last)
			case n%2 == 0:
				at := 1 + 3*(n%(count/3-1))
				set(at, fixture.ID, failing)
				set(at+1, fixture.ID, passing)
			}
		}
	}
	return history
}

func BenchmarkHistory(b *testing.B) {
	d := openLarge(b, synthetic.Shape{Fixtures: 37_000, FailEvery: 6}.Workspace())
	d.files.history = syntheticHistory(d.files.current, 955)
	timeKeys(b, d, "move in the list", "r", "j j j j k k k k")
	timeKeys(b, d, "switch tabs", "", "6 1")
	timeKeys(b, d, "move among runs", "6", "j")
	timeKeys(b, d, "reorder", "", "tab")
	if !d.home.tabs[historyTab].(*historyList).worstFirst {
		d.keys("tab")
	}
	timeKeys(b, d, "open and leave the worst run", "g", "enter esc")
	timeKeys(b, d, "next fixture", "6 enter enter", "] ] [ [")
	timeKeys(b, d, "next answer", "", "left right")
}

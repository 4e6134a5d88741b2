package app

import (
	"slices"
	"time"

	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// RunResult is one adapter's part of a run.
type RunResult struct {
	*runner.Outcome
	// Saved is empty where the run stopped before anything was finished.
	Saved []fixtures.Saved
	// Earlier are the reports that were there before.
	Earlier []*model.Report
	Took    time.Duration
	// GaveUp says why, if the adapter kept timing out.
	GaveUp error
	// Recorded is the run as it went into history, or nil. HistoryErr says why not, if it should have.
	Recorded   *model.Run
	HistoryErr error

	run Run
}

// Name returns the id of the implementation.
func (r RunResult) Name() string { return r.Report.Implementation.ID }

// Judged returns the results that decide whether the run passes. What Only leaves out counts too, unless an earlier report has it.
func (r RunResult) Judged() []*model.Result {
	if r.run.Selected == nil && len(r.Earlier) == 0 {
		return r.Report.Results
	}
	options := r.run.optionsFor(r.Name())
	return slices.DeleteFunc(slices.Clone(r.Report.Results), func(result *model.Result) bool {
		return !options.Selects(r.run.Corpus.Fixture(result.FixtureID))
	})
}

// Failing returns the judged results that do not pass. A draft has nothing to pass.
func (r RunResult) Failing() (failing []*model.Result) {
	for _, result := range r.Judged() {
		if result.Status != model.Pass || r.run.Corpus.Fixture(result.FixtureID).Draft {
			failing = append(failing, result)
		}
	}
	return failing
}

// IsPartial reports whether a report was left that is pieced together.
func (r RunResult) IsPartial() bool {
	return slices.ContainsFunc(r.Saved, func(saved fixtures.Saved) bool { return saved.Report.Partial })
}

// CompletesShards reports whether the run was the last of some shards, which history now has as one run.
func (r RunResult) CompletesShards() bool {
	return r.Report.IsShard() && r.Recorded != nil && !r.Recorded.Partial
}

// differsFromEarlierTry reports whether the same commit and build gave some other answer before.
func (r RunResult) differsFromEarlierTry() bool {
	isOtherBuild := func(earlier *model.Report) bool { return earlier.Build().Difference(r.Report.Build()) != "" }
	if len(r.Earlier) == 0 || r.Report.Implementation.Commit == "" || slices.ContainsFunc(r.Earlier, isOtherBuild) {
		return false
	}
	return slices.ContainsFunc(SinceLastRun(r.run.Corpus.Corpus, []RunResult{r}).Cases, func(k *compare.Case) bool {
		change := k.Answers[0].ChangeSinceLastRun()
		return change != compare.Same && change != compare.New
	})
}

// OtherBuild says how the build differs from that of the results which a run of one kind has left standing. It is empty if it does not.
func (r RunResult) OtherBuild() string {
	if r.Report.IsShard() { // its earlier reports are all replaced
		return ""
	}
	for _, earlier := range r.Earlier {
		if difference := earlier.Build().Difference(r.Report.Build()); difference != "" && r.run.holdsOtherKind(earlier) {
			return difference
		}
	}
	return ""
}

// SinceLastRun compares the reports of a run with those that they replaced; nil if there were none.
func SinceLastRun(corpus *model.Corpus, results []RunResult) *compare.Comparison {
	narrowed := *corpus
	narrowed.Implementations = nil
	now := &model.Workspace{Corpus: &narrowed}
	before := &model.Workspace{Corpus: &narrowed}
	for _, result := range results {
		if len(result.Earlier) == 0 {
			continue
		}
		narrowed.Implementations = append(narrowed.Implementations, result.Name())
		before.Reports = append(before.Reports, result.Earlier...)
		for _, saved := range result.Saved {
			now.Reports = append(now.Reports, saved.Report)
		}
	}
	if len(now.Reports) == 0 {
		return nil
	}
	return compare.Evaluate(now, before)
}

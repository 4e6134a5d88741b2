package app

import (
	"cmp"
	"context"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// setCommit gives a report the commit that is stated or else that of its repository, unless it has its own.
func (r Run) setCommit(report *model.Report) {
	implementation := &report.Implementation
	implementation.Commit = cmp.Or(implementation.Commit, r.Stamp.CommitOf(implementation.ID), report.Sources.Repository.Commit)
}

// recordResult records the reports of a whole run as they were saved, and otherwise only what was run.
func (r Run) recordResult(ctx context.Context, a adapter.Started, result RunResult, destination *fixtures.Destination) (recorded *model.Run, err error) {
	alone := recording{workspace: &model.Workspace{Corpus: r.Corpus.Corpus, Reports: []*model.Report{result.Report}}, partial: true}
	if r.IsRerun() || result.Report.Partial {
		return r.record(ctx, a, alone)
	}
	isShard := result.Report.IsShard()
	whole := &model.Workspace{Corpus: r.Corpus.Corpus, Reports: []*model.Report{result.Saved[0].Report}}
	// The other shards belong to the same run, and so does the report of the other kind if it is of the same build.
	if isShard || r.Options.Kind != "" && result.OtherBuild() == "" {
		if whole.Reports, err = destination.Standing(ctx); err != nil {
			return nil, err
		}
	}
	recorded, err = r.record(ctx, a, recording{workspace: whole, awaitsShards: isShard})
	// A shard that is tried again may be replaced before its run is whole, and the proof of a flake with it.
	if isShard && recorded == nil && err == nil && result.differsFromEarlierTry() {
		return r.record(ctx, a, alone)
	}
	return recorded, err
}

// record returns the run as it went into history; nil if it did not.
func (r Run) record(ctx context.Context, a adapter.Started, reports recording) (*model.Run, error) {
	if r.Unrecorded || len(r.Store.Reports) > 0 {
		return nil, nil
	}
	reports.stamp = r.Stamp
	reports.commands = map[string]runner.Command{a.Name(): a.Command()}
	added, err := addRuns(ctx, r.Store, reports.additions(ctx))
	if err != nil || len(added) == 0 {
		return nil, err
	}
	return added[0], nil
}

func (r Run) recordRepeats(ctx context.Context, a adapter.Started, c *compare.Comparison) error {
	report := c.Reports[0]
	var err error
	if report.Sources, err = a.Command().Sources(ctx, r.ownOutput()); err != nil {
		return err
	}
	report.Environment.ID = cmp.Or(r.Options.Environment, report.Environment.ID)
	r.setCommit(report)
	_, err = r.record(ctx, a, recording{workspace: &model.Workspace{Corpus: c.Corpus, Reports: c.Reports}, partial: true})
	return err
}

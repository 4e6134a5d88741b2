package app

import (
	"cmp"
	"context"
	"slices"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/model"
)

// setCommit gives a report the commit that is stated or else that of its repository, unless it has its own.
func (r Run) setCommit(report *model.Report) {
	implementation := &report.Implementation
	implementation.Commit = cmp.Or(implementation.Commit, r.Stamp.CommitOf(implementation.ID), report.Sources.Repository.Commit)
}

// toRecord returns the reports of a whole run as they were saved, and otherwise only what was run.
func (r Run) toRecord(ctx context.Context, result RunResult) recording {
	workspace := &model.Workspace{Corpus: r.Corpus.Corpus, Reports: []*model.Report{result.Report}}
	if r.IsRerun() || result.Report.Partial {
		return recording{workspace: workspace, partial: true}
	}
	workspace.Reports = []*model.Report{result.Saved[0].Report}
	// The report of the other kind belongs to the same run, if it is of the same build.
	if r.Options.Kind != "" && result.OtherBuild() == "" {
		if stored, err := r.Store.Load(ctx, nil); err == nil {
			workspace.Corpus = stored.Corpus
			workspace.Reports = slices.DeleteFunc(stored.Reports, func(report *model.Report) bool { return report.Implementation.ID != result.Name() })
		}
	}
	return recording{workspace: workspace}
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
	if report.Sources, err = a.Sources(ctx, r.ownOutput()); err != nil {
		return err
	}
	report.Environment.ID = cmp.Or(r.Options.Environment, report.Environment.ID)
	r.setCommit(report)
	_, err = r.record(ctx, a, recording{workspace: &model.Workspace{Corpus: c.Corpus, Reports: c.Reports}, partial: true})
	return err
}

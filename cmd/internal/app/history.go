package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/history"
	"triptych/model"
)

// Stamp is what the user says about the runs that are being recorded.
type Stamp struct {
	// Commits are by implementation, with the one for all others under "". A report's own commit comes first.
	Commits map[string]string
	// Time, if set, gives the runs their place in history.
	Time time.Time
}

// CommitOf returns the commit that is stated for an implementation; empty if none is.
func (s Stamp) CommitOf(implementation string) string {
	return cmp.Or(s.Commits[implementation], s.Commits[""])
}

// ReadHistory returns the workspace's recorded runs.
func (w Workspace) ReadHistory(ctx context.Context) (recorded *model.History, err error) {
	err = fixtures.Store{Dir: w.Store.Dir}.View(ctx, func(files *fixtures.Snapshot) error {
		recorded, err = history.Read(ctx, files)
		return err
	})
	return recorded, err
}

// recording is reports to add to a history.
type recording struct {
	workspace *model.Workspace
	stamp     Stamp
	// partial marks the reports as those of only some fixtures.
	partial bool
	// once is set if the same reports are not to be recorded twice, even after other runs.
	once bool
}

// record adds each implementation's reports to a workspace's history, and names those that were new to it.
func record(ctx context.Context, store fixtures.Store, r recording) (added []string, err error) {
	var additions []history.Addition
	for _, each := range compare.Record(r.workspace) {
		run := each.Run
		reports := slices.DeleteFunc(slices.Clone(r.workspace.Reports), func(report *model.Report) bool { return report.Implementation.ID != run.Implementation })
		// The results of a report whose build has since failed are those of an earlier run.
		if len(each.Answers) == 0 || slices.ContainsFunc(reports, func(report *model.Report) bool { return report.FailedBuild != "" }) {
			continue
		}
		run.Build.Commit = cmp.Or(reports[0].Implementation.Commit, r.stamp.CommitOf(run.Implementation), run.Build.Commit)
		run.Recorded = time.Now()
		run.Time = cmp.Or(r.stamp.Time, run.Recorded).Truncate(time.Second)
		run.Partial = run.Partial || r.partial
		run.Local = run.Local || r.partial
		identity := fmt.Appendf(nil, "%s %+q", run.Digest, run.Build.Commit)
		for _, report := range reports {
			identity = fmt.Appendf(identity, " %+q %s", report.ID, report.Seal.Content)
		}
		additions = append(additions, history.Addition{Run: run, Answers: each.Answers, Reports: sha256.Sum256(identity), Once: r.once})
	}
	err = fixtures.Store{Dir: store.Dir, BeforeStep: store.BeforeStep}.Update(ctx, func(tx *fixtures.Tx) error {
		for _, addition := range additions {
			isNew, err := history.Add(ctx, tx, addition)
			if err != nil {
				return err
			}
			if isNew {
				added = append(added, addition.Run.Implementation)
			}
		}
		return nil
	})
	return added, err
}

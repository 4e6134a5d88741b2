package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"triptych/cmd/internal/adapter/runner"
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

// check refuses a commit that is stated for an implementation which the corpus lacks.
func (s Stamp) check(corpus *model.Corpus) error {
	if err := RequireImplementations(corpus, slices.Sorted(maps.Keys(s.Commits))...); err != nil {
		return fmt.Errorf("--commit: %w", err)
	}
	return nil
}

// ReadHistory returns the workspace's recorded runs.
func (w Workspace) ReadHistory(ctx context.Context) (recorded *model.History, err error) {
	err = historyStore(w.Store).View(ctx, func(files *fixtures.Snapshot) error {
		recorded, err = history.Read(ctx, files)
		return err
	})
	return recorded, err
}

// historyStore leaves out the files that lie elsewhere, whose locks history does not need.
func historyStore(store fixtures.Store) fixtures.Store {
	return fixtures.Store{Dir: store.Dir, BeforeStep: store.BeforeStep}
}

// AddToHistory records the workspace's own reports or, given other workspaces, theirs. It returns the runs that were new.
func (w Workspace) AddToHistory(ctx context.Context, others []string, stamp Stamp) ([]*model.Run, error) {
	stores := []fixtures.Store{w.Store}
	if len(others) > 0 {
		if _, err := w.LoadCorpus(ctx); err != nil {
			return nil, err
		}
		stores = nil
	}
	for _, dir := range others {
		stores = append(stores, fixtures.Store{Dir: dir})
	}
	commands := map[string]runner.Command{}
	declared, _ := w.Adapters() // without them, no repository is at hand
	for _, a := range declared {
		commands[a.Name] = a.Command
	}
	var additions []history.Addition
	for _, store := range stores {
		workspace, err := store.Load(ctx, nil)
		if err != nil {
			return nil, err
		}
		if err := stamp.check(workspace.Corpus); err != nil {
			return nil, err
		}
		more := recording{workspace: workspace, stamp: stamp, commands: commands, once: len(others) > 0}.additions(ctx)
		if len(more) == 0 {
			return nil, fmt.Errorf("%s has no report of its present corpus and build, so nothing was recorded; run it first", cmp.Or(store.Dir, "this workspace"))
		}
		additions = append(additions, more...)
	}
	return addRuns(ctx, w.Store, additions)
}

// PruneHistory drops the runs from before a time, and counts them.
func (w Workspace) PruneHistory(ctx context.Context, before time.Time) (dropped int, err error) {
	err = historyStore(w.Store).Update(ctx, func(tx *fixtures.Tx) error {
		dropped, err = history.Prune(ctx, tx, before)
		return err
	})
	return dropped, err
}

// recording is reports to add to a history.
type recording struct {
	workspace *model.Workspace
	stamp     Stamp
	// commands are the adapters whose repositories know when a commit was made, by implementation.
	commands map[string]runner.Command
	// partial marks the reports as those of only some fixtures.
	partial bool
	// once is set if the same reports are not to be recorded twice, even after other runs.
	once bool
	// awaitsShards is set if shards are to be recorded only once they are a whole run, of which none is recorded yet.
	awaitsShards bool
}

// additions returns a run for each implementation that has answers.
func (r recording) additions(ctx context.Context) (additions []history.Addition) {
	for _, each := range compare.Record(r.workspace) {
		run := each.Run
		reports := slices.DeleteFunc(slices.Clone(r.workspace.Reports), func(report *model.Report) bool { return report.Implementation.ID != run.Implementation })
		// The results of a report whose build has since failed are those of an earlier run.
		if len(each.Answers) == 0 || slices.ContainsFunc(reports, func(report *model.Report) bool { return report.FailedBuild != "" }) {
			continue
		}
		if r.awaitsShards && run.Partial {
			continue
		}
		run.Build.Commit = cmp.Or(reports[0].Implementation.Commit, r.stamp.CommitOf(run.Implementation), run.Build.Commit)
		run.Recorded = time.Now()
		run.Time = r.timeOf(ctx, run)
		run.Partial = run.Partial || r.partial
		run.Local = run.Local || r.partial
		identity := fmt.Appendf(nil, "%s %+q", run.Digest, run.Build.Commit)
		for _, report := range reports {
			identity = fmt.Appendf(identity, " %+q %s", report.ID, report.Seal.Content)
		}
		additions = append(additions, history.Addition{Run: run, Answers: each.Answers, Reports: sha256.Sum256(identity), Once: r.once, NewShardsOnly: r.awaitsShards})
	}
	return additions
}

// timeOf returns the time that gives a run its place: the one that is stated, else its commit's, else the clock's.
func (r recording) timeOf(ctx context.Context, run *model.Run) time.Time {
	if !r.stamp.Time.IsZero() {
		return r.stamp.Time
	}
	command, hasAdapter := r.commands[run.Implementation]
	if hasAdapter && run.Build.Commit != "" && run.Build.Repository.Changes.IsZero() {
		return cmp.Or(command.CommitTime(ctx, run.Build.Commit), run.Recorded)
	}
	return run.Recorded
}

// addRuns writes runs to a workspace's history, and returns those that were new to it.
func addRuns(ctx context.Context, store fixtures.Store, additions []history.Addition) (added []*model.Run, err error) {
	err = historyStore(store).Update(ctx, func(tx *fixtures.Tx) error {
		added, err = history.Add(ctx, tx, additions...)
		return err
	})
	return added, err
}

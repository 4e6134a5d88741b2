package app

import (
	"context"
	"slices"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/importer"
	"triptych/model"
)

// Imported is what an import did.
type Imported struct {
	*importer.Summary
	// Recorded are the runs that were new to history. HistoryErr says why there are none, if there should be.
	Recorded   []*model.Run
	HistoryErr error
}

// Import reads files of vectors or of other tools' results, and writes them into the workspace.
// Results are recorded in its history too.
func (w Workspace) Import(ctx context.Context, source importer.Source, stamp Stamp) (*importer.Summary, error) {
	write, err := source.Read(ctx)
	if err != nil {
		return nil, err
	}
	imported, err := saveImport(ctx, w.Store, write, recording{stamp: stamp})
	if imported.HistoryErr != nil {
		imported.Warnings = append(imported.Warnings, "the results are imported, but not recorded in history: "+imported.HistoryErr.Error())
	}
	return imported.Summary, err
}

// saveImport writes what was read, and adds any results to history as fresh describes them.
func saveImport(ctx context.Context, store fixtures.Store, write importer.Import, fresh recording) (Imported, error) {
	var summary *importer.Summary
	err := store.Update(ctx, func(tx *fixtures.Tx) (err error) {
		if summary, err = write(ctx, tx); err != nil || summary.Fresh == nil {
			return err
		}
		if err := fresh.stamp.check(summary.Fresh.Corpus); err != nil {
			return err
		}
		if summary.Renumbering != nil {
			moved, err := moveDecisions(ctx, tx, summary.Renumbering)
			if err != nil {
				return err
			}
			if moved > 0 {
				summary.Lines = append(summary.Lines, "Moved "+model.Plural(moved, "decision")+" from numbered tests to their new ids.")
			}
		}
		return nil
	})
	imported := Imported{Summary: summary}
	if err == nil && summary.Fresh != nil {
		fresh.workspace = summary.Fresh
		imported.Recorded, imported.HistoryErr = addRuns(context.WithoutCancel(ctx), store, fresh.additions(ctx))
	}
	return imported, err
}

// moveDecisions decides each answer whose every failure had a fresh decision under a numbered id, and returns how many.
func moveDecisions(ctx context.Context, tx *fixtures.Tx, renumbering *importer.Renumbering) (int, error) {
	log, err := tx.Decisions(ctx)
	if err != nil || len(log.Decisions) == 0 {
		return 0, err
	}
	workspace, err := tx.Load(ctx)
	if err != nil {
		return 0, err
	}
	before := compare.Evaluate(renumbering.Earlier, nil)
	reviewsBefore := compare.NewReviews(before, log.Decisions)
	now := compare.Evaluate(workspace, nil)
	reviewsNow := compare.NewReviews(now, log.Decisions)
	var moved, cleared []model.Decision
	for _, heir := range renumbering.Heirs {
		former := make([]*model.Decision, len(heir.Former))
		for i, id := range heir.Former {
			former[i] = freshDecision(before.Case(id), heir.Implementation, reviewsBefore)
		}
		k := now.Case(heir.ID)
		if k == nil || slices.Contains(former, nil) {
			continue
		}
		if freshDecision(k, heir.Implementation, reviewsNow) == nil {
			moved = append(moved, k.Answer(heir.Implementation).Decide(*former[0]))
		}
		for _, d := range former {
			if now.Case(d.FixtureID) == nil {
				cleared = append(cleared, model.Decision{FixtureID: d.FixtureID, Implementation: heir.Implementation, Author: d.Author})
			}
		}
	}
	return len(moved), tx.Decide(ctx, append(moved, cleared...)...)
}

// freshDecision returns nil where an implementation's answer has none, or there is no such case.
func freshDecision(k *compare.Case, implementation string, reviews *compare.Reviews) *model.Decision {
	if k == nil || k.Answer(implementation) == nil {
		return nil
	}
	if decided := reviews.OfAnswer(k.Answer(implementation)); decided.State == compare.Fresh {
		return decided.Decision
	}
	return nil
}

package app

import (
	"context"
	"path/filepath"

	"triptych/fixtures"
)

// Seal brings the corpus's manifest up to date.
func (w Workspace) Seal(ctx context.Context, options fixtures.SealOptions) error {
	w.Store.Reports = nil
	return w.Store.Update(ctx, func(tx *fixtures.Tx) error {
		_, err := tx.Seal(ctx, options)
		return err
	})
}

// RecordSeal notes what the fixtures are now, if the corpus is sealed, so that a later edit can be judged.
func (w Workspace) RecordSeal(ctx context.Context) error {
	return w.Store.Update(ctx, func(tx *fixtures.Tx) error {
		corpus, err := tx.LoadCorpus(ctx)
		if err != nil {
			return err
		}
		if err := corpus.CheckSealed(); err != nil {
			return err
		}
		return tx.RecordSeal(ctx, corpus.Corpus)
	})
}

// Sealed tells what sealing did to a manifest or, where Corpus is nil, to a report.
type Sealed struct {
	Path   string
	Corpus *fixtures.CorpusSealing
	Report fixtures.ReportSealing
}

// SealPath seals what stands at a path: a workspace, a corpus, its manifest or a report.
func SealPath(ctx context.Context, path string, options fixtures.SealOptions, dryRun bool) (sealed Sealed, err error) {
	dir, isCorpus := corpusAt(path)
	store := fixtures.StoreOfReport(path)
	if isCorpus {
		store = storeOfCorpus(dir)
	}
	update := store.Update
	if dryRun {
		update = store.Preview
	}
	err = update(ctx, func(tx *fixtures.Tx) error {
		if isCorpus {
			sealed.Path = store.ManifestPath()
			sealed.Corpus, err = tx.Seal(ctx, options)
		} else {
			sealed.Path = path
			sealed.Report, err = tx.SealReport(ctx, path)
		}
		return err
	})
	return sealed, withInitHint(err)
}

func corpusAt(path string) (dir string, isCorpus bool) {
	if filepath.Base(path) == fixtures.ManifestFile {
		return filepath.Dir(path), true
	}
	if !fixtures.IsFolder(path) {
		return "", false
	}
	within := filepath.Join(path, fixtures.CorpusFolder)
	if !holdsManifest(within) && holdsManifest(path) {
		return path, true
	}
	return within, true
}

// storeOfCorpus takes a corpus that lies in no workspace to be answered by the reports
// of the working folder, if that has no corpus of its own. Such is the use of --corpus.
func storeOfCorpus(dir string) fixtures.Store {
	store := fixtures.StoreOfCorpus(dir)
	if store.IsBareCorpus() && !holdsManifest(fixtures.CorpusFolder) && fixtures.IsFolder(fixtures.ReportsFolder) {
		store.Dir = ""
	}
	return store
}

func holdsManifest(dir string) bool {
	return new(fixtures.Snapshot).Exists(filepath.Join(dir, fixtures.ManifestFile))
}

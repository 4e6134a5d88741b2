package app

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/probe"
	"triptych/fixtures"
	"triptych/model"
)

// draftsVersion marks the manifest of a workspace of drafts, to which more may be added.
const draftsVersion = "drafts"

// Search is a corpus and its started adapters, ready to shrink inputs or to probe for new ones. It must be closed.
type Search struct {
	*probe.Panel
	Corpus *model.Corpus

	declared []*adapter.Adapter
	started  []adapter.Started
}

// StartSearch builds and starts the adapters.
func StartSearch(ctx context.Context, corpus *model.Corpus, declared []*adapter.Adapter, progress func(adapter.Step)) (*Search, error) {
	if err := (runner.Options{}).Check(corpus); err != nil {
		return nil, err
	}
	started, err := adapter.Start(ctx, declared, progress, adapter.IgnoreFailure)
	if err != nil {
		return nil, err
	}
	return &Search{Panel: probe.NewPanel(corpus, started), Corpus: corpus, declared: declared, started: started}, nil
}

// emptyDrafts returns the corpus of a new workspace of drafts.
func (s *Search) emptyDrafts() *model.Corpus {
	corpus := &model.Corpus{Suite: s.Corpus.Suite, Version: draftsVersion, Profiles: s.Corpus.Profiles, Diagnostics: s.Corpus.Diagnostics, Normalizer: s.Corpus.Normalizer}
	for _, a := range s.started {
		corpus.Implementations = append(corpus.Implementations, a.Name())
	}
	return corpus
}

// CheckOut refuses a folder that holds anything but earlier drafts of the same suite and implementations.
func (s *Search) CheckOut(ctx context.Context, out fixtures.Store) error {
	earlier, corpusErr := out.LoadCorpus(ctx)
	entries, err := os.ReadDir(out.Dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	own := s.emptyDrafts()
	if corpusErr != nil || earlier.Version != own.Version || earlier.Suite != own.Suite || !slices.Equal(earlier.Implementations, own.Implementations) {
		return fmt.Errorf("%s is neither empty nor a workspace of drafts for %s; name another folder with --out", out.Dir, model.FirstFew(own.Implementations))
	}
	if earlier.Normalizer.Program != own.Normalizer.Program {
		return fmt.Errorf("the drafts in %s were found with another normaliser; name another folder with --out", out.Dir)
	}
	return nil
}

// SaveDrafts adds drafts to a workspace that passes [Search.CheckOut], declares the adapters there, and runs them on all that it has.
// It returns the ids of the drafts that were not written, since the user has edited an earlier one of that id.
func (s *Search) SaveDrafts(ctx context.Context, out fixtures.Store, options runner.Options, drafts []*model.Fixture) (kept []string, err error) {
	var corpus *fixtures.Corpus
	err = out.Update(ctx, func(tx *fixtures.Tx) error {
		if kept, err = s.putDrafts(ctx, tx, drafts); err != nil {
			return err
		}
		if path := out.Path(fixtures.ConfigFile); !tx.Exists(path) {
			config, err := adapter.Declarations(out.Dir, s.declared)
			if err != nil {
				return err
			}
			tx.Write(path, config)
		}
		if _, err := tx.Seal(ctx, fixtures.SealOptions{}); err != nil {
			return err
		}
		corpus, err = tx.LoadCorpus(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	options.KeepGoing = true
	run := Run{Store: out, Corpus: corpus, Options: options, Unrecorded: true, Progress: func(adapter.Step) {}}
	_, err = run.runStarted(ctx, s.started)
	return kept, err
}

func (s *Search) putDrafts(ctx context.Context, tx *fixtures.Tx, drafts []*model.Fixture) (kept []string, err error) {
	earlier, err := tx.LoadCorpus(ctx)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		earlier = &fixtures.Corpus{Corpus: s.emptyDrafts()}
		err = tx.PutManifest(ctx, earlier.Corpus)
	}
	if err != nil {
		return nil, err
	}
	for _, draft := range drafts {
		written, err := putDraft(ctx, tx, draft, earlier.Fixture(draft.ID))
		if err != nil {
			return nil, err
		}
		if !written {
			kept = append(kept, draft.ID)
		}
	}
	return kept, nil
}

// putDraft writes a draft in place of the earlier one of its id, if there is one, unless that was edited, accepted or moved.
func putDraft(ctx context.Context, tx *fixtures.Tx, draft, earlier *model.Fixture) (written bool, err error) {
	text, err := json.Marshal(draft, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return false, err
	}
	text = append(text, '\n')
	if earlier != nil {
		earlierText, err := tx.Bytes(ctx, tx.Store.CorpusPath(earlier.Path))
		if err != nil || bytes.Equal(earlierText, text) {
			return true, err
		}
		if earlier.Path != draftFile(earlierText) {
			return false, nil
		}
	}
	path := tx.Store.CorpusPath(draftFile(text))
	if tx.Exists(path) { // the draft is there under another id
		return false, nil
	}
	if earlier != nil {
		tx.Write(tx.Store.CorpusPath(earlier.Path), nil)
	}
	tx.Write(path, text)
	return true, nil
}

// draftFile names a file for its content, so that any edit shows.
func draftFile(text []byte) string {
	return "fixtures/" + model.Digest(sha256.Sum256(text)).Short() + ".json"
}

// ShrinkProgress says how far shrinking has come.
func ShrinkProgress(tries, size int) string {
	return "shrinking: size " + model.Number(size) + " after " + model.Plural(tries, "try")
}

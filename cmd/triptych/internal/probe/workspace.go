package probe

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/fixtures"
	"triptych/fixtures/runner"
	"triptych/model"
)

// draftsVersion marks the manifest of a workspace of drafts, to which more may be added.
const draftsVersion = "drafts"

// CheckOut refuses a folder that holds anything but earlier drafts of the same suite and implementations.
func (p *Panel) CheckOut(ctx context.Context, dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	earlier, err := fixtures.LoadCorpus(ctx, fixtures.Source{Dir: dir}.CorpusDir())
	if own := p.corpusOf(); err != nil || earlier.Version != draftsVersion || earlier.Suite != own.Suite || !slices.Equal(earlier.Implementations, own.Implementations) {
		return fmt.Errorf("%s is neither empty nor a workspace of drafts for %s; name another folder with --out", dir, model.Some(own.Implementations))
	}
	return nil
}

// WriteOut adds drafts to the workspace in dir, which must pass [Panel.CheckOut], and runs the adapters on all that it has.
// declared are the panel's adapters, which the workspace declares too. It returns the ids of the drafts
// that were not written, since the user has made an earlier one of that id their own.
func (p *Panel) WriteOut(ctx context.Context, dir string, declared []*adapters.Adapter, options runner.Options, drafts ...*model.Fixture) (kept []string, err error) {
	corpusDir := fixtures.Source{Dir: dir}.CorpusDir()
	earlier, err := fixtures.LoadCorpus(ctx, corpusDir)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		earlier = p.corpusOf()
		err = writeManifest(corpusDir, earlier)
	}
	if err != nil {
		return nil, err
	}
	for _, draft := range drafts {
		written, err := writeDraft(corpusDir, draft, earlier.Fixture(draft.ID))
		if err != nil {
			return nil, err
		}
		if !written {
			kept = append(kept, draft.ID)
		}
	}
	if err := adapters.Declare(dir, declared); err != nil {
		return nil, err
	}
	if _, err := fixtures.SealCorpus(ctx, corpusDir); err != nil {
		return nil, err
	}
	corpus, err := fixtures.OpenCorpus(ctx, corpusDir)
	if err != nil {
		return nil, err
	}
	options.KeepGoing = true
	run := adapters.Run{Corpus: corpus, Reports: filepath.Join(dir, fixtures.ReportsFolder), Options: options, Progress: func(adapters.Step) {}}
	return kept, run.Record(ctx, p.started, func(adapters.Result) {})
}

// writeManifest leaves it to sealing to list the fixtures.
func writeManifest(corpusDir string, corpus *model.Corpus) error {
	type manifest struct {
		Format          string                    `json:"format"`
		Suite           string                    `json:"suite"`
		Version         string                    `json:"version"`
		Implementations []string                  `json:"implementations"`
		Profiles        map[string]model.Versions `json:"profiles"`
		Diagnostics     []string                  `json:"diagnostics,omitempty"`
		Fixtures        []struct{}                `json:"fixtures"`
	}
	// The first format has no drafts, nor fewer than two implementations.
	text, err := indented(manifest{"triptych.corpus/2", corpus.Suite, draftsVersion, corpus.Implementations, corpus.Profiles, corpus.Diagnostics, nil})
	if err != nil {
		return err
	}
	return fixtures.WriteFile(filepath.Join(corpusDir, fixtures.ManifestFile), text)
}

// writeDraft writes a draft in place of the earlier one of its id, if there is one, unless that was edited, accepted or moved.
func writeDraft(corpusDir string, draft, earlier *model.Fixture) (written bool, err error) {
	text, err := indented(draft)
	if err != nil {
		return false, err
	}
	name := draftFile(text)
	changes := []fixtures.FileChange{{Path: filepath.Join(corpusDir, name), After: text}}
	if earlier != nil {
		path := filepath.Join(corpusDir, earlier.Path)
		earlierText, err := os.ReadFile(path)
		if err != nil {
			return false, err
		}
		if bytes.Equal(earlierText, text) {
			return true, nil
		}
		if earlier.Path != draftFile(earlierText) {
			return false, nil
		}
		changes = append(changes, fixtures.FileChange{Path: path, Before: earlierText})
	}
	if _, err := os.Lstat(changes[0].Path); err == nil { // the draft is there under another id
		return false, nil
	}
	return true, fixtures.WriteFiles(changes)
}

// draftFile names a file for its content, so that any edit shows.
func draftFile(text []byte) string {
	return "fixtures/" + model.Digest(sha256.Sum256(text)).Short() + ".json"
}

func indented[T any](value T) ([]byte, error) {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

package probe

import (
	"cmp"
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
// declared are the panel's adapters, which the workspace declares too.
func (p *Panel) WriteOut(ctx context.Context, dir string, declared []*adapters.Adapter, options runner.Options, drafts ...*model.Fixture) error {
	type manifest struct {
		Format          string                    `json:"format"`
		Suite           string                    `json:"suite"`
		Version         string                    `json:"version"`
		Implementations []string                  `json:"implementations"`
		Profiles        map[string]model.Versions `json:"profiles"`
		Diagnostics     []string                  `json:"diagnostics,omitempty"`
		Fixtures        []struct{}                `json:"fixtures"`
	}
	own, corpusDir := p.corpusOf(), fixtures.Source{Dir: dir}.CorpusDir()
	earlier, err := fixtures.LoadCorpus(ctx, corpusDir)
	if errors.Is(err, fixtures.ErrNoCorpus) {
		// Sealing lists the fixtures, and raises the format to what they need.
		earlier, err = own, writeJSON(filepath.Join(corpusDir, fixtures.ManifestFile), manifest{"triptych.corpus/1", own.Suite, draftsVersion, own.Implementations, own.Profiles, own.Diagnostics, nil})
	}
	if err != nil {
		return err
	}
	for _, draft := range drafts {
		name := "fixtures/" + model.Digest(sha256.Sum256([]byte(draft.ID))).Short() + ".json"
		// One that has been accepted or moved is the user's now.
		if was := earlier.Fixture(draft.ID); was == nil || was.Draft && was.Path == name {
			err = errors.Join(err, writeJSON(filepath.Join(corpusDir, name), draft))
		}
	}
	if err = cmp.Or(err, adapters.Declare(dir, declared)); err != nil {
		return err
	}
	if _, err := fixtures.SealCorpus(ctx, corpusDir); err != nil {
		return err
	}
	corpus, err := fixtures.OpenCorpus(ctx, corpusDir)
	if err != nil {
		return err
	}
	options.KeepGoing = true
	run := adapters.Run{Corpus: corpus, Reports: filepath.Join(dir, fixtures.ReportsFolder), Options: options, Progress: func(adapters.Step) {}}
	return run.Record(ctx, p.started, func(adapters.Result) {})
}

func writeJSON[T any](path string, value T) error {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return fixtures.WriteFile(path, append(text, '\n'))
}

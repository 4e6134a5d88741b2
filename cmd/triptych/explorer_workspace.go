package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"triptych/cmd/triptych/internal/watch"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/bundle"
	"triptych/fixtures/review"
	"triptych/model"
)

// explorerWorkspace hands a workspace's files to the explorer.
type explorerWorkspace struct {
	files    *workspace
	watched  *watch.Paths
	progress atomic.Pointer[fixtures.Progress]
	latest   atomic.Pointer[loading]
}

// loading is a verdict, and the files as they stood just before they were read for it.
type loading struct {
	files   watch.Snapshot
	verdict model.Status
}

func (e *explorerWorkspace) Load(ctx context.Context) (*compare.Comparison, []compare.Condition, error) {
	progress := new(fixtures.Progress)
	e.progress.Store(progress)
	if err := e.watched.Reenter(); err != nil {
		return nil, nil, err
	}
	before := e.watched.Files()
	c, err := e.files.compare(ctx, progress)
	if err != nil {
		return nil, nil, err
	}
	e.latest.Store(&loading{before, c.Verdict()})
	return c, bundle.Conditions(cmp.Or(e.files.source.Dir, "."), c), nil
}

// finalVerdict returns that of the files as they stand, which the explorer may not have caught up with.
func (e *explorerWorkspace) finalVerdict(ctx context.Context, shown model.Status) (model.Status, error) {
	if latest := e.latest.Load(); e.watched.Reenter() == nil && latest.verdict == shown && latest.files.Equal(e.watched.Files()) {
		return shown, nil
	}
	c, _, err := e.Load(ctx)
	if err != nil {
		return "", err
	}
	return c.Verdict(), nil
}

func (e *explorerWorkspace) Progress() float64 {
	if progress := e.progress.Load(); progress != nil {
		return progress.Fraction()
	}
	return 0
}

func (e *explorerWorkspace) Decisions() ([]model.Decision, []string, error) {
	return review.Read(e.files.reviewPath())
}

func (e *explorerWorkspace) Record(decisions []model.Decision) error {
	decisions, author := slices.Clone(decisions), review.Author()
	for i := range decisions {
		decisions[i].Author, decisions[i].Time = cmp.Or(decisions[i].Author, author), time.Now()
	}
	return review.Append(e.files.reviewPath(), decisions...)
}

// unsafeInName keeps an implementation's id, which comes from a manifest, from choosing the folder.
var unsafeInName = regexp.MustCompile(`[^\pL\pN._+-]`)

// SaveDraft writes beside the review log, and never over an earlier draft, which may have been edited.
func (e *explorerWorkspace) SaveDraft(name string, text []byte) (string, error) {
	stem := filepath.Join(filepath.Dir(e.files.reviewPath()), unsafeInName.ReplaceAllString(name, "_"))
	path := stem + ".md"
	for copyNumber := 2; ; copyNumber++ {
		switch info, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return path, fixtures.WriteFile(path, text)
		case err != nil:
			return "", err
		case info.Mode().IsRegular() && info.Size() == int64(len(text)):
			if earlier, _ := os.ReadFile(path); bytes.Equal(earlier, text) { // one that cannot be read is left alone too
				return path, nil
			}
		}
		path = fmt.Sprintf("%s-%d.md", stem, copyNumber)
	}
}

// Package explorer connects the screens of package tui to the use cases, the watcher of files and the user's editor.
package explorer

import (
	"cmp"
	"context"
	"sync/atomic"

	"triptych/cmd/internal/app"
	"triptych/cmd/internal/watch"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/bundle"
	"triptych/model"
	"triptych/tui"
)

// Open runs the explorer until the user leaves it or ctx ends, and returns the verdict of the files as they then stand.
// version is Triptych's, for the reports that it writes.
func Open(ctx context.Context, files app.Workspace, options tui.Options, version string) (model.Status, error) {
	files.WithHistory = true
	var err error
	if files.Store, err = files.Store.ReadPipes(ctx); err != nil {
		return "", err
	}
	stores := []fixtures.Store{files.Store}
	if files.Baseline != "" {
		stores = append(stores, fixtures.Store{Dir: files.Baseline})
	}
	w := &workspace{files: files, version: version, watched: watch.New(files.Store.ReviewPath(), stores...)}
	changes := w.watched.Start(ctx)
	options.FilesChanged = changes.Files
	options.ReviewChanged = changes.Review
	options.Tools = w.tools()
	shown, err := tui.Explore(ctx, w, options)
	if err != nil {
		return "", err
	}
	return w.finalVerdict(context.WithoutCancel(ctx), shown)
}

// workspace is a [tui.Workspace].
type workspace struct {
	files    app.Workspace
	version  string
	watched  *watch.Paths
	progress atomic.Pointer[fixtures.Progress]
	latest   atomic.Pointer[load]
	// hasTestRunners is kept from the last load, since the keys ask at every frame.
	hasTestRunners atomic.Bool
}

// load is a verdict, and the files as they stood just before they were read for it.
type load struct {
	files   watch.Snapshot
	verdict model.Status
}

func (w *workspace) Load(ctx context.Context) (*compare.Comparison, []compare.Condition, error) {
	progress := new(fixtures.Progress)
	w.progress.Store(progress)
	if err := w.watched.Reenter(); err != nil {
		return nil, nil, err
	}
	before := w.watched.Files()
	c, err := w.files.Compare(ctx, progress)
	if err != nil {
		return nil, nil, err
	}
	w.latest.Store(&load{files: before, verdict: c.Verdict()})
	w.hasTestRunners.Store(len(w.files.TestRunners()) > 0)
	return c, bundle.Conditions(cmp.Or(w.files.Store.Dir, "."), c), nil
}

// finalVerdict reads the files again if the explorer has not caught up with them.
func (w *workspace) finalVerdict(ctx context.Context, shown model.Status) (model.Status, error) {
	if latest := w.latest.Load(); w.watched.Reenter() == nil && latest.verdict == shown && latest.files.Equal(w.watched.Files()) {
		return shown, nil
	}
	c, _, err := w.Load(ctx)
	if err != nil {
		return "", err
	}
	return c.Verdict(), nil
}

func (w *workspace) Progress() float64 {
	if progress := w.progress.Load(); progress != nil {
		return progress.Fraction()
	}
	return 0
}

func (w *workspace) Decisions() ([]model.Decision, []string, error) {
	log, err := w.files.Store.Decisions(context.Background())
	return log.Decisions, log.Warnings, err
}

func (w *workspace) Record(decisions []model.Decision) error {
	return w.files.Record(context.Background(), decisions)
}

func (w *workspace) SaveDraft(name string, text []byte) (string, error) {
	return w.files.SaveDraft(context.Background(), name, text)
}

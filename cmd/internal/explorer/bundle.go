package explorer

import (
	"context"
	"strings"

	"triptych/fixtures/bundle"
	"triptych/model"
	"triptych/tui"
)

func (w *workspace) evidence(ctx context.Context, corpus *model.Corpus) (evidence tui.Evidence) {
	store := w.files.Store
	evidence.Requirements, evidence.RequirementsErr = store.Requirements(ctx)
	if corpus.Imported == nil && !bundle.IsBundle(store.Dir) {
		evidence.Unstarted = bundle.CountUnstarted(store.Dir, corpus)
		evidence.BundleFolder = store.Path("proof")
	}
	return evidence
}

func (w *workspace) createBundle(ctx context.Context, folder string) (string, error) {
	decision, err := w.files.CreateBundle(ctx, folder)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = decision.WriteText(&text)
	return text.String(), err
}

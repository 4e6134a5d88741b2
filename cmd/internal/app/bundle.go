package app

import (
	"context"

	"triptych/fixtures/bundle"
)

// CreateBundle writes the workspace's evidence bundle to a new or empty folder.
func (w Workspace) CreateBundle(ctx context.Context, out string) (*bundle.Decision, error) {
	return bundle.Create(ctx, w.Store, out)
}

// StartEvidence writes a file to fill in for each piece of evidence that has none, and returns their paths.
func (w Workspace) StartEvidence(ctx context.Context) ([]string, error) {
	paths, err := bundle.StartEvidence(ctx, w.Store)
	return paths, withInitHint(err)
}

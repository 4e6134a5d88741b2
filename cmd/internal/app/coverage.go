package app

import (
	"context"

	"triptych/compare/coverage"
)

// Coverage works out what the corpus tests, and traces the workspace's requirements to its fixtures.
func (w Workspace) Coverage(ctx context.Context) (*coverage.Table, error) {
	c, err := w.Compare(ctx, nil)
	if err != nil {
		return nil, err
	}
	requirements, err := w.Store.Requirements(ctx)
	if err != nil {
		return nil, err
	}
	return coverage.Of(c, requirements)
}

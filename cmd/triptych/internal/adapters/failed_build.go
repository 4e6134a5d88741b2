package adapters

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"triptych/fixtures"
	"triptych/fixtures/runner"
)

// What a report is told. The particulars stay out of it, as they may hold paths and secrets.
const (
	notBuilt   = "the build failed"
	notStarted = "the adapter did not start"
)

// markFailedBuild keeps the reports that an adapter was to replace from passing for those of today's code.
// An interruption shows nothing about the code, and marks none.
func (r Run) markFailedBuild(ctx context.Context, command runner.Command, why string) (err error) {
	if ctx.Err() != nil {
		return nil
	}
	for _, path := range command.ReportsAmong(r.replaceable()) {
		err = errors.Join(err, fixtures.MarkFailedBuild(ctx, path, why))
	}
	return err
}

// replaceable lists the files that may hold the reports from before this run.
func (r Run) replaceable() (paths []string) {
	if r.Out != "" {
		return []string{r.Out}
	}
	entries, _ := os.ReadDir(r.Reports) // then no report is read from there either
	for _, entry := range entries {
		if fixtures.IsJSONFile(entry.Name()) {
			paths = append(paths, filepath.Join(r.Reports, entry.Name()))
		}
	}
	return paths
}

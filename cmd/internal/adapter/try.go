package adapter

import (
	"context"

	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/model"
)

// RunWithProgress runs a corpus with the adapter's own number of jobs.
func (s Started) RunWithProgress(ctx context.Context, corpus *model.Corpus, options runner.Options, progress func(Step)) (*runner.Outcome, error) {
	options.Jobs = s.Jobs
	options.Progress = func(done, total int) { progress(Step{Adapter: s.Name(), Done: done, Total: total}) }
	return s.Run(ctx, corpus, options)
}

// Try runs adapters over a corpus and compares their answers, with nothing written.
func Try(ctx context.Context, started []Started, corpus *model.Corpus, progress func(Step)) (*compare.Comparison, error) {
	workspace := &model.Workspace{Corpus: corpus}
	for _, adapter := range started {
		outcome, err := adapter.RunWithProgress(ctx, corpus, runner.Options{}, progress)
		if err == nil {
			err = outcome.Seal()
		}
		if err != nil {
			return nil, about(adapter.Name(), err)
		}
		workspace.Reports = append(workspace.Reports, outcome.Report)
	}
	return compare.Evaluate(workspace, nil), nil
}

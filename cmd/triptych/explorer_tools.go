package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"triptych/cmd/triptych/internal/adapters"
	"triptych/cmd/triptych/internal/probe"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/runner"
	"triptych/model"
	"triptych/tui"
)

// tools lets the explorer run the workspace's adapters and change its corpus.
func (e *explorerWorkspace) tools() *tui.Tools {
	tools := &tui.Tools{Edit: e.edit, Revise: e.revise, Accept: e.accept, Suspend: suspend}
	// A run writes to reports/, which the explorer does not show when it is given reports by name.
	if len(e.files.source.Reports) == 0 {
		tools.Adapters = e.adapters
	}
	return tools
}

func (e *explorerWorkspace) adapters() (tui.Adapters, error) {
	declared, err := declaredAdapters(e.files.source.Dir)
	commands := map[string][]string{}
	for _, adapter := range declared {
		commands[adapter.Name] = append([]string{}, adapter.Commands()...)
	}
	return tui.Adapters{
		Commands: commands,
		Run: func(ctx context.Context, ids map[string][]string, progress tui.Progress) (string, bool, error) {
			return e.run(ctx, declared, ids, progress)
		},
		Shrink: func(ctx context.Context, fixture *model.Fixture, progress tui.Progress) (*compare.Case, error) {
			return e.shrink(ctx, declared, fixture.ID, progress)
		},
	}, err
}

func (e *explorerWorkspace) run(ctx context.Context, declared []*adapters.Adapter, ids map[string][]string, progress tui.Progress) (summary string, passed bool, err error) {
	corpus, err := fixtures.OpenCorpus(ctx, e.files.source.CorpusDir())
	if err != nil {
		return "", false, err
	}
	run := adapters.Run{
		Corpus: corpus, Reports: filepath.Join(e.files.source.Dir, fixtures.ReportsFolder), Options: runner.Options{Version: version()}, Live: true,
		Progress: func(step adapters.Step) { progress(step.String(), step.Done, step.Total) },
	}
	for _, some := range ids {
		if slices.Sort(some); some != nil {
			run.Selected = func(implementation string, f *model.Fixture) bool {
				_, found := slices.BinarySearch(ids[implementation], f.ID)
				return found
			}
		}
	}
	var (
		parts  []string
		gaveUp error
	)
	passed, partial := true, false
	err = run.Do(ctx, slices.DeleteFunc(slices.Clone(declared), func(a *adapters.Adapter) bool { _, wanted := ids[a.Name]; return !wanted }), func(result adapters.Result) {
		count, name := result.Passed(corpus.Corpus), result.Report.Implementation.ID
		parts = append(parts, fmt.Sprintf("%s passed %s of %s", name, model.Number(count), model.Number(len(result.Finished))))
		passed, partial = passed && count == len(result.Finished), partial || result.IsPartial()
		if result.GaveUp != nil {
			gaveUp = errors.Join(gaveUp, fmt.Errorf("%s: %w", name, result.GaveUp))
		}
	})
	if summary = strings.Join(parts, ", "); partial && passed {
		summary += "; PASS needs a whole run: ctrl+r"
	}
	return summary, passed, cmp.Or(err, gaveUp)
}

func (e *explorerWorkspace) seal(ctx context.Context, options fixtures.SealOptions) error {
	options.Workspace = cmp.Or(e.files.source.Dir, ".")
	sealing, err := fixtures.PlanSealing(ctx, e.files.source.CorpusDir(), options)
	if err != nil {
		return err
	}
	return sealing.Write()
}

func (e *explorerWorkspace) accept(ctx context.Context, revisions []*model.Fixture) error {
	return e.seal(ctx, fixtures.SealOptions{Revisions: revisions})
}

func (e *explorerWorkspace) revise(ctx context.Context, decision string) error {
	return e.seal(ctx, fixtures.SealOptions{Decision: decision})
}

func (e *explorerWorkspace) edit(ctx context.Context, fixture *model.Fixture) (unrevised []string, err error) {
	// The path is absolute, so that no editor takes it for a flag.
	path, err := filepath.Abs(filepath.Join(e.files.source.CorpusDir(), filepath.FromSlash(fixture.Path)))
	if err != nil {
		return nil, err
	}
	// With a record of what the fixture is, a new title needs no decision.
	// What is wrong already may be what the user is about to mend, and is told afterwards.
	_ = recordSeal(ctx, e.files.source)
	if err := runEditor(path, fixture.Line); err != nil {
		return nil, err
	}
	err = e.seal(ctx, fixtures.SealOptions{})
	if refusal, ok := errors.AsType[*fixtures.UnrevisedError](err); ok {
		return refusal.IDs, nil
	}
	return nil, err
}

func (e *explorerWorkspace) shrink(ctx context.Context, declared []*adapters.Adapter, id string, progress tui.Progress) (*compare.Case, error) {
	corpus, err := fixtures.LoadCorpus(ctx, e.files.source.CorpusDir())
	if err != nil {
		return nil, err
	} else if corpus.Fixture(id) == nil {
		return nil, fmt.Errorf("there is no fixture %s any more", model.Quote(id))
	}
	panel, err := openPanel(ctx, corpus, declared, func(step adapters.Step) { progress(step.String(), 0, 0) })
	if err != nil {
		return nil, err
	}
	defer panel.Close()
	shrunk, err := panel.Shrink(ctx, corpus.Fixture(id), probe.ShrinkTries, func(tries, size int) { progress(shrinkingText(tries, size), 0, 0) })
	if err != nil {
		return nil, err
	}
	c, err := panel.Compare(context.WithoutCancel(ctx), shrunk.Draft)
	if err != nil {
		return nil, err
	}
	return c.Cases[0], nil
}

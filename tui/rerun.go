package tui

import (
	"context"
	"errors"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

func (a *app) canRun() bool { return a.canSendInputs() || a.hasTestRunners() }

func (a *app) canSendInputs() bool {
	return a.tools.Adapters != nil && a.comparison.Corpus.HasInputs()
}

func (a *app) hasTestRunners() bool { return a.tools.HasTestRunners != nil && a.tools.HasTestRunners() }

// rerunAction is the key that reruns some cases, which it asks for only when pressed. subject names them in its hint.
func (a *app) rerunAction(subject string, cases func() []*compare.Case, in focus) action {
	help := "rerun " + subject + ", for the implementations that fail"
	if a.hasTestRunners() {
		help = "rerun all tests of the implementations that fail " + subject
	}
	return onCmd(help, func() tea.Cmd { return a.rerun(failingIn(cases(), in)) }, "R").hinted("rerun").when(a.canRun())
}

// failingIn returns the ids of the cases that each implementation in focus fails. If none fails, it returns all ids for every implementation.
func failingIn(cases []*compare.Case, in focus) map[string][]string {
	failing, all := map[string][]string{}, map[string][]string{}
	for _, k := range cases {
		for _, answer := range in(k) {
			if answer.Implementation != "" {
				failing[answer.Implementation] = append(failing[answer.Implementation], k.Fixture.ID)
			}
		}
		for _, answer := range k.Answers {
			all[answer.Implementation] = append(all[answer.Implementation], k.Fixture.ID)
		}
	}
	if len(failing) == 0 {
		return all
	}
	return failing
}

// runAll runs every fixture, which a report needs to pass.
func (a *app) runAll() tea.Cmd {
	whole := map[string][]string{}
	for _, name := range a.comparison.Corpus.Implementations {
		whole[name] = nil
	}
	if a.hasTestRunners() { // one that is new joins the corpus by running
		adapters, _ := a.tools.Adapters() // rerun says what is wrong
		for name := range adapters.Commands {
			whole[name] = nil
		}
	}
	return a.rerun(whole)
}

// rerun runs each implementation on its fixture ids, or on all fixtures if it has none.
func (a *app) rerun(ids map[string][]string) tea.Cmd {
	if len(ids) == 0 {
		a.warn("there is nothing to rerun here")
		return nil
	}
	adapters, ok := a.readAdapters()
	if !ok {
		return nil
	}
	undeclared := slices.DeleteFunc(slices.Sorted(maps.Keys(ids)), func(name string) bool { return adapters.Commands[name] != nil })
	maps.DeleteFunc(ids, func(name string, _ []string) bool { return slices.Contains(undeclared, name) })
	if len(undeclared) > 0 {
		a.warn("triptych.toml has no adapter for " + model.FirstFew(undeclared))
	}
	if len(ids) == 0 {
		return nil
	}
	warning := a.notice
	return a.startIfApproved(adapters, slices.Collect(maps.Keys(ids)), func(ctx context.Context, progress Progress) outcome {
		summary, passed, err := adapters.Run(ctx, ids, progress)
		return func() tea.Cmd {
			a.notice = paint.Spaced(2, paint.Text(view.GoodIf(passed).Text(summary)), warning)
			switch {
			case errors.Is(err, ErrNotRecorded):
				a.showError("The run is not in the history", err)
			case errors.Is(err, context.Canceled):
				a.warn("stopped; what was finished is kept")
			case err != nil:
				a.showError("The run failed", err)
			}
			return a.load()
		}
	})
}

// shrink looks for a smaller input, shows it, and keeps it for the fixture's bug drafts.
func (a *app) shrink(k *compare.Case) tea.Cmd {
	adapters, ok := a.readAdapters()
	if !ok {
		return nil
	}
	return a.startIfApproved(adapters, slices.Collect(maps.Keys(adapters.Commands)), func(ctx context.Context, progress Progress) outcome {
		smaller, err := adapters.Shrink(ctx, k.Fixture, progress)
		return func() tea.Cmd {
			switch {
			case errors.Is(err, context.Canceled):
				a.warn("stopped")
			case err != nil:
				a.showError("Nothing was shrunk", err)
			default:
				a.shrunk[k.Fixture.Digest] = smaller
				a.refresh()
				a.push(&shrunkScreen{newDiff(a, smaller, nil), k})
			}
			return nil
		}
	})
}

// shrunkScreen shows the smallest input that was found for a fixture, over the answers to it.
type shrunkScreen struct {
	*diffScreen
	original *compare.Case
}

func (s *shrunkScreen) draw(width, height int) []paint.Line {
	title := paint.Spaced(1, paint.Dim.Text(" shrunk from"), paint.Bold.Text(s.original.Fixture.ID))
	lines := append([]paint.Line{title.Cut(width)}, pages.Reasons(s.k, nil, width, 2)...)
	input, _ := pages.BriefInput(s.k.Fixture, width, max(height/3, 6))
	lines = slices.Concat(lines, []paint.Line{inRule(paint.Dim.Text("input"), width)}, input, []paint.Line{paint.Rule(width)})
	return append(lines, s.drawTree(width, height-len(lines), func(int) []paint.Line { return nil })...)
}

func (s *shrunkScreen) actions() []action {
	return slices.Concat([]action{
		on("back; the fixture's bug drafts now lead with this input", s.app.pop, "esc", "backspace").hinted("back"),
		onCmd("copy the input", func() tea.Cmd { return copyValue(s.app, s.k.Fixture.Input[0].Value) }, "i").hinted("copy input").when(len(s.k.Fixture.Input) == 1),
	}, s.diffScreen.actions())
}

func (*shrunkScreen) click(int, int) {}
func (*shrunkScreen) refresh()       {}

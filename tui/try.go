package tui

import (
	"context"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// tries is how often a fixture is tried. A fault that shows one time in ten escapes once in about 200 attempts.
const tries = 50

// suspectsIn names the implementations that fail a case or have been unsteady on it, or else all of them.
func suspectsIn(k *compare.Case) (names []string) {
	for _, a := range k.Answers {
		if past := a.Past(); !a.Passes() || past.IsFlaky() || past.IsFlipping() {
			names = append(names, a.Implementation)
		}
	}
	if names == nil {
		return compare.Group(k.Answers).Implementations()
	}
	return names
}

// try runs a fixture many times, each in a fresh process, and opens the repeats.
func (a *app) try(k *compare.Case) tea.Cmd {
	adapters, ok := a.readAdapters()
	if !ok {
		return nil
	}
	names := slices.DeleteFunc(suspectsIn(k), func(name string) bool { return adapters.Commands[name] == nil })
	if len(names) == 0 {
		a.warn("triptych.toml has no adapter for " + model.FirstFew(suspectsIn(k)))
		return nil
	}
	return a.startIfApproved(adapters, names, func(ctx context.Context, progress Progress) outcome {
		tried, err := adapters.Repeat(ctx, k.Fixture, names, tries, progress)
		return func() tea.Cmd {
			if tried != nil {
				a.push(&triedScreen{repeatsScreen{app: a, k: tried, walker: view.NewWalker(tried)}})
				a.notice = paint.Text(view.Steadiness(tried))
			}
			if errors.Is(err, context.Canceled) {
				a.warn("stopped")
			} else if err != nil {
				a.showError("The tries failed", err)
			}
			return a.load()
		}
	})
}

// triedScreen shows the repeats of a fixture that was tried many times. They are in no report, so a reload leaves them alone.
type triedScreen struct{ repeatsScreen }

// triedTitleHeight is the room above the repeats.
const triedTitleHeight = 2

func (s *triedScreen) draw(width, height int) []paint.Line {
	title := pages.Title(s.k, paint.Dim.Text("tried "+model.Number(tries)+" times"), width)[0]
	return append([]paint.Line{title, paint.Rule(width)}, s.repeatsScreen.draw(width, height-triedTitleHeight)...)
}

func (s *triedScreen) actions() []action {
	return append([]action{on("back", s.app.pop, "esc", "backspace").hinted("back")}, s.repeatsScreen.actions()...)
}

func (s *triedScreen) click(x, y int) { s.repeatsScreen.click(x, y-triedTitleHeight) }
func (*triedScreen) refresh()         {}

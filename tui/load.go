package tui

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// loader is the state of reading the workspace.
type loader struct {
	// loaded is the latest that could be read, with its conditions and the names that it gives a query.
	loaded           *compare.Comparison
	loadedConditions []compare.Condition
	vocabulary       *query.Vocabulary
	// cancelLoad ends the load under way, whose result is then dropped; nil if there is none.
	cancelLoad context.CancelFunc
	// loadFault is why the latest load failed, while an earlier state is on show.
	loadFault error
}

type tickMsg struct{}

func tick() tea.Cmd {
	return tea.Tick(time.Second/20, func(time.Time) tea.Msg { return tickMsg{} })
}

func (a *app) load() tea.Cmd {
	if a.cancelLoad != nil {
		a.cancelLoad()
	}
	ctx, cancel := context.WithCancel(a.ctx)
	a.cancelLoad = cancel
	return func() tea.Msg {
		comparison, conditions, err := a.workspace.Load(ctx)
		var vocabulary *query.Vocabulary
		if err == nil {
			vocabulary = query.NewVocabulary(comparison)
		}
		log := a.readLog()
		return outcome(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			cancel()
			a.cancelLoad, a.loadFault = nil, err
			switch {
			case err == nil:
				a.adopt(comparison, conditions, vocabulary, log)
			case a.home == nil:
				return tea.Quit
			default:
				a.refresh()
			}
			return nil
		})
	}
}

func (a *app) adopt(comparison *compare.Comparison, conditions []compare.Condition, vocabulary *query.Vocabulary, log reviewLog) {
	a.loaded, a.loadedConditions, a.vocabulary = comparison, conditions, vocabulary
	if a.home != nil && a.notice == nil && a.task == nil {
		a.say("reloaded")
	}
	a.narrow()
	a.adoptLog(log)
	if a.home == nil {
		a.home = newHome(a)
	}
	a.refresh()
}

// narrow works out what is on show from what was loaded.
func (a *app) narrow() {
	if a.comparison = a.loaded; slices.Contains(a.loaded.Corpus.Implementations, a.only) {
		a.comparison = a.loaded.Narrow(a.only)
	} else {
		a.only = ""
	}
	a.views = viewsOf(a.comparison)
}

func (a *app) conditions() []compare.Condition {
	if a.comparison != a.loaded {
		return a.comparison.Conditions(nil)
	}
	return a.loadedConditions
}

func (a *app) awaitFiles() tea.Cmd {
	return a.await(a.options.FilesChanged, func() tea.Cmd { return tea.Batch(a.load(), a.awaitFiles()) })
}

func (a *app) awaitReview() tea.Cmd {
	return a.await(a.options.ReviewChanged, func() tea.Cmd { return tea.Batch(a.rereadLog(), a.awaitReview()) })
}

func (a *app) await(changed <-chan struct{}, then outcome) tea.Cmd {
	if changed == nil {
		return nil
	}
	return func() tea.Msg {
		select {
		case <-changed:
			return then
		case <-a.ctx.Done():
			return nil
		}
	}
}

// outdated says in full why the files as they stand cannot be shown; nothing if they are.
func (a *app) outdated(width int) []paint.Line {
	if a.loadFault == nil {
		return nil
	}
	lines := []paint.Line{look.Heading("The files cannot be read now")}
	for line := range strings.SplitSeq(a.loadFault.Error(), "\n") {
		lines = append(lines, paint.Paragraph(paint.Gap(1), paint.Unsteady.Text(line), width-1)...)
	}
	return append(lines, nil, look.Heading("As they last stood"))
}

func (a *app) drawLoading(width, height int) []paint.Line {
	bar := progress.New(progress.WithWidth(min(width-4, 48)), progress.WithColorProfile(a.renderer.ColorProfile()),
		progress.WithSolidFill(a.theme.Colour(paint.Accent)), progress.WithFillCharacters('━', '─'))
	return paint.Notice(width, height, (paint.Accent | paint.Bold).Text("triptych"), nil,
		paint.Widget(bar.ViewAs(a.workspace.Progress())), paint.Dim.Text("reading the corpus and the reports"))
}

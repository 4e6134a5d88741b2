package tui

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/query"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// loader is the state of reading the workspace.
type loader struct {
	// loaded is the last comparison that could be read, with its conditions, its history, its coverage and its query vocabulary.
	loaded           *compare.Comparison
	loadedConditions []compare.Condition
	loadedHistory    view.History
	loadedCoverage   toldCoverage
	vocabulary       *query.Vocabulary
	evidence         Evidence
	// since is the run that the user has made the baseline; nil if they have not.
	since *runKey
	// cancelLoad ends the load under way, whose result is then dropped; nil if there is none.
	cancelLoad context.CancelFunc
	// loadErr is why the latest load failed, while an earlier state is shown.
	loadErr error
}

// tick redraws the progress bar until the first load ends.
func (a *app) tick() tea.Cmd {
	if a.home != nil {
		return nil
	}
	return tea.Tick(time.Second/20, func(time.Time) tea.Msg { return outcome(a.tick) })
}

func (a *app) load() tea.Cmd {
	if a.cancelLoad != nil {
		a.cancelLoad()
	}
	ctx, cancel := context.WithCancel(a.ctx)
	a.cancelLoad = cancel
	since := a.since
	return func() tea.Msg {
		comparison, conditions, err := a.workspace.Load(ctx)
		isBaselineGone := false
		if err == nil && since != nil {
			rebased := sinceRun(comparison, *since)
			isBaselineGone = rebased == nil
			comparison = cmp.Or(rebased, comparison)
		}
		var vocabulary *query.Vocabulary
		var history view.History
		if err == nil {
			vocabulary = query.NewVocabulary(comparison)
			history = view.HistoryOf(comparison)
		}
		var evidence Evidence
		if err == nil && a.tools.Evidence != nil {
			evidence = a.tools.Evidence(ctx, comparison.Corpus)
		}
		var covered toldCoverage
		if err == nil && hasCoverage(comparison, evidence) {
			covered = tellCoverage(comparison, evidence)
		}
		log := a.readLog()
		return outcome(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			cancel()
			a.cancelLoad = nil
			a.loadErr = err
			if isBaselineGone {
				a.since = nil
				a.warn("the run that was the baseline is no longer in the history")
			}
			switch {
			case err == nil:
				a.loadedHistory, a.loadedCoverage, a.evidence = history, covered, evidence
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

// narrow works out what is shown from what was loaded.
func (a *app) narrow() {
	a.comparison = a.loaded
	if slices.Contains(a.loaded.Corpus.Implementations, a.only) {
		a.comparison = a.loaded.Narrow(a.only)
	} else {
		a.only = ""
	}
	a.hasHistory = view.HasHistory(a.comparison)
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

// outdated returns the whole error of the last load, or nil if it succeeded.
func (a *app) outdated(width int) []paint.Line {
	if a.loadErr == nil {
		return nil
	}
	lines := []paint.Line{paint.Heading("The files cannot be read now")}
	for line := range strings.SplitSeq(a.loadErr.Error(), "\n") {
		lines = append(lines, paint.Unsteady.Sentence(line, width)...)
	}
	return append(lines, nil, paint.Heading("As they last stood"))
}

func (a *app) drawLoading(width, height int) []paint.Line {
	bar := progress.New(progress.WithWidth(min(width-4, 48)), progress.WithColorProfile(a.renderer.ColorProfile()),
		progress.WithSolidFill(a.theme.Colour(paint.Accent)), progress.WithFillCharacters('━', '─'))
	return paint.Notice(width, height, (paint.Accent | paint.Bold).Text("triptych"), nil,
		paint.Widget(bar.ViewAs(a.workspace.Progress())), paint.Dim.Text("reading the corpus and the reports"))
}

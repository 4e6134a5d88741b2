// Package tui is the terminal explorer: its keys and its layout.
//
//	verdict, err := tui.Explore(ctx, workspace, tui.Options{Output: os.Stdout})
//
// What it says comes from package view. It reads and writes only through the
// [Workspace] that it is handed. [Show] draws the same views as plain text.
package tui

import (
	"context"
	"errors"
	"io"

	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/noquery"
)

func init() { noquery.End() }

// Workspace is the explorer's way to the files. Its methods are called from
// several goroutines.
type Workspace interface {
	// Load reads the files afresh and compares them.
	Load(ctx context.Context) (*compare.Comparison, []compare.Condition, error)
	// Progress tells how far the latest Load has come, from 0 to 1.
	Progress() float64
	// Decisions returns the review log, oldest first, and warnings about it.
	Decisions() (decisions []model.Decision, warnings []string, err error)
	// Record returns once the decisions are safely stored. It dates them, and signs
	// those without an author.
	Record(decisions []model.Decision) error
	// SaveDraft writes a new file with about this name, and says where.
	SaveDraft(name string, text []byte) (path string, err error)
}

// Options configure the explorer.
type Options struct {
	// Output is the terminal.
	Output io.Writer
	// Theme is "light" or "dark"; anything else uses colours that suit both.
	Theme string
	// ByChange starts the list grouped by change since the baseline.
	ByChange bool
	// FilesChanged and ReviewChanged tell when to read again. Either may be nil.
	FilesChanged, ReviewChanged <-chan struct{}
	// Notice is shown until the first key.
	Notice string
	// Tools may be nil.
	Tools *Tools
}

// Explore runs the explorer until the user leaves it or ctx ends, and returns the verdict that
// was last shown. If the last load failed, it returns that error instead.
func Explore(ctx context.Context, workspace Workspace, options Options) (model.Status, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := newApp(ctx, workspace, options)
	program := tea.NewProgram(a, tea.WithOutput(options.Output), tea.WithAltScreen(), tea.WithMouseCellMotion())
	stop := context.AfterFunc(ctx, program.Quit)
	_, err := program.Run()
	stop()
	cancel()
	return a.finish(err)
}

// finish waits for pending writes, and returns the explorer's outcome.
func (a *app) finish(err error) (model.Status, error) {
	a.writing.Wait()
	switch {
	case err != nil && !errors.Is(err, tea.ErrInterrupted):
		return "", err
	case a.loadErr != nil:
		return "", a.loadErr
	case a.loaded == nil:
		return "", errors.New("stopped before the workspace was read")
	}
	return a.loaded.Verdict(), nil
}

// copyText puts text on the clipboard through the terminal, which works over ssh too.
func (a *app) copyText(what, text string) tea.Cmd {
	// Terminals drop longer sequences, some of them noisily.
	const maxBytes = 512 << 10
	if len(text) > maxBytes {
		a.warn("the " + what + " is too long to copy through a terminal (over " + model.Size(maxBytes) + ")")
		return nil
	}
	a.say("copied the " + what)
	return func() tea.Msg {
		_, _ = osc52.New(text).WriteTo(a.options.Output) // if the terminal has gone, bubbletea says so
		return nil
	}
}

// suspend uses Tools.Suspend if there is one, since bubbletea waits for
// ever when no shell is there to resume the explorer.
func (a *app) suspend() tea.Cmd {
	if a.tools.Suspend == nil {
		return tea.Suspend
	}
	return a.handOver(a.tools.Suspend, func(err error) tea.Cmd {
		if err != nil {
			a.warn(err.Error())
		}
		return nil
	})
}

// handOver gives up the terminal while work runs.
func (a *app) handOver(work func() error, then func(error) tea.Cmd) tea.Cmd {
	return tea.Exec(terminalWork(work), func(err error) tea.Msg {
		return outcome(func() tea.Cmd { return tea.Batch(tea.EnableMouseCellMotion, then(err)) })
	})
}

// terminalWork is a [tea.ExecCommand] that finds the terminal by itself.
type terminalWork func() error

func (w terminalWork) Run() error { return w() }

func (terminalWork) SetStdin(io.Reader) {}

func (terminalWork) SetStdout(io.Writer) {}

func (terminalWork) SetStderr(io.Writer) {}

package tui

import (
	"io"

	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/model"
)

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

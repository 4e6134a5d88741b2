package tui

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/tui/internal/paint"
)

// task is long work in the background, of which there is one at a time.
type task struct {
	stop        context.CancelFunc
	text        string
	done, total int
}

// startTask runs work, and shows its progress until its outcome arrives.
func (a *app) startTask(work func(context.Context, Progress) outcome) tea.Cmd {
	const frameTime = time.Second / 20
	ctx, stop := context.WithCancel(a.ctx)
	a.task = &task{stop: stop, text: "starting"}
	var latest atomic.Pointer[task]
	finished := make(chan outcome, 1)
	// Quitting waits for it, so that no adapter outlives the explorer.
	a.writing.Go(func() {
		defer stop()
		finished <- work(ctx, func(text string, done, total int) { latest.Store(&task{stop, text, done, total}) })
	})
	var follow tea.Cmd
	follow = func() tea.Msg {
		select {
		case then := <-finished:
			return outcome(func() tea.Cmd { a.task = nil; return then() })
		case <-time.After(frameTime):
			return outcome(func() tea.Cmd { a.task = cmp.Or(latest.Load(), a.task); return follow })
		}
	}
	return follow
}

func (t *task) draw() paint.Line {
	var bar paint.Line
	if t.total > 0 {
		bar = paint.Bar(t.done, t.total, 16, paint.Accent)
	}
	return paint.Spaced(2, bar, paint.Plain.Text(t.text), paint.Hint("x", "stop"))
}

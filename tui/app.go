package tui

import (
	"cmp"
	"context"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// screen is one thing that the explorer can show.
type screen interface {
	// draw returns everything above the footer.
	draw(width, height int) []paint.Line
	// actions lists what keys do here, most useful first.
	actions() []action
	click(x, y int)
	// refresh follows a new comparison or new decisions.
	refresh()
}

// app routes messages to the screen on top, and holds what all screens share.
type app struct {
	ctx       context.Context
	workspace Workspace
	options   Options
	tools     *Tools
	renderer  *lipgloss.Renderer
	theme     *paint.Theme

	width, height int
	background    backgroundReply

	loader
	reviewer
	adapterUser
	// comparison is what is on show: all that was loaded, or only one implementation of it.
	comparison *compare.Comparison
	only       string
	// views are those that its fixtures have.
	views []view

	home *home
	// stack holds the screens that lie over home.
	stack []screen
	// prompt is the line being typed, if any.
	prompt *prompt
	// notice stays until the next key.
	notice     paint.Line
	lastSearch string

	writing sync.WaitGroup
}

func newApp(ctx context.Context, workspace Workspace, options Options) *app {
	a := &app{ctx: ctx, workspace: workspace, options: options, tools: cmp.Or(options.Tools, new(Tools)), renderer: lipgloss.NewRenderer(options.Output)}
	a.theme = paint.NewTheme(a.renderer, backgroundNamed(options.Theme))
	a.notice, a.shrunk = paint.Accent.Text(options.Notice), map[model.Digest]*compare.Case{}
	return a
}

// Init implements [tea.Model].
func (a *app) Init() tea.Cmd {
	return tea.Batch(a.askBackground(), a.load(), tick(), a.awaitFiles(), a.awaitReview())
}

// outcome is the message of work done in the background: what is left to do with its result.
type outcome func() tea.Cmd

// Update implements [tea.Model].
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return a, a.pressAll(msg)
	case tea.MouseMsg:
		a.mouse(msg)
	case tea.ResumeMsg:
		return a, tea.EnableMouseCellMotion
	case tickMsg:
		if a.home == nil {
			return a, tick()
		}
	case outcome:
		return a, msg()
	}
	return a, nil
}

// store writes in the background. It starts at once, since a command may never run if the user quits.
func (a *app) store(write func() error, then func(error)) tea.Cmd {
	return a.storeThen(write, func(err error) tea.Cmd { then(err); return nil })
}

// storeThen is store for a result that leads to more work.
func (a *app) storeThen(write func() error, then func(error) tea.Cmd) tea.Cmd {
	written := make(chan error, 1)
	a.writing.Go(func() { written <- write() })
	return func() tea.Msg {
		err := <-written
		return outcome(func() tea.Cmd { return then(err) })
	}
}

// top returns the screen on show; nil while the first load runs.
func (a *app) top() screen {
	switch {
	case len(a.stack) > 0:
		return a.stack[len(a.stack)-1]
	case a.home != nil:
		return a.home
	}
	return nil
}

// push lays a screen on top, but beneath a form, which work in the background must not interrupt.
func (a *app) push(s screen) {
	at := len(a.stack)
	if _, isForm := a.top().(textEntry); isForm {
		at--
	}
	a.stack = slices.Insert(a.stack, at, s)
}
func (a *app) pop() { a.stack = a.stack[:len(a.stack)-1] }

func (a *app) refresh() {
	a.home.refresh()
	for _, s := range a.stack {
		s.refresh()
	}
}

func (a *app) say(text string)  { a.notice = paint.Good.Text(text) }
func (a *app) warn(text string) { a.notice = paint.Unsteady.Text(text) }

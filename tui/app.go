package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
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
	// refresh is called when the comparison or the decisions have changed.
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

	loader
	reviewer
	// comparison is what is shown: all that was loaded, or only one implementation of it.
	comparison *compare.Comparison
	only       string
	// hasHistory is set if it has runs to set side by side.
	hasHistory bool

	home *home
	// stack holds the screens that lie over home.
	stack []screen
	// prompt is the line being typed, if any.
	prompt *prompt
	// notice stays until the next key.
	notice     paint.Line
	lastSearch string

	// task is the work under way; nil if there is none.
	task *task
	// approved holds the adapters' commands that the user has agreed to.
	approved map[string][]string
	// shrunk holds the smaller inputs that were found, by the digest of their fixtures.
	shrunk map[model.Digest]*compare.Case

	writing sync.WaitGroup
}

func newApp(ctx context.Context, workspace Workspace, options Options) *app {
	a := &app{ctx: ctx, workspace: workspace, options: options, tools: cmp.Or(options.Tools, new(Tools)), renderer: lipgloss.NewRenderer(options.Output)}
	a.theme = paint.NewTheme(a.renderer, paint.BackgroundNamed(options.Theme))
	a.notice = paint.Accent.Text(options.Notice)
	a.shrunk = map[model.Digest]*compare.Case{}
	return a
}

// Init implements [tea.Model].
func (a *app) Init() tea.Cmd {
	return tea.Batch(a.load(), a.tick(), a.awaitFiles(), a.awaitReview())
}

// outcome is the message that background work sends when it ends. Update calls it to apply the result.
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
	case outcome:
		return a, msg()
	}
	return a, nil
}

// store calls write in the background, and passes its result to then. The write
// starts at once, since a command may never run if the user quits.
func (a *app) store(write func() error, then func(error) tea.Cmd) tea.Cmd {
	written := make(chan error, 1)
	a.writing.Go(func() { written <- write() })
	return func() tea.Msg {
		err := <-written
		return outcome(func() tea.Cmd { return then(err) })
	}
}

// top returns the screen shown; nil while the first load runs.
func (a *app) top() screen {
	switch {
	case len(a.stack) > 0:
		return a.stack[len(a.stack)-1]
	case a.home != nil:
		return a.home
	}
	return nil
}

// push puts a screen on top of the others, but beneath a form, which background work must not interrupt.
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

// showOnly narrows every screen to one implementation or, if name is empty, widens them again.
func (a *app) showOnly(name string) {
	a.only = name
	a.narrow()
	a.adoptLog(a.log)
	a.home.showCause(nil)
	a.refresh()
	if name == "" {
		a.home.choose(implementationsTab)
	}
}

// cycle returns the item that is steps after current, wrapping around. If current is absent, it counts from the first.
func cycle[T comparable](items []T, current T, steps int) T {
	at := max(slices.Index(items, current), 0)
	return items[(at+steps+len(items))%len(items)]
}

const (
	minWidth, minHeight = 40, 12
	footerHeight        = 2
)

// View implements [tea.Model].
func (a *app) View() string { return a.theme.Render(paint.Fill(a.frame(), a.height), a.width) }

func (a *app) frame() []paint.Line {
	width, height := a.width, a.height-footerHeight
	switch {
	case a.width < minWidth || a.height < minHeight:
		return paint.Notice(a.width, a.height, paint.Bold.Text("The window is too small."),
			paint.Dim.Text(fmt.Sprintf("Make it %d×%d or more, or press q.", minWidth, minHeight)))
	case a.top() == nil:
		return append(a.drawLoading(width, height), nil, a.hints())
	case a.prompt != nil:
		footer := a.prompt.draw(a.theme, width)
		return append(paint.Fill(a.top().draw(width, a.height-len(footer)), a.height-len(footer)), footer...)
	}
	return append(paint.Fill(a.top().draw(width, height), height), a.statusRule(), a.hints())
}

// statusRule is the line above the hints, with any message in it.
func (a *app) statusRule() paint.Line {
	message := a.notice
	switch {
	case a.task != nil:
		message = paint.Spaced(2, a.task.draw(), message)
	case message != nil:
	case a.cancelLoad != nil:
		message = paint.Dim.Text("reloading…")
	case a.loadErr != nil:
		cause, _, _ := strings.Cut(a.loadErr.Error(), "\n")
		message = paint.Unsteady.Text("showing the last good state: " + cause)
	}
	return inRule(message, a.width)
}

func inRule(text paint.Line, width int) paint.Line {
	if text == nil {
		return paint.Rule(width)
	}
	line := paint.Spaced(1, paint.Rule(1), text.Cut(width-4), paint.Rule(1))
	return paint.Join(line, paint.Rule(width-line.Width()))
}

func (a *app) hints() paint.Line {
	var help paint.Line
	if a.textEntry() == nil && a.top() != nil {
		help = paint.Join(paint.Hint("?", "help"), paint.Gap(1))
	}
	return paint.Spread(paint.Join(paint.Gap(1), hintsOf(a.actions(), a.width-help.Width()-3)), help, a.width)
}

func hintsOf(actions []action, width int) paint.Line {
	var hints []paint.Line
	for _, candidate := range actions {
		if candidate.hint != "" && candidate.Enabled() {
			hints = append(hints, paint.Hint(candidate.Help().Key, candidate.hint))
		}
	}
	return paint.Fitting(width, 2, hints...)
}

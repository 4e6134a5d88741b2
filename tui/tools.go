package tui

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// Tools are what the explorer may do beyond reading and reviewing a workspace. Any may be nil.
type Tools struct {
	// Adapters reads which adapters there are. It runs none.
	Adapters func() (Adapters, error)
	// HasTestRunners reports whether, at the last load, the adapters ran the implementations' own tests. It needs Adapters.
	HasTestRunners func() bool
	// Edit has the terminal while it lets the user edit a fixture, and then seals the corpus.
	// If it returns fixtures, their edits need a decision, and nothing was sealed.
	Edit func(context.Context, *model.Fixture) (unrevised []string, err error)
	// Revise gives the edited fixtures their next revision with a decision, and seals the corpus. Edit needs it.
	Revise func(ctx context.Context, decision string) error
	// Accept makes an implementation's answer, or with none named the one that all agree on, the reference of all the cases or of none.
	Accept func(ctx context.Context, cases []*compare.Case, from, decision string) error
	// Evidence reads what the workspace holds for a bundle. Where it names a folder for one, the next two are needed.
	Evidence func(context.Context, *model.Corpus) Evidence
	// StartEvidence writes a file to fill in for each piece of evidence that has none, and returns their paths.
	StartEvidence func(context.Context) (paths []string, err error)
	// CreateBundle writes the evidence bundle to a folder, and returns its decision as lines of text.
	CreateBundle func(ctx context.Context, folder string) (decision string, err error)
	// Suspend serves Ctrl+Z. It returns when the process goes on, or at once with why it cannot stop.
	Suspend func() error
}

// Adapters are a workspace's adapters as they were declared at one moment.
type Adapters struct {
	// Commands holds, by implementation, every command that running its adapter starts.
	Commands map[string][]string
	// Run runs each implementation in ids on its fixture ids, or on all fixtures if it has none.
	// It saves the results as they come, and sums them up in a line.
	Run func(ctx context.Context, ids map[string][]string, progress Progress) (summary string, passed bool, err error)
	// Repeat has some implementations answer a fixture so many times, each in a fresh process, and keeps what it finds in history.
	// With an error it still returns the answers of those that had finished, or else nil.
	Repeat func(ctx context.Context, fixture *model.Fixture, implementations []string, repeats int, progress Progress) (*compare.Case, error)
	// Shrink returns a draft with the smallest input found that shows what a fixture does. Once ctx ends, that is the best so far.
	Shrink func(ctx context.Context, fixture *model.Fixture, progress Progress) (*compare.Case, error)
}

// ErrNotRecorded is wrapped by an error of [Adapters.Run] if a run's results were saved, but could not be added to history.
var ErrNotRecorded = errors.New("the results are saved, but not recorded in history")

// Progress is told what is being done, and how far that has come. total is 0 where that is not known.
type Progress func(text string, done, total int)

// readAdapters returns the adapters, or tells the user why they cannot be run now.
func (a *app) readAdapters() (adapters Adapters, ok bool) {
	if a.task != nil {
		a.warn("still at work; x stops that")
		return adapters, false
	}
	adapters, err := a.tools.Adapters()
	if err != nil {
		a.showError("The adapters cannot be run", err)
	}
	return adapters, err == nil
}

// startIfApproved starts work that runs some implementations' adapters. It first asks the user to approve any command that is new to them.
func (a *app) startIfApproved(adapters Adapters, implementations []string, work func(context.Context, Progress) outcome) tea.Cmd {
	if slices.ContainsFunc(implementations, func(name string) bool { return !slices.Equal(a.approved[name], adapters.Commands[name]) }) {
		a.push(newApproval(a, adapters.Commands, work))
		return nil
	}
	return a.startTask(work)
}

// newApproval shows the commands that a workspace would have run, since it may be a stranger's.
func newApproval(a *app, commands map[string][]string, work func(context.Context, Progress) outcome) *sheet {
	compose := func(width int) []paint.Line {
		lines := append(paint.Paragraph(paint.Gap(1), paint.Plain.Text("This workspace's triptych.toml gives these commands. They run as you, in its folder."), width), nil)
		for _, name := range slices.Sorted(maps.Keys(commands)) {
			heading := paint.Bold.Text(" " + name)
			if len(a.approved) > 0 && !slices.Equal(a.approved[name], commands[name]) {
				heading = paint.Spaced(2, heading, paint.Unsteady.Text("changed"))
			}
			lines = append(lines, heading)
			for _, command := range commands[name] {
				lines = append(lines, paint.Hang(paint.Dim.Text("   $ "), paint.Accent.Text(command).Fold(width-6))...)
			}
		}
		return lines
	}
	approve := func() tea.Cmd {
		a.pop()
		a.approved = commands
		return a.startTask(work)
	}
	return &sheet{pager{compose: compose}, "Run the adapters?", []action{
		onCmd("run them, now and until they change", approve, "y").hinted("run them"),
		on("run nothing", a.pop, "esc", "n", "backspace").hinted("cancel"),
	}}
}

// showError gives an error of several lines, such as a build's, a page of its own.
func (a *app) showError(title string, err error) {
	if !strings.Contains(err.Error(), "\n") && len(err.Error()) < a.width-4 {
		a.warn(err.Error())
		return
	}
	a.showSheet(title, func(width int) (lines []paint.Line) {
		for i, line := range strings.Split(err.Error(), "\n") {
			style := paint.Plain
			if i == 0 {
				style = paint.Bad
			}
			lines = append(lines, paint.Hang(paint.Gap(1), style.Text(line).Fold(width-1))...)
		}
		return lines
	})
}

// showLines gives some lines a page of their own. A long one wraps beneath its indent.
func (a *app) showLines(title string, texts []string) {
	a.showSheet(title, func(width int) (lines []paint.Line) {
		for _, text := range texts {
			words := strings.TrimLeft(text, " ")
			lines = append(lines, paint.Paragraph(paint.Gap(1+len(text)-len(words)), paint.Plain.Text(words), width)...)
		}
		return lines
	})
}

// fixtureTools returns the keys that try, edit and shrink a fixture. They are disabled if k is nil.
func (a *app) fixtureTools(k *compare.Case) []action {
	return []action{
		onCmd("try the fixture "+model.Number(tries)+" times in fresh processes, to see if it is flaky", func() tea.Cmd { return a.try(k) }, "T").hinted("try").when(k != nil && a.canSendInputs()),
		onCmd("open the fixture in $EDITOR, and seal the corpus afterwards", func() tea.Cmd { return a.edit(k) }, "E").hinted("edit").when(k != nil && a.tools.Edit != nil && a.comparison.Corpus.TakesRevisions()),
		onCmd("shrink the input to the least on which they still disagree", func() tea.Cmd { return a.shrink(k) }, "S").hinted("shrink").when(k != nil && a.canSendInputs() && k.Class != compare.Pass),
	}
}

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

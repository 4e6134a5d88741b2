package tui

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare/view"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// action is what a key does. The hints and the help are made from the same
// list as the dispatch, so they cannot disagree with it.
type action struct {
	key.Binding
	run func() tea.Cmd
	// hint is the short form for the footer; empty keeps the action to the help.
	hint string
}

// on binds keys to work that is done at once. The first key names the action.
func on(help string, do func(), keys ...string) action {
	return onCmd(help, func() tea.Cmd { do(); return nil }, keys...)
}

// onCmd binds keys to work that goes on in the background.
func onCmd(help string, run func() tea.Cmd, keys ...string) action {
	return action{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(keyName(keys[0]), help)), run: run}
}

func (a action) hinted(hint string) action {
	a.hint = hint
	return a
}

// named sets how the footer spells the key, where one hint stands for several.
func (a action) named(name string) action {
	a.SetHelp(name, a.Help().Desc)
	return a
}

func (a action) when(enabled bool) action {
	a.SetEnabled(enabled)
	return a
}

func keyName(name string) string {
	if spelled, ok := map[string]string{" ": "space", "up": "↑", "down": "↓", "left": "←", "right": "→"}[name]; ok {
		return spelled
	}
	return name
}

// mover is anything with a cursor or a scroll position.
type mover interface {
	Move(delta int)
	Page() int
}

func movement(m mover) []action {
	const farthest = math.MaxInt32 / 2
	return []action{
		on("down", func() { m.Move(1) }, "down", "j"),
		on("up", func() { m.Move(-1) }, "up", "k"),
		on("a page down", func() { m.Move(m.Page()) }, "pgdown", "ctrl+d", "ctrl+f"),
		on("a page up", func() { m.Move(-m.Page()) }, "pgup", "ctrl+u", "ctrl+b"),
		on("to the top", func() { m.Move(-farthest) }, "g", "home"),
		on("to the bottom", func() { m.Move(farthest) }, "G", "end"),
	}
}

// textEntry is a screen with a text field. It gets every key that its actions do not use, and the global keys are off.
type textEntry interface {
	typed(tea.KeyMsg)
	actions() []action
}

func (a *app) textEntry() textEntry {
	if a.prompt != nil {
		return a.prompt
	}
	t, _ := a.top().(textEntry)
	return t
}

func (a *app) actions() []action {
	always := []action{
		onCmd("quit at once", func() tea.Cmd { return tea.Quit }, "ctrl+c"),
		onCmd("suspend", a.suspend, "ctrl+z"),
	}
	quit := onCmd("quit", func() tea.Cmd { return tea.Quit }, "q").hinted("quit")
	switch {
	case a.textEntry() != nil:
		return slices.Concat(a.textEntry().actions(), always)
	case a.top() == nil:
		return append(always, quit)
	}
	runAll := onCmd("run every fixture, as a report needs to pass", a.runAll, "ctrl+r").when(a.canRun())
	if len(a.stack) == 0 && a.home.bar.chosen == runTab {
		runAll = runAll.hinted("run everything")
	}
	return slices.Concat(a.top().actions(), []action{
		onCmd("undo the last decision", a.undo, "U").when(len(a.undoable) > 0),
		onCmd("read the files again", a.load, "r"),
		runAll,
		on("stop the work under way", func() { a.task.stop() }, "x").when(a.task != nil),
		on("this help", a.showHelp, "?"),
		quit,
	}, always)
}

// pressAll takes a key message, which holds several characters when they come in a burst.
func (a *app) pressAll(msg tea.KeyMsg) tea.Cmd {
	if msg.Type != tea.KeyRunes || msg.Paste {
		return a.press(msg)
	}
	var commands []tea.Cmd
	for _, r := range msg.Runes {
		if r != 0 { // Windows reports a press of Alt or Ctrl as a zero
			commands = append(commands, a.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt}))
		}
	}
	return tea.Batch(commands...)
}

func isAltLetter(msg tea.KeyMsg) bool {
	return msg.Alt && msg.Type == tea.KeyRunes && msg.Runes[0] < utf8.RuneSelf && (unicode.IsLetter(msg.Runes[0]) || unicode.IsDigit(msg.Runes[0]))
}

func (a *app) press(msg tea.KeyMsg) tea.Cmd {
	a.notice = nil
	if msg.Type == tea.KeyRunes && !isAltLetter(msg) {
		msg.Alt = false // Windows reports Alt with what AltGr types, as for @ [ \ on many keyboards
	}
	for _, candidate := range a.actions() {
		if key.Matches(msg, candidate.Binding) {
			return candidate.run()
		}
	}
	// A field would take any other Alt key for its letter.
	editing := textinput.DefaultKeyMap
	if t := a.textEntry(); t != nil && (!isAltLetter(msg) || key.Matches(msg, editing.WordBackward, editing.WordForward, editing.DeleteWordForward)) {
		t.typed(msg)
	}
	return nil
}

func (a *app) mouse(msg tea.MouseMsg) {
	const wheelRows = 3
	if a.top() == nil || a.textEntry() != nil || msg.Action != tea.MouseActionPress {
		return
	}
	switch msg.Button {
	case tea.MouseButtonWheelDown, tea.MouseButtonWheelUp:
		arrow := tea.KeyMsg{Type: tea.KeyDown}
		if msg.Button == tea.MouseButtonWheelUp {
			arrow.Type = tea.KeyUp
		}
		for range wheelRows {
			a.press(arrow)
		}
	case tea.MouseButtonLeft:
		a.top().click(msg.X, msg.Y)
	default:
	}
}

func (a *app) showHelp() {
	actions := a.actions()
	a.showSheet("Help", func(width int) []paint.Line {
		return slices.Concat(
			[]paint.Line{paint.Heading("Keys on this screen")}, keyTable(actions, width),
			[]paint.Line{nil}, pages.Draw(view.Page{view.Legend()}, width),
			[]paint.Line{nil, paint.Heading("Filters, after /")}, paint.Table(width, queryExamples()...))
	})
}

// keyOrder puts each key beside its opposite. A key that it lacks comes first.
var keyOrder = strings.Fields(`enter esc right left n N < > ] [ tab shift+tab z Z b B a i v e / d space u U R T ctrl+r x E S A C W w y Y
	1 2 3 4 5 6 7 8 down up pgdown pgup g G r ? q ctrl+c ctrl+z`)

func keyTable(actions []action, width int) []paint.Line {
	place := func(a action) int { return slices.Index(keyOrder, strings.Replace(a.Keys()[0], " ", "space", 1)) }
	var rows [][]paint.Line
	for _, candidate := range slices.SortedStableFunc(slices.Values(actions), func(a, b action) int { return place(a) - place(b) }) {
		if !candidate.Enabled() {
			continue
		}
		keys := slices.Clone(candidate.Keys())
		for i := range keys {
			keys[i] = keyName(keys[i])
		}
		rows = append(rows, []paint.Line{paint.Accent.Text(strings.Join(keys, " ")), paint.Plain.Text(candidate.Help().Desc)})
	}
	return paint.Table(width, rows...)
}

func queryExamples() [][]paint.Line {
	example := func(query, meaning string) []paint.Line {
		return []paint.Line{paint.Accent.Text(query), paint.Plain.Text(meaning)}
	}
	return [][]paint.Line{
		example("scope order", "both words, in the id or title"),
		example("rust:fail  rust:!pass", "by one implementation's status"),
		example("odd:rust", "only rust differs from the others"),
		example("class:failed  rule:leak", "by class, by rule"),
		example("diff:order  path:scopes", "by the kind or the place of a difference"),
		example("rust:diff:order  rust:path:scopes", "the same, in one implementation's answer"),
		example("input:localhost  actual:null", "by text in the input, or in an answer"),
		example("folder:  tag:  regression:  kind:", "by what the fixture says of itself"),
		example("expects:  uses:  boundary:", "by the failure, type or limit that it tests"),
		example("change:regressed  rust:regressed", "since the baseline"),
		example("is:broken  is:flaky  is:flipping  broke:COMMIT", "by history"),
		example("is:unreviewed  is:stale  is:resolved", "by decision"),
		example("a or not (b c)", "or, not and parentheses"),
	}
}

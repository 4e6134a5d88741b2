package tui

import (
	"errors"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare/query"
	"triptych/tui/internal/paint"
)

// prompt is a line typed in place of the hints. Any of its functions may be nil.
type prompt struct {
	sign, placeholder string
	// changed follows each edit; its error is shown, and keeps enter from closing the prompt.
	changed  func(text string) error
	accepted func(text string)
	// start follows accepted, for work that goes on in the background.
	start func(text string) tea.Cmd
	// cancelled follows esc, and moved the arrow keys.
	cancelled func()
	moved     func(delta int)
	// complete returns the ways to finish text, each replacing text[start:].
	complete func(text string) (start int, choices []string)

	app   *app
	input textinput.Model
	err   error
	// stem and choices are what tab cycles through; chosen is -1 before the first.
	stem, rest string
	choices    []string
	chosen     int
	// submitted is set if enter was pressed since the last edit.
	submitted bool
}

func newField(placeholder, text string) textinput.Model {
	field := textinput.New()
	field.Prompt, field.Placeholder = "", placeholder
	field.Cursor.SetMode(cursor.CursorStatic)
	field.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	field.SetValue(text)
	return field
}

func drawField(field *textinput.Model, theme *paint.Theme, width int) paint.Line {
	field.Width = max(width-1, 1)
	field.PlaceholderStyle = theme.Lipgloss(paint.Dim)
	field.Cursor.Style = theme.Lipgloss(paint.Plain)
	field.SetCursor(field.Position()) // scrolls to the new width
	return paint.Widget(field.View())
}

func (a *app) ask(p *prompt, text string) {
	p.app = a
	p.input = newField(p.placeholder, text)
	p.input.Focus()
	p.suggest()
	a.prompt = p
}

func (p *prompt) actions() []action {
	return []action{
		onCmd("accept", p.accept, "enter").hinted("done"),
		on("cancel", p.cancel, "esc").hinted("cancel"),
		on("complete", func() { p.cycle(1) }, "tab").when(len(p.choices) > 0),
		on("complete backwards", func() { p.cycle(-1) }, "shift+tab").when(len(p.choices) > 0),
		on("down", func() { p.moved(1) }, "down").when(p.moved != nil),
		on("up", func() { p.moved(-1) }, "up").when(p.moved != nil),
	}
}

func (p *prompt) typed(msg tea.KeyMsg) {
	p.input, _ = p.input.Update(msg) // a static cursor has no commands
	p.edited()
	p.suggest()
}

func (p *prompt) edited() {
	p.submitted = false
	if p.changed != nil {
		p.err = p.changed(p.input.Value())
	}
}

func (p *prompt) suggest() {
	if p.complete == nil {
		return
	}
	text := []rune(p.input.Value())
	before := string(text[:p.input.Position()])
	start, choices := p.complete(before)
	p.stem, p.rest = before[:start], string(text[p.input.Position():])
	p.choices, p.chosen = choices, -1
}

func (p *prompt) cycle(direction int) {
	p.chosen = (max(p.chosen+direction, -1) + len(p.choices)) % len(p.choices)
	done := p.stem + p.choices[p.chosen]
	p.input.SetValue(done + p.rest)
	p.input.SetCursor(utf8.RuneCountInString(done))
	p.edited()
	if len(p.choices) == 1 {
		p.suggest()
	}
}

func (p *prompt) accept() tea.Cmd {
	p.submitted = true
	if p.err != nil {
		return nil
	}
	p.app.prompt = nil
	if p.accepted != nil {
		p.accepted(p.input.Value())
	}
	if p.start != nil {
		return p.start(p.input.Value())
	}
	return nil
}

func (p *prompt) cancel() {
	p.app.prompt = nil
	if p.cancelled != nil {
		p.cancelled()
	}
}

// draw returns the footer: choices or an error in the rule, and the line beneath.
func (p *prompt) draw(theme *paint.Theme, width int) []paint.Line {
	lead := paint.Accent.Text(" " + p.sign + " ")
	hints := paint.Join(hintsOf(p.actions(), width/3), paint.Gap(1))
	line := paint.Join(lead, drawField(&p.input, theme, width-lead.Width()-hints.Width()-2))
	above := []paint.Line{inRule(p.offer(width-4), width)}
	// A word that is only half typed is not an error yet.
	if p.err != nil && (len(p.choices) == 0 || p.submitted) {
		above = p.drawError(lead.Width(), width)
	}
	return append(above, paint.Spread(line, hints, width))
}

func (p *prompt) offer(width int) paint.Line {
	if len(p.choices) == 0 {
		return nil
	}
	parts := []paint.Line{paint.Accent.Text("tab")}
	for i := max(p.chosen-2, 0); i < len(p.choices); i++ {
		if i == p.chosen {
			parts = append(parts, paint.Bold.Text("["+p.choices[i]+"]"))
		} else {
			parts = append(parts, paint.Dim.Text(p.choices[i]))
		}
	}
	return paint.Spaced(2, parts...).Cut(width)
}

// drawError returns the message, over arrows to the text at fault.
func (p *prompt) drawError(indent, width int) []paint.Line {
	const maxLines = 3
	message := p.err.Error()
	rule := paint.Rule(width)
	if queryErr, ok := errors.AsType[*query.Error](p.err); ok {
		text := p.input.Value()
		culprit := paint.Plain.Text(text[queryErr.Start:queryErr.End])
		message = culprit.String() + ": " + queryErr.Message
		if paint.Plain.Text(text).Width() <= p.input.Width { // otherwise the field has scrolled
			rule = paint.Join(paint.Rule(indent+paint.Plain.Text(text[:queryErr.Start]).Width()), paint.Bad.Repeat("▼", max(culprit.Width(), 1)))
			rule = paint.Join(rule, paint.Rule(width-rule.Width()))
			message = queryErr.Message
		}
	}
	lines := paint.Bad.Sentence(message, width)
	return append(lines[:min(len(lines), maxLines)], rule)
}

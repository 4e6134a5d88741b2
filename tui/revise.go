package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/tui/internal/paint"
)

// revisionForm is what accepting and editing share: a page that shows what
// would change, over a field for the decision that governs the change.
type revisionForm struct {
	pager
	app      *app
	decision textinput.Model
	saving   bool
	err      error
}

var errNoDecision = errors.New("a fixture changes only by a governing decision (§12); name it")

func (f *revisionForm) setDecision(text string) {
	f.decision = newField("the governing decision, such as an erratum's number", text)
	f.decision.Focus()
}

func (f *revisionForm) typed(msg tea.KeyMsg) {
	if !f.saving {
		f.decision, _ = f.decision.Update(msg) // a static cursor has no commands
	}
}

// submit calls write with the decision, and then onSaved and a reload. Once begun, write finishes even if the user quits.
func (f *revisionForm) submit(write func(ctx context.Context, decision string) error, onSaved func()) tea.Cmd {
	decision := strings.TrimSpace(f.decision.Value())
	if decision == "" {
		f.err = errNoDecision
		return nil
	}
	f.saving = true
	return f.app.store(func() error { return write(context.WithoutCancel(f.app.ctx), decision) }, func(err error) tea.Cmd {
		f.saving = false
		f.err = err
		if err != nil {
			return nil
		}
		onSaved()
		return f.app.load()
	})
}

// drawForm returns the title, the page, any other fields, the decision and any error.
func (f *revisionForm) drawForm(title paint.Line, width, height int, fields ...paint.Line) []paint.Line {
	label := paint.Join(paint.Accent.Text("▌"), paint.Dim.Text(" decision  "))
	head := []paint.Line{title, paint.Rule(width)}
	foot := append([]paint.Line{paint.Rule(width)}, fields...)
	foot = append(foot, paint.Join(label, drawField(&f.decision, f.app.theme, width-label.Width()-1)))
	if f.err != nil {
		for line := range strings.Lines(f.err.Error()) {
			foot = append(foot, paint.Paragraph(paint.Gap(2), paint.Bad.Text(strings.TrimSpace(line)), width-1)...)
		}
		foot = foot[:min(len(foot), height-3)]
	}
	return slices.Concat(head, f.draw(width, height-len(head)-len(foot)), foot)
}

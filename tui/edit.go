package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/tui/internal/paint"
)

// edit hands the terminal to the user's editor.
func (a *app) edit(k *compare.Case) tea.Cmd {
	var unrevised []string
	work := func() (err error) {
		unrevised, err = a.tools.Edit(a.ctx, k.Fixture)
		return err
	}
	return a.handOver(work, func(err error) tea.Cmd {
		switch {
		case err != nil:
			a.showFault("The corpus is not sealed", err)
		case len(unrevised) > 0:
			a.askRevision(unrevised)
		default:
			a.say("sealed; R reruns it")
		}
		return a.load()
	})
}

// reviseForm asks for the decision behind edits that cannot be sealed without one.
type reviseForm struct {
	pager
	app      *app
	decision textinput.Model
	saving   bool
	fault    error
}

func (a *app) askRevision(ids []string) {
	form := &reviseForm{app: a, decision: newDecisionField("")}
	form.compose = func(width int) []paint.Line {
		const why = "An answered fixture changes only by a governing decision. Name it, and each of these gets its next revision:"
		lines := append(paint.Paragraph(paint.Gap(1), paint.Plain.Text(why), width-1), nil)
		for _, id := range ids {
			lines = append(lines, paint.Bold.Text("   "+id))
		}
		return lines
	}
	a.push(form)
}

func (f *reviseForm) actions() []action {
	if f.saving {
		return nil
	}
	return []action{
		onCmd("raise the revision and seal the corpus", f.save, "enter").hinted("revise and seal"),
		on("keep the edit, and leave the corpus unsealed", f.cancel, "esc").hinted("leave unsealed"),
		on("down", func() { f.Move(1) }, "down"),
		on("up", func() { f.Move(-1) }, "up"),
	}
}

func (f *reviseForm) typed(msg tea.KeyMsg) {
	if !f.saving {
		f.decision, _ = f.decision.Update(msg) // with a still cursor it has no commands
	}
}

func (f *reviseForm) cancel() {
	f.app.pop()
	f.app.warn("not sealed; press E to undo the edit or to name a decision")
}

func (f *reviseForm) save() tea.Cmd {
	a := f.app
	decision := strings.TrimSpace(f.decision.Value())
	if decision == "" {
		f.fault = errNoDecision
		return nil
	}
	f.saving = true
	// Once begun it is finished, even if the user quits.
	revise := func() error { return a.tools.Revise(context.WithoutCancel(a.ctx), decision) }
	return a.storeThen(revise, func(err error) tea.Cmd {
		f.saving = false
		f.fault = err
		if err != nil {
			return nil
		}
		a.pop()
		a.say("revised and sealed; R reruns it")
		return a.load()
	})
}

func (f *reviseForm) draw(width, height int) []paint.Line {
	head := []paint.Line{(paint.Accent | paint.Bold).Text(" This edit needs a decision"), paint.Rule(width)}
	foot := []paint.Line{paint.Rule(width), drawDecisionField(&f.decision, f.app.theme, width)}
	if f.fault != nil {
		foot = append(foot, faultLines(f.fault, width)...)
		foot = foot[:min(len(foot), height-3)]
	}
	return slices.Concat(head, f.pager.draw(width, height-len(head)-len(foot)), foot)
}

var errNoDecision = errors.New("a fixture changes only by a governing decision (§12); name it")

func newDecisionField(text string) textinput.Model {
	field := newField("the governing decision, such as an erratum's number", text)
	field.Focus()
	return field
}

func drawDecisionField(field *textinput.Model, theme *paint.Theme, width int) paint.Line {
	label := paint.Join(paint.Accent.Text("▌"), paint.Dim.Text(" decision  "))
	return paint.Join(label, drawField(field, theme, width-label.Width()-1))
}

func faultLines(fault error, width int) (lines []paint.Line) {
	for line := range strings.Lines(fault.Error()) {
		lines = append(lines, paint.Paragraph(paint.Gap(2), paint.Bad.Text(strings.TrimSpace(line)), width-1)...)
	}
	return lines
}

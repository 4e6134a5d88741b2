package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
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

// drawRevision shows what a fixture's next revision changes.
func drawRevision(k *compare.Case, next *model.Fixture, width int) []paint.Line {
	revisions := paint.Dim.Text("revision " + k.Fixture.Revision.String() + " → " + next.Revision.String())
	lines := []paint.Line{paint.Spaced(2, paint.Bold.Text(" "+next.ID), revisions)}
	for _, effect := range view.RevisionEffects(k.Fixture, next) {
		lines = append(lines, paint.Unsteady.Sentence(effect, width)...)
	}
	return append(lines, printTree(view.RevisionTree(k, next), ShowOptions{Width: width, brief: true})...)
}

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
			a.showError("The corpus is not sealed", err)
		case len(unrevised) > 0:
			a.askRevision(unrevised)
		default:
			a.say("sealed; R reruns it")
		}
		return a.load()
	})
}

// editForm asks for the decision behind edits that cannot be sealed without one.
type editForm struct{ revisionForm }

func (a *app) askRevision(ids []string) {
	form := &editForm{revisionForm{app: a}}
	form.setDecision("")
	form.compose = func(width int) []paint.Line {
		const why = "An answered fixture changes only by a governing decision. Name it, and each of these gets its next revision:"
		lines := append(paint.Plain.Sentence(why, width), nil)
		for _, id := range ids {
			lines = append(lines, paint.Bold.Text("   "+id))
		}
		return lines
	}
	a.push(form)
}

func (f *editForm) actions() []action {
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

func (f *editForm) cancel() {
	f.app.pop()
	f.app.warn("not sealed; press E to undo the edit or to name a decision")
}

func (f *editForm) save() tea.Cmd {
	return f.submit(f.app.tools.Revise, func() {
		f.app.pop()
		f.app.say("revised and sealed; R reruns it")
	})
}

func (f *editForm) draw(width, height int) []paint.Line {
	return f.drawForm(paint.Heading("This edit needs a decision"), width, height)
}

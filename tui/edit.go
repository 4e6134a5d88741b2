package tui

import (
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

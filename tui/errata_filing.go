package tui

import (
	"errors"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// filingForm asks where a draft was filed, beneath the screen that shows it.
type filingForm struct {
	app   *app
	under screen
	// draft keeps the evidence that the user saw, so a reload meanwhile makes the decisions stale.
	draft  *view.Draft
	state  view.DraftState
	link   textinput.Model
	saving bool
	err    error
}

func (a *app) askFiling(draft *view.Draft) {
	if !draft.HasGrounds() {
		a.warn("it is decided as no fault of the reference; d changes that")
		return
	}
	form := &filingForm{app: a, under: a.top(), draft: draft, state: draft.State(), link: newField("the issue's address", model.Escape(draft.Link()))}
	form.link.Focus()
	a.push(form)
}

func (f *filingForm) actions() []action {
	if f.saving {
		return nil
	}
	return []action{
		onCmd("save", f.save, "enter").hinted("save"),
		on("cancel", f.app.pop, "esc").hinted("cancel"),
	}
}

func (f *filingForm) typed(msg tea.KeyMsg) {
	if !f.saving {
		f.link, _ = f.link.Update(msg) // a static cursor has no commands
	}
}

func (f *filingForm) save() tea.Cmd {
	a := f.app
	link := strings.TrimSpace(entered(f.link, f.draft.Link()))
	if link == "" {
		f.err = errors.New("give the address at which you filed it")
		return nil
	}
	answers, decisions := f.draft.Filing(link)
	before := a.undoEntries(answers)
	f.saving = true
	return a.record(func() []model.Decision { return decisions }, func(err error) {
		f.saving = false
		f.err = err
		if err != nil {
			return
		}
		a.pop()
		a.undoable = append(a.undoable, before)
		a.notice = paint.Spaced(2, paint.Good.Text("marked as filed"), paint.Hint("U", "undo"))
	})
}

func (f *filingForm) draw(width, height int) []paint.Line {
	label := paint.Join(paint.Accent.Text("▌"), paint.Dim.Text(" link  "))
	form := []paint.Line{
		inRule(paint.Spaced(1, (paint.Accent|paint.Bold).Text("Mark as filed:"), paint.Bold.Text(f.draft.Title())), width),
		paint.Join(label, drawField(&f.link, f.app.theme, width-label.Width()-1)),
	}
	switch {
	case f.err != nil:
		form = append(form, paint.Paragraph(paint.Gap(2), paint.Bad.Text(f.err.Error()), width-1)...)
	case f.state == view.DraftUndecided:
		note := "This also decides its undecided answers as " + f.draft.DefaultRuling().Words() + "."
		form = append(form, paint.Paragraph(paint.Gap(2), paint.Unsteady.Text(note), width-1)...)
	}
	return append(paint.Fill(f.under.draw(width, height), height-len(form)), form...)
}

func (*filingForm) click(int, int) {}
func (*filingForm) refresh()       {}

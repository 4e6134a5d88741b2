package tui

import (
	"cmp"
	"context"
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// acceptForm shows what accepting would change in some fixtures, and asks for the decision.
type acceptForm struct {
	revisionForm
	cases []*compare.Case
	// from is whose answer to take; empty for the one that all agree on.
	from string
}

func (a *app) canAccept() bool {
	return a.tools.Accept != nil && a.comparison.Corpus.TakesRevisions()
}

// askAcceptance opens the form, with the link or the note of a decision that calls the first case an erratum.
// All implementations must agree, even if only one is shown.
func (a *app) askAcceptance(cases ...*compare.Case) {
	form := &acceptForm{revisionForm: revisionForm{app: a}}
	for _, k := range cases {
		form.cases = append(form.cases, a.loaded.Cases[k.Index])
	}
	var known string
	if review := a.reviews.Of(cases[0]); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
		known = cmp.Or(review.Decision.Link, review.Decision.Note)
	}
	form.setDecision(model.Escape(known))
	form.compose = form.changes
	a.push(form)
}

// changes draws the revisions that can be made, after the reason for each that cannot.
func (f *acceptForm) changes(width int) []paint.Line {
	var obstacles []paint.Line
	var revisions [][]paint.Line
	for _, k := range f.cases {
		next, err := k.NextRevision(f.from, "")
		if err != nil {
			obstacles = append(obstacles, paint.Unsteady.Sentence(k.Fixture.ID+" stays as it is: "+err.Error(), width)...)
			continue
		}
		revisions = append(revisions, drawRevision(k, next, width))
	}
	return append(obstacles, paint.Stack(revisions...)...)
}

func (f *acceptForm) turn(direction int) {
	choices := append([]string{""}, f.cases[0].Comparison().Corpus.Implementations...)
	f.from = cycle(choices, f.from, direction)
	f.err = nil
	f.refresh()
}

func (f *acceptForm) actions() []action {
	if f.saving {
		return nil
	}
	return []action{
		onCmd("write the revision and seal the corpus", f.save, "enter").hinted("accept"),
		on("take another implementation's answer", func() { f.turn(1) }, "tab").hinted("whose answer"),
		on("take another implementation's answer", func() { f.turn(-1) }, "shift+tab"),
		on("cancel", f.app.pop, "esc").hinted("cancel"),
		on("down", func() { f.Move(1) }, "down").named("↑↓").hinted("scroll"),
		on("up", func() { f.Move(-1) }, "up"),
		on("a page down", func() { f.Move(f.Page()) }, "pgdown"),
		on("a page up", func() { f.Move(-f.Page()) }, "pgup"),
	}
}

func (f *acceptForm) save() tea.Cmd {
	decision := strings.TrimSpace(f.decision.Value())
	var cases []*compare.Case
	for _, k := range f.cases {
		_, err := k.NextRevision(f.from, decision)
		if errors.Is(err, compare.ErrSameDecision) {
			f.err = errors.New("that decision is behind the present revision; another revision needs a new one (§12)")
			return nil
		}
		if err == nil { // the form has shown why the others stay as they are
			cases = append(cases, k)
		}
	}
	if len(cases) == 0 {
		f.err = errors.New("there is nothing to accept; tab takes one implementation's answer")
		return nil
	}
	return f.submit(func(ctx context.Context, _ string) error { return f.app.tools.Accept(ctx, cases, f.from, decision) }, func() {
		f.app.notice = paint.Good.Text("wrote " + model.Plural(len(cases), "revision"))
		if f.app.canRun() {
			f.app.notice = paint.Spaced(2, f.app.notice, paint.Hint("ctrl+r", "run everything again"))
		}
		f.app.pop()
	})
}

func (f *acceptForm) draw(width, height int) []paint.Line {
	subject := f.cases[0].Fixture.ID
	if count := len(f.cases); count > 1 {
		subject = model.Plural(count, "fixture")
	}
	title := paint.Spaced(1, paint.Heading("Accept"), paint.Bold.Text(subject))
	return f.drawForm(title, width, height, paint.Join(paint.Dim.Text("  answer    "), paint.Bold.Text(cmp.Or(f.from, "the one that all agree on"))))
}

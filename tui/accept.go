package tui

import (
	"cmp"
	"context"
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// acceptForm shows what accepting would change in one group of fixtures after another, and asks for the decision.
type acceptForm struct {
	revisionForm
	// groups are those not yet accepted, the current one first.
	groups [][]*compare.Case
	// from is whose answer to take; empty for the one that all agree on.
	from string
}

func (a *app) canAccept() bool {
	return a.tools.Accept != nil && a.comparison.Corpus.TakesRevisions()
}

// askAcceptance opens the form for some groups of cases. All implementations must agree, even if only one is shown.
func (a *app) askAcceptance(groups [][]*compare.Case) {
	form := &acceptForm{revisionForm: revisionForm{app: a}}
	for _, group := range groups {
		whole := make([]*compare.Case, len(group))
		for i, k := range group {
			whole[i] = a.loaded.Cases[k.Index]
		}
		form.groups = append(form.groups, whole)
	}
	form.compose = form.changes
	form.begin()
	a.push(form)
}

// begin starts on the current group, with the link or the note of a decision that calls it an erratum.
func (f *acceptForm) begin() {
	var known string
	if k := f.app.comparison.Case(f.groups[0][0].Fixture.ID); k != nil {
		if review := f.app.reviews.Of(k); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
			known = cmp.Or(review.Decision.Link, review.Decision.Note)
		}
	}
	f.from = ""
	f.top = 0
	f.err = nil
	f.setDecision(model.Escape(known))
	f.refresh()
}

// revisions returns the revisions that can be made, and the reason for each that cannot.
func (f *acceptForm) revisions() (revisions []*model.Fixture, obstacles []string) {
	for _, k := range f.groups[0] {
		if next, err := k.NextRevision(f.from, ""); err != nil {
			obstacles = append(obstacles, k.Fixture.ID+" stays as it is: "+err.Error())
		} else {
			revisions = append(revisions, next)
		}
	}
	return revisions, obstacles
}

func (f *acceptForm) changes(width int) (lines []paint.Line) {
	revisions, obstacles := f.revisions()
	for _, obstacle := range obstacles {
		lines = append(lines, paint.Unsteady.Sentence(obstacle, width)...)
	}
	for _, next := range revisions {
		now := f.groups[0][0].Comparison().Corpus.Fixture(next.ID)
		heading := paint.Spaced(2, paint.Bold.Text(" "+next.ID), paint.Dim.Text("revision "+now.Revision.String()+" → "+next.Revision.String()))
		// The heading and the form show these two, so the diff leaves them out.
		next.Revision, next.Decision = now.Revision, now.Decision
		lines = append(append(lines, heading), pages.Patch(export.RevisionDiff(now, next)[2:], width)...)
	}
	return lines
}

func (f *acceptForm) turn(direction int) {
	choices := append([]string{""}, f.groups[0][0].Comparison().Corpus.Implementations...)
	f.from = cycle(choices, f.from, direction)
	f.err = nil
	f.refresh()
}

// skip moves the current group to the end, and carries a typed decision over to the next.
func (f *acceptForm) skip() {
	typed := f.decision.Value()
	f.groups = append(f.groups[1:], f.groups[0])
	f.begin()
	if f.decision.Value() == "" {
		f.decision.SetValue(typed)
	}
}

func (f *acceptForm) actions() []action {
	if f.saving {
		return nil
	}
	return []action{
		onCmd("write the revision and seal the corpus", f.save, "enter").hinted("accept"),
		on("take another implementation's answer", func() { f.turn(1) }, "tab").hinted("whose answer"),
		on("take another implementation's answer", func() { f.turn(-1) }, "shift+tab"),
		on("leave these for later", f.skip, "ctrl+n").hinted("skip").when(len(f.groups) > 1),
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
	for _, k := range f.groups[0] {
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
		f.app.notice = paint.Spaced(2, paint.Good.Text("wrote "+model.Plural(len(cases), "revision")), paint.Hint("ctrl+r", "run everything again"))
		f.groups = f.groups[1:]
		if len(f.groups) == 0 {
			f.app.pop()
		} else {
			f.begin()
		}
	})
}

func (f *acceptForm) draw(width, height int) []paint.Line {
	subject := f.groups[0][0].Fixture.ID
	if count := len(f.groups[0]); count > 1 {
		subject = model.Plural(count, "fixture")
	}
	title := paint.Spaced(1, paint.Heading("Accept"), paint.Bold.Text(subject))
	if len(f.groups) > 1 {
		title = paint.Spread(title, paint.Dim.Text(model.Plural(len(f.groups)-1, "more draft")+" "), width)
	}
	return f.drawForm(title, width, height, paint.Join(paint.Dim.Text("  answer    "), paint.Bold.Text(cmp.Or(f.from, "the one that all agree on"))))
}

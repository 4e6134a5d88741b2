package tui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// acceptForm shows what accepting would change in one group of fixtures after another, and asks for the decision.
type acceptForm struct {
	pager
	app *app
	// groups are what is left to go through, with the one at hand first.
	groups [][]*compare.Case
	// from is whose answer to take; empty for the one that all agree on.
	from     string
	decision textinput.Model
	saving   bool
	fault    error
}

func (a *app) canAccept() bool {
	return a.tools.Accept != nil && a.comparison.Corpus.Imported == nil
}

// askAcceptance takes cases of the comparison on show. Agreement is always that of all implementations.
func (a *app) askAcceptance(groups [][]*compare.Case) {
	form := &acceptForm{app: a}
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

// begin starts on the group at hand, with the link or the note of a decision that calls it an erratum.
func (f *acceptForm) begin() {
	var known string
	if k := f.app.comparison.Case(f.groups[0][0].Fixture.ID); k != nil {
		if review := f.app.reviews.Of(k); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
			known = cmp.Or(review.Decision.Link, review.Decision.Note)
		}
	}
	f.from, f.top, f.fault, f.decision = "", 0, nil, newDecisionField(model.Escape(known))
	f.refresh()
}

// revisions returns those that can be made, and the cases that stand in the way of the rest.
func (f *acceptForm) revisions(decision string) (revisions []*model.Fixture, obstacles []string) {
	for _, k := range f.groups[0] {
		if next, err := k.NextRevision(f.from, decision); err != nil {
			obstacles = append(obstacles, k.Fixture.ID+" stays as it is: "+err.Error())
		} else {
			revisions = append(revisions, next)
		}
	}
	return revisions, obstacles
}

func (f *acceptForm) changes(width int) (lines []paint.Line) {
	revisions, obstacles := f.revisions("")
	for _, obstacle := range obstacles {
		lines = append(lines, paint.Paragraph(paint.Gap(1), paint.Unsteady.Text(obstacle), width-1)...)
	}
	for _, next := range revisions {
		now := f.groups[0][0].Comparison().Corpus.Fixture(next.ID)
		heading := paint.Spaced(2, paint.Bold.Text(" "+next.ID), paint.Dim.Text("revision "+now.Revision.String()+" → "+next.Revision.String()))
		// The heading and the form tell these, which leaves the room to the reference.
		next.Revision, next.Decision = now.Revision, now.Decision
		lines = append(append(lines, heading), pages.Patch(export.RevisionDiff(now, next)[2:], width)...)
	}
	return lines
}

func (f *acceptForm) turn(direction int) {
	choices := append([]string{""}, f.groups[0][0].Comparison().Corpus.Implementations...)
	f.from, f.fault = choices[(slices.Index(choices, f.from)+direction+len(choices))%len(choices)], nil
	f.refresh()
}

// skip keeps a decision that was typed for the next group.
func (f *acceptForm) skip() {
	typed := f.decision.Value()
	f.groups = append(f.groups[1:], f.groups[0])
	if f.begin(); f.decision.Value() == "" {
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

func (f *acceptForm) typed(msg tea.KeyMsg) {
	if !f.saving {
		f.decision, _ = f.decision.Update(msg) // with a still cursor it has no commands
	}
}

func (f *acceptForm) repeatsDecision(k *compare.Case, decision string) bool {
	_, err := k.NextRevision(f.from, decision)
	return errors.Is(err, compare.ErrSameDecision)
}

func (f *acceptForm) save() tea.Cmd {
	a, decision := f.app, strings.TrimSpace(f.decision.Value())
	revisions, _ := f.revisions(decision)
	switch {
	case slices.ContainsFunc(f.groups[0], func(k *compare.Case) bool { return f.repeatsDecision(k, decision) }):
		f.fault = errors.New("that decision is behind the present revision; another revision needs a new one (§12)")
		return nil
	case len(revisions) == 0:
		f.fault = errors.New("there is nothing to accept; tab takes one implementation's answer")
		return nil
	case decision == "":
		f.fault = errNoDecision
		return nil
	}
	f.saving = true
	// Once begun it is finished, even if the user quits.
	return a.storeThen(func() error { return a.tools.Accept(context.WithoutCancel(a.ctx), revisions) }, func(err error) tea.Cmd {
		if f.saving, f.fault = false, err; err != nil {
			return nil
		}
		a.notice = paint.Spaced(2, paint.Good.Text("wrote "+model.Plural(len(revisions), "revision")), hint("ctrl+r", "run everything again"))
		if f.groups = f.groups[1:]; len(f.groups) == 0 {
			a.pop()
		} else {
			f.begin()
		}
		return a.load()
	})
}

func (f *acceptForm) draw(width, height int) []paint.Line {
	subject, left := f.groups[0][0].Fixture.ID, paint.Line(nil)
	if count := len(f.groups[0]); count > 1 {
		subject = model.Plural(count, "fixture")
	}
	if len(f.groups) > 1 {
		left = paint.Dim.Text(model.Plural(len(f.groups)-1, "more draft") + " ")
	}
	foot := []paint.Line{
		paint.Rule(width),
		paint.Join(paint.Dim.Text("  answer    "), paint.Bold.Text(cmp.Or(f.from, "the one that all agree on"))),
		drawDecisionField(&f.decision, f.app.theme, width),
	}
	if f.fault != nil {
		foot = append(foot, faultLines(f.fault, width)...)
		foot = foot[:min(len(foot), height-3)]
	}
	head := []paint.Line{paint.Spread(paint.Spaced(1, (paint.Accent|paint.Bold).Text(" Accept"), paint.Bold.Text(subject)), left, width), paint.Rule(width)}
	return slices.Concat(head, f.pager.draw(width, height-len(head)-len(foot)), foot)
}

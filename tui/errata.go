package tui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/export"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// errata lists the drafts to file, with the one at the cursor drawn for reading.
type errata struct {
	// The rows are the errata, open and then applied, and then each implementation's bug reports. They are made when first needed.
	paint.List[draftRow]
	made bool
	app  *app
	// reader scrolls through the draft at the cursor, and was last made for the row at readerAt.
	reader   pager
	readerAt int
	// enlarged gives the reader the whole tab.
	enlarged bool
	// listWidth is the width at which the list was last drawn.
	listWidth int
}

// draftRow is a draft or, if that is nil, an applied erratum.
type draftRow struct {
	draft   *view.Draft
	applied *view.AppliedErratum
	state   view.DraftState
	// whose is the implementation that a bug report is for; empty for an erratum.
	whose   string
	subject string
	ids     []string
}

func newErrata(a *app) *errata {
	e := &errata{app: a}
	e.reader.compose = func(width int) []paint.Line { return drawDraftRow(e.Current(), width) }
	return e
}

func (e *errata) refresh() { e.made = false }

// makeRows keeps the cursor with its draft's first fixture, so that it follows an erratum that is applied.
func (e *errata) makeRows() {
	if e.made {
		return
	}
	a, at := e.app, e.Current()
	drafting := view.Drafting{Comparison: a.comparison, Reviews: a.reviews, Shrunk: a.shrunk}
	if a.canRun() {
		adapters, _ := a.tools.Adapters() // without them, no draft says how to replay
		drafting.Runnable = slices.Collect(maps.Keys(adapters.Commands))
	}
	e.Rows = draftRows(drafting)
	for _, erratum := range view.AppliedErrata(a.reviews) {
		row := draftRow{applied: erratum, state: view.DraftApplied, subject: erratum.Subject()}
		for _, fixture := range erratum.Fixtures {
			row.ids = append(row.ids, fixture.FixtureID)
		}
		e.Rows = append(e.Rows, row)
	}
	for _, name := range a.comparison.Corpus.Implementations {
		drafting.Implementation = name
		e.Rows = append(e.Rows, draftRows(drafting)...)
	}
	if at.ids != nil {
		e.PointAt(func(row draftRow) bool { return row.whose == at.whose && slices.Contains(row.ids, at.ids[0]) })
	}
	e.Move(0)
	e.reader.refresh()
	e.made = true
}

func draftRows(drafting view.Drafting) (rows []draftRow) {
	for _, d := range drafting.Drafts(drafting.Comparison.Cases) {
		rows = append(rows, draftRow{draft: d, state: d.State(), whose: d.Implementation, subject: d.Subject(), ids: view.IDs(d.Cases)})
	}
	return rows
}

func (e *errata) actions() []action {
	e.makeRows()
	if len(e.Rows) == 0 {
		return nil
	}
	a, row := e.app, e.Current()
	isOpen := row.draft != nil
	hasOtherOwners := e.Rows[0].whose != e.Rows[len(e.Rows)-1].whose
	actions := []action{
		on("read the draft in the whole tab", func() { e.enlarged = true }, "v").hinted("read").when(!e.enlarged),
		on("back to the list of drafts", func() { e.enlarged = false }, "esc", "v").hinted("list").when(e.enlarged),
		on("decide on all of the draft's answers", e.decide, "d").hinted("decide").when(isOpen),
		onCmd("copy the draft as Markdown", func() tea.Cmd { return a.copyText("draft", export.Drafts(row.draft)) }, "y").hinted("copy").when(isOpen),
		onCmd("write the draft to a new Markdown file", e.writeOne, "w").hinted("write").when(isOpen),
		on("mark the draft as filed, with a link", func() { a.askFiling(row.draft) }, "f").hinted("filed").when(isOpen),
		on("apply the erratum to the corpus", func() { a.askAcceptance(row.draft.Cases...) }, "A").hinted("apply").when(isOpen && row.whose == "" && a.canAccept()),
		on("list the draft's fixtures", e.open, "enter", "right", "l").hinted("fixtures"),
		on("next draft", func() { e.Move(1) }, "]").named("[ ]").hinted("draft"),
		on("previous draft", func() { e.Move(-1) }, "["),
		on("to the drafts for the next implementation", func() { e.toOwner(1) }, "tab").hinted("for whom").when(hasOtherOwners),
		on("to the drafts for the previous one", func() { e.toOwner(-1) }, "shift+tab").when(hasOtherOwners),
		on("scroll the draft a page down", func() { e.reader.Move(e.reader.Page()) }, " ", "pgdown").hinted("scroll"),
		on("scroll the draft a page up", func() { e.reader.Move(-e.reader.Page()) }, "pgup"),
		onCmd("write all errata, or all of this implementation's bug reports, to one file", e.writeAll, "W").when(isOpen),
	}
	var moved mover = e
	if e.enlarged {
		moved = &e.reader
	}
	isForReader := func(move action) bool { return strings.HasPrefix(move.Keys()[0], "pg") }
	return append(actions, slices.DeleteFunc(movement(moved), isForReader)...)
}

// toOwner moves to the first draft that is for someone else.
func (e *errata) toOwner(direction int) {
	var owners []string
	for _, row := range e.Rows {
		owners = append(owners, row.whose)
	}
	next := cycle(slices.Compact(owners), e.Current().whose, direction)
	e.PointAt(func(row draftRow) bool { return row.whose == next })
}

func (e *errata) open() {
	home := e.app.home
	home.showCause(nil)
	home.list.draft = newDraftFilter(e.Current())
	home.list.restart()
}

func (e *errata) decide() {
	draft := e.Current().draft
	e.app.askDecision(draft.Cases, draft.Answers, draft.Subject(), nil)
}

func (e *errata) writeOne() tea.Cmd {
	draft := e.Current().draft
	name := "erratum"
	if !draft.IsErratum() {
		name = "bug-" + draft.Implementation
	}
	if draft.Cause != nil {
		name += "-" + draft.Cause.ID
	}
	return e.write(name, draft)
}

func (e *errata) writeAll() tea.Cmd {
	whose := e.Current().whose
	var drafts []*view.Draft
	for _, row := range e.Rows {
		if row.draft != nil && row.whose == whose {
			drafts = append(drafts, row.draft)
		}
	}
	if whose == "" {
		return e.write("errata", drafts...)
	}
	return e.write("bugs-"+whose, drafts...)
}

func (e *errata) write(name string, drafts ...*view.Draft) tea.Cmd {
	a, text := e.app, export.Drafts(drafts...)
	var path string
	return a.store(func() (err error) {
		path, err = a.workspace.SaveDraft(name, []byte(text))
		return err
	}, func(err error) tea.Cmd {
		if err != nil {
			a.warn("not written: " + err.Error())
		} else {
			a.say("wrote " + path)
		}
		return nil
	})
}

func (e *errata) click(x, y int) {
	if !e.enlarged && x < e.listWidth && e.Click(y) {
		e.open()
	}
}

func (e *errata) draw(width, height int) []paint.Line {
	const widthForBoth = 150
	e.makeRows()
	if len(e.Rows) == 0 {
		return paint.Notice(width, height, paint.Bold.Text("There is nothing to file."),
			paint.Dim.Text("A fixture gets an erratum when it is quarantined, or when you press d and decide that it is one."))
	}
	if e.readerAt != e.At {
		e.readerAt, e.reader.top = e.At, 0
		e.reader.refresh()
	}
	e.listWidth = width
	switch {
	case e.enlarged:
		return append([]paint.Line{e.position(width)}, e.reader.draw(width, height-1)...)
	case width >= widthForBoth:
		e.listWidth = width * 2 / 5
		rest := width - e.listWidth - 1
		return paint.Beside(e.drawRows(height), e.listWidth, append([]paint.Line{e.position(rest)}, e.reader.draw(rest, height-1)...))
	}
	lines := append(e.drawRows(min(len(e.Rows), max(height/4, 1))), e.position(width))
	return append(lines, e.reader.draw(width, height-len(lines))...)
}

// position is the rule above the reader. If there is room, it counts the drafts in each state.
func (e *errata) position(width int) paint.Line {
	counts := map[view.DraftState]int{}
	for _, row := range e.Rows {
		counts[row.state]++
	}
	var totals []string
	for _, state := range []view.DraftState{view.DraftUndecided, view.DraftReady, view.DraftFiled, view.DraftApplied} {
		if counts[state] > 0 {
			totals = append(totals, model.Number(counts[state])+" "+string(state))
		}
	}
	row := e.Current()
	place := paint.Dim.Text("draft " + view.Share(e.At+1, len(e.Rows)))
	current := paint.Spaced(2, place, paint.Text(row.state.Text()), paint.Dim.Text(model.Plural(len(row.ids), "fixture")))
	all := paint.Join(paint.Dim.Text(" "+strings.Join(totals, ", ")+" "), paint.Rule(1))
	if current.Width()+all.Width()+4 > width {
		all = nil
	}
	return paint.Join(inRule(current, width-all.Width()), all)
}

func (e *errata) drawRows(height int) []paint.Line {
	const corpus = "corpus"
	var ownerWidth, most int
	for _, row := range e.Rows {
		ownerWidth = max(ownerWidth, paint.Plain.Text(cmp.Or(row.whose, corpus)).Width())
		most = max(most, len(row.ids))
	}
	ownerWidth = min(ownerWidth, e.listWidth/5)
	return e.Draw(e.listWidth, height, func(row draftRow, _ int) paint.Line {
		owner := paint.Bold.Text(row.whose)
		if row.whose == "" {
			owner = (paint.Doubtful | paint.Bold).Text(corpus)
		}
		state := paint.Text(row.state.Text()).Fit(len(view.DraftUndecided))
		count := paint.Plain.Number(len(row.ids)).Right(len(model.Number(most)))
		return paint.Spaced(2, state, owner.Fit(ownerWidth), count, paint.Plain.Text(row.subject))
	})
}

// draftFilter narrows the list of fixtures to those of one draft.
type draftFilter struct {
	subject, whose string
	ids            map[string]bool
}

func newDraftFilter(row draftRow) *draftFilter {
	filter := &draftFilter{subject: row.subject, whose: row.whose, ids: map[string]bool{}}
	for _, id := range row.ids {
		filter.ids[id] = true
	}
	return filter
}

func (f *draftFilter) keep(cases []*compare.Case) []*compare.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(k *compare.Case) bool { return !f.ids[k.Fixture.ID] })
}

// answerIn returns the failing answer that a bug report is about, or nil. The filter may be nil.
func (f *draftFilter) answerIn(k *compare.Case) *compare.Answer {
	if f == nil {
		return nil
	}
	if own := k.Answer(f.whose); own != nil && !own.Passes() {
		return own
	}
	return nil
}

package tui

import (
	"bytes"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare/export"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

// errata previews the drafts to file: errata, or one implementation's bug reports.
type errata struct {
	pager
	app *app
	// whose is the implementation whose bug reports are shown; empty for the errata.
	whose string
	// only is the implementation that the explorer was narrowed to at the last refresh.
	only string
	// text and drafts are made when first drawn.
	text   []byte
	drafts int
	made   bool
}

func newErrata(a *app) *errata {
	e := &errata{app: a}
	e.compose = func(width int) []paint.Line { return pages.Markdown(string(e.text), width) }
	return e
}

func (e *errata) refresh() {
	if e.only != e.app.only || !slices.Contains(e.owners(), e.whose) {
		e.whose, e.only = e.app.only, e.app.only
	}
	e.made = false
	e.pager.refresh()
}

func (e *errata) draft() {
	if e.made {
		return
	}
	var text bytes.Buffer
	e.drafts, _ = e.plan().Write(&text, e.app.comparison.Cases) // writing to a buffer cannot fail
	e.text = text.Bytes()
	e.made = true
}

func (e *errata) owners() []string {
	return append([]string{""}, e.app.comparison.Corpus.Implementations...)
}

func (e *errata) turn(direction int) {
	e.whose = cycle(e.owners(), e.whose, direction)
	e.top = 0
	e.refresh()
}

func (e *errata) draw(width, height int) []paint.Line {
	e.draft()
	title := paint.Bold.Text(" Errata")
	empty := []paint.Line{paint.Bold.Text("No errata yet."), paint.Dim.Text("A fixture gets one when it is quarantined, or when you press d and decide that it is an erratum.")}
	if e.whose != "" {
		title = paint.Bold.Text(" Bug reports for " + e.whose)
		empty = []paint.Line{paint.Bold.Text("Nothing is held against " + e.whose + "."), paint.Dim.Text("Press tab for the next implementation.")}
	}
	head := []paint.Line{paint.Spaced(2, title, paint.Dim.Text(model.Plural(e.drafts, "draft")+" in Markdown")), nil}
	if e.drafts == 0 {
		return append(head[:1], paint.Notice(width, height-1, empty...)...)
	}
	return append(head, e.pager.draw(width, height-len(head))...)
}

func (e *errata) actions() []action {
	e.draft()
	next := "errata"
	if owner := cycle(e.owners(), e.whose, 1); owner != "" {
		next = owner + " bugs"
	}
	ready := e.drafts > 0
	return slices.Concat([]action{
		onCmd("write the drafts to a new file in the workspace", e.write, "w").hinted("write file").when(ready),
		on("apply the errata to the corpus, one by one", func() { e.app.askAcceptance(e.plan().Subjects(e.app.comparison.Cases)) }, "A").hinted("accept").when(ready && e.whose == "" && e.app.canAccept()),
		onCmd("copy the drafts", func() tea.Cmd { return e.app.copyText("Markdown", string(e.text)) }, "y").hinted("copy").when(ready),
		on("errata, then each implementation's bug reports", func() { e.turn(1) }, "tab").hinted(next),
		on("the other way round", func() { e.turn(-1) }, "shift+tab"),
	}, e.pager.actions())
}

func (e *errata) write() tea.Cmd {
	a, text := e.app, e.text
	name := "errata"
	if e.whose != "" {
		name = "bugs-" + e.whose
	}
	var path string
	return a.store(func() (err error) {
		path, err = a.workspace.SaveDraft(name, text)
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

func (e *errata) plan() export.Drafts {
	a := e.app
	drafts := export.Drafts{Comparison: a.comparison, Reviews: a.reviews, Implementation: e.whose, Shrunk: a.shrunk}
	if a.canRun() {
		adapters, _ := a.tools.Adapters() // without them, no draft says how to replay
		drafts.Runnable = slices.Collect(maps.Keys(adapters.Commands))
	}
	return drafts
}

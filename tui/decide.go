package tui

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// The parts of the form, in the order in which tab visits them.
const (
	rulingPart = iota
	notePart
	linkPart
	formParts
)

// decisionForm asks whose fault some fixtures are, beneath the screen that shows them.
type decisionForm struct {
	app     *app
	under   screen
	scope   decisionScope
	onSaved func()

	// rulings ends with the empty ruling if there is a decision to clear.
	rulings    []model.Ruling
	choice     int
	part       int
	note, link textinput.Model
	// earlier is the decision that the fields started with. They show it escaped.
	earlier model.Decision
	saving  bool
	err     error
}

// askDecision opens the form for the answers in focus. subject names the cases, and onSaved may be nil.
func (a *app) askDecision(cases []*compare.Case, in focus, subject string, onSaved func()) {
	if len(cases) == 0 {
		a.warn("there is nothing to decide here")
		return
	}
	form := &decisionForm{app: a, under: a.top(), scope: newDecisionScope(a, cases, in, subject), onSaved: onSaved, rulings: model.Rulings()}
	if form.scope.canClear() {
		form.rulings = append(form.rulings, "")
	}
	form.fill()
	a.push(form)
}

// fill starts the form with what the chosen answers have now.
func (f *decisionForm) fill() {
	initial, clears := f.scope.initial()
	f.earlier = initial
	f.choice = max(slices.Index(model.Rulings(), initial.Ruling), 0)
	if clears {
		f.choice = len(f.rulings) - 1
	}
	f.note = newField("why, in a sentence (optional)", model.Escape(initial.Note))
	f.link = newField("an issue's address (optional)", model.Escape(initial.Link))
}

// isEdited reports whether the user has typed anything that closing the form would lose.
func (f *decisionForm) isEdited() bool {
	return f.note.Value() != model.Escape(f.earlier.Note) || f.link.Value() != model.Escape(f.earlier.Link)
}

func (f *decisionForm) turnScope(direction int) {
	f.scope.turn(direction)
	if !f.isEdited() {
		f.fill()
	}
}

func (f *decisionForm) ruling() model.Ruling { return f.rulings[f.choice] }

func (f *decisionForm) actions() []action {
	if f.saving {
		return nil
	}
	choosing := f.part == rulingPart
	actions := []action{
		on("choose", func() { f.pick(0) }, "1").named("1-" + strconv.Itoa(len(f.rulings))).hinted("choose").when(choosing),
		on("choose this", func() { f.pick(f.choice) }, "enter").hinted("choose this").when(choosing),
		onCmd("save", f.save, "enter").hinted("save").when(!choosing),
		on("decide for other implementations", func() { f.turnScope(1) }, "right").named("← →").hinted("for whom").when(choosing && len(f.scope.choices) > 1),
		on("decide for other implementations", func() { f.turnScope(-1) }, "left").when(choosing && len(f.scope.choices) > 1),
		on("replace the decisions in force too, or keep them", f.scope.toggle, "ctrl+r").hinted(f.scope.toggleHint()).when(f.scope.hasChoice() && f.ruling() != ""),
		on("next field", func() { f.focus(f.part + 1) }, "tab").hinted("next field"),
		on("previous field", func() { f.focus(f.part - 1) }, "shift+tab"),
		on("cancel", f.app.pop, "esc").hinted("cancel"),
		on("next ruling", func() { f.turn(1) }, "down"),
		on("previous ruling", func() { f.turn(-1) }, "up"),
		on("next ruling", func() { f.turn(1) }, "j").when(choosing),
		on("previous ruling", func() { f.turn(-1) }, "k").when(choosing),
	}
	for i := 1; i < len(f.rulings); i++ {
		actions = append(actions, on("choose", func() { f.pick(i) }, strconv.Itoa(i+1)).when(choosing))
	}
	return actions
}

func (f *decisionForm) turn(direction int) {
	f.choice = (f.choice + direction + len(f.rulings)) % len(f.rulings)
	f.scope.suit(f.ruling())
}

func (f *decisionForm) pick(choice int) {
	f.choice = choice
	f.scope.suit(f.ruling())
	f.focus(notePart)
}

func (f *decisionForm) focus(part int) {
	f.part = (part + formParts) % formParts
	f.note.Blur()
	f.link.Blur()
	switch f.part {
	case notePart:
		f.note.Focus()
	case linkPart:
		f.link.Focus()
	}
}

func (f *decisionForm) typed(msg tea.KeyMsg) {
	if !f.saving {
		if f.part == rulingPart && msg.Type == tea.KeyRunes && !msg.Alt && !unicode.IsDigit(msg.Runes[0]) {
			f.focus(notePart) // or a digit further on in the sentence would choose the ruling
		}
		// Only the field in focus takes the key, and a static cursor has no commands.
		f.note, _ = f.note.Update(msg)
		f.link, _ = f.link.Update(msg)
	}
}

func (f *decisionForm) save() tea.Cmd {
	a := f.app
	answers := f.scope.covered(f.ruling())
	if len(answers) == 0 {
		f.err = errors.New("no chosen answer can take that; choose another ruling, or other answers")
		return nil
	}
	before := a.undoEntries(answers)
	template := model.Decision{Ruling: f.ruling()}
	if template.Ruling != "" {
		template.Note, template.Link = entered(f.note, f.earlier.Note), entered(f.link, f.earlier.Link)
	}
	f.saving = true
	f.err = nil
	return a.record(func() []model.Decision {
		decisions := make([]model.Decision, len(answers))
		for i, answer := range answers {
			decisions[i] = f.scope.reviews.Decide(answer, template)
		}
		return decisions
	}, func(err error) {
		f.saving = false
		f.err = err
		if err != nil {
			return
		}
		a.pop()
		a.undoable = append(a.undoable, before)
		if f.onSaved != nil {
			f.onSaved()
		}
		next := paint.Hint("u", "next unreviewed")
		if a.tally.Reviewed == a.tally.Total {
			next = paint.Good.Text("all reviewed: see 4 Errata")
		}
		name, _ := describeRuling(template.Ruling)
		a.notice = paint.Spaced(2, paint.Good.Text("saved "+model.Plural(len(answers), "answer")+": "+name), paint.Hint("U", "undo"), next)
	})
}

// entered returns a field's text or, where that is untouched, the text that it was escaped from.
func entered(field textinput.Model, earlier string) string {
	if field.Value() == model.Escape(earlier) {
		return earlier
	}
	return strings.TrimSpace(field.Value())
}

func describeRuling(ruling model.Ruling) (name, meaning string) {
	switch ruling {
	case model.ImplementationBug:
		meaning = "the implementation is wrong"
	case model.AdapterBug:
		meaning = "its adapter or runner is wrong"
	case model.Erratum:
		meaning = "the fixture or its reference is wrong"
	case model.SpecQuestion:
		meaning = "the specification does not say"
	case model.WontFix:
		meaning = "it differs on purpose, and will stay so"
	case model.Flaky:
		meaning = "it comes and goes, so a pass is no fix"
	default:
		return "no decision", "clear the earlier one"
	}
	return ruling.Words(), meaning
}

func (f *decisionForm) draw(width, height int) []paint.Line {
	form := []paint.Line{inRule(paint.Spaced(1, (paint.Accent|paint.Bold).Text("Decide"), paint.Bold.Text(f.scope.title)), width)}
	form = append(form, paint.Join(paint.Dim.Text("  for   "), f.scope.whose(width-9)))
	for i, ruling := range f.rulings {
		const otherLines = 5
		if i != f.choice && height < len(f.rulings)+otherLines {
			continue
		}
		name, meaning := describeRuling(ruling)
		line := paint.Join(paint.Gap(1), paint.Accent.Number(i+1), paint.Dim.Text(" ○ "), paint.Plain.Text(name).Fit(20), paint.Dim.Text(meaning))
		if i == f.choice {
			line = paint.Join(paint.Gap(1), paint.Accent.Number(i+1), paint.Accent.Text(" ● "), paint.Bold.Text(name).Fit(20), paint.Plain.Text(meaning))
		}
		form = append(form, f.withBar(line, f.part == rulingPart && i == f.choice))
	}
	form = append(form,
		f.withBar(paint.Join(paint.Dim.Text(" note  "), drawField(&f.note, f.app.theme, width-9)), f.part == notePart),
		f.withBar(paint.Join(paint.Dim.Text(" link  "), drawField(&f.link, f.app.theme, width-9)), f.part == linkPart))
	switch {
	case f.saving:
		form = append(form, paint.Dim.Text("  saving…"))
	case f.err != nil:
		form = append(form, paint.Paragraph(paint.Gap(2), paint.Bad.Text(f.err.Error()+". Your note is kept; enter tries again."), width-1)...)
	default:
		form = append(form, f.scope.notes(f.ruling(), width)...)
	}
	if rest := height - len(form); rest >= minHeight-footerHeight {
		return append(paint.Fill(f.under.draw(width, rest), rest), form...)
	}
	return append(paint.Fill(f.under.draw(width, height), height-len(form)), form...)
}

func (*decisionForm) withBar(line paint.Line, focused bool) paint.Line {
	if focused {
		return paint.Join(paint.Accent.Text("▌"), line)
	}
	return line.Indent(1)
}

func (*decisionForm) click(int, int) {}
func (*decisionForm) refresh()       {}

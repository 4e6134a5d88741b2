package view

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

// Each class, change, decision and slot has one glyph and one tone, so that it
// looks the same everywhere and can be told apart without colour.

// Glyph returns a class's glyph: "✗".
func Glyph(class compare.Class) Text {
	switch class {
	case compare.Invalid:
		return Broken.Text("!")
	case compare.Nondeterministic:
		return Unsteady.Text("~")
	case compare.Quarantined:
		return Doubtful.Text("?")
	case compare.Failed:
		return Bad.Text("✗")
	case compare.Unavailable:
		return Dim.Text("○")
	default:
		return Good.Text("✓")
	}
}

// ClassTone returns a class's tone.
func ClassTone(class compare.Class) Tone { return Glyph(class)[0].Tone }

// Class returns "✗ failed".
func Class(class compare.Class) Text {
	return words(Glyph(class), ClassTone(class).Text(string(class)))
}

// Counts returns "✗ 22 failed" for each class that occurs. The classes' names are optional.
func Counts(totals compare.Totals) (counts []Text) {
	for _, class := range compare.Classes() {
		if totals[class] > 0 {
			count := words(Glyph(class), ClassTone(class).Text(model.Number(totals[class])))
			counts = append(counts, append(count, Span{Text: " " + string(class), Optional: true}))
		}
	}
	return counts
}

// Totals returns all the [Counts] as one text.
func Totals(totals compare.Totals) Text { return phrases(Counts(totals)...) }

// Passing returns "88/90", which is Bad unless all pass.
func Passing(totals compare.Totals) Text {
	return GoodIf(totals[compare.Pass] == totals.Sum()).Text(Share(totals[compare.Pass], totals.Sum()))
}

// GoodIf returns Good if ok, and otherwise Bad.
func GoodIf(ok bool) Tone {
	if ok {
		return Good
	}
	return Bad
}

// check returns "✓" or "✗".
func check(ok bool) Text {
	if ok {
		return Glyph(compare.Pass)
	}
	return Glyph(compare.Failed)
}

func emptyCell() Text { return Faint.Text("·") }

func pairSign(state compare.PairState) (string, Tone) {
	switch state {
	case compare.Identical:
		return "=", Dim
	case compare.Different:
		return "≠", Bad
	default:
		return "?", Dim
	}
}

func changeSign(change compare.Change) (string, Tone) {
	switch change {
	case compare.Regressed:
		return "↓", Bad
	case compare.Fixed:
		return "↑", Good
	case compare.New:
		return "+", Accent
	default:
		return "±", Unsteady
	}
}

// Change returns "↓ regressed", or nil if nothing changed.
func Change(change compare.Change) Text { return ChangeOf(change, string(change)) }

// ChangeOf returns the sign of a change followed by subject, or nil if nothing changed.
func ChangeOf(change compare.Change, subject string) Text {
	if change == "" || change == compare.Same || subject == "" {
		return nil
	}
	sign, tone := changeSign(change)
	return tone.Text(sign + " " + subject)
}

// AnswerMark returns the glyph of an answer's class, followed by "!" for a false
// PASS and by an arrow if the answer regressed or was fixed.
func AnswerMark(a *compare.Answer) Text {
	mark := Glyph(a.Class)
	if a.Findings.Has(compare.FalsePass) {
		mark = append(mark, Bad.Strong("!")...)
	}
	if a.Change == compare.Regressed || a.Change == compare.Fixed {
		sign, tone := changeSign(a.Change)
		mark = append(mark, tone.Strong(sign)...)
	}
	return mark
}

// EarlierStrip is [PastStrip] without the run that gave the answer itself, for [AnswerMark] to follow.
func EarlierStrip(a *compare.Answer, runs int) (strip Text) {
	answers := a.Past().Last(runs + 1)
	if last := len(answers) - 1; last >= 0 && answers[last].Outcome != nil && answers[last].Outcome.Class == string(a.Class) {
		answers = answers[:last]
	}
	for _, answer := range answers[max(len(answers)-runs, 0):] {
		strip = append(strip, PastMark(answer.RecordedAnswer)...)
	}
	return strip
}

// ReviewMark returns the sign of a fixture that has decisions. In the state
// Unreviewed, only some of its failing answers have one.
func ReviewMark(state compare.ReviewState) Text {
	switch state {
	case compare.Fresh:
		return Accent.Text("✎")
	case compare.Stale:
		return Unsteady.Text("✎?")
	case compare.Resolved:
		return Good.Text("✎✓")
	default:
		return Dim.Text("✎…")
	}
}

// SlotMarks maps each slot that a fixture declares to its index, which chooses its glyph.
type SlotMarks map[string]int

// NewSlotMarks indexes a fixture's slots.
func NewSlotMarks(fixture *model.Fixture) SlotMarks {
	marks := make(SlotMarks, len(fixture.Slots))
	for at, name := range slices.Backward(fixture.Slots) {
		marks[name] = at
	}
	return marks
}

// Glyph returns "◆", or "?" for a slot that is not declared.
func (m SlotMarks) Glyph(name string) Text {
	glyphs := [...]string{"◆", "●", "▲", "■", "▼", "◇", "△"}
	at, declared := m[name]
	if !declared {
		return Bad.Text("?")
	}
	return Series(at).Text(glyphs[at%len(glyphs)])
}

// Name returns "◆ domain-a".
func (m SlotMarks) Name(name string) Text {
	text := m.Glyph(name)
	text[0].Text += " " + model.Name(name)
	return text
}

// Legend explains the signs.
func Legend() Section {
	row := func(sign Text, meaning string) []Text { return []Text{sign, Plain.Text(meaning)} }
	return Section{Title: "Signs", Table: Table{Rows: [][]Text{
		row(Class(compare.Pass), "equal to the reference and to the others"),
		row(Class(compare.Failed), "differs, is over budget, leaks or says FAIL"),
		row(Bad.Text("✗! false PASS"), "! after any sign: it says PASS, and that is not true"),
		row(Class(compare.Nondeterministic), "its repeats differ"),
		row(Class(compare.Quarantined), "the reference itself is in doubt"),
		row(Class(compare.Invalid), "the result cannot count as evidence"),
		row(Class(compare.Unavailable), "missing, skipped, unsupported or incomplete"),
		row(words(Bad.Text("↓"), Good.Text("↑")), "after a sign: that answer regressed since the baseline; was fixed"),
		row(slices.Concat(Dim.Text("✓✓"), emptyCell(), Bad.Text("✗✗")), "an answer's last runs, oldest first; · where one lacks the fixture"),
		row(Unsteady.Text("flaky  flipping"), "one build gave different answers; it keeps breaking and being fixed"),
		row(words(ReviewMark(compare.Fresh), ReviewMark(compare.Unreviewed)), "every failing answer is decided; some are"),
		row(words(ReviewMark(compare.Stale), ReviewMark(compare.Resolved)), "a decided answer has changed since; now passes"),
		row(Doubtful.Text("guard"), "a fixture's regression class: it keeps an old bug from returning"),
		row(Bad.Text("≠ − + ↕"), "in a diff: another value, missing, additional, out of order"),
		row(Plain.Text(rightSign), "in a diff: it differs, and is one of several right answers"),
		row(words(Series(0).Text("◆"), Series(1).Text("●"), Series(2).Text("▲")), "slots, a glyph each"),
		row(Dim.Text("same"), "in a diff: the first column's value, where room is short"),
		row(Dim.Text("#3 of 3"), "a failure's place in the fixture's precedence"),
		row(Accent.Text("@name"), "a tree that a component supplied"),
		row(Bad.Text(`· \u200b`), "a space, or a character that would look like another"),
	}}}
}

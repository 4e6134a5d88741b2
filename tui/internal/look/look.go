// Package look gives each of Triptych's notions its one glyph and colour, so that
// it is the same on every screen and can be told without colour.
package look

import (
	"slices"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

func ofClass(class compare.Class) (glyph string, style paint.Style) {
	switch class {
	case compare.Invalid:
		return "!", paint.Broken
	case compare.Nondeterministic:
		return "~", paint.Unsteady
	case compare.Quarantined:
		return "?", paint.Doubtful
	case compare.Failed:
		return "✗", paint.Bad
	case compare.Unavailable:
		return "○", paint.Dim
	default:
		return "✓", paint.Good
	}
}

// ClassStyle returns a class's colour.
func ClassStyle(class compare.Class) paint.Style {
	_, style := ofClass(class)
	return style
}

// Glyph returns a class's glyph: "✗".
func Glyph(class compare.Class) paint.Line {
	glyph, style := ofClass(class)
	return style.Text(glyph)
}

// Class returns "✗ failed".
func Class(class compare.Class) paint.Line {
	return paint.Spaced(1, Glyph(class), ClassStyle(class).Text(string(class)))
}

// Totals returns "✗ 22 failed  ✓ 1,173 pass", without the words where they pass width.
func Totals(totals compare.Totals, width int) paint.Line {
	named, bare := counts(totals)
	if line := paint.Spaced(2, named...); line.Width() <= width {
		return line
	}
	return paint.Spaced(2, bare...)
}

// FlowedTotals keeps the words, on as many lines as that takes.
func FlowedTotals(totals compare.Totals, width int) []paint.Line {
	named, _ := counts(totals)
	lines := []paint.Line{nil}
	for _, count := range named {
		if last := &lines[len(lines)-1]; *last == nil || last.Width()+2+count.Width() <= width {
			*last = paint.Spaced(2, *last, count)
		} else {
			lines = append(lines, count)
		}
	}
	return lines
}

func counts(totals compare.Totals) (named, bare []paint.Line) {
	for _, class := range compare.Classes() {
		if totals[class] > 0 {
			count := paint.Spaced(1, Glyph(class), ClassStyle(class).Number(totals[class]))
			named, bare = append(named, paint.Spaced(1, count, paint.Plain.Text(string(class)))), append(bare, count)
		}
	}
	return named, bare
}

// Passing returns "88/90", in red unless all pass.
func Passing(totals compare.Totals) paint.Line {
	return Truth(totals[compare.Pass] == totals.Sum()).Share(totals[compare.Pass], totals.Sum())
}

// Truth returns the colour for something that holds or does not.
func Truth(holds bool) paint.Style {
	if holds {
		return paint.Good
	}
	return paint.Bad
}

// Check returns "✓" or "✗".
func Check(holds bool) paint.Line {
	if holds {
		return Glyph(compare.Pass)
	}
	return Glyph(compare.Failed)
}

// Verdict returns PASS or FAIL as a badge.
func Verdict(verdict model.Status) paint.Line {
	return (Truth(verdict == model.Pass) | paint.Badge).Text(" " + string(verdict) + " ")
}

// Side returns the glyph of one implementation's answer. "!" follows on a PASS that is not true.
func Side(side *compare.Side) paint.Line {
	if side.Findings.Has(compare.FalsePass) {
		return paint.Join(Glyph(side.Class), (paint.Bad | paint.Bold).Text("!"))
	}
	return Glyph(side.Class)
}

// Pair returns the sign between two implementations.
func Pair(state compare.PairState) (sign string, style paint.Style) {
	switch state {
	case compare.Identical:
		return "=", paint.Dim
	case compare.Different:
		return "≠", paint.Bad
	default:
		return "?", paint.Dim
	}
}

// Change returns what became of a fixture; nothing if it is the same.
func Change(change compare.Change) paint.Line {
	switch change {
	case compare.Regressed:
		return paint.Bad.Text("↓ regressed")
	case compare.Fixed:
		return paint.Good.Text("↑ fixed")
	case compare.New:
		return paint.Accent.Text("+ new")
	case compare.Revised, compare.Changed:
		return paint.Unsteady.Text("± " + string(change))
	default:
		return nil
	}
}

// ReviewGlyph returns "✎", or "✎?" for a stale decision.
func ReviewGlyph(state compare.ReviewState) paint.Line {
	switch state {
	case compare.Fresh:
		return paint.Accent.Text("✎")
	case compare.Stale:
		return paint.Unsteady.Text("✎?")
	default:
		return nil
	}
}

// Review returns a decision on one line; nothing if there is none.
func Review(review compare.Review) paint.Line {
	if review.Decision == nil {
		return nil
	}
	decision, lead := review.Decision, paint.Accent.Text(review.Decision.Ruling.Words())
	if review.State == compare.Stale {
		lead = paint.Unsteady.Text("stale, as the evidence has changed: " + decision.Ruling.Words())
	}
	return paint.Spaced(2, paint.Spaced(1, ReviewGlyph(review.State), lead), paint.Plain.Text(decision.Note), paint.Accent.Text(decision.Link),
		paint.Dim.Text(decision.Author+", "+decision.Time.UTC().Format("2006-01-02")))
}

// Slot returns a slot's glyph and colour, by its place among those that the fixture declares.
func Slot(fixture *model.Fixture, name string) (glyph string, style paint.Style) {
	glyphs := [...]string{"◆", "●", "▲", "■", "▼", "◇", "△"}
	at := slices.Index(fixture.Slots, name)
	if at < 0 {
		return "?", paint.Bad
	}
	return glyphs[at%len(glyphs)], paint.Series(at)
}

// SlotName returns "◆ domain-a".
func SlotName(fixture *model.Fixture, name string) paint.Line {
	glyph, style := Slot(fixture, name)
	return style.Text(glyph + " " + model.Name(name))
}

// Heading returns the title of a part of a page.
func Heading(title string) paint.Line { return (paint.Accent | paint.Bold).Text(" " + title) }

// Package look gives each of Triptych's notions its one glyph and colour, so that
// it is the same on every screen and can be told without colour.
package look

import (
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
func Change(change compare.Change) paint.Line { return ChangeOf(change, string(change)) }

// ChangeOf returns the sign of a change with a text in its colour; nothing for no change or no text.
func ChangeOf(change compare.Change, text string) paint.Line {
	if change == "" || change == compare.Same || text == "" {
		return nil
	}
	glyph, style := ofChange(change)
	return style.Text(glyph + " " + text)
}

// ReviewGlyph returns "✎", "✎?" for a stale decision, or "✎✓" for a resolved one.
func ReviewGlyph(state compare.ReviewState) paint.Line {
	switch state {
	case compare.Fresh:
		return paint.Accent.Text("✎")
	case compare.Stale:
		return paint.Unsteady.Text("✎?")
	case compare.Resolved:
		return paint.Good.Text("✎✓")
	default:
		return nil
	}
}

// PartlyReviewed is the sign of a fixture in which only some failing answers are decided.
func PartlyReviewed() paint.Line { return paint.Dim.Text("✎…") }

// Review returns a decision on one line, after the names of those whose answers it is about.
func Review(names string, review compare.Review) paint.Line {
	decision, lead := review.Decision, paint.Accent.Text(review.Decision.Ruling.Words())
	switch review.State {
	case compare.Stale:
		lead = paint.Unsteady.Text("stale, as the evidence has changed: " + decision.Ruling.Words())
	case compare.Resolved:
		lead = paint.Good.Text("resolved, as it now passes: " + decision.Ruling.Words())
	default:
	}
	return paint.Spaced(2, paint.Spaced(1, ReviewGlyph(review.State), paint.Bold.Text(names), lead), paint.Plain.Text(decision.Note), paint.Accent.Text(decision.Link),
		paint.Dim.Text(decision.Author+", "+decision.Time.UTC().Format("2006-01-02")))
}

// Bar returns a share as so many cells. Any part at all shows, and so does any rest.
func Bar(part, whole, cells int, style paint.Style) paint.Line {
	filled := (part*cells + whole - 1) / max(whole, 1)
	if part < whole {
		filled = min(filled, cells-1)
	}
	return paint.Join(style.Repeat("█", filled), paint.Faint.Repeat("░", cells-filled))
}

// Heading returns the title of a part of a page.
func Heading(title string) paint.Line { return (paint.Accent | paint.Bold).Text(" " + title) }

// Handful is the most implementations that get a column each.
const Handful = 6

// Answer returns the glyph of one implementation's answer. "!" follows on a PASS
// that is not true, and an arrow on one that regressed or was fixed.
func Answer(a *compare.Answer) paint.Line {
	line := Glyph(a.Class)
	if a.Findings.Has(compare.FalsePass) {
		line = paint.Join(line, (paint.Bad | paint.Bold).Text("!"))
	}
	if a.Change == compare.Regressed || a.Change == compare.Fixed {
		glyph, style := ofChange(a.Change)
		line = paint.Join(line, (style | paint.Bold).Text(glyph))
	}
	return line
}

func ofChange(change compare.Change) (glyph string, style paint.Style) {
	switch change {
	case compare.Regressed:
		return "↓", paint.Bad
	case compare.Fixed:
		return "↑", paint.Good
	case compare.New:
		return "+", paint.Accent
	default:
		return "±", paint.Unsteady
	}
}

package pages

import (
	"slices"

	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// Timelines lays out the distinct answers of the walker's implementation, and points at the one that it is at.
// The other implementations share one line.
func Timelines(w *view.PastWalker, width int) []paint.Line {
	const otherRuns = 8
	name := paint.Bold.Text(w.Current.Answer.Implementation).Cut(width / 5)
	name = paint.Join(paint.Gap(1), name, paint.Gap(2))
	room := width - name.Width() - 1
	steps, caret := timeline(w.Current, w.At, room)
	answer, against := w.Position()
	block := []paint.Line{steps, pointer(answer, against, caret, room), paint.Text(w.Current.Event(w.At)).Cut(room)}
	if note := w.Current.Unsteadiness(); note != nil {
		block = append(block, paint.Text(note).Cut(room))
	}
	var others []paint.Line
	if len(w.All) > view.FewImplementations {
		others = append(others, paint.Dim.Text(model.Plural(len(w.All)-1, "other implementation")))
	} else {
		for _, t := range w.All {
			if t != w.Current {
				others = append(others, paint.Spaced(1, paint.Plain.Text(t.Answer.Implementation), paint.Text(view.PastStrip(t.Answer, otherRuns))))
			}
		}
	}
	if len(others) > 0 {
		block = append(block, paint.Fitting(room, 3, append(others, paint.Hint("i", "switches"))...))
	}
	return paint.Hang(name, block)
}

// timeline returns the steps around one, and the offset of that one's glyph.
func timeline(t *view.Timeline, at, width int) (steps paint.Line, caret int) {
	arrow, more := paint.Faint.Text(" → "), paint.Dim.Text("…")
	step := func(i int) paint.Line { return paint.Text(t.Step(i)) }
	room := width - 2*(more.Width()+arrow.Width())
	from, to := at, at+1
	steps = step(at).With(paint.Bold)
	for grown := true; grown; {
		grown = false
		if to < len(t.Spans) && steps.Width()+arrow.Width()+step(to).Width() <= room {
			steps = paint.Join(steps, arrow, step(to))
			to++
			grown = true
		}
		if from > 0 && steps.Width()+arrow.Width()+step(from-1).Width() <= room {
			from--
			steps = paint.Join(step(from), arrow, steps)
			caret += step(from).Width() + arrow.Width()
			grown = true
		}
	}
	if from > 0 {
		steps = paint.Join(more, arrow, steps)
		caret += more.Width() + arrow.Width()
	}
	if to < len(t.Spans) {
		steps = paint.Join(steps, arrow, more)
	}
	return steps, caret
}

// Events lists an implementation's distinct answers, newest first, each with the run in which it came.
func Events(t *view.Timeline, width int) []paint.Line {
	const maxEvents = 30
	var rows [][]paint.Line
	for at := range slices.Backward(t.Spans) {
		if len(rows) == maxEvents {
			rows = append(rows, []paint.Line{nil, paint.Dim.Text("and " + model.Plural(at+1, "earlier answer"))})
			break
		}
		rows = append(rows, []paint.Line{paint.Text(t.Step(at)), paint.Text(t.Event(at))})
	}
	return paint.Table(width, rows...)
}

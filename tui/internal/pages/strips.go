package pages

import (
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// Strips lays out a strip of variants for each implementation, and points at the walker's repeat.
// Unless all is set, the other implementations share one line.
func Strips(w *view.Walker, width int, all bool) []paint.Line {
	nameWidth := 0
	for _, r := range w.All {
		nameWidth = max(nameWidth, min(len(r.Answer.Implementation), width/5))
	}
	var lines, others []paint.Line
	for _, r := range w.All {
		name := paint.Plain.Text(r.Answer.Implementation).Fit(nameWidth + 2).Indent(1)
		room := width - name.Width() - 1
		tally := func(width int) paint.Line { return paint.Text(r.Tally(width)).Cut(width) }
		switch {
		case r == w.Current:
			letters, caret := strip(r, w.Repeat, room)
			repeat, against := w.Position()
			block := []paint.Line{letters, pointer(repeat, against, caret, room), tally(room)}
			if variation := r.Variation(); variation != nil {
				block = append(block, paint.Text(variation).Cut(room))
			}
			lines = append(lines, paint.Hang(name.With(paint.Bold), block)...)
		case all:
			letters, _ := strip(r, 0, min((room+1)/2, 40))
			lines = append(lines, paint.Join(name, paint.Spaced(2, letters, tally(room-letters.Width()-2))))
		default:
			others = append(others, paint.Spaced(1, paint.Plain.Text(r.Answer.Implementation), tally(width/(len(w.All)-1)-nameWidth-6)))
		}
	}
	if len(others) > view.FewImplementations {
		others = []paint.Line{paint.Dim.Text(model.Plural(len(others), "other implementation"))}
	}
	if len(others) > 0 {
		others = append(others, paint.Hint("i", "switches"))
		lines = append(lines, paint.Fitting(width-nameWidth-4, 3, others...).Indent(nameWidth+3))
	}
	return lines
}

// strip returns the letters of the repeats around one, and the offset of that one's letter.
func strip(r *view.Repeats, repeat, width int) (letters paint.Line, caret int) {
	step := len(r.Variants[len(r.Variants)-1].Label) + 1
	shown, from := len(r.Sequence), 0
	if shown*step > width+1 {
		shown = max((width-3)/step, 1)
		from = max(min(repeat-shown/2, len(r.Sequence)-shown), 0)
	}
	if from > 0 {
		letters = paint.Dim.Text("… ")
	}
	caret = letters.Width() + (repeat-from)*step
	for _, variant := range r.Sequence[from : from+shown] {
		letters = append(letters, paint.Text(r.Letter(variant)).Fit(step)...)
	}
	if from+shown < len(r.Sequence) {
		return paint.Join(letters, paint.Dim.Text("…")), caret
	}
	return letters[:len(letters)-1], caret
}

// pointer puts a walker's position on whichever side of the caret has room.
func pointer(position, against view.Text, caret, width int) paint.Line {
	left, right := paint.Text(position), paint.Text(against)
	switch both := paint.Spaced(1, left, right); {
	case caret+2+both.Width() <= width || caret <= left.Width():
		left, right = nil, both
	case caret > both.Width():
		left, right = both, nil
	}
	return paint.Join(left.Right(caret-1).Fit(caret), paint.Accent.Text("▲ "), right)
}

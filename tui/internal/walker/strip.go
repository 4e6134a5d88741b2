package walker

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Strips returns a strip of variants for each implementation, and says where the
// walker stands. Where room is short, the other implementations share one line.
func (w *Walker) Strips(width int, roomy bool) []paint.Line {
	if w.Tree == nil {
		return []paint.Line{paint.Dim.Text(" No implementation ran this fixture, so there are no repeats.")}
	}
	nameWidth := 0
	for _, s := range w.series {
		nameWidth = max(nameWidth, min(len(s.answer.Implementation), width/5))
	}
	var lines, others []paint.Line
	for i := range w.series {
		s := &w.series[i]
		name := paint.Join(paint.Gap(1), paint.Plain.Text(s.answer.Implementation).Fit(nameWidth+2))
		if i != w.answer && !roomy {
			others = append(others, paint.Spaced(1, paint.Plain.Text(s.answer.Implementation), s.tally(width/(len(w.series)-1)-nameWidth-6)))
			continue
		}
		if i != w.answer {
			strip, _ := s.strip(0, min((width-name.Width())/2, 40))
			lines = append(lines, paint.Join(name, paint.Spaced(2, strip, s.tally(width-name.Width()-strip.Width()-3))))
			continue
		}
		room := width - name.Width() - 1
		strip, caret := s.strip(w.repeat, room)
		lines = append(lines, paint.Hang(name.With(paint.Bold), []paint.Line{strip, w.pointer(caret, room), s.tally(room)})...)
		if variation := s.variation(); variation != nil {
			lines = append(lines, paint.Join(paint.Gap(name.Width()), variation.Cut(room)))
		}
	}
	if len(others) > look.Handful {
		others = []paint.Line{paint.Dim.Text(model.Plural(len(others), "other implementation"))}
	}
	if len(others) > 0 {
		turn := paint.Spaced(1, paint.Accent.Text("i"), paint.Dim.Text("switches"))
		lines = append(lines, paint.Join(paint.Gap(nameWidth+3), paint.Fitting(width-nameWidth-4, 3, append(others, turn)...)))
	}
	return lines
}

// strip returns the labels of the repeats around one, and the cell in which that one stands.
func (s *series) strip(repeat, width int) (strip paint.Line, caret int) {
	step := len(s.Variants[len(s.Variants)-1].Label) + 1
	shown, from := len(s.Sequence), 0
	if shown*step > width+1 {
		shown = max((width-3)/step, 1)
		from = max(min(repeat-shown/2, len(s.Sequence)-shown), 0)
	}
	if from > 0 {
		strip = paint.Dim.Text("… ")
	}
	caret = strip.Width() + (repeat-from)*step
	for _, variant := range s.Sequence[from : from+shown] {
		strip = append(strip, s.label(variant).Fit(step)...)
	}
	if from+shown < len(s.Sequence) {
		return paint.Join(strip, paint.Dim.Text("…")), caret
	}
	return strip[:len(strip)-1], caret
}

// pointer sets its words around the caret as room allows.
func (w *Walker) pointer(caret, width int) paint.Line {
	place := paint.Plain.Text(fmt.Sprintf("repeat %s of %s", model.Number(w.repeat+1), model.Number(w.Count())))
	against := paint.Dim.Text("against the " + string(w.against))
	var left, right paint.Line
	switch both := paint.Spaced(1, place, against); {
	case caret+2+both.Width() <= width || caret <= place.Width():
		right = both
	case caret > both.Width():
		left = both
	default:
		left, right = place, against
	}
	return paint.Join(left.Right(caret-1).Fit(caret), paint.Accent.Text("▲ "), right)
}

// tally counts each variant, and says which is the reference.
func (s *series) tally(width int) paint.Line {
	reference := slices.IndexFunc(s.Variants, func(v compare.Variant) bool { return v.IsReference })
	switch {
	case len(s.Variants) == 1 && reference == 0:
		return paint.Dim.Text(model.Number(len(s.Sequence)) + " × the reference")
	case len(s.Variants) == 1:
		return paint.Bad.Text(model.Number(len(s.Sequence)) + " × one answer, not the reference")
	}
	which := paint.Bad.Text("none is the reference")
	if reference >= 0 {
		which = paint.Plain.Text(s.Variants[reference].Label + " is the reference")
	}
	parts := []paint.Line{paint.Join(paint.Unsteady.Text(model.Number(len(s.Variants))+" distinct"), paint.Dim.Text("; "), which)}
	for i, variant := range s.Variants[:min(len(s.Variants), max(width, 0))] {
		parts = append(parts, paint.Join(s.label(i), paint.Dim.Text("×"+model.Number(variant.Count))))
	}
	return paint.Spaced(2, parts...).Cut(width)
}

func (s *series) variation() paint.Line {
	if len(s.Variants) == 1 {
		if finding := s.fault(); finding != nil {
			return paint.Unsteady.Text(finding.Message)
		}
		return nil
	}
	if s.varying == nil {
		s.varying = s.VaryingPaths()
	}
	const most = 20
	return paint.Join(paint.Dim.Text("first diverges at repeat "), paint.Plain.Number(s.FirstDivergence+1),
		paint.Dim.Text("; varies at "), paint.Plain.Text(strings.Join(s.varying[:min(len(s.varying), most)], ", ")))
}

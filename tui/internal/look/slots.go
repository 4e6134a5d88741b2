package look

import (
	"slices"

	"triptych/model"
	"triptych/tui/internal/paint"
)

// Slots has the place of each slot among those that a fixture declares.
type Slots map[string]int

// SlotsOf indexes a fixture's slots.
func SlotsOf(fixture *model.Fixture) Slots {
	slots := make(Slots, len(fixture.Slots))
	for at, name := range slices.Backward(fixture.Slots) {
		slots[name] = at
	}
	return slots
}

// Glyph returns a slot's glyph and colour.
func (s Slots) Glyph(name string) (glyph string, style paint.Style) {
	glyphs := [...]string{"◆", "●", "▲", "■", "▼", "◇", "△"}
	at, declared := s[name]
	if !declared {
		return "?", paint.Bad
	}
	return glyphs[at%len(glyphs)], paint.Series(at)
}

// Name returns "◆ domain-a".
func (s Slots) Name(name string) paint.Line {
	glyph, style := s.Glyph(name)
	return style.Text(glyph + " " + model.Name(name))
}

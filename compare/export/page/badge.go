package page

import (
	"bytes"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// Badge is an SVG picture of how one implementation stands.
type Badge struct {
	Implementation string
	SVG            []byte
}

// The colours of a badge, on each of which white text can be read.
const (
	green = "#1a7f37"
	amber = "#9a6700"
	red   = "#c4202f"
)

// badgeHalf is a text on a box.
type badgeHalf struct {
	Text, Colour string
	X, Width     int
}

// Middle and TextWidth place the text, whose font is the reader's.
func (h badgeHalf) Middle() int    { return h.X + h.Width/2 }
func (h badgeHalf) TextWidth() int { return h.Width - badgePadding }

const badgePadding, badgeCharacterWidth = 14, 7

func newBadgeHalf(text, colour string, x int) badgeHalf {
	text = model.Escape(text)
	return badgeHalf{Text: text, Colour: colour, X: x, Width: ansi.StringWidth(text)*badgeCharacterWidth + badgePadding}
}

func newBadges(c *compare.Comparison, cards []view.Scorecard) (badges []Badge, err error) {
	for _, card := range cards {
		name := newBadgeHalf(card.Name, "#444b57", 0)
		standing := newBadgeHalf(badgeText(c, card), badgeColour(c, card), name.Width)
		var svg bytes.Buffer
		err := templates.ExecuteTemplate(&svg, "badge.svg.tmpl", struct {
			Title  string
			Width  int
			Halves []badgeHalf
		}{name.Text + ": " + standing.Text, name.Width + standing.Width, []badgeHalf{name, standing}})
		if err != nil {
			return nil, err
		}
		badges = append(badges, Badge{Implementation: card.Name, SVG: svg.Bytes()})
	}
	return badges, nil
}

// badgeText names a finding too, since a full count would otherwise read as a PASS.
func badgeText(c *compare.Comparison, card view.Scorecard) string {
	var finding string
	if len(card.Findings) > 0 {
		finding = string(card.Findings[0])
	}
	var normalized string
	if c.Corpus.IsNormalized() {
		normalized = "normalised"
	}
	return lists.Join(", ", view.Share(card.Passing, len(c.Cases))+" pass", normalized, finding)
}

func badgeColour(c *compare.Comparison, card view.Scorecard) string {
	switch {
	case card.Passing < len(c.Cases) || card.Passing == 0:
		return red
	case len(card.Findings) > 0:
		return amber
	}
	return green
}

package paint

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Style is a role, which has a colour, joined by "|" to any emphases.
type Style uint16

// The roles.
const (
	Plain Style = iota
	// Dim is for agreement and for what is only context.
	Dim
	// Faint is for lines and frames.
	Faint
	Accent
	Good
	Bad
	Unsteady
	Doubtful
	Broken
	firstSeries
)

// The emphases.
const (
	Bold Style = 1 << (iota + 8)
	// Marked highlights the characters that differ.
	Marked
	Selected
	Badge
)

// Background is the terminal's background, as the user has stated it.
type Background int

// The backgrounds. The colours for an unknown one can be read on both others.
const (
	Unknown Background = iota
	Dark
	Light
)

// BackgroundNamed returns Dark for "dark", Light for "light", and otherwise Unknown.
func BackgroundNamed(name string) Background {
	return map[string]Background{"dark": Dark, "light": Light}[name]
}

// shades gives a colour for each Background.
type shades [3]lipgloss.Color

var (
	palette = [...]shades{
		Dim:         {"#7c8391", "#8b93a3", "#666d7a"},
		Faint:       {"#6f7580", "#454b57", "#bcc2cc"},
		Accent:      {"#3f7fe0", "#7aa2f7", "#2757c9"},
		Good:        {"#2f9451", "#7fc88f", "#1a7a3c"},
		Bad:         {"#e5484d", "#ff7b86", "#c4202f"},
		Unsteady:    {"#b07c0a", "#e8b765", "#8f5f00"},
		Doubtful:    {"#9a62e3", "#c49bf5", "#7a3fc4"},
		Broken:      {"#d9640f", "#ff9b5e", "#b34700"},
		firstSeries: {"#0e93a3", "#5fd0df", "#00737f"},
		{"#b07c0a", "#e8b765", "#8f5f00"},
		{"#9a62e3", "#c49bf5", "#7a3fc4"},
		{"#d2509e", "#f590cb", "#b02a7c"},
		{"#6b9120", "#b4d46a", "#557500"},
		{"#3f7fe0", "#7aa2f7", "#2757c9"},
	}
	selection = shades{"", "#272e3f", "#e4eaf6"}
	marking   = shades{"", "#5c2630", "#ffd9db"}
)

// Theme turns lines into what a terminal takes.
type Theme struct {
	renderer   *lipgloss.Renderer
	background Background
	// sequences holds what opens and closes each style, since lipgloss is too
	// slow to ask for every span of every frame.
	sequences map[Style][2]string
}

// NewTheme uses as much colour as the renderer's terminal has.
func NewTheme(renderer *lipgloss.Renderer, background Background) *Theme {
	return &Theme{renderer, background, map[Style][2]string{}}
}

// Lipgloss returns a style for a bubbles component.
func (t *Theme) Lipgloss(s Style) lipgloss.Style {
	style := t.renderer.NewStyle().Bold(s&(Bold|Badge|Marked) != 0).Underline(s&Marked != 0).Reverse(s&Badge != 0)
	if colour := t.Colour(s); colour != "" {
		style = style.Foreground(lipgloss.Color(colour))
	}
	switch {
	case t.background == Unknown:
	case s&Marked != 0:
		style = style.Background(marking[t.background])
	case s&Selected != 0:
		style = style.Background(selection[t.background])
	}
	return style
}

// Colour returns the colour of a style's role; empty for the terminal's own.
func (t *Theme) Colour(s Style) string { return string(palette[s%Bold][t.background]) }

// Render returns the lines, cut to width and separated by line breaks.
func (t *Theme) Render(lines []Line, width int) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		for _, s := range line.Cut(width) {
			around, known := t.sequences[s.style]
			if !known {
				around[0], around[1], _ = strings.Cut(t.Lipgloss(s.style).Render("x"), "x")
				t.sequences[s.style] = around
			}
			out.WriteString(around[0])
			out.WriteString(s.text)
			out.WriteString(around[1])
		}
	}
	return out.String()
}

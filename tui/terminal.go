package tui

import (
	"io"
	"strings"

	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"

	"triptych/model"
	"triptych/tui/internal/paint"
)

func backgroundNamed(theme string) paint.Background {
	return map[string]paint.Background{"dark": paint.Dark, "light": paint.Light}[theme]
}

// backgroundReply gathers the terminal's answer about its background, which
// bubbletea hands over as keys: alt+], the text, and alt+\ or a bell.
type backgroundReply struct {
	awaited, begun bool
	text           strings.Builder
}

// askBackground does not wait: a terminal that never answers keeps colours that suit any background.
func (a *app) askBackground() tea.Cmd {
	if backgroundNamed(a.options.Theme) != paint.Unknown {
		return nil
	}
	a.background.awaited = true
	return a.send(ansi.RequestBackgroundColor)
}

// readBackground reports whether a key is part of the answer.
func (a *app) readBackground(msg tea.KeyMsg) bool {
	reply := &a.background
	switch name := msg.String(); {
	case !reply.awaited:
		return false
	case !reply.begun:
		reply.begun = name == "alt+]"
		return reply.begun
	case msg.Type == tea.KeyRunes && !msg.Alt && strings.Trim(name, "0123456789abcdefABCDEF;:/rg") == "":
		reply.text.WriteString(name)
		return true
	}
	reply.awaited = false
	if colour := ansi.XParseColor(strings.TrimPrefix(reply.text.String(), "11;")); colour != nil {
		background := paint.Dark
		if shade, _ := colorful.MakeColor(colour); isLight(shade) {
			background = paint.Light
		}
		a.theme = paint.NewTheme(a.renderer, background)
	}
	return msg.String() == `alt+\` || msg.Type == tea.KeyCtrlG
}

func isLight(shade colorful.Color) bool {
	lightness, _, _ := shade.Lab()
	return lightness > 0.5
}

// copyText puts text on the clipboard through the terminal, which works over ssh too.
func (a *app) copyText(what, text string) tea.Cmd {
	// Terminals drop longer sequences, some of them noisily.
	const mostBytes = 512 << 10
	if len(text) > mostBytes {
		a.warn("the " + what + " is too long to copy through a terminal (over " + model.Size(mostBytes) + ")")
		return nil
	}
	a.say("copied the " + what)
	return a.send(osc52.New(text).String())
}

func (a *app) send(sequence string) tea.Cmd {
	return func() tea.Msg {
		_, _ = io.WriteString(a.options.Output, sequence) // if the terminal has gone, bubbletea says so
		return nil
	}
}

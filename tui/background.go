package tui

import (
	"regexp"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"

	"triptych/tui/internal/paint"
)

func backgroundNamed(theme string) paint.Background {
	return map[string]paint.Background{"dark": paint.Dark, "light": paint.Light}[theme]
}

// backgroundReply gathers the terminal's answer about its background, which
// bubbletea hands over as keys: with Alt for the escapes or, on Windows, a byte at a time.
type backgroundReply struct {
	awaited bool
	// text is what has come so far that could be the answer, and held its keys that are not yet pressed.
	text string
	held []tea.KeyMsg
	// serial tells the latest key's timer from earlier ones.
	serial int
	// overdue is set once a real Esc has been kept waiting. Later ones are not.
	overdue bool
}

const replyStart = "\x1b]11;"

var (
	replySoFar = regexp.MustCompile(`^\x1b]11;[[:xdigit:]:/rg#]{0,40}\x1b?$`)
	wholeReply = regexp.MustCompile(`^\x1b]11;([[:xdigit:]:/rg#]*)(\a|\x1b\\)$`)
)

// askBackground does not wait: a terminal that never answers keeps colours that suit any background.
func (a *app) askBackground() tea.Cmd {
	if backgroundNamed(a.options.Theme) != paint.Unknown {
		return nil
	}
	a.background.awaited = true
	return a.send(ansi.RequestBackgroundColor)
}

// bytesOf returns what a terminal sends for a key that could be a part of the answer.
func bytesOf(msg tea.KeyMsg) string {
	text := string(msg.Runes)
	switch {
	case msg.Type == tea.KeyEsc || msg.Type == tea.KeyCtrlG:
		text = string(rune(msg.Type))
	case msg.Type != tea.KeyRunes || msg.Paste:
		return " "
	}
	if msg.Alt {
		return "\x1b" + text
	}
	return text
}

// filterReply presses a key unless it is a part of the answer. One that may yet be is held for a moment.
func (a *app) filterReply(msg tea.KeyMsg) tea.Cmd {
	const moment = 100 * time.Millisecond
	reply := &a.background
	if !reply.awaited {
		return a.press(msg)
	}
	text := reply.text + bytesOf(msg)
	switch colour := wholeReply.FindStringSubmatch(text); {
	case colour != nil:
		a.background = backgroundReply{}
		a.adoptBackground(colour[1])
		return nil
	case replySoFar.MatchString(text):
		reply.text, reply.held = text, nil
		return nil
	case text == "\x1b" && reply.overdue:
		reply.text = text
		return a.press(msg)
	case strings.HasPrefix(replyStart, text):
		reply.text, reply.held, reply.serial = text, append(reply.held, msg), reply.serial+1
		serial := reply.serial
		return tea.Tick(moment, func(time.Time) tea.Msg {
			return outcome(func() tea.Cmd {
				if serial != reply.serial || reply.held == nil {
					return nil
				}
				reply.overdue = true
				return a.pressHeld()
			})
		})
	case reply.text != "":
		reply.text = ""
		return tea.Batch(a.pressHeld(), a.filterReply(msg))
	}
	return a.press(msg)
}

func (a *app) pressHeld() tea.Cmd {
	var commands []tea.Cmd
	for _, msg := range a.background.held {
		commands = append(commands, a.press(msg))
	}
	a.background.held = nil
	return tea.Batch(commands...)
}

func (a *app) adoptBackground(name string) {
	colour := ansi.XParseColor(name)
	if colour == nil {
		return
	}
	shade, _ := colorful.MakeColor(colour)
	background := paint.Dark
	if lightness, _, _ := shade.Lab(); lightness > 0.5 {
		background = paint.Light
	}
	a.theme = paint.NewTheme(a.renderer, background)
}

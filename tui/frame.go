package tui

import (
	"fmt"
	"strings"

	"triptych/tui/internal/paint"
)

const (
	leastWidth, leastHeight = 40, 12
	footerHeight            = 2
)

// View implements [tea.Model].
func (a *app) View() string { return a.theme.Render(paint.Fill(a.frame(), a.height), a.width) }

func (a *app) frame() []paint.Line {
	width, height := a.width, a.height-footerHeight
	switch {
	case a.width < leastWidth || a.height < leastHeight:
		return paint.Notice(a.width, a.height, paint.Bold.Text("The window is too small."),
			paint.Dim.Text(fmt.Sprintf("Make it %d×%d or more, or press q.", leastWidth, leastHeight)))
	case a.top() == nil:
		return append(a.drawLoading(width, height), nil, a.hints())
	case a.prompt != nil:
		footer := a.prompt.draw(a.theme, width)
		return append(paint.Fill(a.top().draw(width, a.height-len(footer)), a.height-len(footer)), footer...)
	}
	return append(paint.Fill(a.top().draw(width, height), height), a.statusRule(), a.hints())
}

// statusRule is the line above the hints, with any news set into it.
func (a *app) statusRule() paint.Line {
	news := a.notice
	switch {
	case a.task != nil:
		news = paint.Spaced(2, a.task.draw(), news)
	case news != nil:
	case a.cancelLoad != nil:
		news = paint.Dim.Text("reloading…")
	case a.loadFault != nil:
		cause, _, _ := strings.Cut(a.loadFault.Error(), "\n")
		news = paint.Unsteady.Text("showing the last good state: " + cause)
	}
	return inRule(news, a.width)
}

func inRule(text paint.Line, width int) paint.Line {
	if text == nil {
		return paint.Rule(width)
	}
	line := paint.Spaced(1, paint.Rule(1), text.Cut(width-4), paint.Rule(1))
	return paint.Join(line, paint.Rule(width-line.Width()))
}

func (a *app) hints() paint.Line {
	var help paint.Line
	if a.textEntry() == nil && a.top() != nil {
		help = paint.Join(hint("?", "help"), paint.Gap(1))
	}
	return paint.Spread(paint.Join(paint.Gap(1), hintsOf(a.actions(), a.width-help.Width()-3)), help, a.width)
}

func hintsOf(actions []action, width int) paint.Line {
	var hints []paint.Line
	for _, candidate := range actions {
		if candidate.hint != "" && candidate.Enabled() {
			hints = append(hints, hint(candidate.Help().Key, candidate.hint))
		}
	}
	return paint.Fitting(width, 2, hints...)
}

func hint(key, text string) paint.Line {
	return paint.Spaced(1, paint.Accent.Text(key), paint.Dim.Text(text))
}

package tui

import (
	"fmt"
	"strings"

	"triptych/tui/internal/paint"
)

const (
	minWidth, minHeight = 40, 12
	footerHeight        = 2
)

// View implements [tea.Model].
func (a *app) View() string { return a.theme.Render(paint.Fill(a.frame(), a.height), a.width) }

func (a *app) frame() []paint.Line {
	width, height := a.width, a.height-footerHeight
	switch {
	case a.width < minWidth || a.height < minHeight:
		return paint.Notice(a.width, a.height, paint.Bold.Text("The window is too small."),
			paint.Dim.Text(fmt.Sprintf("Make it %d×%d or more, or press q.", minWidth, minHeight)))
	case a.top() == nil:
		return append(a.drawLoading(width, height), nil, a.hints())
	case a.prompt != nil:
		footer := a.prompt.draw(a.theme, width)
		return append(paint.Fill(a.top().draw(width, a.height-len(footer)), a.height-len(footer)), footer...)
	}
	return append(paint.Fill(a.top().draw(width, height), height), a.statusRule(), a.hints())
}

// statusRule is the line above the hints, with any message in it.
func (a *app) statusRule() paint.Line {
	message := a.notice
	switch {
	case a.task != nil:
		message = paint.Spaced(2, a.task.draw(), message)
	case message != nil:
	case a.cancelLoad != nil:
		message = paint.Dim.Text("reloading…")
	case a.loadErr != nil:
		cause, _, _ := strings.Cut(a.loadErr.Error(), "\n")
		message = paint.Unsteady.Text("showing the last good state: " + cause)
	}
	return inRule(message, a.width)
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
		help = paint.Join(paint.Hint("?", "help"), paint.Gap(1))
	}
	return paint.Spread(paint.Join(paint.Gap(1), hintsOf(a.actions(), a.width-help.Width()-3)), help, a.width)
}

func hintsOf(actions []action, width int) paint.Line {
	var hints []paint.Line
	for _, candidate := range actions {
		if candidate.hint != "" && candidate.Enabled() {
			hints = append(hints, paint.Hint(candidate.Help().Key, candidate.hint))
		}
	}
	return paint.Fitting(width, 2, hints...)
}

package tui

import (
	"slices"

	"triptych/tui/internal/paint"
)

// pager scrolls through lines that it makes once for each width.
type pager struct {
	compose     func(width int) []paint.Line
	lines       []paint.Line
	width       int
	top, height int
	// skipsAhead starts the page so that the end of its first part shows.
	skipsAhead bool
}

// Move implements mover.
func (p *pager) Move(delta int) { p.top = max(min(p.top+delta, len(p.lines)-p.height), 0) }

// Page implements mover.
func (p *pager) Page() int { return max(p.height-1, 1) }

func (p *pager) draw(width, height int) []paint.Line {
	if p.width != width {
		p.lines, p.width = p.compose(width-1), width
	}
	p.height = max(height, 0)
	if p.skipsAhead {
		p.skipsAhead = false
		end := slices.IndexFunc(p.lines, func(line paint.Line) bool { return line == nil })
		if end < 0 {
			end = len(p.lines)
		}
		p.top = end - p.height
	}
	p.Move(0)
	return paint.WithScrollBar(paint.Fill(p.lines[p.top:], height), width, p.top, len(p.lines))
}

func (p *pager) actions() []action {
	actions := movement(p)
	if len(p.lines) > p.height {
		actions[0] = actions[0].named("↑↓").hinted("scroll")
	}
	return actions
}

func (p *pager) click(int, int) {}
func (p *pager) refresh()       { p.width = 0 }

// sheet is a page with a title, laid over another screen.
type sheet struct {
	pager
	title string
	// keys close the sheet.
	keys []action
}

func (a *app) showSheet(title string, compose func(width int) []paint.Line) {
	back := on("back", a.pop, "esc", "enter", "?", "backspace").hinted("back")
	a.push(&sheet{pager{compose: compose}, title, []action{back}})
}

func (s *sheet) draw(width, height int) []paint.Line {
	return append([]paint.Line{paint.Bold.Text(" " + s.title), paint.Rule(width)}, s.pager.draw(width, height-2)...)
}

func (s *sheet) actions() []action { return slices.Concat(s.keys, s.pager.actions()) }

package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"triptych/cmd/internal/adapter"
	"triptych/model"
)

// progressBar redraws one line of a terminal. Anywhere else it draws nothing.
type progressBar struct {
	terminal io.Writer
	columns  int
	drawn    time.Time
}

func newProgressBar(w io.Writer) *progressBar {
	const widest = 79
	if columns := screenOf(w).Width; columns > 1 {
		return &progressBar{terminal: w, columns: min(columns-1, widest)}
	}
	return &progressBar{terminal: io.Discard}
}

func (b *progressBar) step(step adapter.Step) { b.show(step.String(), step.Done, step.Total) }

// show draws no bar where the total is 0.
func (b *progressBar) show(text string, done, total int) {
	const cells = 24
	if 0 < done && done < total && time.Since(b.drawn) < 50*time.Millisecond {
		return
	}
	if b.drawn, text = time.Now(), model.Escape(text); total > 0 {
		filled := cells * min(done, total) / total
		text = strings.Repeat("█", filled) + strings.Repeat("░", cells-filled) + " " + text
	}
	text = ansi.Truncate(text, b.columns, "…")
	fmt.Fprint(b.terminal, "\r", text, strings.Repeat(" ", max(b.columns-ansi.StringWidth(text), 0)))
}

func (b *progressBar) erase() { fmt.Fprint(b.terminal, "\r", strings.Repeat(" ", b.columns), "\r") }

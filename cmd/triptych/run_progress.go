package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"triptych/model"
)

// progressBar redraws one line of a terminal. Anywhere else it draws nothing.
type progressBar struct {
	terminal io.Writer
	columns  int
	drawn    time.Time
}

func newProgressBar(w io.Writer) *progressBar {
	const widest = 60
	if columns := screenOf(w).Width; columns > 1 {
		return &progressBar{terminal: w, columns: min(columns-1, widest)}
	}
	return &progressBar{terminal: io.Discard}
}

func (b *progressBar) show(done, total int) {
	if done < total && time.Since(b.drawn) < 50*time.Millisecond {
		return
	}
	b.drawn = time.Now()
	all := model.Number(total)
	count := fmt.Sprintf(" %*s of %s", len(all), model.Number(done), all)
	if width := b.columns - len(count); width > 0 {
		filled := width * done / total
		fmt.Fprint(b.terminal, "\r", strings.Repeat("█", filled), strings.Repeat("░", width-filled), count)
	}
}

func (b *progressBar) erase() { fmt.Fprint(b.terminal, "\r", strings.Repeat(" ", b.columns), "\r") }

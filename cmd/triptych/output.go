package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

	"triptych/cmd/internal/adapter"
	"triptych/compare/export"
	"triptych/model"
)

// printLines writes lines that may hold text from files.
func printLines(cmd *cobra.Command, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(model.Escape(line) + "\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text.String())
	return err
}

// printDone says what a command has written. The work is done by then, so an output that fails is only a warning.
func printDone(cmd *cobra.Command, lines []string) {
	if err := printLines(cmd, lines); err != nil {
		warnNotPrinted(cmd, err)
	}
}

func warnNotPrinted(cmd *cobra.Command, err error) {
	warn(cmd, "the files are written, but that could not be printed: "+err.Error())
}

func warn(cmd *cobra.Command, messages ...string) {
	for _, message := range messages {
		cmd.PrintErrln("triptych: warning:", model.Escape(message))
	}
}

// screenOf returns how wide an output is, if it is a terminal, and whether it takes colour.
func screenOf(w io.Writer) export.Screen {
	output := termenv.NewOutput(w)
	screen := export.Screen{Colour: output.EnvColorProfile() != termenv.Ascii}
	if file, ok := w.(*os.File); ok && term.IsTerminal(file.Fd()) {
		screen.Width, _, _ = term.GetSize(file.Fd()) // without a size, nothing wraps
		// A Windows console shows colour codes as they are until it is told not to.
		if _, err := termenv.EnableVirtualTerminalProcessing(output); err != nil {
			screen.Colour = false
		}
	}
	return screen
}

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

// noteNormalized says on standard error that a corpus is normalised, for a command whose own output has no place for it.
func noteNormalized(cmd *cobra.Command, corpus *model.Corpus) {
	if corpus.IsNormalized() {
		cmd.PrintErrln(corpus.NormalizedNote())
	}
}

package main

import (
	"io"
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"

	"triptych/compare/export"
)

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

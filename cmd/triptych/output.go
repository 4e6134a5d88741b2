package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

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

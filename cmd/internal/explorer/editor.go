package explorer

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// runEditor opens a file at a line in the user's editor, and waits for that to end.
func runEditor(path string, line int) error {
	setting := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), defaultEditor)
	editor, err := editorCommand(setting, path, line)
	if err != nil {
		return fmt.Errorf("the editor cannot be started: %w; set $EDITOR to another", err)
	}
	editor.Stdin = os.Stdin
	editor.Stdout = os.Stdout
	editor.Stderr = os.Stderr
	if err := editor.Run(); err != nil {
		return fmt.Errorf("the editor failed: %w; set $EDITOR to one that waits", err)
	}
	return nil
}

// placeArguments name a file and a line in the way that an editor takes them.
func placeArguments(program, path string, line int) []string {
	number := strconv.Itoa(line)
	switch name := strings.ToLower(filepath.Base(program)); strings.TrimSuffix(name, filepath.Ext(name)) {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--wait", "--goto", path + ":" + number}
	case "subl", "zed":
		return []string{"--wait", path + ":" + number}
	case "idea", "rider", "xed":
		return []string{"--wait", "--line", number, path}
	case "notepad", "open":
		return []string{path}
	}
	return []string{"+" + number, path}
}

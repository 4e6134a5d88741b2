package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// editorCommand opens a file at a line, in the way that the user's editor takes one.
func editorCommand(editor, path string, line int) *exec.Cmd {
	if editor = strings.TrimSpace(editor); runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(editor, "notepad"))
		if _, err := os.Stat(editor); err == nil { // a path with spaces
			words = []string{editor}
		}
		return exec.Command(words[0], append(words[1:], placeArguments(words[0], path, line)...)...)
	}
	// As with git, the setting is shell code. The path is not: it comes as an argument.
	editor = cmp.Or(editor, "vi")
	return exec.Command("/bin/sh", append([]string{"-c", editor + ` "$@"`, "sh"}, placeArguments(strings.Fields(editor)[0], path, line)...)...)
}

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

//go:build unix

package explorer

import (
	"os/exec"

	"github.com/mattn/go-shellwords"
)

const defaultEditor = "vi"

// editorCommand takes the setting for shell code, as git does. The path is not: it comes as an argument.
func editorCommand(setting, path string, line int) (*exec.Cmd, error) {
	var program string
	// Code that is more than words is still the shell's to run, as an editor of no known name.
	if words, err := shellwords.Parse(setting); err == nil && len(words) > 0 {
		program = words[0]
	}
	args := append([]string{"-c", setting + ` "$@"`, "sh"}, placeArguments(program, path, line)...)
	return exec.Command("/bin/sh", args...), nil
}

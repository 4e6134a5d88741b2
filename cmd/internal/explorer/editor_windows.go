package explorer

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

const defaultEditor = "notepad"

// editorCommand splits the setting as Windows does a command line, unless all of it names a program.
func editorCommand(setting, path string, line int) (*exec.Cmd, error) {
	words := []string{setting}
	if _, err := exec.LookPath(setting); err != nil {
		words, err = windows.DecomposeCommandLine(setting)
		if err != nil {
			return nil, err
		}
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, err
	}
	args := append(words[1:], placeArguments(program, path, line)...)
	switch strings.ToLower(filepath.Ext(program)) {
	case ".bat", ".cmd":
		return batchCommand(append([]string{filepath.Clean(program)}, args...))
	}
	return exec.Command(program, args...), nil
}

var plainWord = regexp.MustCompile(`^[\w+-]+$`)

// batchCommand runs a batch file, such as code.cmd. cmd.exe reads its arguments as code, which [exec.Command] does not allow for.
// Quotes disarm & and its like, but nothing disarms a quote or %NAME%, so those are refused.
func batchCommand(words []string) (*exec.Cmd, error) {
	if all := strings.Join(words, " "); strings.ContainsAny(all, "\"\r\n") || strings.Count(all, "%") > 1 {
		return nil, fmt.Errorf("a batch file would take a part of this for code: %s", all)
	}
	spelled := make([]string, len(words))
	for i, word := range words {
		spelled[i] = word
		if !plainWord.MatchString(word) {
			spelled[i] = `"` + word + `"`
		}
	}
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /v:off /s /c "` + strings.Join(spelled, " ") + `"`}
	return cmd, nil
}

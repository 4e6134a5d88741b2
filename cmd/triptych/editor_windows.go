package main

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
// Quotes disarm & and its like but not %, so each word comes from a variable, whose value is not expanded again.
func batchCommand(words []string) (*exec.Cmd, error) {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.Env = os.Environ()
	spelled := make([]string, len(words))
	for i, word := range words {
		switch {
		case strings.ContainsAny(word, "\"\r\n"):
			return nil, fmt.Errorf("%q cannot be passed to a batch file", word)
		case plainWord.MatchString(word):
			spelled[i] = word
		default:
			variable := fmt.Sprintf("TRIPTYCH_EDITOR_WORD_%d", i)
			cmd.Env = append(cmd.Env, variable+`="`+word+`"`)
			spelled[i] = "%" + variable + "%"
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /v:off /s /c "` + strings.Join(spelled, " ") + `"`}
	return cmd, nil
}

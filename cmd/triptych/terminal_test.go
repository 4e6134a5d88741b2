//go:build linux

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience only keeps a broken test from hanging; nothing is timed.
const patience = time.Minute

// terminal runs the built binary on a pty, with an emulator at the other end.
type terminal struct {
	t        *testing.T
	process  *exec.Cmd
	pty, tty *os.File
	before   term.State
	drained  chan struct{}

	mutex  sync.Mutex
	screen *vt.Emulator
	sent   bytes.Buffer
}

// launch starts a command. The terminal answers no query.
func launch(t *testing.T, command ...string) *terminal {
	t.Helper()
	master, tty, err := pty.Open()
	must(t, err)
	state, err := term.GetState(tty.Fd())
	must(t, err)
	s := &terminal{t: t, pty: master, tty: tty, before: *state, screen: vt.NewEmulator(80, 24), drained: make(chan struct{})}
	s.resize(80, 24)
	go func() { _, _ = io.Copy(io.Discard, s.screen) }() // the emulator blocks unless its replies are read
	go func() {
		defer close(s.drained)
		_, _ = io.Copy(s, master) // ends in an error once the tty is closed
	}()

	s.process = exec.Command(command[0], command[1:]...)
	s.process.Env = []string{"TERM=xterm-256color", "COLORTERM=truecolor", "TRIPTYCH_AUTHOR=reviewer", "TMPDIR=" + t.TempDir()}
	s.process.Stdin, s.process.Stdout, s.process.Stderr, s.process.SysProcAttr = tty, tty, tty, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, s.process.Start())
	t.Cleanup(func() { _, _, _ = s.process.Process.Kill(), tty.Close(), master.Close() })
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *terminal) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sent.Write(p)
	return s.screen.Write(p)
}

func (s *terminal) look() (screen, sent string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.screen.String(), s.sent.String()
}

func (s *terminal) resize(width, height uint16) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.screen.Resize(int(width), int(height))
	must(s.t, pty.Setsize(s.pty, &pty.Winsize{Cols: width, Rows: height}))
}

// press sends keys in one write, and waits until the screen has all the texts.
func (s *terminal) press(keys string, texts ...string) {
	s.t.Helper()
	_, err := io.WriteString(s.pty, keys)
	must(s.t, err)
	for _, text := range texts {
		s.await(text, func(screen, _ string) bool { return strings.Contains(screen, text) })
	}
}

func (s *terminal) await(what string, holds func(screen, sent string) bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !holds(s.look()); time.Sleep(5 * time.Millisecond) {
		if screen, _ := s.look(); time.Now().After(deadline) {
			s.t.Fatalf("waited in vain for %q:\n%s", what, screen)
		}
	}
}

// ends waits for the exit, and checks that the terminal is as it was found.
func (s *terminal) ends(status int) (screen, sent string) {
	s.t.Helper()
	watchdog := time.AfterFunc(patience, func() { _ = s.process.Process.Kill() })
	defer watchdog.Stop()
	if err := s.process.Wait(); s.process.ProcessState.ExitCode() != status {
		s.t.Errorf("ended with %v, want status %d", err, status)
	}
	after, err := term.GetState(s.tty.Fd())
	must(s.t, errors.Join(err, s.tty.Close()))
	<-s.drained
	screen, sent = s.look()
	const mouseOn, mouseOff = "\x1b[?1002h", "\x1b[?1002l"
	if *after != s.before || s.screen.IsAltScreen() || s.screen.CursorHidden() || strings.LastIndex(sent, mouseOn) > strings.LastIndex(sent, mouseOff) {
		s.t.Errorf("the terminal was not restored:\n%s", screen)
	}
	return screen, sent
}

// build makes the real binary, since the order of its packages' inits is part of what is tested.
func build(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "triptych")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return binary
}

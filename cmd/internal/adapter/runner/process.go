package runner

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/fixtures/format/runlog"
	"triptych/model"
)

// grace is how long a process has to exit after its input closes.
const grace = 2 * time.Second

// process is one running adapter, with its descendants.
type process struct {
	protocol Protocol
	greeting decode.Greeting
	cmd      *exec.Cmd
	tree     processTree
	// The pipes are not those of exec.Cmd, which Wait would close or block on.
	stdin, stdout *os.File
	stderr        *stderrReader
	lines         *bufio.Reader
	exited        chan struct{}

	// sent and timeout are those of the latest request.
	sent    time.Time
	timeout time.Duration
	// timedOut is set if a watchdog fired while the process was alive. Read it only after stopping the watchdog.
	timedOut bool
	replies  int
	// memory is final once the process is killed. measured is when a reply last updated it.
	memory   memoryUse
	measured time.Time
}

// startProcess starts a process, and waits for its greeting if the protocol has one.
func startProcess(ctx context.Context, command Command) (*process, error) {
	p := &process{protocol: command.Protocol, exited: make(chan struct{})}
	if err := p.launch(command); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCannotStart, err)
	}
	if command.greets() {
		defer context.AfterFunc(ctx, p.abort)()
		if err := p.readGreeting(command); err != nil {
			p.kill()
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("the adapter did not greet: %w%s", err, lastOutput(p.stderr.take())))
		}
	}
	if p.protocol != OneShot {
		p.measure() // it may have exited by the time its reply is read
	}
	return p, nil
}

// lastOutput formats the last lines of a process's output, to append to an error.
func lastOutput(output []string) string { return lastLines(output, 12) }

func lastLines(output []string, maxLines int) string {
	if len(output) == 0 {
		return ""
	}
	lines := runlog.Tail(output[max(len(output)-maxLines, 0):])
	for i, line := range lines {
		lines[i] = model.Escape(line)
	}
	return "\nits last output:\n  " + strings.Join(lines, "\n  ")
}

// program finds the command's program, without running it.
func (c Command) program() (string, error) {
	program := c.Args[0]
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = cmp.Or(c.Dir, ".") + string(filepath.Separator) + program
	}
	return exec.LookPath(program)
}

func (c Command) execCmd() *exec.Cmd {
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd
}

func (p *process) launch(command Command) error {
	if _, err := os.Stat(cmp.Or(command.Dir, ".")); err != nil { // exec would blame the program
		return err
	}
	childStdin, stdin, stdinErr := os.Pipe()
	stdout, childStdout, stdoutErr := os.Pipe()
	stderr, childStderr, stderrErr := os.Pipe()
	defer closeAll(childStdin, childStdout, childStderr)
	p.cmd = command.execCmd()
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childStdin, childStdout, childStderr
	err := errors.Join(stdinErr, stdoutErr, stderrErr)
	if err == nil {
		err = p.tree.start(p.cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return err
	}
	p.stdin, p.stdout = stdin, stdout
	p.stderr = &stderrReader{pipe: stderr, secrets: command.secrets, closed: make(chan struct{})}
	go p.stderr.readAll()
	var output io.Reader = stdout
	// Looking for a byte-order mark would change an exact answer, and hold back a short reply of a Lines adapter.
	if !command.Output.isExact() && command.Protocol != Lines {
		output = jsondoc.NewUTF8Reader(output)
	}
	p.lines = bufio.NewReaderSize(output, 64<<10)
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // ProcessState says how it ended
		// A surviving child would hold the pipes open, and make a crash look like a hang.
		p.tree.kill()
	}()
	return nil
}

func (p *process) hasExited() bool { return await(p.exited, 0) }

// describeEnd says how a process that has closed its output ended.
func (p *process) describeEnd() string {
	if !await(p.exited, grace) {
		return "closed its standard output"
	}
	return "ended (" + p.cmd.ProcessState.String() + ")"
}

// exit describes what a process did after its input was closed.
type exit struct {
	// code is -1 after a signal. status says it in words.
	code   int
	status string
	// lingered is set if it had to be killed, and crashed if it ended by itself with a code other than 0.
	lingered, crashed bool
	// replies counts the further lines that are JSON objects. reply is the first of them, and text the first other line.
	replies     int
	reply, text string
	stderr      []string
}

// stop ends a process by closing its input, and kills it if it does not exit in time.
func (p *process) stop() (end exit) {
	p.memory.narrow(p.tree.memoryNow())
	closeAll(p.stdin)
	stopWatchdog := startWatchdog(grace, p.onTimeout)
	for {
		line, err := nextLine(p.lines, 1<<20)
		if bytes.HasPrefix(line, []byte("{")) {
			end.replies++
			end.reply = cmp.Or(end.reply, string(line))
		} else {
			end.text = cmp.Or(end.text, string(line))
		}
		if err != nil && !errors.Is(err, errTooLong) {
			break
		}
	}
	<-p.exited
	stopWatchdog()
	p.kill()
	end.code, end.status = p.cmd.ProcessState.ExitCode(), p.cmd.ProcessState.String()
	end.lingered = p.timedOut
	end.crashed = end.code != 0 && !end.lingered
	end.stderr = p.stderr.take()
	return end
}

func (p *process) onTimeout() {
	p.timedOut = !p.hasExited()
	p.abort()
}

// abort kills the process tree and interrupts any read or write. It may be called from any goroutine.
func (p *process) abort() {
	p.tree.kill()
	closeAll(p.stdin, p.stdout)
}

// kill aborts the process, and waits for its last output.
func (p *process) kill() {
	p.abort()
	<-p.exited
	p.stderr.finish()
	p.memory.narrow(p.tree.memoryAtExit(p.cmd.ProcessState))
}

// closeAll closes pipes. They buffer nothing, so errors do not matter.
func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

// await reports whether done is closed within timeout.
func await(done <-chan struct{}, timeout time.Duration) bool {
	select {
	case <-done:
	case <-time.After(timeout):
	}
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// memoryUse bounds the peak memory of the largest process in a tree. A bound is 0 while it is unknown.
type memoryUse struct {
	mutex        sync.Mutex
	lower, upper model.Count
}

// narrow records further bounds, each of which may be 0.
func (m *memoryUse) narrow(lower, upper model.Count) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.lower = max(m.lower, lower)
	if m.upper == 0 || upper > 0 && upper < m.upper {
		m.upper = upper
	}
}

// peak returns the lower bound, or nil if the bounds do not show whether the peak is within budget, which may be nil.
func (m *memoryUse) peak(budget *model.Count) *model.Count {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	isDecided := budget == nil || m.lower > *budget || m.upper > 0 && m.upper <= *budget
	if m.lower == 0 || !isDecided {
		return nil
	}
	return new(m.lower)
}

// measure records the memory that the process has used so far. That gives no upper bound, since it may use more.
func (p *process) measure() {
	lower, _ := p.tree.memoryNow()
	p.memory.narrow(lower, 0)
}

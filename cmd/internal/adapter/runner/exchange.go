package runner

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"triptych/fixtures/format/decode"
	"triptych/fixtures/format/jsondoc"
	"triptych/model"
)

var (
	errTimeout   = errors.New("it said nothing")
	errUnflushed = errors.New("the line came only when the input closed")
	errTooLong   = errors.New("the line is too long")
)

// replyLimit returns the most bytes that a reply may have. A result must hold its
// repeats and its actual and expected observations, with a quarter to spare.
func replyLimit(repeats model.Count) int { return jsondoc.MaxObjectBytes / 4 * 3 / (int(repeats) + 2) }

// response is a line from a process, or all the output of a OneShot one. After an error the process must be killed.
type response struct {
	line []byte
	err  error
	took time.Duration
	// extra is a second line that arrived with it.
	extra  string
	stderr []string
	// rejected is set if a OneShot process exited with 1, and uncaught if it also printed the trace of an exception.
	rejected bool
	uncaught exception
}

// send writes a request. timeout applies to the write, and again to the following receive.
func (p *process) send(request []byte, timeout time.Duration) {
	p.sent = time.Now()
	p.timeout = timeout
	if p.protocol == OneShot {
		// The process may write before it has read everything, so writing must not hold up reading.
		go func() {
			_, _ = p.stdin.Write(request) // it need not read its input
			closeAll(p.stdin)
		}()
		return
	}
	defer startWatchdog(timeout, p.onTimeout)()
	_, _ = p.stdin.Write(request) // receive will report what went wrong
}

// closeStdinThenAbort handles the time-out of a process that has never replied.
// One that only forgot to flush replies when its input closes.
func (p *process) closeStdinThenAbort() {
	if !p.hasExited() {
		p.timedOut = true
		closeAll(p.stdin)
		await(p.exited, 300*time.Millisecond)
		time.Sleep(20 * time.Millisecond) // for its last line to be read
	}
	p.abort()
}

// receive waits for the response to the request that was sent last.
func (p *process) receive(limit int) (r response) {
	const measureEvery = 100 * time.Millisecond // measuring takes longer than many requests do
	isFirstLine := p.replies == 0 && p.protocol != OneShot
	onTimeout := p.onTimeout
	if isFirstLine {
		onTimeout = p.closeStdinThenAbort
	}
	stopWatchdog := startWatchdog(p.timeout, onTimeout)
	if p.protocol == OneShot {
		r = p.readUntilExit(limit)
	} else {
		r.line, r.err = nextLine(p.lines, limit)
	}
	r.took = time.Since(p.sent)
	stopWatchdog()
	r.stderr = p.stderr.take()
	switch {
	case p.timedOut && isFirstLine && r.err == nil:
		r.err = errUnflushed
	case p.timedOut:
		r.err = errTimeout
	case r.rejected:
		r.uncaught = uncaughtException(r.stderr)
	case r.err == nil && p.protocol != OneShot:
		buffered, _ := p.lines.Peek(p.lines.Buffered())
		extra, _, _ := bytes.Cut(bytes.TrimSpace(buffered), []byte("\n"))
		r.extra = string(bytes.TrimSpace(extra))
		p.replies++
		if time.Since(p.measured) > measureEvery {
			p.measure()
			p.measured = time.Now()
		}
	}
	return r
}

func (p *process) readUntilExit(limit int) response {
	output, err := io.ReadAll(io.LimitReader(p.lines, int64(limit)+1))
	if len(output) > limit {
		return response{err: errTooLong}
	}
	<-p.exited
	p.stderr.finish()
	code := p.cmd.ProcessState.ExitCode()
	if code != 0 && code != 1 {
		err = io.EOF
	}
	return response{line: output, err: err, rejected: code == 1}
}

// nextLine returns the next line that is not blank, without the white space around it.
func nextLine(r *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > limit {
			return nil, errTooLong
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		line = bytes.Trim(line, " \t\r\n")
		if len(line) > 0 || err != nil {
			return line, err
		}
	}
}

func (p *process) readGreeting(command Command) error {
	stopWatchdog := startWatchdog(command.Startup, p.onTimeout)
	line, err := nextLine(p.lines, 1<<20)
	stopWatchdog()
	switch {
	case p.timedOut:
		return fmt.Errorf("%w within %v; it must write its greeting, end the line and flush before it reads "+
			`(if it starts slowly, raise --timeout; if it has no greeting, set protocol = "lines" in triptych.toml)`, errTimeout, command.Startup)
	case errors.Is(err, errTooLong):
		return err
	case err != nil && len(line) == 0:
		return fmt.Errorf("it %s", p.describeEnd())
	case err != nil:
		return fmt.Errorf("it %s, in the middle of the line %s", p.describeEnd(), command.excerpt(string(line)))
	}
	if p.greeting, err = readLine(new(jsondoc.Document), line, decode.ReadGreeting); err != nil {
		return fmt.Errorf("its first line is %s: %w", command.excerpt(string(line)), err)
	}
	return nil
}

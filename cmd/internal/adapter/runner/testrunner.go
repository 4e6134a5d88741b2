package runner

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"triptych/model"
)

// TestExit is how a test runner ended.
type TestExit struct {
	// Status is its exit status. It means nothing where Unfinished is set.
	Status int
	// Unfinished says why it did not end by itself, if it did not.
	Unfinished string
	// Stdout and Stderr are the last lines of each, with secrets masked.
	Stdout, Stderr []string
}

// LastOutput formats the end of what the runner printed, to append to an error.
func (e TestExit) LastOutput() string {
	const maxLines = 40
	lines := slices.Concat(e.Stdout, e.Stderr)
	for i, line := range lines {
		lines[i] = withoutLayout(line)
	}
	return lastLines(lines, maxLines)
}

// RunTests runs a test runner to its end or its Timeout, and copies up to limit bytes of its standard output.
// The error wraps [ErrCannotStart], or is that of ctx.
func RunTests(ctx context.Context, command Command, stdout io.Writer, limit int64) (TestExit, error) {
	command.secrets = command.Masker()
	command.Protocol = OneShot
	command.Output = BytesOutput
	p, err := startProcess(ctx, command)
	if err != nil {
		return TestExit{}, err
	}
	closeAll(p.stdin)
	defer context.AfterFunc(ctx, p.abort)()
	stopWatchdog := startWatchdog(command.Timeout, p.onTimeout)

	var printed tailBuffer
	var size int64
	var copyErr error
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		size, copyErr = io.Copy(io.MultiWriter(stdout, &printed), io.LimitReader(p.lines, limit+1))
		if copyErr != nil || size > limit {
			p.abort()
		}
	}()
	<-p.exited
	stopWatchdog()
	await(copied, grace) // a process that escaped the kill may hold the pipe open
	p.kill()
	<-copied

	state := p.cmd.ProcessState
	end := TestExit{Status: state.ExitCode(), Stdout: printed.lines(command.secrets), Stderr: p.stderr.take()}
	switch {
	case p.timedOut:
		end.Unfinished = fmt.Sprintf("the test runner was stopped at its timeout of %v", command.Timeout)
	case size > limit:
		end.Unfinished = "the test runner printed more than the limit of " + model.Size(model.Count(limit))
	case copyErr != nil && stdout != io.Discard:
		end.Unfinished = "the test runner's output could not be kept to its end: the disk may be full, or a process that it left behind kept the output open"
	case !state.Exited():
		end.Unfinished = "the test runner was killed (" + state.String() + ")"
	}
	return end, ctx.Err()
}

// TestReport returns the report of a test runner that starts now, without any results.
func (c Command) TestReport(options Options) model.Report {
	report := model.Report{
		ID: reportID(c.Implementation.ID, time.Now()), Implementation: c.Implementation, Sources: options.Sources, Environment: environment(options.Environment),
		Runner: model.Runner{Name: "triptych", Details: model.Properties{"command": c.Fingerprint(), "protocol": string(c.Protocol)}},
	}
	if options.Version != "" {
		report.Runner.Details["version"] = options.Version
	}
	return report
}

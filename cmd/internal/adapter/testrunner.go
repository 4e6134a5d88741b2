package adapter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"triptych/cmd/internal/adapter/runner"
	"triptych/fixtures/importer"
)

// defaultTestTimeout is how long a test runner may take for all its tests by default.
const defaultTestTimeout = time.Hour

// jestSuiteErrors makes jest-junit write down a file that does not load. Beside a failing test, the exit status could not show one.
const jestSuiteErrors = "JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true"

var goCountFlag = regexp.MustCompile(`^--?(test\.)?count(=|$)`)

// IsTestRunner reports whether the adapter runs an implementation's own tests, instead of answering fixtures.
func (a *Adapter) IsTestRunner() bool { return a.declared.isTestRunner() }

// AreTestRunners reports whether the adapters of one file are test runners. Either all are, or none is.
func AreTestRunners(all []*Adapter) bool { return slices.ContainsFunc(all, (*Adapter).IsTestRunner) }

func (d declaration) isTestRunner() bool {
	return slices.Contains(importer.Formats(), string(d.Protocol))
}

// withoutGoCache adds -count=1 to go test -json, unless it has a count. Go's cache does not
// notice a change to a file outside the module, which is where a shared suite of cases lies.
func withoutGoCache(args []string) []string {
	at := slices.Index(args, "-json")
	if at < 0 || strings.TrimSuffix(filepath.Base(args[0]), ".exe") != "go" || !slices.Contains(args[:at], "test") || slices.ContainsFunc(args, goCountFlag.MatchString) {
		return args
	}
	return slices.Concat(args[:at+1], []string{"-count=1"}, args[at+1:])
}

// idPattern returns nil if the pattern is absent or invalid.
func (d declaration) idPattern() *regexp.Regexp {
	pattern, err := regexp.Compile(d.ID)
	if err != nil || d.ID == "" {
		return nil
	}
	return pattern
}

// Tested is one run of a test runner. It must be closed.
type Tested struct {
	importer.TestRun
	exit runner.TestExit
	// problem says more about why there are no results, in words that may hold paths.
	problem string
	// stdout is the temporary file of a runner that prints its results.
	stdout *os.File
}

// NotRun returns the run of a test runner that could not begin.
func (a *Adapter) NotRun(options runner.Options, why string) *Tested {
	return &Tested{TestRun: importer.TestRun{
		Results: importer.Results{Format: string(a.declared.Protocol), ID: a.declared.idPattern(), IDMap: a.idMap},
		Head:    a.Command.TestReport(options), Unfinished: why, Secrets: a.Command.Masker(),
	}}
}

// RunTests runs a test runner that has been built. Files in ownOutput are no part of its build.
// An error means that it did not start, or that ctx has ended.
func (a *Adapter) RunTests(ctx context.Context, options runner.Options, ownOutput []string) (*Tested, error) {
	if err := a.checkCommand(); err != nil {
		return nil, err
	}
	if a.declared.Results == "" {
		return a.runToStdout(ctx, options, ownOutput)
	}
	watch, err := importer.WatchResults(a.Command.Dir, a.declared.Results)
	if err != nil {
		return nil, fmt.Errorf("results: %w", err)
	}
	tested, err := a.runTests(ctx, options, slices.Concat(ownOutput, watch.Earlier()), io.Discard)
	if err != nil {
		return nil, err
	}
	if tested.Results.Files, err = watch.Written(); err != nil {
		return nil, fmt.Errorf("results: %w", err)
	}
	if len(tested.Results.Files) == 0 {
		tested.problem = "it wrote no file that matches " + a.declared.Results + "; those of earlier runs do not count"
	}
	return tested, nil
}

func (a *Adapter) runToStdout(ctx context.Context, options runner.Options, ownOutput []string) (*Tested, error) {
	stdout, err := os.CreateTemp("", "triptych-results-")
	if err != nil {
		return nil, err
	}
	tested, err := a.runTests(ctx, options, ownOutput, stdout)
	if err != nil {
		discard(stdout)
		return nil, err
	}
	tested.stdout = stdout
	if info, err := stdout.Stat(); err != nil || info.Size() > 0 {
		tested.Results.Files = []string{stdout.Name()}
	}
	return tested, nil
}

func (a *Adapter) runTests(ctx context.Context, options runner.Options, ownOutput []string, stdout io.Writer) (tested *Tested, err error) {
	if options.Sources, err = a.Command.Sources(ctx, ownOutput); err != nil {
		return nil, err
	}
	tested = a.NotRun(options, "")
	command := a.Command
	command.Env = slices.Concat([]string{jestSuiteErrors}, command.Env)
	tested.exit, err = runner.RunTests(ctx, command, stdout, importer.MaxResultsBytes)
	tested.ExitStatus = tested.exit.Status
	tested.Unfinished = tested.exit.Unfinished
	return tested, err
}

// Read returns the import of the run. If its results cannot be read, that is an unfinished run without any.
func (t *Tested) Read(ctx context.Context) (importer.Import, error) {
	write, err := t.TestRun.Read(ctx)
	if err == nil {
		return write, nil
	}
	t.problem = t.Secrets.Replace(err.Error())
	if t.stdout != nil {
		t.problem = strings.ReplaceAll(t.problem, t.stdout.Name(), "its standard output")
	}
	t.Results.Files = nil
	t.Unfinished = cmp.Or(t.Unfinished, fmt.Sprintf("the test runner exited with status %d, and no results could be read", t.ExitStatus))
	return t.TestRun.Read(ctx)
}

// Explain adds to the reason why the run did not finish what a report must not hold: paths, and what the runner printed.
func (t *Tested) Explain(unfinished string) error {
	exit := t.exit
	if t.stdout != nil && len(t.Results.Files) > 0 {
		exit.Stdout = nil // it is the results, which are imported
	}
	return errors.New(strings.TrimSuffix(unfinished+"\n"+t.problem, "\n") + exit.LastOutput())
}

// Close removes the results that the runner printed.
func (t *Tested) Close() {
	if t.stdout != nil {
		discard(t.stdout)
	}
}

// discard removes a temporary file. What is left over does no harm.
func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/model"
)

// The flags of run that only test runners take, and the others that they take too.
var (
	onlyTestRunnerFlags = []string{"retire-missing", "replace"}
	sharedRunFlags      = []string{"directory", "timeout", "environment", "commit", "time"}
)

func addTestRunnerFlags(cmd *cobra.Command, run *app.TestRun) {
	cmd.Flags().BoolVar(&run.RetireMissing, "retire-missing", false, "retire the tests that no test runner has any more")
	cmd.Flags().BoolVar(&run.Replace, "replace", false, "drop the implementations that have no test runner in "+fixtures.ConfigFile)
}

// checkTestRunnerFlags refuses a flag that the chosen adapters would ignore.
func checkTestRunnerFlags(cmd *cobra.Command, chosen []*adapter.Adapter) (err error) {
	areTestRunners := adapter.AreTestRunners(chosen)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		isTheirs := slices.Contains(onlyTestRunnerFlags, flag.Name)
		switch {
		case isTheirs && !areTestRunners:
			err = fmt.Errorf("--%s is only for test runners, and %s names none", flag.Name, fixtures.ConfigFile)
		case !isTheirs && areTestRunners && !slices.Contains(sharedRunFlags, flag.Name):
			err = fmt.Errorf("%s is a test runner, which always runs whole into its own report, so it takes no --%s", chosen[0].Name, flag.Name)
		}
	})
	return err
}

// runTests runs test runners. It tells of them only at the end, since each is held to the tests of all.
func (r *runOptions) runTests(ctx context.Context, cmd *cobra.Command, chosen []*adapter.Adapter) error {
	bar := newProgressBar(cmd.ErrOrStderr())
	run := r.tests
	run.Run = app.Run{Store: r.files.Store, Options: r.options, Stamp: r.stamp, Progress: bar.step}
	run.Declared = r.files.TestRunners()
	results, err := run.Do(ctx, chosen)
	bar.erase()
	if len(results) == 0 {
		return unlessInterrupted(err)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; the results above are kept, and the other reports are as they were")
	}
	s := &runSummary{runOptions: r, cmd: cmd}
	s.printTestResults(results)
	if undeclared := run.Undeclared(results.Corpus()); len(undeclared) > 0 {
		s.print("", "Not run, having no adapter in "+fixtures.ConfigFile+": "+model.FirstFew(undeclared)+". To drop what is not run, add --replace.")
	}
	if !s.failed {
		return cmp.Or(err, s.printErr)
	}
	if err == nil {
		s.print("", "To see the differences, run: "+model.CommandLine(r.files.command(cmd, "")...))
	}
	return cmp.Or(err, s.printErr, errFail)
}

func (s *runSummary) printTestResults(results app.TestResults) {
	var notes, changes []string
	allCompared := true
	for i, result := range results {
		if i > 0 {
			s.print("")
		}
		warn(s.cmd, result.Warnings...)
		c := results.Compare(result)
		s.printTestResult(result, c)
		notes = append(notes, result.Lines...)
		// Beside a run that did not finish, what is missing would pass for a change.
		if result.Earlier == nil || result.Earlier.Partial || result.Report.Partial {
			allCompared = false
			continue
		}
		changes = append(changes, view.RunChanges(c)...)
	}
	if notes = append(notes, results[len(results)-1].Standing...); len(notes) > 0 {
		s.print("")
		s.print(notes...)
	}
	if allCompared || len(changes) > 0 {
		s.printChangeLines(changes)
	}
}

func (s *runSummary) printTestResult(result app.TestResult, c *compare.Comparison) {
	verdict := model.Pass
	passed := c.Totals[compare.Pass]
	if passed < len(c.Cases) || result.Report.Partial {
		verdict = model.Fail
		s.failed = true
	}
	s.print(fmt.Sprintf("%s  %s passed %s of %s in %s", verdict, result.Name(), model.Number(passed), model.Plural(len(c.Cases), "test"), model.Duration(model.Count(result.Took))))
	if result.Report.Partial {
		s.print("  The run did not finish, so it passes no gate.")
	}
	examples := map[string][]string{}
	for _, k := range c.Cases {
		if k.Class != compare.Pass {
			heading, example := describeTest(k.Answers[0])
			examples[heading] = append(examples[heading], example)
		}
	}
	for _, heading := range []string{"Failed", "Skipped", "Missing"} {
		if group := examples[heading]; len(group) > 0 {
			s.print("  " + heading + ": " + model.Plural(len(group), "test"))
			for _, example := range app.ListFirstFew(group) {
				s.print("  " + example)
			}
		}
	}
	s.printRecorded(cmp.Or(result.Recorded...), result.HistoryErr)
}

// describeTest says how a test did not pass, and names it with its message.
func describeTest(a *compare.Answer) (heading, example string) {
	const maxMessageWidth = 100
	id := a.Case.Fixture.ID
	switch {
	case a.Result == nil:
		return "Missing", id
	case !a.Ran():
		return "Skipped", id
	}
	return "Failed", strings.TrimSuffix(id+": "+ansi.Truncate(ansi.Strip(cmp.Or(a.Log()...)), maxMessageWidth, "…"), ": ")
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/cmd/internal/app"
	"triptych/compare"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/model"
)

// runSummary tells a person how a run went: of each adapter as it finishes, and then of the whole.
type runSummary struct {
	*runOptions
	cmd *cobra.Command
	run app.Run
	// undeclared are the implementations that were to run and have no adapter.
	undeclared   []string
	failedBuilds compare.Findings

	results []app.RunResult
	failed  bool
	// printErr is the first error in printing.
	printErr error
}

func (s *runSummary) print(lines ...string) {
	if s.printErr == nil {
		s.printErr = printLines(s.cmd, lines)
	}
}

func (s *runSummary) add(result app.RunResult) {
	if len(s.results) > 0 {
		s.print("")
	}
	s.results = append(s.results, result)
	judged := len(result.Judged())
	failing := result.Failing()
	verdict := model.Pass
	if len(failing) > 0 {
		verdict = model.Fail
		s.failed = true
	}
	noun := "fixture"
	if judged < len(result.Report.Results) {
		noun = "selected fixture"
	}
	name := result.Name()
	if result.Report.IsShard() {
		name += ", shard " + result.Report.Shard.String() + ","
	}
	s.print(fmt.Sprintf("%s  %s passed %s of %s in %s", verdict, name, model.Number(judged-len(failing)), model.Plural(judged, noun), model.Duration(model.Count(result.Took))))
	s.printFailing(result, failing)
	if result.GaveUp != nil {
		s.print("  Stopped early: "+result.GaveUp.Error()+".", "  To run the rest anyway, add --keep-going; a slow adapter needs a longer --timeout.")
	}
	if result.BadExits > 0 {
		s.print("  Warning: the adapter gave an exit status other than 0 after its last reply, " + model.Plural(result.BadExits, "time") +
			". It does so when asked nothing too, so no fixture is blamed.")
	}
	for _, saved := range result.Saved {
		s.print("  Report: " + saved.Report.Path)
		if saved.Log != "" {
			s.print("  Log:    " + saved.Log)
		}
	}
	s.printRecorded(result.Recorded, result.HistoryErr)
	if result.CompletesShards() {
		s.print("  That was the last shard, and history has them all as one run.")
	}
	if compared := s.run.Corpus.Implementations; !slices.Contains(compared, result.Name()) {
		s.print(fmt.Sprintf(`  The corpus compares %s. To take part, %s must be among the manifest's "implementations".`, model.FirstFew(compared), model.Quote(result.Name())))
	}
	if len(result.Uncaught) > 0 {
		s.print("  An uncaught exception is a crash: " + model.FirstFew(result.Uncaught) + `. If one is how this adapter refuses an input, name it under "rejects" in ` + fixtures.ConfigFile + ".")
	}
	if difference := result.OtherBuild(); difference != "" {
		s.print("  The other kind's results are of another build (" + difference + "). Run that kind too, or nothing passes.")
	}
}

// printRecorded says so if a run is not in the history that is shared. run may be nil.
func (s *runSummary) printRecorded(run *model.Run, historyErr error) {
	if historyErr != nil {
		warn(s.cmd, "the report is saved, but the run is not recorded in history: "+historyErr.Error())
	} else if run != nil && run.Local && !run.Partial {
		s.print("  The repository has uncommitted changes, so the run is recorded only in history/local/.")
	}
}

// printFailing counts the results by status and reason, with a few examples of each.
func (s *runSummary) printFailing(of app.RunResult, failing []*model.Result) {
	groups := map[string][]*model.Result{}
	for _, result := range failing {
		heading := string(result.Status) + " " + result.Reason
		if result.Status == model.Pass {
			heading = "Answered, but drafts with no reference"
		}
		groups[heading] = append(groups[heading], result)
	}
	for _, heading := range slices.Sorted(maps.Keys(groups)) {
		group := groups[heading]
		line := "  " + heading + ": " + model.Plural(len(group), "fixture")
		if group[0].Status == model.Skipped {
			if len(of.Earlier) > 0 {
				line += ", whose earlier results are kept"
			}
			s.print(line)
			continue
		}
		s.print(line)
		examples := make([]string, len(group))
		for i, result := range group[:min(len(group), app.MaxFew)] {
			examples[i] = s.example(of, result)
		}
		for _, example := range app.ListFirstFew(examples) {
			s.print("  " + example)
		}
	}
}

func (s *runSummary) example(of app.RunResult, result *model.Result) string {
	line := strings.TrimSuffix(result.FixtureID+": "+of.Causes[result.FixtureID], ": ")
	// The cause of a crash says only how the adapter ended. What one that leaks printed stays in its log.
	message := compare.FailureOf(result).Message
	if result.Reason == model.ReasonCrash && message != "" && compare.Leaked(s.run.Corpus.Corpus, result) == nil {
		line += ": " + message
	}
	return line
}

// nothingToRun is good news only with --failed, and a build that works. Any other selection that is empty may be mistyped.
func (s *runSummary) nothingToRun() error {
	if !s.onlyFailed {
		return errors.New("the selection has no fixture for that adapter, so nothing was run")
	}
	if len(s.failedBuilds) > 0 {
		return fmt.Errorf("the last run of %s could not begin, so it is not known what fails; run it without --failed", s.failedBuilds[0].Implementation)
	}
	return printLines(s.cmd, []string{"Nothing fails, so nothing was run."})
}

// conclude takes the error that ended the run, if one did, and returns the command's.
func (s *runSummary) conclude(ctx context.Context, err error) error {
	switch {
	case len(s.results) == 0 && err != nil:
		return unlessInterrupted(err)
	case len(s.results) == 0:
		return s.nothingToRun()
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; the finished results are kept, as a partial run")
	}
	if s.run.IsRerun() && err == nil && s.failed {
		s.showFailures(ctx)
	}
	s.printChanges()
	if corpus := s.run.Corpus; corpus.IsNormalized() {
		s.print("", corpus.NormalizedNote())
	}
	if len(s.undeclared) > 0 {
		s.print("", "Not run, having no adapter in "+fixtures.ConfigFile+": "+model.FirstFew(s.undeclared)+". Any earlier report stands.")
	}
	var partial []string
	for _, result := range s.results {
		if result.IsPartial() {
			partial = append(partial, result.Name())
		}
	}
	shard := s.options.Shard
	switch {
	case len(partial) > 0 && !shard.IsZero():
		s.print("", "The report of "+model.FirstFew(partial)+" is partial now, and cannot pass until this shard is run again.")
	case len(partial) > 0:
		s.print("", "The report of "+model.FirstFew(partial)+" is partial now, and cannot pass until a whole run.")
	case shard.Count > 1 && !slices.ContainsFunc(s.results, app.RunResult.CompletesShards):
		s.print("", "This is one of "+model.Plural(shard.Count, "shard")+". With the reports of all in "+fixtures.ReportsFolder+"/, run: "+model.CommandLine(s.files.command(s.cmd, "check")...))
	case s.failed && s.out == "" && s.files.Store.Corpus == "":
		s.print("", "To see the differences, run: "+model.CommandLine(s.files.command(s.cmd, "")...))
	}
	if s.failed {
		return cmp.Or(err, s.printErr, errFail)
	}
	return cmp.Or(err, s.printErr)
}

// showFailures prints the diffs of what still fails.
func (s *runSummary) showFailures(ctx context.Context) {
	var names, ids []string
	for _, result := range s.results {
		names = append(names, result.Name())
		for _, failing := range result.Failing() {
			if failing.Status.Ran() {
				ids = append(ids, failing.FixtureID)
			}
		}
	}
	files := s.shownFiles()
	files.Baseline = ""
	files.Since = ""
	c, err := files.Compare(ctx, nil)
	if err != nil {
		warn(s.cmd, "no diff can be shown: "+err.Error())
		return
	}
	c = c.Narrow(names...)
	if len(c.Corpus.Implementations) == 0 || len(ids) == 0 {
		return
	}
	var cases []*compare.Case
	for _, id := range sortedDistinct(ids) {
		if k := c.Case(id); k != nil {
			cases = append(cases, k)
		}
	}
	s.print("")
	if s.printErr == nil {
		s.printErr = showFirstFew(s.cmd, cases)
	}
}

func (s *runSummary) printChanges() {
	if c := app.SinceLastRun(s.run.Corpus.Corpus, s.results); c != nil {
		s.printChangeLines(view.RunChanges(c))
	}
}

func (s *runSummary) printChangeLines(changes []string) {
	if len(changes) == 0 {
		s.print("", "No answer has changed since the last run.")
		return
	}
	s.print("", "Since the last run:")
	for _, line := range changes {
		s.print("  " + line)
	}
}

func unlessInterrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; no report was written")
	}
	return err
}

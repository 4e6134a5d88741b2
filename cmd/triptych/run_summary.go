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

	"triptych/cmd/triptych/internal/adapters"
	"triptych/compare"
	"triptych/model"
)

// runSummary tells a person how a run went: of each adapter as it finishes, and then of the whole.
type runSummary struct {
	*running
	cmd     *cobra.Command
	run     adapters.Run
	results []adapters.Result
	failed  bool
	// fault is the first in printing.
	fault error
}

func (s *runSummary) print(lines ...string) { s.fault = cmp.Or(s.fault, printLines(s.cmd, lines)) }

// judged returns the results that decide the exit status. What --only leaves out counts too, unless an earlier report has it.
func (s *runSummary) judged(result adapters.Result) []*model.Result {
	options := s.run.OptionsFor(result.Report.Implementation.ID, 1)
	if !s.selects() && len(result.Earlier) == 0 {
		return result.Report.Results
	}
	return slices.DeleteFunc(slices.Clone(result.Report.Results), func(r *model.Result) bool { return !options.Selects(s.run.Corpus.Fixture(r.FixtureID)) })
}

func (s *runSummary) add(result adapters.Result) {
	if s.results = append(s.results, result); len(s.results) > 1 {
		s.print("")
	}
	judged, groups := s.judged(result), map[string][]*model.Result{}
	for _, r := range judged {
		if r.Status != model.Pass {
			groups[string(r.Status)+" "+r.Reason] = append(groups[string(r.Status)+" "+r.Reason], r)
		} else if s.run.Corpus.Fixture(r.FixtureID).Draft {
			groups[draftsHeading] = append(groups[draftsHeading], r)
		}
	}
	verdict, noun, id := model.Pass, "fixture", result.Report.Implementation.ID
	if len(groups) > 0 {
		verdict, s.failed = model.Fail, true
	}
	if len(judged) < len(result.Report.Results) {
		noun = "selected fixture"
	}
	s.print(fmt.Sprintf("%s  %s passed %s of %s in %s", verdict, id, model.Number(result.Passed(s.run.Corpus.Corpus)),
		model.Plural(len(judged), noun), model.Duration(model.Count(result.Took))))
	for _, heading := range slices.Sorted(maps.Keys(groups)) {
		line := "  " + heading + ": " + model.Plural(len(groups[heading]), "fixture")
		if groups[heading][0].Status == model.Skipped && len(result.Earlier) > 0 {
			line += ", whose earlier results are kept"
		}
		s.print(line)
		s.printExamples(result, groups[heading])
	}
	if result.GaveUp != nil {
		s.print("  Stopped early: "+result.GaveUp.Error()+".", "  To run the rest anyway, add --keep-going; a slow adapter needs a longer --timeout.")
	}
	if result.BadEnds > 0 {
		s.print("  Warning: the adapter gave an exit status other than 0 after its last reply, " + model.Plural(result.BadEnds, "time") +
			". It does so when asked nothing too, so no fixture is blamed.")
	}
	for _, saved := range result.Saved {
		if s.print("  Report: " + saved.Report.Path); saved.Log != "" {
			s.print("  Log:    " + saved.Log)
		}
	}
	if compared := s.run.Corpus.Implementations; !slices.Contains(compared, id) {
		s.print(fmt.Sprintf(`  The corpus compares %s. To take part, %s must be among the manifest's "implementations".`, model.Some(compared), model.Quote(id)))
	}
}

const draftsHeading = "Answered, but drafts with no reference"

func (s *runSummary) printExamples(of adapters.Result, results []*model.Result) {
	if results[0].Status == model.Skipped {
		return
	}
	for _, line := range firstFew(results, func(result *model.Result) string {
		line := strings.TrimSuffix(result.FixtureID+": "+of.Causes[result.FixtureID], ": ")
		// The cause of a crash says only how the adapter ended. What one that leaks printed stays in its log.
		message := compare.FailureOf(result).Message
		if result.Reason == model.ReasonCrash && message != "" && compare.Leaked(s.run.Corpus.Corpus, result) == nil {
			line += ": " + message
		}
		return line
	}) {
		s.print("  " + line)
	}
}

// conclude takes the error that ended the run, if one did, and returns the command's.
func (s *runSummary) conclude(ctx context.Context, err error) error {
	switch {
	case len(s.results) == 0 && err != nil:
		return unlessInterrupted(err)
	case len(s.results) == 0:
		return s.nothingToRun(s.cmd)
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; the finished results are kept, as a partial run")
	}
	if s.run.IsRerun() && err == nil && s.failed {
		s.showFailures(ctx)
	}
	s.printChanges()
	if undeclared := s.undeclared; len(undeclared) > 0 {
		s.print("", "Not run, having no adapter in "+adapters.File+": "+model.Some(undeclared)+". Any earlier report stands.")
	}
	var partial []string
	for _, result := range s.results {
		if result.IsPartial() {
			partial = append(partial, result.Report.Implementation.ID)
		}
	}
	if len(partial) > 0 {
		s.print("", "The report of "+model.Some(partial)+" is partial now, and cannot pass until a whole run.")
	} else if s.failed && s.out == "" && s.files.source.Corpus == "" {
		s.print("", "To see the differences, run: "+model.CommandLine(s.files.command(s.cmd, "")...))
	}
	if s.failed {
		return cmp.Or(err, s.fault, errFail)
	}
	return cmp.Or(err, s.fault)
}

// showFailures prints the diffs of what still fails.
func (s *runSummary) showFailures(ctx context.Context) {
	files := s.shownFiles()
	files.baseline = ""
	var names, ids []string
	for _, result := range s.results {
		names = append(names, result.Report.Implementation.ID)
		for _, r := range result.Finished {
			if r.Status == model.Fail || s.run.Corpus.Fixture(r.FixtureID).Draft {
				ids = append(ids, r.FixtureID)
			}
		}
	}
	c, err := files.compare(ctx, nil)
	if err != nil {
		warn(s.cmd, "no diff can be shown: "+err.Error())
		return
	}
	if c = c.Narrow(names...); len(c.Corpus.Implementations) == 0 || len(ids) == 0 {
		return
	}
	var cases []*compare.Case
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if k := c.Case(id); k != nil {
			cases = append(cases, k)
		}
	}
	s.print("")
	s.fault = cmp.Or(s.fault, showFirstFew(s.cmd, cases))
}

func (s *runSummary) printChanges() {
	c := adapters.Changes(s.run.Corpus.Corpus, s.results)
	if c == nil {
		return
	}
	var lines []string
	for i, name := range c.Corpus.Implementations {
		changed := map[compare.Change][]string{}
		for _, k := range c.Cases {
			change := changeSinceLastRun(k.Answers[i])
			changed[change] = append(changed[change], k.Fixture.ID)
		}
		for _, change := range []compare.Change{compare.Regressed, compare.Changed, compare.New, compare.Fixed} {
			if ids := changed[change]; ids != nil {
				lines = append(lines, fmt.Sprintf("  %s, %s %s: %s", name, model.Number(len(ids)), change, model.Some(ids)))
			}
		}
	}
	if lines == nil {
		s.print("", "No answer has changed since the last run.")
	} else {
		s.print(append([]string{"", "Since the last run:"}, lines...)...)
	}
}

func unlessInterrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; no report was written")
	}
	return err
}

// changeSinceLastRun goes by what the earlier result said where the fixture has been edited since, which makes that invalid.
func changeSinceLastRun(a *compare.Answer) compare.Change {
	switch earlier := a.Previous; {
	case a.Status() == "" || a.Status() == model.Skipped:
		return compare.Same
	case earlier.Reported == nil || earlier.Status() == model.Skipped:
		return compare.New
	case !earlier.Findings.Has(compare.FixtureDigest) || earlier.Status() != model.Pass:
		return a.Change
	case a.Status() == model.Pass:
		return compare.Same
	}
	return compare.Regressed
}

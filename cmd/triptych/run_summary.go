package main

import (
	"fmt"
	"slices"
	"time"

	"triptych/fixtures/runner"
	"triptych/model"
)

// runSummary is what a person is told at the end of a run.
type runSummary struct {
	corpus  *model.Corpus
	outcome *runner.Outcome
	took    time.Duration
	// log is empty if nothing was logged.
	report, log string
	// inWorkspace says that the other commands will find the report with no flags.
	inWorkspace bool
}

func (s runSummary) lines() []string {
	report := s.outcome.Report
	var (
		headings []string
		groups   = map[string][]*model.Result{}
		passed   int
	)
	for _, result := range report.Results {
		if result.Status == model.Pass {
			passed++
			continue
		}
		heading := string(result.Status) + " " + result.Reason
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		groups[heading] = append(groups[heading], result)
	}
	lines := []string{fmt.Sprintf("%s  %s passed %s of %s in %s", report.Status, report.Implementation.ID,
		model.Number(passed), model.Plural(len(report.Results), "fixture"), model.Duration(model.Count(s.took)))}
	slices.Sort(headings)
	for _, heading := range headings {
		lines = append(lines, "", heading+": "+model.Plural(len(groups[heading]), "fixture"))
		lines = append(lines, s.examples(groups[heading])...)
	}

	if s.outcome.BadEnds > 0 {
		lines = append(lines, "", "Warning: the adapter crashed or gave an exit status other than 0 after its last reply, "+
			model.Plural(s.outcome.BadEnds, "time")+". No result shows that; the log does.")
	}

	lines = append(lines, "", "Report: "+s.report)
	if s.log != "" {
		lines = append(lines, "Log:    "+s.log)
	}
	switch {
	case !slices.Contains(s.corpus.Implementations, report.Implementation.ID):
		lines = append(lines, fmt.Sprintf(`The corpus compares %s. To take part, %s must be among the manifest's "implementations".`,
			model.Series(s.corpus.Implementations), model.Quote(report.Implementation.ID)))
	case s.inWorkspace && slices.ContainsFunc(report.Results, func(r *model.Result) bool { return r.Status == model.Fail }):
		lines = append(lines, "To see the differences, run: triptych")
	}
	return lines
}

func (s runSummary) examples(results []*model.Result) []string {
	if results[0].Status == model.Skipped {
		return nil
	}
	return firstFew(results, func(result *model.Result) string {
		if cause := s.outcome.Causes[result.FixtureID]; cause != "" {
			return result.FixtureID + ": " + cause
		}
		return result.FixtureID
	})
}

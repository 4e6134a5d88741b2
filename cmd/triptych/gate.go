package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/model"
)

// gate says on standard error why the exit status is what it is, since it need not follow the verdict.
func gate(cmd *cobra.Command, failOn, allWell string, reasons []string) error {
	if len(reasons) == 0 {
		cmd.PrintErrf("--fail-on %s: %s, so the exit status is 0\n", failOn, allWell)
		return nil
	}
	cmd.PrintErrf("--fail-on %s: the exit status is 1, because of\n", failOn)
	for _, line := range reasons {
		cmd.PrintErrln("  " + model.Escape(line))
	}
	return errFail
}

// checkBaseline refuses one in which nothing passes for want of reports, since nothing could then regress.
func checkBaseline(cmd *cobra.Command, c *compare.Comparison, dir string) error {
	baseline := c.Baseline
	if len(baseline.Reports) == 0 {
		return fmt.Errorf("the baseline %s has no report of any implementation that is compared, so nothing could regress; put its reports in %s",
			dir, filepath.Join(dir, fixtures.ReportsFolder))
	}
	for _, finding := range baseline.Findings.Merged() {
		if finding.Rule == compare.MissingReport {
			warn(cmd, "the baseline has no report of "+finding.Implementation+", so none of its answers can regress")
		}
	}
	var unguarded []string
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if a.Ran() && !a.Passes() && a.Previous != nil && len(baseline.ReportsOf(a.Implementation)) > 0 && (a.Previous.Class == compare.Invalid || a.Previous.Class == compare.Unavailable) && a.Change != compare.Same {
				unguarded = append(unguarded, a.Implementation+" in "+k.Fixture.ID)
			}
		}
	}
	if unguarded != nil {
		warn(cmd, "the baseline has no usable result for "+model.Plural(len(unguarded), "failing answer")+", so none counts as regressed: "+model.Some(unguarded))
	}
	if slices.EqualFunc(c.Reports, baseline.Reports, func(a, b *model.Report) bool { return a.Seal == b.Seal }) {
		warn(cmd, "the baseline has the very same reports, so nothing has been run since it")
	}
	return nil
}

func shiftLines(shift compare.Shift) (lines []string) {
	const most = 100
	// What regressed must not be lost among what merely changed.
	cases := slices.SortedStableFunc(slices.Values(shift.Cases), func(a, b *compare.Case) int {
		return slices.Index(compare.Changes(), a.Change) - slices.Index(compare.Changes(), b.Change)
	})
	for _, k := range cases {
		line := fmt.Sprintf("%s fixture %s (%s)", k.Change, k.Fixture.ID, k.Class)
		if answers := k.Changed(k.Change); k.Change != compare.New && k.Change != compare.Revised && answers != nil {
			line += ": " + strings.Join(answers.Implementations(), ", ")
		} else if added := k.Changed(compare.New); k.Change == compare.Regressed && added != nil {
			line += ": with the new " + model.Some(added.Implementations())
		}
		lines = append(lines, line)
	}
	for _, k := range shift.Lost {
		lines = append(lines, "lost fixture "+k.Fixture.ID)
	}
	if len(lines) > most {
		lines = append(lines[:most], "and "+model.Plural(len(lines)-most, "more fixture"))
	}
	return slices.Concat(lines, findingLines("new finding", shift.Gained), findingLines("former finding", shift.Gone))
}

func findingLines(lead string, findings compare.Findings) (lines []string) {
	for _, f := range findings.Merged() {
		lines = append(lines, fmt.Sprintf("%s %s: %s", lead, strings.TrimSpace(string(f.Rule)+" "+f.Implementation), f.Message))
	}
	return lines
}

// unsettledLines names each answer that the decisions do not account for, with
// the command that settles it. decide is how that command begins.
func unsettledLines(c *compare.Comparison, reviews *compare.Reviews, decide []string) (lines []string) {
	for _, d := range reviews.Unsettled(c.Cases) {
		// Without a report, the finding says it once for all fixtures.
		if d.State == compare.Unreviewed && d.Implementation != "" && len(c.ReportsOf(d.Implementation)) == 0 {
			continue
		}
		who := strings.TrimPrefix(d.Implementation+" in "+d.Case.Fixture.ID, " in ")
		settle := []string{"--as", string(model.ImplementationBug)}
		switch d.State {
		case compare.Resolved:
			lines, settle = append(lines, fmt.Sprintf("unexpected pass of %s, decided as %s", who, d.Decision.Ruling)), []string{"--clear"}
		case compare.Stale:
			lines, settle[1] = append(lines, fmt.Sprintf("changed failure of %s: %s", who, d.Description())), string(d.Decision.Ruling)
			if was := d.Decision.Answer; was != "" && was != d.Description() {
				lines = append(lines, "    it was: "+was)
			}
		default:
			lead := "new failure of"
			if d.Class == compare.Quarantined && d.Case.Fixture.Draft {
				lead = "undecided draft for"
			}
			lines = append(lines, fmt.Sprintf("%s %s: %s", lead, who, d.Description()))
		}
		if d.Findings.Has(compare.FixtureDigest) || d.Findings.Has(compare.MissingResult) && ranOtherCorpus(c, d.Implementation) {
			lines = append(lines, "    the corpus has changed since; run that implementation again")
			continue
		}
		if d.Implementation != "" {
			settle = append([]string{"--implementation", d.Implementation}, settle...)
		}
		lines = append(lines, "    "+model.CommandLine(slices.Concat(decide, withID(d.Case.Fixture.ID, settle))...))
	}
	return append(lines, findingLines("finding", c.Findings)...)
}

// withID puts an id before some flags or, where it would be taken for one, after them.
func withID(id string, flags []string) []string {
	if strings.HasPrefix(id, "-") {
		return append(flags, "--", id)
	}
	return append([]string{id}, flags...)
}

func ranOtherCorpus(c *compare.Comparison, implementation string) bool {
	return slices.ContainsFunc(c.ReportsOf(implementation), func(r *model.Report) bool { return r.CorpusDigest != c.Corpus.Digest })
}

// warnOfOtherWords is for imported results. Their text is no evidence and makes no decision stale, yet it is all that tells one failure from another.
func warnOfOtherWords(cmd *cobra.Command, c *compare.Comparison, reviews *compare.Reviews) {
	for _, k := range c.Cases {
		for _, d := range reviews.Decided(k) {
			if was := d.Decision.Answer; c.Corpus.StatusesOnly() && d.State == compare.Fresh && was != "" && len(d.Log()) > 0 && was != d.Description() {
				warn(cmd, fmt.Sprintf("the known failure of %s in %s has other words now: %s; it was: %s", d.Implementation, k.Fixture.ID, d.Description(), was))
			}
		}
	}
}

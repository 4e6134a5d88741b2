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

// checkBaseline refuses a baseline against which nothing could regress.
func checkBaseline(cmd *cobra.Command, c *compare.Comparison, files *workspace) error {
	if files.isOwnBaseline() {
		return fmt.Errorf("the baseline %s is this workspace itself, so nothing could regress; name a copy that was made before the run", files.baseline)
	}
	if len(c.Baseline.Reports) == 0 {
		return fmt.Errorf("the baseline %s has no report of any implementation that is compared, so nothing could regress; put its reports in %s",
			files.baseline, filepath.Join(files.baseline, fixtures.ReportsFolder))
	}
	if slices.EqualFunc(c.Reports, c.Baseline.Reports, func(a, b *model.Report) bool { return a.Seal == b.Seal }) {
		warn(cmd, "the baseline has the very same reports, so nothing has been run since it")
	}
	return nil
}

// whyNewFailure says what the baseline has in place of this failure.
func whyNewFailure(a *compare.Answer) string {
	switch earlier := a.Previous; {
	case earlier == nil:
		return "the baseline lacks that implementation"
	case len(earlier.Reported) == 0:
		return "the baseline has no result for it"
	case earlier.Findings.Has(compare.FixtureDigest):
		return "the baseline's result is older than its fixture; run the baseline again"
	case earlier.Class == compare.Invalid:
		return "the baseline's result is invalid"
	default:
		return "in the baseline it completed the draft"
	}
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
	for _, a := range shift.NewFailures {
		lines = append(lines, fmt.Sprintf("new failure of %s in %s (%s): %s", a.Implementation, a.Case.Fixture.ID, a.Class, whyNewFailure(a)))
	}
	for _, k := range shift.Lost {
		lines = append(lines, "lost fixture "+k.Fixture.ID)
	}
	if len(lines) > most {
		lines = append(lines[:most], "and "+model.Number(len(lines)-most)+" more")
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

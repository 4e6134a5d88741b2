package view

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// GateReasons returns a line for each thing that keeps a gate from passing.
// decide is how the command begins that records a decision on these files.
func GateReasons(result compare.GateResult, decide []string) []string {
	return slices.Concat(result.Doubts, changeLines(result.Changes), unsettledLines(result.Unsettled, decide), findingLines("finding", result.Findings))
}

// whyNewFailure says what the baseline has in place of this failure.
func whyNewFailure(a *compare.Answer) string {
	switch earlier := a.Previous; {
	case earlier == nil:
		return "the baseline lacks that implementation"
	case len(earlier.Reported) == 0 && len(a.Case.Comparison().BaselineRuns()) > 0:
		return "that run has no result for it; to find one that has, run: " + model.CommandLine(append([]string{"triptych", "history"}, withID(a.Case.Fixture.ID, nil)...)...)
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

func changeLines(changes compare.BaselineChanges) (lines []string) {
	const maxLines = 100
	// What regressed must not be lost among what merely changed.
	cases := slices.SortedStableFunc(slices.Values(changes.Cases), func(a, b *compare.Case) int {
		return slices.Index(compare.Changes(), a.Change) - slices.Index(compare.Changes(), b.Change)
	})
	for _, k := range cases {
		line := fmt.Sprintf("%s fixture %s (%s)", k.Change, k.Fixture.ID, k.Class)
		if answers := k.Changed(k.Change); k.Change != compare.New && k.Change != compare.Revised && answers != nil {
			line += ": " + strings.Join(answers.Implementations(), ", ")
		} else if added := k.Changed(compare.New); k.Change == compare.Regressed && added != nil {
			line += ": with the new " + model.FirstFew(added.Implementations())
		}
		lines = append(lines, line)
	}
	for _, a := range changes.NewFailures {
		lines = append(lines, fmt.Sprintf("new failure of %s in %s (%s): %s", a.Implementation, a.Case.Fixture.ID, a.Class, whyNewFailure(a)))
	}
	for _, k := range changes.Lost {
		lines = append(lines, "lost fixture "+k.Fixture.ID)
	}
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "and "+model.Number(len(lines)-maxLines)+" more")
	}
	return slices.Concat(lines, findingLines("new finding", changes.Gained), findingLines("former finding", changes.Gone))
}

func findingLines(lead string, findings compare.Findings) (lines []string) {
	for _, f := range findings.Merged() {
		lines = append(lines, fmt.Sprintf("%s %s: %s", lead, strings.TrimSpace(string(f.Rule)+" "+f.Implementation), f.Message))
	}
	return lines
}

// unsettledLines names each answer that the decisions do not account for, with
// the command that settles it. decide is how that command begins.
func unsettledLines(unsettled []compare.Decided, decide []string) (lines []string) {
	for _, d := range unsettled {
		who := strings.TrimPrefix(d.Implementation+" in "+d.Case.Fixture.ID, " in ")
		settle := []string{"--as", string(model.ImplementationBug)}
		switch d.State {
		case compare.Resolved:
			lines = append(lines, fmt.Sprintf("unexpected pass of %s, decided as %s", who, d.Decision.Ruling))
			settle = []string{"--clear"}
		case compare.Stale:
			lines = append(lines, fmt.Sprintf("changed failure of %s: %s", who, d.Description()))
			settle = []string{"--as", string(d.Decision.Ruling)}
			if why := d.WhyNotFlaky(); d.Decision.Ruling == model.Flaky && why != "" {
				lines[len(lines)-1] = fmt.Sprintf("%s is no longer taken for flaky, since %s: %s", who, why, d.Description())
				settle = []string{"--as", string(model.ImplementationBug)}
			} else if was := d.Decision.Answer; was != "" && was != d.Description() {
				lines = append(lines, "    it was: "+was)
			}
		default:
			lead := "new failure of"
			if d.Class == compare.Quarantined && d.Case.Fixture.Draft {
				lead = "undecided draft for"
			}
			lines = append(lines, fmt.Sprintf("%s %s: %s", lead, who, d.Description()))
		}
		if d.Findings.Has(compare.FixtureDigest) || d.Findings.Has(compare.MissingResult) && ranOtherCorpus(d.Case.Comparison(), d.Implementation) {
			lines = append(lines, "    the corpus has changed since; run that implementation again")
			continue
		}
		if d.Implementation != "" {
			settle = append([]string{"--implementation", d.Implementation}, settle...)
		}
		lines = append(lines, "    "+model.CommandLine(slices.Concat(decide, withID(d.Case.Fixture.ID, settle))...))
	}
	return lines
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

// RunChanges returns a line for each kind of change in each implementation's answers, in a comparison of a run with the last one.
func RunChanges(c *compare.Comparison) (lines []string) {
	for i, name := range c.Corpus.Implementations {
		changed := map[compare.Change][]string{}
		for _, k := range c.Cases {
			change := k.Answers[i].ChangeSinceLastRun()
			changed[change] = append(changed[change], k.Fixture.ID)
		}
		for _, change := range []compare.Change{compare.Regressed, compare.Changed, compare.New, compare.Fixed} {
			if ids := changed[change]; ids != nil {
				lines = append(lines, fmt.Sprintf("%s, %s %s: %s", name, model.Number(len(ids)), change, model.FirstFew(ids)))
			}
		}
	}
	return lines
}

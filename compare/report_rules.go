package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/model"
)

// admit hands each result to its case, and applies the rules about one report.
func (c *Comparison) admit(reports []*model.Report) {
	for side, name := range c.Corpus.Implementations {
		for _, report := range reports {
			if report.Implementation.ID == name {
				c.Reports = append(c.Reports, report)
				c.fileResults(report, side)
				c.examine(report)
			}
		}
	}
	for _, report := range reports {
		if !slices.Contains(c.Corpus.Implementations, report.Implementation.ID) {
			c.noteReport(report, UnknownImplementation, "the corpus lists only "+model.Series(c.Corpus.Implementations))
		}
	}
}

func (c *Comparison) noteReport(report *model.Report, rule Rule, message string) {
	if message != "" {
		c.Findings = append(c.Findings, Finding{Rule: rule, Implementation: report.Implementation.ID, Message: report.Path + ": " + message})
	}
}

func (c *Comparison) fileResults(report *model.Report, side int) {
	var extra, nameless []string
	for i, result := range report.Results {
		switch k := c.Case(result.FixtureID); {
		case result.FixtureID == "":
			nameless = append(nameless, result.Fault)
		case k == nil:
			extra = append(extra, result.FixtureID)
		case k.Sides[side].Reported == nil:
			k.Sides[side].Reported = report.Results[i : i+1 : i+1]
		default:
			k.Sides[side].Reported = append(k.Sides[side].Reported, result)
		}
	}
	if len(extra) > 0 {
		c.noteReport(report, ExtraResult, "results for unknown or retired fixtures: "+some(extra))
	}
	if len(nameless) > 0 {
		c.noteReport(report, InvalidResult, model.Plural(len(nameless), "result")+" without a readable fixtureID; "+nameless[0])
	}
}

func (c *Comparison) examine(report *model.Report) {
	c.noteReport(report, ReportDigest, brokenSeals(report))
	if report.CorpusDigest != c.Corpus.Digest {
		c.noteReport(report, CorpusDigest, fmt.Sprintf("made from corpus %s, but the corpus is %s; run it again",
			report.CorpusDigest.Short(), c.Corpus.Digest.Short()))
	}
	c.noteReport(report, ResultOrder, disorder(report))
	c.noteReport(report, ReportStatus, untrueStatus(report))
	c.noteReport(report, MissingEvidence, missingEvidence(report))
	for _, profile := range report.Profiles {
		if lacking := report.VersionSupport.Lacking(c.Corpus.Profiles[profile]); len(lacking) > 0 {
			c.noteReport(report, VersionSupport, fmt.Sprintf("claims %s but lacks %s", profile, some(lacking)))
			c.Findings[len(c.Findings)-1].Subject = profile
		}
	}
}

func brokenSeals(report *model.Report) string {
	var altered []string
	for _, result := range report.Results {
		if result.Fault == "" && result.Seal.Broken() {
			altered = append(altered, result.FixtureID)
		}
	}
	switch {
	case len(altered) > 0:
		return "the resultDigest is not that of the content for " + some(altered)
	case report.Seal.Broken():
		return "the reportDigest is not that of the content"
	}
	return ""
}

func disorder(report *model.Report) string {
	previous := ""
	for _, result := range report.Results {
		if result.FixtureID == "" {
			continue
		}
		if result.FixtureID < previous {
			return fmt.Sprintf("results are not in ASCII order of id: %s follows %s", result.FixtureID, previous)
		}
		previous = result.FixtureID
	}
	return ""
}

func untrueStatus(report *model.Report) string {
	others, unreadable := 0, 0
	for _, result := range report.Results {
		if result.Status == "" {
			unreadable++
		} else if result.Status != model.Pass {
			others++
		}
	}
	switch {
	case report.Status == model.Pass && others > 0:
		return "says PASS despite " + model.Plural(others, "result") + " with another status"
	case report.Status != model.Pass && others+unreadable == 0:
		return fmt.Sprintf("says %s though every result says PASS", report.Status)
	}
	return ""
}

func missingEvidence(report *model.Report) string {
	var lacking []string
	need := func(present bool, what string) {
		if !present {
			lacking = append(lacking, what)
		}
	}
	need(report.ID != "", "reportID")
	need(report.Environment.ID != "", "environment.id")
	need(report.Runner.Name != "", "runner.name")
	need(report.Seal.Present, "reportDigest")

	var unsealed, untimed, unweighed int
	for _, result := range report.Results {
		if result.Fault != "" {
			continue
		}
		if !result.Seal.Present {
			unsealed++
		}
		completed := result.Actual.ExecutionState == model.Completed
		if completed && result.DurationNanos == nil {
			untimed++
		}
		if completed && result.ResidentBytes == nil {
			unweighed++
		}
	}
	need(unsealed == 0, "resultDigest in "+model.Plural(unsealed, "result"))
	need(untimed == 0, "durationNanos in "+model.Plural(untimed, "result"))
	need(unweighed == 0, "residentBytes in "+model.Plural(unweighed, "result"))
	if len(lacking) == 0 {
		return ""
	}
	return "lacks " + strings.Join(lacking, ", ")
}

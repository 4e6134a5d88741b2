package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// addReports hands each result to its case, and applies the rules about one report and about shards.
func (c *Comparison) addReports(reports []*model.Report) {
	for at, name := range c.Corpus.Implementations {
		c.addReportsOf(at, lists.Filter(reports, func(r *model.Report) bool { return r.Implementation.ID == name }))
	}
	for _, report := range reports {
		if !slices.Contains(c.Corpus.Implementations, report.Implementation.ID) {
			c.addReportFinding(report, UnknownImplementation, "the corpus lists only "+model.Series(c.Corpus.Implementations))
		}
	}
}

func (c *Comparison) addReportsOf(implementation int, reports []*model.Report) {
	before := len(c.Findings)
	for _, report := range reports {
		c.Reports = append(c.Reports, report)
		c.addResults(report, implementation)
		c.checkReport(report)
	}
	if slices.ContainsFunc(reports, (*model.Report).IsShard) {
		c.Findings = append(c.Findings[:before], mergeAcrossReports(c.Findings[before:])...)
	}
	if finding := joinFinding(reports); finding.Message != "" {
		finding.Implementation = c.Corpus.Implementations[implementation]
		c.Findings = append(c.Findings, finding)
		c.dropRedundantResults(implementation)
	}
}

// addReportFinding records a finding about a report, unless the message is empty.
func (c *Comparison) addReportFinding(report *model.Report, rule Rule, message string, items ...string) {
	if message != "" {
		c.Findings = append(c.Findings, Finding{Rule: rule, Implementation: report.Implementation.ID, Message: report.Path + ": " + message, file: report.Path, items: items})
	}
}

func (c *Comparison) addResults(report *model.Report, implementation int) {
	var extra, nameless []string
	var k *Case
	for i, result := range report.Results {
		k = c.caseAfter(k, result.FixtureID)
		switch {
		case result.FixtureID == "":
			nameless = append(nameless, result.FormatError)
		case k == nil:
			extra = append(extra, result.FixtureID)
		case k.Answers[implementation].Reported == nil:
			k.Answers[implementation].Reported = report.Results[i : i+1 : i+1] // saves an allocation per answer
		default:
			k.Answers[implementation].Reported = append(k.Answers[implementation].Reported, result)
		}
	}
	if len(extra) > 0 {
		c.addReportFinding(report, ExtraResult, "results for unknown or retired fixtures: "+model.FirstFew(extra), extra...)
	}
	if len(nameless) > 0 {
		c.addReportFinding(report, InvalidResult, model.Plural(len(nameless), "result")+" without a readable fixtureID; "+nameless[0])
	}
}

func (c *Comparison) checkReport(report *model.Report) {
	c.checkSeals(report)
	if report.CorpusDigest != c.Corpus.Digest {
		c.addReportFinding(report, CorpusDigest, fmt.Sprintf("made from corpus %s, but the corpus is %s; run it again",
			report.CorpusDigest.Short(), c.Corpus.Digest.Short()))
	}
	c.checkOrder(report)
	c.addReportFinding(report, ReportStatus, statusMismatch(report))
	if report.Partial {
		c.addReportFinding(report, PartialRun, whyPartial(report))
	}
	if report.FailedBuild != "" {
		c.addReportFinding(report, FailedBuild, "its results are from before a run that could not begin: "+model.Quote(report.FailedBuild)+"; mend that, and run it again")
	}
	if c.Corpus.HasInputs() {
		c.checkEvidence(report)
	}
	c.checkVersions(report)
}

func whyPartial(report *model.Report) string {
	if report.PartialReason != "" {
		return "the run did not finish: " + model.Quote(report.PartialReason) + "; run it again"
	}
	if report.IsShard() {
		return fmt.Sprintf("shard %s did not finish; run it again", report.Shard)
	}
	return "pieced together from several runs, or from one that did not finish, so it may hide a new break; run it whole"
}

func (c *Comparison) checkSeals(report *model.Report) {
	var altered []string
	for _, result := range report.Results {
		if result.FormatError == "" && result.Seal().Broken() {
			altered = append(altered, result.FixtureID)
		}
	}
	switch {
	case len(altered) > 0:
		c.addReportFinding(report, ReportDigest, "the resultDigest is not that of the content for "+model.FirstFew(altered), altered...)
	case report.Seal.Broken():
		c.addReportFinding(report, ReportDigest, "the reportDigest is not that of the content")
	}
}

func (c *Comparison) checkOrder(report *model.Report) {
	previous := ""
	for _, result := range report.Results {
		if result.FixtureID == "" {
			continue
		}
		if result.FixtureID < previous {
			c.addReportFinding(report, ResultOrder, fmt.Sprintf("results are not in ASCII order of id: %s follows %s", result.FixtureID, previous), result.FixtureID)
			return
		}
		previous = result.FixtureID
	}
}

func (c *Comparison) checkEvidence(report *model.Report) {
	var members, lacking []string
	need := func(present bool, member, where string) {
		if !present {
			members = append(members, member)
			lacking = append(lacking, member+where)
		}
	}
	need(report.ID != "", "reportID", "")
	need(report.Environment.ID != "", "environment.id", "")
	need(report.Runner.Name != "", "runner.name", "")
	need(report.Seal.Present, "reportDigest", "")
	var withoutDigest, withoutTime, withoutMemory int
	for _, result := range report.Results {
		if result.FormatError != "" {
			continue
		}
		if !result.Seal().Present {
			withoutDigest++
		}
		completed := result.Actual.ExecutionState == model.Completed
		if completed && result.DurationNanos == nil {
			withoutTime++
		}
		if completed && result.ResidentBytes == nil {
			withoutMemory++
		}
	}
	need(withoutDigest == 0, "resultDigest", " in "+model.Plural(withoutDigest, "result"))
	need(withoutTime == 0, "durationNanos", " in "+model.Plural(withoutTime, "result"))
	// A process for one fixture may be gone before its memory can be measured.
	need(withoutMemory == 0 || report.Runner.Details["protocol"] == "command", "residentBytes", " in "+model.Plural(withoutMemory, "result"))
	if len(lacking) > 0 {
		c.addReportFinding(report, MissingEvidence, "lacks "+strings.Join(lacking, ", "), members...)
	}
}

func (c *Comparison) checkVersions(report *model.Report) {
	for _, profile := range report.Profiles {
		if lacking := report.VersionSupport.Lacking(c.Corpus.Profiles[profile]); len(lacking) > 0 {
			c.addReportFinding(report, VersionSupport, fmt.Sprintf("claims %s but lacks %s", profile, model.FirstFew(lacking)), lacking...)
			c.Findings[len(c.Findings)-1].Subject = profile
		}
	}
	// §13 asks for exact support: any other version of a required family must be rejected.
	named, supported := model.Versions{}, model.Versions{}
	for _, required := range c.Corpus.Profiles {
		for family, versions := range required {
			named[family] = append(named[family], versions...)
			supported[family] = report.VersionSupport[family]
		}
	}
	if extra := named.Lacking(supported); len(extra) > 0 && len(c.Whole().Corpus.WhyUnofficial()) == 0 {
		c.addReportFinding(report, VersionSupport, "supports "+model.FirstFew(extra)+", which no profile names and so must be rejected", extra...)
	}
}

func statusMismatch(report *model.Report) string {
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

package compare

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// runFindings applies the rules about the corpus and about reports taken together.
func (c *Comparison) runFindings() Findings {
	var findings Findings
	if broken := c.Corpus.BrokenSeals; len(broken) > 0 {
		subjects := lists.Map(broken, func(seal model.BrokenSeal) string { return seal.Subject })
		findings = append(findings, Finding{Rule: CorpusSeal, items: subjects,
			Message: "the manifest's digest is not that of the content for " + model.FirstFew(subjects) + "; if the change is meant, run triptych seal"})
	}
	for _, fixture := range c.Corpus.Fixtures {
		if retiredWithoutDecision(fixture) {
			findings = append(findings, Finding{Rule: LostFixture, Subject: fixture.ID, Message: fixture.ID + " is a regression fixture and is retired with no decision"})
		}
	}
	for _, name := range c.Corpus.Implementations {
		findings = append(findings, c.implementationFindings(name)...)
	}
	if message := c.incomparableTimes(); message != "" {
		findings = append(findings, Finding{Rule: Environment, Message: message + ", so times cannot be compared"})
	}
	return findings
}

func retiredWithoutDecision(fixture *model.Fixture) bool {
	return fixture.State == model.Retired && fixture.RegressionClass != "" && strings.TrimSpace(fixture.Decision) == ""
}

func (c *Comparison) implementationFindings(name string) Findings {
	reports := c.ReportsOf(name)
	if len(reports) == 0 {
		return Findings{{Rule: MissingReport, Implementation: name, Message: "there is no report; triptych run writes one"}}
	}
	var findings Findings
	// Shards have had their one finding.
	if message := mixedBuildsMessage(reports); message != "" && !slices.ContainsFunc(reports, (*model.Report).IsShard) {
		findings = append(findings, Finding{Rule: MixedBuilds, Implementation: name, Message: message})
	}
	for _, profile := range slices.Sorted(maps.Keys(c.Corpus.Profiles)) {
		if !slices.ContainsFunc(reports, func(r *model.Report) bool { return r.Claims(profile) }) {
			findings = append(findings, Finding{Rule: ProfileUnclaimed, Implementation: name, Subject: profile, Message: "no report claims " + profile})
		}
	}
	return findings
}

// mixedBuildsMessage compares every pair of reports, since two may record a detail that a third lacks.
func mixedBuildsMessage(reports []*model.Report) string {
	reports = slices.CompactFunc(slices.Clone(reports), func(a, b *model.Report) bool { return a.Build().Equal(b.Build()) })
	for i, first := range reports {
		for _, second := range reports[i+1:] {
			difference := first.Build().Difference(second.Build())
			if difference == "" {
				continue
			}
			advice := "run it whole"
			if first.IsShard() {
				advice = "run them all on one build"
			}
			return fmt.Sprintf("%s and %s are of different builds: %s; %s", nameOfReport(first), nameOfReport(second), difference, advice)
		}
	}
	return ""
}

// incomparableTimes says why the times of some fixture cannot be compared, if they cannot.
// The shards of one run share no fixture, so each may have had another machine.
func (c *Comparison) incomparableTimes() string {
	timed := c.timedReports()
	checked := map[model.Shard]bool{}
	for _, report := range timed {
		if checked[report.Shard] {
			continue
		}
		checked[report.Shard] = true
		if message := environmentMessage(lists.Filter(timed, func(r *model.Report) bool { return !r.Shard.IsSiblingOf(report.Shard) })); message != "" {
			return message
		}
	}
	return ""
}

// timedReports lists the reports in which a performance fixture ran.
func (c *Comparison) timedReports() []*model.Report {
	timed := map[*model.Report]bool{}
	for _, k := range c.Cases {
		if k.Fixture.Kind != model.Performance {
			continue
		}
		for _, a := range k.Answers {
			for _, result := range a.Reported {
				timed[result.Report] = timed[result.Report] || result.FormatError == "" && result.Status.Ran()
			}
		}
	}
	return lists.Filter(c.Reports, func(r *model.Report) bool { return timed[r] })
}

// machineDetail matches the members of an environment that describe the machine, and those within them.
var machineDetail = regexp.MustCompile(`^(os|architecture|processor|cores|memory)($|[.\[])`)

func environmentMessage(reports []*model.Report) string {
	statedBy := map[string]*model.Report{}
	for _, report := range reports {
		switch first := reports[0]; {
		case len(report.Runner.Limits) == 0:
			return report.Path + " has performance results but no runner.limits"
		case report.Environment.ID != first.Environment.ID:
			return fmt.Sprintf("%s was measured on %s and %s on %s",
				first.Path, model.Quote(first.Environment.ID), report.Path, model.Quote(report.Environment.ID))
		case !maps.Equal(report.Runner.Limits, first.Runner.Limits):
			return fmt.Sprintf("%s and %s were measured under different runner.limits", first.Path, report.Path)
		}
		for _, name := range slices.Sorted(maps.Keys(report.Environment.Details)) {
			first := cmp.Or(statedBy[name], report)
			statedBy[name] = first
			if want, got := first.Environment.Details[name], report.Environment.Details[name]; want != got && machineDetail.MatchString(name) {
				return fmt.Sprintf("%s states the %s %s and %s states %s under one environment.id", first.Path, name, model.Quote(want), report.Path, model.Quote(got))
			}
		}
	}
	return ""
}

package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"triptych/model"
)

// runFindings applies the rules about the corpus and about reports taken together.
func (c *Comparison) runFindings() Findings {
	var findings Findings
	if broken := c.Corpus.BrokenSeals; len(broken) > 0 {
		subjects := make([]string, len(broken))
		for i, seal := range broken {
			subjects[i] = seal.Subject
		}
		findings = append(findings, Finding{Rule: CorpusSeal,
			Message: "the manifest's digest is not that of the content for " + some(subjects) + "; if the change is meant, run triptych seal"})
	}
	for _, name := range c.Corpus.Implementations {
		findings = append(findings, c.implementationFindings(name)...)
	}
	if message := c.unequalEnvironments(); message != "" {
		findings = append(findings, Finding{Rule: Environment, Message: message + ", so times cannot be compared"})
	}
	return findings
}

func (c *Comparison) implementationFindings(name string) Findings {
	reports := c.ReportsOf(name)
	if len(reports) == 0 {
		return Findings{{Rule: MissingReport, Implementation: name, Message: "there is no report; triptych run writes one"}}
	}
	var findings Findings
	for _, report := range reports[1:] {
		if first := reports[0]; report.Implementation.Version != first.Implementation.Version {
			findings = append(findings, Finding{Rule: MixedBuilds, Implementation: name, Message: fmt.Sprintf("%s is from version %s, and %s from %s",
				first.Path, model.Quote(first.Implementation.Version), report.Path, model.Quote(report.Implementation.Version))})
			break
		}
	}
	for _, profile := range slices.Sorted(maps.Keys(c.Corpus.Profiles)) {
		if !slices.ContainsFunc(reports, func(r *model.Report) bool { return r.Claims(profile) }) {
			findings = append(findings, Finding{Rule: ProfileUnclaimed, Implementation: name, Subject: profile, Message: "no report claims " + profile})
		}
	}
	return findings
}

func (c *Comparison) unequalEnvironments() string {
	timed := map[*model.Report]bool{}
	for _, k := range c.Cases {
		if k.Fixture.Kind != model.Performance {
			continue
		}
		for _, side := range k.Sides {
			for _, result := range side.Reported {
				timed[result.Report] = timed[result.Report] || result.Fault == "" && result.Status.Ran()
			}
		}
	}
	var first *model.Report
	for _, report := range c.Reports {
		if !timed[report] {
			continue
		}
		switch first = cmp.Or(first, report); {
		case len(report.Runner.Limits) == 0:
			return report.Path + " has performance results but no runner.limits"
		case report.Environment.ID != first.Environment.ID:
			return fmt.Sprintf("%s was measured on %s and %s on %s",
				first.Path, model.Quote(first.Environment.ID), report.Path, model.Quote(report.Environment.ID))
		case !maps.Equal(report.Runner.Limits, first.Runner.Limits):
			return fmt.Sprintf("%s and %s were measured under different runner.limits", first.Path, report.Path)
		}
	}
	return ""
}

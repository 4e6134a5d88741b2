package export

import (
	"encoding/xml"
	"io"
	"strings"

	"triptych/compare"
	"triptych/model"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a test for each fixture, and a failed one for each finding about
// the run. It calls nothing skipped, which a CI server would show as green.
func JUnit(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	suite := model.Escape(c.Corpus.Suite)
	all := junitSuites{junitCounts: junitCounts{Name: model.Escape(suiteOf(c))}}
	all.add("fixtures", mapped(c.Cases, func(k *compare.Case) junitCase {
		return junitCase{model.Escape(k.Fixture.ID), suite + "." + model.Escape(k.Fixture.Profile), failureOf(k, reviews.Of(k))}
	}))
	// Servers keep one test of a name, so findings that share one are told apart.
	seen := map[string]int{}
	all.add("run", mapped(c.Findings, func(f compare.Finding) junitCase {
		name := model.Escape(joined(" ", string(f.Rule), f.Implementation, f.Subject))
		if seen[name]++; seen[name] > 1 {
			name += " (" + model.Ordinal(seen[name]) + ")"
		}
		return junitCase{name, suite + ".run", &junitFailure{string(f.Rule), model.Escape(f.Message), model.Escape(findingText(f))}}
	}))

	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(all); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func (all *junitSuites) add(name string, cases []junitCase) {
	if len(cases) == 0 {
		return
	}
	failures := len(filtered(cases, func(c junitCase) bool { return c.Failure != nil }))
	all.Suites = append(all.Suites, junitSuite{junitCounts{Name: name, Tests: len(cases), Failures: failures}, cases})
	all.Tests, all.Failures = all.Tests+len(cases), all.Failures+failures
}

func failureOf(k *compare.Case, review compare.Review) *junitFailure {
	if k.Class == compare.Pass {
		return nil
	}
	const mostDifferences = 20
	var lines []string
	for _, finding := range k.Findings {
		lines = append(lines, findingText(finding))
		if shown, more := firstOf(finding.Differences, mostDifferences); len(shown) > 1 {
			lines = append(lines, mapped(shown, func(d compare.Difference) string { return "  " + d.String() })...)
			if more > 0 {
				lines = append(lines, "  and "+counted(more, "more"))
			}
		}
	}
	for _, insight := range insights(k, k.Sides) {
		lines = append(lines, joined(": ", insight.label, insight.text))
	}
	if decision := review.Decision; decision != nil {
		lines = append(lines, joined(": ", string(review.State), decisionText(decision), joined(" ", decision.Note, decision.Link)))
	}
	causes := strings.Join(mapped(k.Causes, (*compare.Cause).Sentence), "; ")
	return &junitFailure{string(k.Class), causes, strings.Join(mapped(lines, model.Escape), "\n")}
}

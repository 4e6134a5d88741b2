package export

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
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
	Time    seconds       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// seconds is written with three decimals, which is all that Surefire's schema takes.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s), 'f', 3, 64), nil
}

// JUnit writes a test for each fixture, and a failed one for each finding about
// the run. It marks nothing as skipped, which a CI server would show as green.
func JUnit(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	qualified := func(name string) string {
		if caveat := view.Caveat(c); caveat != "" {
			name += " (" + caveat + ")"
		}
		return model.Escape(name)
	}
	all := junitSuites{junitCounts: junitCounts{Name: qualified(view.Suite(c))}}
	all.add(qualified("fixtures"), lists.Map(c.Cases, func(k *compare.Case) junitCase {
		return junitCase{model.Escape(k.Fixture.ID), className(c, k.Fixture.Profile), timeOf(k), failureOf(k, reviews)}
	}))
	findings := c.Findings
	if len(c.Corpus.Implementations) > view.FewImplementations {
		findings = findings.Merged()
	}
	// Servers keep one test of a name, so findings that share one are told apart.
	seen := map[string]int{}
	all.add(qualified("run"), lists.Map(findings, func(f compare.Finding) junitCase {
		name := model.Escape(lists.Join(" ", string(f.Rule), f.Implementation, f.Subject))
		seen[name]++
		if seen[name] > 1 {
			name += " (" + model.Ordinal(seen[name]) + ")"
		}
		return junitCase{name, className(c, "run"), 0, &junitFailure{string(f.Rule), model.Escape(f.Message), model.Escape(view.CitedFinding(f))}}
	}))
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

// className has one dot, since readers split package from class at the last.
func className(c *compare.Comparison, class string) string {
	return model.Escape(c.Corpus.Suite + "." + strings.ReplaceAll(class, ".", "_"))
}

// timeOf adds up what the implementations took.
func timeOf(k *compare.Case) (total seconds) {
	for _, a := range k.Answers {
		if a.Result != nil && a.Result.DurationNanos != nil {
			total += seconds(*a.Result.DurationNanos) / seconds(time.Second)
		}
	}
	return total
}

func (all *junitSuites) add(name string, cases []junitCase) {
	if len(cases) == 0 {
		return
	}
	counts := junitCounts{Name: name, Tests: len(cases)}
	for _, c := range cases {
		counts.Time += c.Time
		if c.Failure != nil {
			counts.Failures++
		}
	}
	all.Suites = append(all.Suites, junitSuite{counts, cases})
	all.Tests += counts.Tests
	all.Failures += counts.Failures
	all.Time += counts.Time
}

func failureOf(k *compare.Case, reviews *compare.Reviews) *junitFailure {
	if k.Class == compare.Pass {
		return nil
	}
	const maxDifferences = 20
	var lines []string
	if regressed := k.Changed(compare.Regressed); regressed != nil {
		lines = append(lines, "regressed since the baseline: "+strings.Join(regressed.Implementations(), ", "))
	}
	for _, finding := range k.Findings.Merged() {
		lines = append(lines, view.CitedFinding(finding))
		if shown, more := model.Head(finding.Differences, maxDifferences); len(shown) > 1 {
			lines = append(lines, lists.Map(shown, func(d diff.Difference) string { return "  " + d.String() })...)
			if more > 0 {
				lines = append(lines, "  and "+lists.Count(more, "more"))
			}
		}
	}
	for _, insight := range compare.Insights(k.Answers) {
		lines = append(lines, lists.Join(": ", insight.Text, insight.Values))
	}
	for _, like := range compare.MergeDecided(reviews.Decided(k)) {
		d := like[0].Decision
		lines = append(lines, lists.Join(": ", lists.Join(" ", like.Names(), string(like[0].State)), view.SignedRuling(d), lists.Join(" ", d.Note, d.Link)))
	}
	reasons := lists.Map(k.Reasons(), func(r compare.Reason) string {
		return model.Escape(lists.Join(" ", model.FirstFew(r.Answers.Implementations()), r.Text))
	})
	shown, more := model.Head(reasons, view.FewImplementations)
	return &junitFailure{string(k.Class), lists.Join("; and ", strings.Join(shown, "; "), lists.Count(more, "more")), strings.Join(lists.Map(lines, model.Escape), "\n")}
}

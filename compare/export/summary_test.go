package export

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/model"
)

func TestTextLeadsWithTheVerdictAndItsReasons(t *testing.T) {
	for name, want := range map[string]string{
		"pass":             "with every pair identical\n",
		"missing-evidence": "    - 1 finding about the run: missing-evidence\n",
		"fixture-rules":    "    - 8 fixtures with a PASS that is not true\n",
	} {
		c := compare.Evaluate(load(t, name), nil)
		lead, _, _ := strings.Cut(written(t, formats["text"], c), "\n\n")
		expect(t, "^"+lead+"\n", "^"+string(c.Verdict())+"  synthetic 1.0.0  corpus "+c.Corpus.Digest.Short(), want)
	}
}

func TestSummariesTellOfChangesAndReviews(t *testing.T) {
	c := compare.Evaluate(load(t, "release-2"), load(t, "release-1"))
	decisions := []model.Decision{fresh(c, "r.regressed", model.AdapterBug), stale("r.changed", model.Erratum), stale("gone", model.Erratum)}
	const progress = "1/2 fixtures reviewed as adapter bug, 1 stale, 1 decision orphaned (gone)"
	expect(t, written(t, formats["text"], c, decisions...), "  1 fixture regressed  r.regressed: rust\n", "  Guards     historical 0/1\n", progress)
	expect(t, written(t, formats["markdown"], c, decisions...), "## ❌ FAIL: ", "| 1 fixture regressed | r.regressed: rust |\n", "| lost-fixture (§14) |", progress)
}

func TestSummariesStayShortHoweverMuchFails(t *testing.T) {
	c := compare.Evaluate(multiplied(load(t, "fixture-rules"), 2000), nil)
	for name, maxLines := range map[string]int{"text": 220, "markdown": 440, "gated text": 280, "gated markdown": 500} {
		out := written(t, formats[name], c)
		if lines := strings.Count(out, "\n"); lines > maxLines {
			t.Errorf("%s has %d lines", name, lines)
		}
		expect(t, out, "more causes: ")
	}
}

func TestScreenChangesOnlyColourAndLineBreaks(t *testing.T) {
	c := everyRule(t)
	out := written(t, onScreen(Screen{Width: 72, Colour: true}), c)
	for line := range strings.Lines(ansi.Strip(out)) {
		if ansi.StringWidth(line) > 72 && len(strings.Fields(line)) > 1 {
			t.Errorf("too wide: %s", line)
		}
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if out == ansi.Strip(out) || words(ansi.Strip(out)) != words(written(t, formats["text"], c)) {
		t.Errorf("got\n%s", out)
	}
}

func TestListOnAScreenAlignsTheColumnsInUse(t *testing.T) {
	c := everyRule(t)
	list := func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		return List(w, []*compare.Case{c.Case("same.plain"), c.Case("status.skipped")}, r, Screen{Width: 80})
	}
	want := "fixture         class        who           regression  review         what\n" +
		"same.plain      pass\n" +
		"status.skipped  unavailable  rust:skipped  historical  stale:erratum  skipped\n"
	if got := written(t, list, c, stale("status.skipped", model.Erratum)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestJUnitFailsExactlyWhenTheVerdictDoes(t *testing.T) {
	spoilt, decisions := hostileEverywhere(t)
	for _, c := range []*compare.Comparison{compare.Evaluate(load(t, "pass"), nil), compare.Evaluate(load(t, "missing-evidence"), nil), spoilt} {
		var all junitSuites
		if err := xml.Unmarshal([]byte(written(t, JUnit, c, decisions...)), &all); err != nil {
			t.Fatal(err)
		}
		names, failures := map[string]bool{}, 0
		for _, suite := range all.Suites {
			for _, test := range suite.Cases {
				names[test.Name] = true
				if test.Failure != nil {
					failures++
				}
			}
		}
		wantTests := len(c.Cases) + len(c.Findings)
		if all.Tests != wantTests || len(names) != wantTests || failures != all.Failures || failures != wantTests-c.Totals[compare.Pass] {
			t.Errorf("%+v: found %d names and %d failures", all.junitCounts, len(names), failures)
		}
		if !names[model.Escape(c.Cases[0].Fixture.ID)] {
			t.Errorf("no test is named %q", c.Cases[0].Fixture.ID)
		}
	}
}

func TestJUnitFailureExplains(t *testing.T) {
	c := everyRule(t)
	for id, want := range map[string]string{
		"slot.collapsed":        "\nrust collapsed domain-a and domain-b",
		"status.timeout":        "\n  missing outcome: accepted\n",
		"quarantine.all-alike":  "\nswift, rust and dotnet gave the 2nd failure",
		"repeat.three-outcomes": " of 20 repeats\ndotnet gave variant B in ",
	} {
		expect(t, failureOf(c.Case(id), nil).Text, want)
	}
}

func TestMarkupKeepsTextAsText(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{prose("rust failed (notSupported), at artifact.id: 3"), "rust failed (notSupported), at artifact.id: 3"},
		{prose("<b>*x*</b> a_b_, &amp; [a](b)"), "`<b>*x*</b>` `a_b_`, `&amp`; `[a](b)`"},
		{prose("@team #12 :smile: $x$ WWW.example.com https://example.com"), "`@team` `#12` `:smile`: `$x$` `WWW.example.com` `https://example.com`"},
		{prose("    1. x\n--- ---"), "1\\. `x\\n---` ---"},
		{code("a``b"), "```a``b```"},
		{code("`a "), "`` `a  ``"},
		{link("https://example.com/a?b=1#c"), "<https://example.com/a?b=1#c>"},
		{link("https://example.com/><b"), "`https://example.com/><b`"},
		{link("javascript:x"), "`javascript:x`"},
	} {
		if test.got != test.want {
			t.Errorf("got %s, want %s", test.got, test.want)
		}
	}
}

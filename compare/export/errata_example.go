package export

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/model"
)

// example returns a draft's section on one fixture.
func (d Drafts) example(k *compare.Case) string {
	f, doc := k.Fixture, new(document)
	doc.block("## " + code(f.ID))
	about := []string{"Profile " + code(f.Profile), "transition " + code(f.Transition), "file " + code(f.Path)}
	if f.RegressionClass != "" {
		about = append(about, "regression class "+code(f.RegressionClass))
	}
	if title := brief(f.Title); title != "" {
		doc.block(title)
	}
	doc.block(strings.Join(about, ", ") + ".")
	own := k.Answer(d.Implementation)
	table := newSideBySide(k, own)
	doc.table(table.header(), table.rows())
	table.passages(doc)
	doc.list(table.legend()...)
	if own != nil {
		doc.list(append(observations([]*compare.Answer{own}), wholeArtifacts(own)...)...)
		input(doc, f)
		return doc.String()
	}
	doc.list(observations(k.Answers)...)
	if whyGroundless(k) == "" {
		d.proposal(doc, k)
	}
	return doc.String()
}

// observations say what the table of differences cannot.
func observations(answers []*compare.Answer) []string {
	const most = 20
	var findings compare.Findings
	for _, a := range answers {
		findings = append(findings, filtered(a.Findings, func(f compare.Finding) bool {
			return f.Rule != compare.ReferenceMismatch && f.Rule != compare.ReportedFailure
		})...)
	}
	lines := mapped(findings.Merged(), func(f compare.Finding) string { return brief(findingText(f)) })
	for _, insight := range compare.Insights(answers) {
		lines = append(lines, joined(": ", brief(insight.Text), code(insight.Values)))
	}
	lines, more := firstOf(lines, most)
	if more > 0 {
		lines = append(lines, "and "+counted(more, "more"))
	}
	return lines
}

// wholeArtifacts returns both artifacts where they differ within and are short,
// since a few rows of differences can be harder to read than the two values.
func wholeArtifacts(a *compare.Answer) []string {
	const longest = 240
	if !a.Completed() {
		return nil
	}
	reference, actual := a.Case.Fixture.Expected.Artifact, a.Result.Actual.Artifact
	want, got := reference.Inline(longest), actual.Inline(longest)
	if !reference.SameHead(actual) || want == got || strings.HasSuffix(want, "…") || strings.HasSuffix(got, "…") {
		return nil
	}
	return []string{"Expected: " + code(want), "Actual: " + code(got)}
}

// input gives what reproduces a bug: for the eye, and then exactly.
func input(doc *document, f *model.Fixture) {
	const longest, mostInputs = 400, 20
	if len(f.Input) == 0 {
		return
	}
	lead := "To reproduce it, hand " + code(f.Transition) + " this input"
	if len(f.Slots) > 0 {
		lead += ", with a distinct boundary for each slot (" + someOf(mapped(f.Slots, code), mostInputs) + ")"
	}
	if f.RepeatCount > 1 {
		lead += fmt.Sprintf(", %s times, each in a fresh process", f.RepeatCount)
	}
	doc.block(lead + ":")
	shown, more := firstOf(f.Input, mostInputs)
	doc.list(mapped(shown, func(in model.Input) string {
		return joined(" ", code(in.Name), joined(" via ", string(in.Source), code(in.Via))) + ": " + code(in.Value.Inline(longest))
	})...)
	exact, _ := json.Marshal(f.Input) // what was read from JSON can be written as JSON
	if exact = model.EscapeJSON(exact); len(exact) > longestPart {
		doc.block(joined(" ", counted(more, "more inputs are left out."), "The exact input takes "+model.Size(model.Count(len(exact)))+"; it is in "+code(f.Path)+"."))
		return
	}
	doc.block("<details><summary>The input as the adapter receives it</summary>")
	doc.fenced("json", []string{string(exact)})
	doc.block("</details>")
}

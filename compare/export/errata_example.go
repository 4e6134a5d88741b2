package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// example returns a draft's section on one fixture.
func (d Drafts) example(k *compare.Case) string {
	f := k.Fixture
	doc := new(document)
	doc.block("## " + code(f.ID))
	if title := shortProse(f.Title); title != "" {
		doc.block(title)
	}
	if d.Comparison.Corpus.HasInputs() {
		doc.block(lists.Join(", ", "Profile "+code(f.Profile), "transition "+code(f.Transition), "file "+code(f.Path), regressionClassOf(f)) + ".")
	}
	if smaller := d.Shrunk[f.Digest]; smaller != nil && d.Implementation != "" {
		doc.block("It still shows with less. This is the smallest input that was found, with the answers to it:")
		writeExactInput(doc, smaller.Fixture)
		newSideBySide(smaller, nil).write(doc)
		doc.block("The fixture itself gives:")
	}
	own := k.Answer(d.Implementation)
	newSideBySide(k, own).write(doc)
	if own != nil {
		doc.list(append(observations([]*compare.Answer{own}), wholeArtifacts(own)...)...)
		writeLog(doc, own)
		writeInput(doc, f)
		if slices.Contains(d.Runnable, own.Implementation) {
			doc.block("To replay it, in the workspace:")
			doc.fenced("sh", []string{model.CommandLine("triptych", "run", own.Implementation, "--only", globSyntax.ReplaceAllString(f.ID, `\$0`))})
		}
		return doc.String()
	}
	doc.list(observations(k.Answers)...)
	if k.Obstacle() == "" {
		d.proposal(doc, k)
	}
	return doc.String()
}

// observations say what the table of differences cannot.
func observations(answers []*compare.Answer) []string {
	const maxLines = 20
	var findings compare.Findings
	for _, a := range answers {
		findings = append(findings, lists.Filter(a.Findings, func(f compare.Finding) bool {
			return f.Rule != compare.ReferenceMismatch && f.Rule != compare.ReportedFailure
		})...)
	}
	lines := lists.Map(findings.Merged(), func(f compare.Finding) string { return shortProse(findingText(f)) })
	for _, insight := range compare.Insights(answers) {
		lines = append(lines, lists.Join(": ", shortProse(insight.Text), code(insight.Values)))
	}
	lines, more := lists.Head(lines, maxLines)
	if more > 0 {
		lines = append(lines, "and "+lists.Count(more, "more"))
	}
	return lines
}

// wholeArtifacts returns both artifacts where they differ within and are short,
// since a few rows of differences can be harder to read than the two values.
func wholeArtifacts(a *compare.Answer) []string {
	const maxWidth = 240
	if !a.Completed() {
		return nil
	}
	reference, actual := a.Case.Fixture.Expected.Artifact, a.Result.Actual.Artifact
	want, got := reference.Inline(maxWidth), actual.Inline(maxWidth)
	if !reference.SameHead(actual) || want == got || strings.HasSuffix(want, "…") || strings.HasSuffix(got, "…") {
		return nil
	}
	return []string{"Expected: " + code(want), "Actual: " + code(got)}
}

// writeInput writes the input that reproduces a bug, first readably and then exactly.
func writeInput(doc *document, f *model.Fixture) {
	const maxWidth, maxInputs = 400, 20
	if len(f.Input) == 0 {
		return
	}
	lead := "To reproduce it, hand " + code(f.Transition) + " this input"
	if isPlainInput(f) {
		lead = "To reproduce it, use this input"
	}
	if len(f.Slots) > 0 {
		lead += ", with a distinct boundary for each slot (" + lists.Sample(lists.Map(f.Slots, code), maxInputs) + ")"
	}
	if f.RepeatCount > 1 {
		lead += fmt.Sprintf(", %s times, each in a fresh process", f.RepeatCount)
	}
	doc.block(lead + ":")
	shown, more := lists.Head(f.Input, maxInputs)
	if !isPlainInput(f) {
		doc.list(lists.Map(shown, func(in model.Input) string {
			return lists.Join(" ", code(in.Name), lists.Join(" via ", string(in.Source), code(in.Via))) + ": " + code(in.Value.Inline(maxWidth))
		})...)
	}
	if more > 0 {
		doc.block(lists.Count(more, "more inputs are left out."))
	}
	writeExactInput(doc, f)
}

var globSyntax = regexp.MustCompile(`[*?[\\]`)

func regressionClassOf(f *model.Fixture) string {
	if f.RegressionClass == "" {
		return ""
	}
	return "regression class " + code(f.RegressionClass)
}

// writeLog quotes the last of what was logged for an answer, such as a traceback.
func writeLog(doc *document, a *compare.Answer) {
	const maxLines, maxWidth = 20, 200
	if lines := a.SharedLog(); len(lines) > 0 {
		doc.block("The end of its log:")
		doc.fenced("text", lists.Map(lines[max(len(lines)-maxLines, 0):], func(line string) string {
			return truncate(model.Escape(strings.ReplaceAll(line, "\t", "    ")), maxWidth)
		}))
	}
}

func isPlainInput(f *model.Fixture) bool {
	return len(f.Input) == 1 && f.Input[0].Source == "" && f.Input[0].Value.IsPlain()
}

func writeExactInput(doc *document, f *model.Fixture) {
	exact, _ := json.Marshal(f.Input) // what was read from JSON can be written as JSON
	if isPlainInput(f) {
		exact = f.Input[0].Value.AppendPlain(nil)
	}
	exact = model.EscapeJSON(exact)
	switch {
	case len(exact) > maxPartBytes:
		doc.block("The exact input takes " + model.Size(model.Count(len(exact))) + "; it is in " + code(f.Path) + ".")
	case isPlainInput(f):
		doc.fenced("json", []string{string(exact)})
	default:
		doc.block("<details><summary>The input as the adapter receives it</summary>")
		doc.fenced("json", []string{string(exact)})
		doc.block("</details>")
	}
}

// proposal writes the fixture's next revision, which expects what all implementations gave.
func (d Drafts) proposal(doc *document, k *compare.Case) {
	decision := fmt.Sprintf("erratum to revision %s", k.Fixture.Revision)
	if review := d.Reviews.Of(k); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
		decision = lists.Join(": ", decision, review.Decision.Link)
	}
	next, err := k.NextRevision("", decision)
	if err != nil || next.Expected == k.Fixture.Expected {
		doc.block("Every implementation gives the Reference Result, so there is no other to propose.")
		return
	}
	doc.block(fmt.Sprintf("All implementations agree, so §12 allows a new revision. This is the proposed revision %s:", next.Revision))
	patch := RevisionDiff(k.Fixture, next)
	shown := takeFitting(patch, maxPartBytes)
	doc.fenced("diff", shown)
	if more := len(patch) - len(shown); more > 0 {
		doc.block("That leaves out " + model.Plural(more, "more line") + ".")
	}
	if flaw := whyInvalidReference(k); flaw != "" {
		doc.block("> **Warning:** A corpus would refuse this revision as it stands, since " + flaw + ".")
	}
}

// RevisionDiff returns a unified diff of two revisions of a fixture, however its file is laid out. The lines are safe to show.
func RevisionDiff(now, next *model.Fixture) []string {
	id := model.Escape(now.ID)
	head := []string{fmt.Sprintf("--- %s\trevision %s", id, now.Revision), fmt.Sprintf("+++ %s\trevision %s", id, next.Revision)}
	return append(head, hunks(fixtureLines(now), fixtureLines(next))...)
}

// whyInvalidReference says why the answer that all gave cannot be a Reference Result, or returns "" if it can.
func whyInvalidReference(k *compare.Case) string {
	answer := k.Answers[0]
	var impossible string
	agreed := answer.Result.Actual
	agreed.Tree().Walk(func(n *model.Node) bool {
		impossible = cmp.Or(impossible, n.WhyMalformed())
		return impossible == ""
	})
	switch {
	case impossible != "":
		return "it has " + prose(impossible)
	case slices.ContainsFunc(k.SlotFaults(answer), func(f compare.SlotFault) bool { return f.Kind == compare.Undeclared }):
		return "it has a slot that the fixture does not declare"
	case !agreed.StableFailure.IsZero():
		return ""
	case slices.ContainsFunc(k.Fixture.Input, func(in model.Input) bool { return in.Source == model.MalformedTestOnly }):
		return "it has `malformedTestOnly` input and expects no failure"
	case k.Fixture.Kind == model.Canonicalization && (agreed.Artifact == nil || agreed.Artifact.Kind != model.Bytes):
		return "a canonicalization fixture must expect bytes or a failure"
	}
	return ""
}

func fixtureLines(fixture *model.Fixture) []string {
	text, _ := json.Marshal(fixture, encoding, jsontext.WithIndent("  ")) // what was read from JSON can be written as JSON
	return strings.Split(string(model.EscapeJSON(text)), "\n")
}

package export

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// exampleMarkdown returns a draft's section on one fixture.
func exampleMarkdown(example view.DraftExample) string {
	k, own := example.Case, example.Own
	f := k.Fixture
	doc := new(document)
	doc.block("## " + code(f.ID))
	if title := shortProse(f.Title); title != "" {
		doc.block(title)
	}
	if k.Comparison().Corpus.HasInputs() {
		doc.block(lists.Join(", ", "Profile "+code(f.Profile), "transition "+code(f.Transition), "file "+code(f.Path), regressionClassOf(f)) + ".")
	}
	if smaller := example.Smaller; smaller != nil {
		doc.block("It still shows with less. This is the smallest input that was found, with the answers to it:")
		writeExactInput(doc, smaller.Fixture)
		newSideBySide(smaller, nil).write(doc)
		doc.block("The fixture itself gives:")
	}
	newSideBySide(k, own).write(doc)
	observations := lists.Map(example.Observations, phrase)
	if own == nil {
		doc.list(observations...)
		writeProposal(doc, example)
		return doc.String()
	}
	doc.list(append(observations, wholeArtifacts(own)...)...)
	writeLog(doc, example.Log)
	writeInput(doc, f)
	if example.Replay != "" {
		doc.block("To replay it, in the workspace:")
		doc.fenced("sh", []string{example.Replay})
	}
	return doc.String()
}

// wholeArtifacts returns both artifacts where they differ within and are short,
// since a few rows of differences can be harder to read than the two values.
func wholeArtifacts(a *compare.Answer) []string {
	const maxWidth = 240
	if !a.Completed() {
		return nil
	}
	reference, actual := a.Case.Fixture.ReferenceFor(a.Result.Actual).Artifact, a.Result.Actual.Artifact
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
	shown, more := model.Head(f.Input, maxInputs)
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

func regressionClassOf(f *model.Fixture) string {
	if f.RegressionClass == "" {
		return ""
	}
	return "regression class " + code(f.RegressionClass)
}

func writeLog(doc *document, lines []string) {
	const maxWidth = 200
	if len(lines) > 0 {
		doc.block("The end of its log:")
		doc.fenced("text", lists.Map(lines, func(line string) string {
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

// writeProposal writes the fixture's next revision, which expects what all implementations gave.
func writeProposal(doc *document, example view.DraftExample) {
	if example.Proposal != nil {
		doc.block(phrase(example.Proposal))
	}
	if example.Next == nil {
		return
	}
	patch := RevisionDiff(example.Case.Fixture, example.Next)
	shown := takeFitting(patch, maxPartBytes)
	doc.fenced("diff", shown)
	if more := len(patch) - len(shown); more > 0 {
		doc.block("That leaves out " + model.Plural(more, "more line") + ".")
	}
	if example.Flaw != nil {
		doc.block("> " + phrase(example.Flaw))
	}
}

// RevisionDiff returns a unified diff of two revisions of a fixture, however its file is laid out. The lines are safe to show.
func RevisionDiff(now, next *model.Fixture) []string {
	id := model.Escape(now.ID)
	head := []string{fmt.Sprintf("--- %s\trevision %s", id, now.Revision), fmt.Sprintf("+++ %s\trevision %s", id, next.Revision)}
	return append(head, hunks(fixtureLines(now), fixtureLines(next))...)
}

func fixtureLines(fixture *model.Fixture) []string {
	text, _ := json.Marshal(fixture, encoding, jsontext.WithIndent("  ")) // what was read from JSON can be written as JSON
	return strings.Split(string(model.EscapeJSON(text)), "\n")
}

package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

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
		impossible = cmp.Or(impossible, n.Impossibility())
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

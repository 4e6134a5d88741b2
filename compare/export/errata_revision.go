package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare"
	"triptych/model"
)

// groundless says why the results cannot justify a new reference.
type groundless string

const (
	unsound      groundless = "A result is invalid or nondeterministic, so it is no evidence against the reference."
	unanswered   groundless = "Not every implementation gave an answer, so §12 gives no ground to change the reference."
	disagreement groundless = "The implementations disagree among themselves, so §12 gives no ground to change the reference."
)

func whyGroundless(k *compare.Case) groundless {
	switch {
	case k.Class == compare.Invalid || k.Class == compare.Nondeterministic:
		return unsound
	case k.Unanimous():
		return ""
	}
	ran := filtered(k.Answers, (*compare.Answer).Ran)
	if slices.ContainsFunc(ran, func(a *compare.Answer) bool { return !a.Result.Actual.Equal(ran[0].Result.Actual) }) {
		return disagreement
	}
	return unanswered
}

// proposal returns the fixture's next revision, which expects what all implementations gave.
func (d Drafts) proposal(doc *document, k *compare.Case) {
	now, agreed := k.Fixture, k.Answers[0].Result.Actual
	if agreed.Equal(now.Expected) {
		doc.block("Every implementation gives the Reference Result, so there is no other to propose.")
		return
	}
	next := nextRevision(now, agreed)
	next.Decision = fmt.Sprintf("erratum to revision %s", now.Revision)
	if review := d.Reviews.Of(k); review.State == compare.Fresh && review.Decision.Ruling == model.Erratum {
		next.Decision = joined(": ", next.Decision, review.Decision.Link)
	}
	doc.block(fmt.Sprintf("All implementations agree, so §12 allows a new revision. This is the proposed revision %s:", next.Revision))
	id := model.Escape(now.ID)
	patch := hunks(fixtureLines(now), fixtureLines(next))
	shown := fitting(patch, longestPart)
	doc.fenced("diff", append([]string{fmt.Sprintf("--- %s\trevision %s", id, now.Revision), fmt.Sprintf("+++ %s\trevision %s", id, next.Revision)}, shown...))
	if more := len(patch) - len(shown); more > 0 {
		doc.block("That leaves out " + model.Plural(more, "more line") + ".")
	}
	if flaw := flawOfAgreement(k); flaw != "" {
		doc.block("> **Warning:** A corpus would refuse this revision as it stands, since " + flaw + ".")
	}
}

// flawOfAgreement names what keeps the answer that all gave from being a Reference Result.
func flawOfAgreement(k *compare.Case) string {
	answer, impossible := k.Answers[0], ""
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

func nextRevision(now *model.Fixture, agreed *model.Observation) *model.Fixture {
	next, expected := *now, *agreed
	expected.Artifact = arrangedLike(now.Expected.Artifact, agreed.Artifact)
	expected.OrderedValues = arrangedLike(now.Expected.OrderedValues, agreed.OrderedValues)
	next.Revision, next.State, next.Expected, next.Precedence = now.Revision+1, model.Active, &expected, nil
	// A precedence must begin with the expected failure.
	if first := expected.StableFailure; !first.IsZero() && len(now.Precedence) > 0 {
		next.Precedence = append([]model.Failure{first}, filtered(now.Precedence, func(f model.Failure) bool { return f != first })...)
	}
	return &next
}

// arrangedLike returns a tree equal to got that keeps the pattern's order of fields
// and its components, so that a diff of the two shows only what differs.
func arrangedLike(pattern, got *model.Node) *model.Node {
	switch {
	case pattern == nil || got == nil:
		return got
	case pattern.Equal(got):
		return pattern
	}
	out := *got
	out.Inner, out.Items, out.Fields = arrangedLike(pattern.Inner, got.Inner), slices.Clone(got.Items), slices.Clone(got.Fields)
	for i := 0; i < len(out.Items) && len(pattern.Items) > 0; i++ {
		out.Items[i] = arrangedLike(pattern.Items[min(i, len(pattern.Items)-1)], out.Items[i])
	}
	// Places count up to -1, which leaves a new field, at 0, for last.
	place := map[string]int{}
	for i, field := range pattern.Fields {
		place[field.Name] = i - len(pattern.Fields)
	}
	for i, field := range out.Fields {
		if at, known := place[field.Name]; known {
			out.Fields[i].Value = arrangedLike(pattern.Fields[at+len(pattern.Fields)].Value, field.Value)
		}
	}
	slices.SortStableFunc(out.Fields, func(a, b model.Field) int { return cmp.Compare(place[a.Name], place[b.Name]) })
	return &out
}

func fixtureLines(fixture *model.Fixture) []string {
	text, _ := json.Marshal(fixture, encoding, jsontext.WithIndent("  ")) // what was read from JSON can be written as JSON
	return strings.Split(string(model.EscapeJSON(text)), "\n")
}

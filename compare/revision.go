package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Obstacle says why the answers to a fixture cannot justify a new reference.
type Obstacle string

// The obstacles.
const (
	Unsound      Obstacle = "a result is invalid or nondeterministic, so it is no evidence against the reference"
	Altered      Obstacle = "a result or its report does not match its digest, so it is no evidence until it is run again"
	Unanswered   Obstacle = "not every implementation gave an answer, so §12 gives no ground to change the reference"
	Disagreement Obstacle = "the implementations disagree among themselves, so §12 gives no ground to change the reference"
	Alone        Obstacle = "only one implementation is compared, which is no agreement"
)

func (o Obstacle) Error() string { return string(o) }

// ErrNothingToRevise is the error for a fixture that already expects the answer.
var ErrNothingToRevise = errors.New("that answer is the Reference Result already")

// ErrSameDecision is the error for reusing the decision of the fixture's current revision.
var ErrSameDecision = errors.New("it has that decision already, and another revision needs a new one (§12)")

// takenFrom begins what is added to a decision to say whose answer became the reference.
const takenFrom = " (reference taken from "

// Obstacle returns what keeps the answers from counting as one that all agree on; empty if nothing does.
func (k *Case) Obstacle() Obstacle {
	ran := lists.Filter(k.Answers, (*Answer).Ran)
	switch {
	case k.Class == Invalid || k.Class == Nondeterministic:
		return Unsound
	case slices.ContainsFunc(ran, (*Answer).isAltered):
		return Altered
	case slices.ContainsFunc(ran, func(a *Answer) bool { return !a.Result.Actual.Equal(ran[0].Result.Actual) }):
		return Disagreement
	case !k.Unanimous() || k.comparison.IsPartial():
		return Unanswered
	case len(k.Answers) == 1:
		return Alone
	}
	return ""
}

// isAltered reports whether the answer's result, or the report that vouches for it, has a broken digest.
func (a *Answer) isAltered() bool {
	return a.Result.Seal().Broken() || a.Result.Report.Seal.Broken()
}

// sameDecision compares two decisions, ignoring whose answer each took.
func sameDecision(a, b string) bool {
	a, _, _ = strings.Cut(a, takenFrom)
	b, _, _ = strings.Cut(b, takenFrom)
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

// NextRevision returns the fixture revised to expect the answer that all implementations agree on.
// If from names an implementation, it takes that one's answer and says so in the decision. Digest is not updated.
func (k *Case) NextRevision(from, decision string) (*model.Fixture, error) {
	answer := k.Answer(from)
	switch {
	case from == "" && k.Obstacle() != "":
		return nil, k.Obstacle()
	case from == "":
		answer = k.Answers[0]
	case answer == nil || !answer.Completed():
		return nil, fmt.Errorf("%s has no usable answer that ran to its end", from)
	case answer.Class == Invalid || answer.Class == Nondeterministic:
		return nil, Unsound
	case answer.isAltered():
		return nil, Altered
	default:
		decision += takenFrom + strings.TrimSpace(from+" "+answer.Result.Report.Implementation.Version) + ")"
	}
	now := k.Fixture
	expected := *answer.Result.Actual
	isAccepted := !now.Draft && now.Accepts(&expected)
	if isAccepted && now.State != model.Quarantined {
		return nil, ErrNothingToRevise
	}
	if now.Decision != "" && sameDecision(decision, now.Decision) {
		return nil, ErrSameDecision
	}
	next := *now
	next.Revision++
	next.State = model.Active
	next.Decision = decision
	if isAccepted {
		return &next, nil
	}
	expected.Artifact = arrangedLike(now.Expected.Artifact, expected.Artifact)
	expected.OrderedValues = arrangedLike(now.Expected.OrderedValues, expected.OrderedValues)
	next.Draft = false
	// A draft that asked only whether its input is accepted goes on asking no more.
	next.AnyArtifact = now.Draft && now.AnyArtifact && expected.Artifact == nil && !expected.IsRefusal()
	next.Expected = &expected
	next.Alternatives, next.Precedence = nil, nil
	// A precedence must begin with the expected failure.
	if first := expected.StableFailure; !first.IsZero() && len(now.Precedence) > 0 {
		next.Precedence = append([]model.Failure{first}, lists.Filter(now.Precedence, func(f model.Failure) bool { return f != first })...)
	}
	return &next, nil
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
	out.Inner = arrangedLike(pattern.Inner, got.Inner)
	out.Items, out.Fields = slices.Clone(got.Items), slices.Clone(got.Fields)
	for i := 0; i < len(out.Items) && len(pattern.Items) > 0; i++ {
		out.Items[i] = arrangedLike(pattern.Items[min(i, len(pattern.Items)-1)], out.Items[i])
	}
	// Known fields get negative places, so a new field, whose place is 0, sorts last.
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

package compare

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// PastCause is a group of answers that broke alike in one run.
type PastCause struct {
	// Text says what went wrong, to follow the implementation's name. It is escaped.
	Text        string
	Transitions []Transition
}

// CausesOf groups some of a run's transitions by what the answers became, biggest group first.
func (c *Comparison) CausesOf(transitions []Transition) (causes []PastCause) {
	indexOf := map[string]int{}
	for _, t := range transitions {
		text := c.Describe(t.FixtureID, t.After)
		at, isKnown := indexOf[text]
		if !isKnown {
			at = len(causes)
			indexOf[text] = at
			causes = append(causes, PastCause{Text: text})
		}
		causes[at].Transitions = append(causes[at].Transitions, t)
	}
	slices.SortStableFunc(causes, func(a, b PastCause) int { return len(b.Transitions) - len(a.Transitions) })
	return causes
}

// Describe says how a recorded answer came out, in the words of a cause: "crashed (exit status 101)". It is escaped.
func (c *Comparison) Describe(fixtureID string, answer model.RecordedAnswer) string {
	o := answer.Outcome
	switch {
	case o.Passes():
		return "passed"
	case isNondeterministic(o):
		return "gave different answers in one run"
	case !o.Status.Ran() && o.Status != "":
		return (&symptom{kind: kindOfStatus[o.Status], got: inParens(o.Reason)}).text(false)
	case len(o.Wrong) == 0 || !slices.Contains(o.Rules, string(ReferenceMismatch)):
		return "broke the rule " + model.Escape(strings.Join(o.Rules, ", "))
	}
	got := o.Wrong[0].Observation
	kind := inParens(o.End) + afterColon(excerpt(o.Line))
	switch fixture := c.Corpus.Fixture(fixtureID); {
	case got != nil && got.ExecutionState != model.Completed:
		return (&symptom{kind: kindOfState[got.ExecutionState], got: kind}).text(false)
	case !c.Corpus.HasValues():
		return (&symptom{kind: failedWithText, got: cmp.Or(kind, " with no message")}).text(false)
	case got == nil || fixture == nil || fixture.Version() != answer.Version:
		return "did not give the reference of that time"
	case fixture.ReferenceFor(got).StableFailure != got.StableFailure:
		return new(failureSymptom(fixture.Precedence, fixture.ReferenceFor(got), got)).text(false)
	default:
		return describeMainDifference(diff.Differences(fixture, fixture.ReferenceFor(got).WithoutDeterminism(), fixture.ComparedPart(got)))
	}
}

func describeMainDifference(differences []diff.Difference) string {
	if len(differences) == 0 {
		return "did not give the reference"
	}
	chief := mainDifference(differences)
	if chief.Kind == diff.OtherSlot {
		return "gave another slot at " + model.Escape(chief.Pattern)
	}
	return new(differenceSymptom(chief)).text(false)
}

// StillBroken returns, by the run in which they broke, the cases with an answer that has not passed since.
func (c *Comparison) StillBroken() map[*PastRun][]*Case {
	broken := map[*PastRun][]*Case{}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if b := a.Past().Break(); b != nil {
				broken[b.FirstBad] = append(broken[b.FirstBad], k)
			}
		}
	}
	return broken
}

// RunsSince counts the implementation's shared runs after this one, up to the current one.
func (h *History) RunsSince(run *PastRun) int { return h.Current(run.Implementation).index - run.index }

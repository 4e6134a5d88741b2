package compare

import (
	"fmt"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Ladder lists the failures that apply to the fixture's input, in order of precedence. An
// expected failure with no stated precedence is a ladder of one.
func (k *Case) Ladder() []model.Failure {
	if expected := k.Fixture.Expected.StableFailure; len(k.Fixture.Precedence) == 0 && !expected.IsZero() {
		return []model.Failure{expected}
	}
	return k.Fixture.Precedence
}

// Standing is where one answer stands on the ladder.
type Standing struct {
	// Answered is false where the answer did not complete.
	Answered bool `json:"-"`
	// Failure is zero where the answer gave none.
	Failure model.Failure `json:"failure,omitzero"`
	// Rung counts from 1; it is 0 for an answer that is not on the ladder.
	Rung int `json:"rung,omitzero"`
	// Skipped are the failures that the answer should have met first.
	Skipped []model.Failure `json:"skipped"`
}

// Standing places one of the case's answers on its ladder.
func (k *Case) Standing(answer *Answer) Standing {
	if !answer.Completed() {
		return Standing{}
	}
	ladder := k.Ladder()
	failure := answer.Result.Actual.StableFailure
	standing := Standing{Answered: true, Failure: failure, Rung: diff.Rung(ladder, failure.Tree())}
	if standing.Rung > 0 {
		standing.Skipped = ladder[:standing.Rung-1]
	} else if failure.IsZero() {
		standing.Skipped = ladder
	}
	return standing
}

// String describes what the answer did, to follow its name.
func (s Standing) String() string {
	skipped := lists.Map(s.Skipped, func(f model.Failure) string { return f.Reason })
	switch {
	case !s.Answered:
		return "gave no answer"
	case s.Failure.IsZero() && len(skipped) == 0:
		return "gave no failure"
	case s.Failure.IsZero():
		return "gave no failure, missing " + model.FirstFew(skipped)
	case s.Rung == 0:
		return fmt.Sprintf("gave %s, which is not on the ladder", s.Failure)
	case s.Rung == 1:
		return "gave the first failure"
	}
	return fmt.Sprintf("gave the %s failure, skipping %s", model.Ordinal(s.Rung), model.FirstFew(skipped))
}

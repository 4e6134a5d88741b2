package compare_test

import (
	"testing"

	"triptych/model"
)

func TestStandingOnTheLadder(t *testing.T) {
	for _, test := range []struct {
		got                           *model.Observation
		standing, difference, summary string
	}{
		{rejected("limit"), "gave the 3rd failure, skipping version and expired", "precedence stableFailure", "3rd failure, not 1st"},
		{rejected("internal"), "gave internal, which is not on the ladder", "value stableFailure.reason", "failed with internal"},
		{accepted(nil), "gave no failure, missing version, expired and limit", "value outcome", "accepted, not rejected"},
		{&model.Observation{ExecutionState: model.TimedOut}, "gave no answer", "value executionState", "timed out"},
	} {
		s := newScene(rejected("version")).fails(rust, 0, test.got)
		s.fixture().Precedence = []model.Failure{{Reason: "version"}, {Reason: "expired"}, {Reason: "limit"}}
		k := s.first()
		expect(t, "swift", k.Standing(k.Answers[swift]).String(), "gave the first failure")
		expect(t, "rust", k.Standing(k.Answers[rust]).String(), test.standing)
		expect(t, "difference", located(k.Answers[rust].Differences())[0], test.difference)
		expect(t, "summary", k.Summary(), test.summary)
	}
}

func TestAnExpectedFailureIsALadderOfOne(t *testing.T) {
	expect(t, "rejecting", newScene(rejected("expired")).first().Ladder(), []model.Failure{{Reason: "expired"}})
	expect(t, "accepting", twoFixtures().first().Ladder(), nil)
}

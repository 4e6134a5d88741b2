package model

import "testing"

func TestAnyArtifactAcceptsEveryOutputAndNothingElse(t *testing.T) {
	text := &Node{Kind: String, Value: "x"}
	anyOutput := &Fixture{Expected: &Observation{ExecutionState: Completed, Outcome: "accepted"}, AnyArtifact: true}
	either := *anyOutput
	either.Alternatives = []*Observation{{ExecutionState: Completed, Outcome: "rejected"}}
	for _, c := range []struct {
		answer                Observation
		byAnyOutput, byEither bool
	}{
		{Observation{ExecutionState: Completed, Outcome: "accepted"}, true, true},
		{Observation{ExecutionState: Completed, Outcome: "accepted", Artifact: text}, true, true},
		{Observation{ExecutionState: Completed, Outcome: "rejected"}, false, true},
		{Observation{ExecutionState: Completed, Outcome: "accepted", StableFailure: Failure{Reason: "syntax"}}, false, false},
		{Observation{ExecutionState: Completed, Outcome: "accepted", SideEffectState: "wrote"}, false, false},
		{Observation{ExecutionState: Completed, Artifact: text}, false, false},
		{Observation{ExecutionState: Crashed, Outcome: "accepted", Artifact: text}, false, false},
		{Observation{ExecutionState: TimedOut}, false, false},
		{Observation{ExecutionState: NotExecuted}, false, false},
	} {
		if anyOutput.Accepts(&c.answer) != c.byAnyOutput || either.Accepts(&c.answer) != c.byEither {
			t.Errorf("%s: want %t and %t", c.answer.Tree().Inline(100), c.byAnyOutput, c.byEither)
		}
	}
}

func TestNormalizerChangesOnlyWithANewDecision(t *testing.T) {
	earlier := Normalizer{Program: "sort", Decision: "first"}
	for now, want := range map[Normalizer]bool{
		{Program: "sort"}:                       true,
		{Program: "unique", Decision: "second"}: true,
		{Decision: "second"}:                    true,
		{Program: "unique", Decision: " first"}: false,
		{Program: "unique"}:                     false,
		{}:                                      false,
	} {
		if now.IsExplainedSince(earlier) != want {
			t.Errorf("%+v: want %t", now, want)
		}
	}
}

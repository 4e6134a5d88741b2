package compare

import (
	"slices"
	"testing"

	"triptych/compare/internal/lists"
	"triptych/model"
)

func TestSeveralRightAnswers(t *testing.T) {
	output := func(text string) *model.Observation {
		return &model.Observation{ExecutionState: model.Completed, Outcome: "accepted", Artifact: &model.Node{Kind: model.String, Value: text}}
	}
	refusal := func(reason string) *model.Observation {
		return &model.Observation{ExecutionState: model.Completed, Outcome: "rejected", StableFailure: model.Failure{Reason: reason}}
	}
	either := model.Fixture{Expected: output("7"), Alternatives: []*model.Observation{refusal("syntax")}}
	anyOutput := model.Fixture{Expected: &model.Observation{ExecutionState: model.Completed, Outcome: "accepted"}, AnyArtifact: true}
	// Every result says PASS. Only the last can be wrong.
	for name, c := range map[string]struct {
		fixture     model.Fixture
		answers     [3]*model.Observation
		diagnostics []string
		cause       string
	}{
		"either":          {either, [3]*model.Observation{output("7"), output("7"), refusal("syntax")}, nil, ""},
		"another output":  {either, [3]*model.Observation{output("7"), refusal("syntax"), output("8")}, nil, "gave another string at artifact"},
		"another refusal": {either, [3]*model.Observation{output("7"), refusal("syntax"), refusal("size")}, nil, "failed with size, not syntax"},
		"any output":      {anyOutput, [3]*model.Observation{output("a"), output("a"), output("b")}, nil, ""},
		"a refusal":       {anyOutput, [3]*model.Observation{output("a"), output("b"), refusal("")}, nil, "gave outcome as rejected, not accepted"},
		"a time-out":      {anyOutput, [3]*model.Observation{output("a"), output("b"), {ExecutionState: model.TimedOut}}, nil, "timed out"},
		"a leak":          {anyOutput, [3]*model.Observation{output("a"), output("b"), output("c")}, []string{"secret"}, "leaked a diagnostic"},
	} {
		t.Run(name, func(t *testing.T) {
			k := caseOfPasses(c.fixture, c.answers, c.diagnostics)
			if c.cause == "" {
				if !k.PassesDifferently() || k.OddOneOut() != "" || len(k.Faults()) > 0 {
					t.Errorf("got the class %s, the odd one out %q and the faults %v", k.Class, k.OddOneOut(), k.Faults())
				}
				return
			}
			if causes := lists.Map(k.Causes, (*Cause).Sentence); k.Class != Failed || !slices.Equal(causes, []string{"dotnet " + c.cause}) {
				t.Errorf("got the class %s and the causes %q", k.Class, causes)
			}
			if k.Faults().Has(PairMismatch) || slices.ContainsFunc(k.FindingsByPair(), func(f Finding) bool { return f.Subject == "swift-rust" }) {
				t.Errorf("the right answers are blamed: %v", k.FindingsByPair())
			}
		})
	}
}

// caseOfPasses judges three results that say PASS. The last has the diagnostics.
func caseOfPasses(fixture model.Fixture, answers [3]*model.Observation, diagnostics []string) *Case {
	fixture.ID, fixture.Profile, fixture.RepeatCount = "f", "p", 1
	workspace := &model.Workspace{Corpus: &model.Corpus{Implementations: model.OfficialImplementations(), Fixtures: []*model.Fixture{&fixture}}}
	for i, name := range workspace.Corpus.Implementations {
		report := &model.Report{Implementation: model.Implementation{ID: name}, Profiles: []string{"p"}}
		report.Results = []*model.Result{{FixtureID: "f", Status: model.Pass, Expected: fixture.Expected, Actual: answers[i], RepeatCountExecuted: 1, Report: report}}
		workspace.Reports = append(workspace.Reports, report)
	}
	workspace.Reports[2].Results[0].Diagnostics = diagnostics
	return Evaluate(workspace, nil).Cases[0]
}

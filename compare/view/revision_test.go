package view

import (
	"slices"
	"testing"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

func TestRevisionTreeAlignsReferencesWithOtherMembers(t *testing.T) {
	output := &model.Fixture{Expected: &model.Observation{ExecutionState: model.Completed, Outcome: "accepted", Artifact: &model.Node{Kind: model.String}}}
	refusal := &model.Fixture{Expected: &model.Observation{ExecutionState: model.Completed, Outcome: "rejected"}}
	for _, change := range [][2]*model.Fixture{{output, refusal}, {refusal, output}} {
		tree := RevisionTree(&compare.Case{Fixture: change[0]}, change[1])
		got := lists.Map(tree.Stops, func(row *diff.Row) string { return row.Name })
		if want := []string{"outcome", "artifact"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package view

import (
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// RevisionTree sets a case's reference beside that of its next revision.
func RevisionTree(k *compare.Case, next *model.Fixture) *Tree {
	before := diff.Column{Name: "old reference", Members: k.Fixture.Expected.Members()}
	if k.Fixture.Draft {
		before = diff.Column{Name: "no reference", Members: lists.Map(before.Members, withoutValue)}
	}
	after := diff.Column{Name: "new reference", Members: next.Expected.Members()}
	return NewTree(k, Column{Column: before}, Column{Column: after})
}

// RevisionEffects says what a fixture's next revision changes besides its reference.
func RevisionEffects(now, next *model.Fixture) (effects []string) {
	if now.State == model.Quarantined {
		effects = append(effects, "It leaves quarantine.")
	}
	if dropped := len(now.Alternatives) - len(next.Alternatives); dropped > 0 {
		effects = append(effects, "It loses its "+model.Plural(dropped, "alternative")+".")
	}
	if now.AnyArtifact && !next.AnyArtifact {
		effects = append(effects, "It no longer takes any output.")
	}
	switch {
	case slices.Equal(now.Precedence, next.Precedence):
	case len(next.Precedence) == 0:
		effects = append(effects, "It loses its precedence of failures.")
	default:
		effects = append(effects, "Its precedence now begins with "+next.Precedence[0].String()+".")
	}
	return effects
}

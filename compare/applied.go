package compare

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/model"
)

// AppliedErratum is a decision with the ruling erratum whose fixture has since been revised to mend it.
// It has done its work, so it is about no answer any more.
type AppliedErratum struct {
	model.Decision
	// Fixture is the fixture as it now stands.
	Fixture *model.Fixture
}

// isApplied needs only the corpus, so it holds however the revision got there: by accept, a patch, an edit or a merge.
func isApplied(d *model.Decision, corpus *model.Corpus) bool {
	if d.Ruling != model.Erratum || d.Revision == 0 {
		return false
	}
	fixture := corpus.Fixture(d.FixtureID)
	if fixture == nil || fixture.Revision <= d.Revision {
		return false
	}
	return fixture.State == model.Retired || demandsOf(fixture) != d.Demands
}

// demandsOf identifies what a fixture asks of an answer, which a new title or tag leaves as it is.
// Decisions store it, so the bytes that are hashed must never change.
func demandsOf(f *model.Fixture) model.Digest {
	demands := fmt.Appendf(nil, "%+q %+q %s %t", f.Profile, f.Transition, f.RepeatCount, f.Draft)
	for i, bound := range []*model.Count{f.Budget.DurationNanos, f.Budget.ResidentBytes} {
		if bound != nil {
			demands = fmt.Appendf(demands, " budget %d %s", i, *bound)
		}
	}
	for _, input := range f.Input {
		demands = fmt.Appendf(demands, " input %+q %s %+q %x", input.Name, input.Source, input.Via, sha256.Sum256(input.Value.AppendKey(nil)))
	}
	for _, right := range f.References() {
		demands = fmt.Appendf(demands, " right %s", hashObservation(right))
	}
	if f.AnyArtifact {
		demands = append(demands, " any artifact"...)
	}
	for _, failure := range f.Precedence {
		demands = fmt.Appendf(demands, " rung %x", failure.Tree().AppendKey(nil))
	}
	return sha256.Sum256(demands)
}

// PredatesErratum reports whether the answer is to a revision that an erratum has replaced.
func (r *Reviews) PredatesErratum(a *Answer) bool {
	fixture := a.Case.Fixture
	if r == nil || a.Result == nil || a.Result.FixtureDigest == fixture.Digest {
		return false
	}
	_, found := slices.BinarySearchFunc(r.Applied, fixture.ID, func(erratum AppliedErratum, id string) int { return cmp.Compare(erratum.FixtureID, id) })
	return found
}

// Applying returns what the review log lacks for the errata on a fixture to count as applied, once it has its next revision.
// A quarantined fixture that no one has decided takes the governing decision as its erratum.
func (r *Reviews) Applying(k *Case, governing string) []model.Decision {
	lacksRevision := func(d model.Decision) bool { return d.Ruling == model.Erratum && d.Revision == 0 }
	inForce := r.inForce[k.Fixture.ID]
	if slices.ContainsFunc(inForce, lacksRevision) {
		// A decision on the whole fixture replaces those on its answers, so all are given again.
		restated := slices.Clone(inForce)
		for i := range restated {
			if lacksRevision(restated[i]) {
				restated[i].Revision = k.Fixture.Revision
				restated[i].Demands = demandsOf(k.Fixture)
			}
		}
		return restated
	}
	if k.Class != Quarantined || k.Fixture.Draft || len(r.Decided(k)) > 0 {
		return nil
	}
	var decisions []model.Decision
	for _, a := range k.AtFault() {
		decisions = append(decisions, a.Decide(model.Decision{Ruling: model.Erratum, Note: governing}))
	}
	return decisions
}

package compare

import (
	"cmp"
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

// isApplied reads no record of the revision, so it holds however that got there: by accept, a patch, an edit or a merge.
func isApplied(d *model.Decision, c *Comparison) bool {
	if d.Ruling != model.Erratum || d.Revision == 0 {
		return false
	}
	fixture := c.Corpus.Fixture(d.FixtureID)
	if fixture == nil || fixture.Revision <= d.Revision {
		return false
	}
	k := c.Whole().Case(d.FixtureID)
	return k == nil || !outlastsRevision(d, k)
}

// outlastsRevision reports whether what an erratum objects to may still be so. A revision can change no more than a title.
func outlastsRevision(d *model.Decision, k *Case) bool {
	fixture := k.Fixture
	if fixture.State == model.Quarantined {
		return true
	}
	return slices.ContainsFunc(k.Answers, func(a *Answer) bool {
		switch {
		case a.Passes(), d.Implementation != "" && d.Implementation != a.Implementation:
			return false
		case a.Result == nil:
			return true // nothing shows what the revision did
		case a.Result.FixtureDigest != fixture.Digest:
			return a.Result.Expected.Equal(fixture.Expected) && !fixture.Accepts(a.Result.Actual)
		}
		return d.Answer == "" || d.Answer == a.Decide(*d).Answer
	})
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

package compare

import "triptych/model"

// Retired returns a case for each retired fixture, so that it can be shown like any other.
// They have no answers, are unavailable, and belong to a comparison of their own.
func (c *Comparison) Retired() []*Case {
	corpus := *c.Corpus
	corpus.Implementations = nil
	apart := &Comparison{Corpus: &corpus}
	for _, fixture := range corpus.Fixtures {
		if fixture.State == model.Retired {
			apart.Cases = append(apart.Cases, &Case{Fixture: fixture, Index: len(apart.Cases), Class: Unavailable, comparison: apart})
		}
	}
	return apart.Cases
}

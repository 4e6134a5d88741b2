package probe

import (
	"context"
	"slices"
	"time"

	"triptych/cmd/internal/probe/inputs"
	"triptych/compare"
	"triptych/model"
)

// Finding is the smallest of the inputs that seem to show one fault.
type Finding struct {
	Draft *model.Fixture
	// Case compares the answers that the draft got in fresh processes.
	Case *compare.Case
	// Count is how many derived inputs showed it.
	Count int

	traits   inputs.Traits
	messages string
	// isKnown is set where a fixture of the corpus shows it.
	isKnown bool
}

const (
	triesPerFinding = 1500
	// maxSimilar limits both the known and the new findings that have one key.
	maxSimilar = 64
)

// addKnown records a disagreement that a fixture of the corpus shows.
func (s *search) addKnown(d *disagreement, draft *model.Fixture, results answers) {
	known := append(s.unshrunk[d.key()], Shrunk{Draft: draft, answers: results})
	slices.SortStableFunc(known, func(a, b Shrunk) int { return inputs.Size(a.Draft) - inputs.Size(b.Draft) })
	s.unshrunk[d.key()] = known[:min(len(known), maxSimilar)]
}

func newFinding(shrunk Shrunk) *Finding {
	return &Finding{Draft: shrunk.Draft, traits: inputs.TraitsOf(shrunk.Draft), messages: messagesOf(shrunk.answers)}
}

func (f *Finding) resembles(other *Finding) bool {
	return f.Draft.Transition == other.Draft.Transition && f.messages == other.messages && f.traits.Resemble(other.traits)
}

// record counts a candidate's disagreement under an earlier finding or a new one.
func (s *search) record(ctx context.Context, d *disagreement, candidate inputs.Candidate, results answers) (err error) {
	edit := [3]string{candidate.Transition, candidate.How, d.sides()}
	finding := s.byEdit[edit]
	if finding == nil {
		finding = s.guessFinding(d.key(), messagesOf(results))
	}
	if finding == nil {
		finding, err = s.classify(ctx, d, candidate, results)
	}
	if finding == nil {
		return err
	}
	finding.Count++
	if finding.isKnown {
		s.Known++
	}
	if candidate.IsSystematic {
		s.byEdit[edit] = finding
	}
	return nil
}

// guessFinding picks an earlier finding without shrinking, so that a frequent fault does not
// use up the search. It returns nil while shrinking is affordable, or if the messages are new.
func (s *search) guessFinding(key, messages string) *Finding {
	similar := s.byKey[key]
	at := slices.IndexFunc(similar, func(f *Finding) bool { return f.messages == messages })
	overBudget := s.newShrinking > s.Tried+4*triesPerFinding || s.isOver()
	if at >= 0 && overBudget || len(similar) >= 2*maxSimilar {
		return similar[max(at, 0)]
	}
	return nil
}

// classify shrinks a candidate, and returns the finding that it resembles or a new one.
// It returns nil if the disagreement does not recur in fresh processes.
func (s *search) classify(ctx context.Context, d *disagreement, candidate inputs.Candidate, results answers) (*Finding, error) {
	key := d.key()
	if err := s.shrinkKnown(ctx, key); err != nil {
		return nil, err
	}
	shrunk, err := s.shrink(ctx, candidate.Fixture, results, triesPerFinding, func(int, int) bool { return !s.isOver() })
	s.Shrinking += shrunk.Tries
	s.newShrinking += shrunk.Tries
	s.reportProgress()
	if err != nil {
		return nil, err
	}
	found := newFinding(shrunk)
	// A half-shrunk input has no useful traits, so only its messages are compared.
	if s.isOver() && !shrunk.IsMinimal {
		if earlier := s.guessFinding(key, found.messages); earlier != nil {
			return earlier, nil
		}
	}
	var earlier *Finding
	if at := slices.IndexFunc(s.byKey[key], found.resembles); at >= 0 {
		earlier = s.byKey[key][at]
		if earlier.isKnown || inputs.Size(found.Draft) >= inputs.Size(earlier.Draft) {
			return earlier, nil
		}
	}
	found.Draft = s.described(found.Draft, "probe."+inputs.Key(found.Draft).Short(), candidate.Origin, candidate.How+", then shrunk")
	fresh, err := s.Compare(ctx, found.Draft)
	if err != nil {
		return nil, err
	}
	found.Case = fresh.Cases[0]
	var again answers
	for _, answer := range found.Case.Answers {
		again = append(again, answer.Reported[0])
	}
	if !d.holdsIn(found.Draft, again) {
		s.Flaky++
		return nil, nil
	}
	if earlier != nil {
		earlier.Draft, earlier.Case = found.Draft, found.Case
		return earlier, nil
	}
	s.byKey[key] = append(s.byKey[key], found)
	s.Findings = append(s.Findings, found)
	return found, nil
}

// shrinkKnown turns the corpus's own disagreements with a key into findings.
// That counts toward neither the time nor the tries that shrinking is allowed.
func (s *search) shrinkKnown(ctx context.Context, key string) error {
	defer func(from time.Time) { s.began = s.began.Add(time.Since(from)) }(time.Now())
	for _, known := range s.unshrunk[key] {
		shrunk, err := s.shrink(ctx, known.Draft, known.answers, triesPerFinding, func(int, int) bool { return true })
		s.Shrinking += shrunk.Tries
		s.reportProgress()
		if err != nil {
			return err
		}
		finding := newFinding(shrunk)
		finding.isKnown = true
		s.byKey[key] = append(s.byKey[key], finding)
	}
	delete(s.unshrunk, key)
	return nil
}

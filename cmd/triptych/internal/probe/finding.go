package probe

import (
	"context"
	"slices"
	"strings"
	"time"

	"triptych/cmd/triptych/internal/probe/inputs"
	"triptych/model"
)

// Finding is the smallest of some inputs that seem to show one fault.
type Finding struct {
	Draft *model.Fixture
	// Count is how many derived inputs showed it.
	Count int

	traits   inputs.Traits
	messages string
	// isKnown is set where a fixture of the corpus shows it.
	isKnown bool
}

// groups holds what has been found, by the way in which implementations part.
type groups struct {
	byWay map[string][]*Finding
	// byEdit holds what came of a systematic edit to a transition, by who sided with whom. From another fixture it shows nothing new.
	byEdit map[[3]string]*Finding
	// unshrunk holds the smallest of the corpus's own disagreements, until a derived input shows their like.
	unshrunk map[string][]Shrunk
	// allowance is how many more tries shrinking may take than the search itself has.
	allowance int
}

// Bounds on the work for one finding, and on the findings for one way.
const (
	triesForAFinding = 1500
	mostKnown        = 64
	mostAlike        = 64
)

func newGroups() groups {
	return groups{map[string][]*Finding{}, map[[3]string]*Finding{}, map[string][]Shrunk{}, 4 * triesForAFinding}
}

func (g groups) noteKnown(way *disagreement, draft *model.Fixture, given answers) {
	known := append(g.unshrunk[way.String()], Shrunk{Draft: draft, answers: given})
	slices.SortStableFunc(known, func(a, b Shrunk) int { return inputs.Size(a.Draft) - inputs.Size(b.Draft) })
	g.unshrunk[way.String()] = known[:min(len(known), mostKnown)]
}

func messagesOf(given answers) (messages string) {
	for _, r := range given {
		messages += strings.Join(wordsOf(kindOf(r)), " ") + "\n"
	}
	return messages
}

func newFinding(shrunk Shrunk) *Finding {
	return &Finding{Draft: shrunk.Draft, traits: inputs.TraitsOf(shrunk.Draft), messages: messagesOf(shrunk.answers)}
}

func (f *Finding) resembles(other *Finding) bool {
	return f.Draft.Transition == other.Draft.Transition && f.messages == other.messages && f.traits.Resemble(other.traits)
}

// examine counts a candidate that shows a disagreement with its like, or as a new finding.
func (s *search) examine(ctx context.Context, way *disagreement, candidate inputs.Candidate, given answers) (err error) {
	edit, alike, messages := [3]string{candidate.Transition, candidate.How, way.sides()}, s.byWay[way.String()], messagesOf(given)
	finding := s.byEdit[edit]
	// A fault that shows all the time must not use up the search. Once shrinking has had its share, only what is said anew is looked at.
	at := slices.IndexFunc(alike, func(f *Finding) bool { return f.messages == messages })
	hadItsShare := s.Shrinking > s.Tried+s.allowance || s.isOver()
	if finding == nil && (at >= 0 && hadItsShare || len(alike) >= mostKnown+mostAlike) {
		finding = alike[max(at, 0)]
	}
	if finding == nil {
		if finding, err = s.classify(ctx, way, candidate, given); finding == nil {
			return err
		}
	}
	if finding.Count++; finding.isKnown {
		s.Known++
	}
	if candidate.IsSystematic {
		s.byEdit[edit] = finding
	}
	return nil
}

// classify shrinks a candidate, and returns its like or a new finding; nil if it does not come again in fresh processes.
func (s *search) classify(ctx context.Context, way *disagreement, candidate inputs.Candidate, given answers) (*Finding, error) {
	key := way.String()
	if err := s.shrinkKnown(ctx, key); err != nil {
		return nil, err
	}
	shrunk, err := s.shrinkInTime(ctx, candidate.Fixture, given)
	if err != nil {
		return nil, err
	}
	found, like := newFinding(shrunk), (*Finding)(nil)
	// One that is only half shrunk resembles nothing, so its messages must do.
	if at := slices.IndexFunc(s.byWay[key], func(f *Finding) bool { return f.messages == found.messages }); at >= 0 && s.isOver() && !shrunk.IsMinimal {
		return s.byWay[key][at], nil
	}
	if at := slices.IndexFunc(s.byWay[key], found.resembles); at >= 0 {
		if like = s.byWay[key][at]; like.isKnown || inputs.Size(found.Draft) >= inputs.Size(like.Draft) {
			return like, nil
		}
	}
	s.Close()
	again, err := s.ask(ctx, found.Draft)
	if err != nil {
		return nil, err
	}
	found.Draft = described(found.Draft, "probe."+inputs.Key(found.Draft).Short(), candidate.Origin, candidate.How+", then shrunk")
	switch {
	case !way.holdsIn(found.Draft, again[0]):
		s.Unsteady++
		return nil, nil
	case like != nil:
		like.Draft = found.Draft
		return like, nil
	}
	s.byWay[key], s.Findings = append(s.byWay[key], found), append(s.Findings, found)
	return found, nil
}

// shrinkInTime returns the best so far when a timed search ends, so that the finding is not lost.
func (s *search) shrinkInTime(ctx context.Context, draft *model.Fixture, given answers) (Shrunk, error) {
	if s.For == 0 {
		return s.shrinkCounted(ctx, draft, given)
	}
	timed, stop := context.WithDeadline(ctx, s.began.Add(s.For))
	defer stop()
	shrunk, err := s.shrinkCounted(timed, draft, given)
	if timed.Err() != nil {
		return shrunk, ctx.Err()
	}
	return shrunk, err
}

func (s *search) shrinkCounted(ctx context.Context, draft *model.Fixture, given answers) (Shrunk, error) {
	shrunk, err := s.shrink(ctx, draft, given, triesForAFinding, func(int, int) {})
	s.Shrinking += shrunk.Tries
	s.reportProgress()
	return shrunk, err
}

func (s *search) shrinkKnown(ctx context.Context, key string) error {
	// This is done once, and so is no part of the share that shrinking has, nor of the time.
	defer func(before int) { s.allowance += s.Shrinking - before }(s.Shrinking)
	defer func(from time.Time) { s.began = s.began.Add(time.Since(from)) }(time.Now())
	for _, known := range s.unshrunk[key] {
		shrunk, err := s.shrinkCounted(ctx, known.Draft, known.answers)
		if err != nil {
			return err
		}
		finding := newFinding(shrunk)
		finding.isKnown, s.byWay[key] = true, append(s.byWay[key], finding)
	}
	delete(s.unshrunk, key)
	return nil
}

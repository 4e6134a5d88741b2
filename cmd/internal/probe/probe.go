package probe

import (
	"context"
	"errors"
	"hash/fnv"
	"iter"
	"slices"
	"time"

	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/probe/inputs"
	"triptych/model"
)

// Options configure a search.
type Options struct {
	// Seeds are the fixtures that inputs are derived from.
	Seeds []*model.Fixture
	Seed  uint64
	// Tries bounds the derived inputs. Shrinking takes further ones.
	Tries int
	// Duration, if set, bounds the time too. Replaying the corpus and shrinking its own disagreements do not count.
	Duration time.Duration
	Progress func(Tally)
}

// Tally counts what a search has done.
type Tally struct {
	// Tried counts the derived inputs, and Systematic those among them that were not random.
	Tried, Systematic int
	// Shrinking counts the additional inputs that shrinking tried.
	Shrinking int
	// Failing counts the corpus's own fixtures that show a disagreement, and Known the derived inputs that show one of those.
	Failing, Known int
	// Flaky counts the disagreements that did not recur in fresh processes.
	Flaky    int
	Findings []*Finding
	// Spent is the time that counts toward [Options.For].
	Spent time.Duration
}

// search is the state of one call to [Panel.Probe].
type search struct {
	*Panel
	Options
	Tally
	random *inputs.Random
	// patterns holds the hashes of the patterns of answers that have been seen, in a table of fixed size.
	patterns [1 << 16]uint64
	// byKey holds the findings by [disagreement.key].
	byKey map[string][]*Finding
	// byEdit holds them by transition, systematic edit and sides. The same edit to another fixture shows nothing new.
	byEdit map[[3]string]*Finding
	// unshrunk holds the corpus's own smallest disagreements by key, until a derived input shows a similar one.
	unshrunk map[string][]Shrunk
	// newShrinking is the part of Tally.Shrinking that was spent on derived inputs.
	newShrinking int
	// began is the start of the search plus the time that does not count. It is zero during the replay.
	began time.Time
}

func newSearch(p *Panel, options Options) *search {
	return &search{Panel: p, Options: options, byKey: map[string][]*Finding{}, byEdit: map[[3]string]*Finding{}, unshrunk: map[string][]Shrunk{}}
}

// batchSize is fixed, so that the findings do not depend on the number of jobs.
const batchSize = 128

// Probe derives inputs and keeps those on which implementations disagree or crash, shrunk and grouped.
// On an error or when ctx ends, it also returns what it has found so far.
func (p *Panel) Probe(ctx context.Context, options Options) (Tally, error) {
	s := newSearch(p, options)
	seeds, err := s.replayCorpus(ctx)
	if err != nil {
		return s.Tally, err
	}
	s.random = inputs.NewRandom(seeds, options.Seed)
	systematic, stop := iter.Pull(inputs.Systematic(p.corpus, seeds))
	defer stop()
	s.began = time.Now()
	for s.Tried < s.Tries && err == nil && (s.Tried == 0 || !s.isOver()) {
		batch := make([]inputs.Candidate, s.nextBatchSize())
		for i := range batch {
			batch[i], _ = systematic()
			if !batch[i].IsSystematic { // there are no more
				batch[i] = s.random.Next()
			}
		}
		err = s.try(ctx, batch)
	}
	return s.Tally, err
}

func (s *search) isOver() bool { return s.Duration > 0 && time.Since(s.began) >= s.Duration }

// nextBatchSize keeps a timed search's batch small enough to finish in the time that is left.
func (s *search) nextBatchSize() int {
	size := min(batchSize, s.Tries-s.Tried)
	if s.Duration == 0 {
		return size
	}
	spent := time.Since(s.began)
	pace := max(spent/time.Duration(max(s.Tried, 1)), 1)
	fitting := int(min((s.Duration-spent)/pace, batchSize))
	return max(1, min(size, fitting, s.Tried))
}

func (s *search) reportProgress() {
	if !s.began.IsZero() {
		s.Spent = time.Since(s.began)
	}
	s.Progress(s.Tally)
}

// replayCorpus records the disagreements that the corpus already shows, and returns the seeds that are fit to derive inputs from.
func (s *search) replayCorpus(ctx context.Context) ([]*model.Fixture, error) {
	active := slices.DeleteFunc(slices.Clone(s.corpus.Fixtures), func(f *model.Fixture) bool { return f.State == model.Retired })
	unfit := map[*model.Fixture]bool{}
	for batch := range slices.Chunk(active, batchSize) {
		all, err := s.ask(ctx, batch...)
		if err != nil {
			return nil, err
		}
		for i, f := range batch {
			s.addPattern(all[i])
			d := disagreementIn(inputs.Draft(f), all[i])
			if d != nil && !allRight(f, all[i]) {
				s.Failing++
				s.addKnown(d, inputs.Draft(f), all[i])
			}
			// Where several answers are right, a disagreement on a derived input would prove nothing.
			unfit[f] = d != nil || len(f.Alternatives) > 0 || len(f.Input) == 0 || !slices.ContainsFunc(all[i], ran)
		}
		s.reportProgress()
	}
	seeds := slices.DeleteFunc(slices.Clone(s.Seeds), func(f *model.Fixture) bool { return unfit[f] })
	if len(seeds) == 0 {
		return nil, errors.New("there is no input to start from, because the implementations agree on none of the selected fixtures; to shrink a disagreement, run: triptych shrink ID")
	}
	return seeds, nil
}

// addPattern records the pattern of some answers, and reports whether it is new.
func (s *search) addPattern(results answers) (isNew bool) {
	hash := fnv.New64a()
	hash.Write([]byte(patternOf(results)))
	slot := &s.patterns[hash.Sum64()%uint64(len(s.patterns))]
	isNew = *slot != hash.Sum64()
	*slot = hash.Sum64()
	return isNew
}

func (s *search) try(ctx context.Context, batch []inputs.Candidate) error {
	defer s.reportProgress()
	drafts := make([]*model.Fixture, len(batch))
	for i, candidate := range batch {
		drafts[i] = candidate.Fixture
	}
	all, err := s.ask(ctx, drafts...)
	if err != nil && !errors.Is(err, runner.ErrGaveUp) { // repeated time-outs are a finding like any other
		return err
	}
	for i, candidate := range batch {
		s.Tried++
		if candidate.IsSystematic {
			s.Systematic++
		}
		d := disagreementIn(drafts[i], all[i])
		if d == nil || acceptsMalformed(drafts[i], all[i]) {
			isNew := s.addPattern(all[i])
			if isNew && d == nil {
				s.random.Favour(candidate)
			}
		} else if err := s.record(ctx, d, candidate, all[i]); err != nil {
			return err
		}
	}
	return nil
}

// acceptsMalformed reports whether the input is malformed and no implementation rejects it.
// Only a negative fixture may have such input, so none of the answers could become its reference (§6).
func acceptsMalformed(f *model.Fixture, results answers) bool {
	return inputs.IsMalformed(f) && !slices.ContainsFunc(results, func(r *model.Result) bool { return aborted(r) || !r.Actual.StableFailure.IsZero() })
}

package probe

import (
	"context"
	"errors"
	"hash/fnv"
	"iter"
	"slices"
	"time"

	"triptych/cmd/triptych/internal/probe/inputs"
	"triptych/fixtures/runner"
	"triptych/model"
)

// Options shape a search.
type Options struct {
	// Seeds are the fixtures that inputs are derived from.
	Seeds []*model.Fixture
	Seed  uint64
	// Tries bounds the derived inputs. Shrinking takes further ones.
	Tries int
	// For, if set, bounds the time too. What it takes to replay the corpus, and to shrink its own disagreements, does not count.
	For      time.Duration
	Progress func(Tally)
}

// Tally counts what a search has done.
type Tally struct {
	// Tried counts the derived inputs, and Systematic those among them that were not random.
	Tried, Systematic int
	// Shrinking counts the further tries for that.
	Shrinking int
	// Failing counts the corpus's own fixtures that show a disagreement, and Known the derived inputs that show one of those.
	Failing, Known int
	// Unsteady counts the disagreements that did not come again in fresh processes.
	Unsteady int
	Findings []*Finding
	// Spent is the time that counts toward [Options.For].
	Spent time.Duration
}

// search is one probe on its way.
type search struct {
	*Panel
	Options
	Tally
	random *inputs.Random
	// patterns holds the hashes of the patterns of answers that have been seen, in a table of fixed size.
	patterns [1 << 16]uint64
	groups
	// began is when the search did, moved on by the time that does not count. It is zero during the replay.
	began time.Time
}

// batchSize is fixed, so that what is learned from one batch reaches the next alike at any number of jobs.
const batchSize = 128

// Probe derives inputs and keeps those on which implementations disagree or crash, shrunk and grouped.
// With an error, the end of ctx too, it returns what it has found so far.
func (p *Panel) Probe(ctx context.Context, options Options) (Tally, error) {
	s := &search{Panel: p, Options: options, groups: newGroups()}
	seeds, err := s.surveyCorpus(ctx)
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
			if batch[i], _ = systematic(); !batch[i].IsSystematic {
				batch[i] = s.random.Next()
			}
		}
		err = s.try(ctx, batch)
	}
	return s.Tally, err
}

func (s *search) isOver() bool { return s.For > 0 && time.Since(s.began) >= s.For }

// nextBatchSize leaves a timed search no more than it can finish at its pace so far, since a batch that is cut short tells nothing.
func (s *search) nextBatchSize() int {
	size := min(batchSize, s.Tries-s.Tried)
	if s.For == 0 {
		return size
	}
	if s.Tried == 0 {
		return 1
	}
	spent := time.Since(s.began)
	pace := max(spent/time.Duration(s.Tried), 1)
	fitting := int(min((s.For-spent)/pace, batchSize))
	return max(1, min(size, fitting, s.Tried))
}

func (s *search) reportProgress() {
	if !s.began.IsZero() {
		s.Spent = time.Since(s.began)
	}
	s.Progress(s.Tally)
}

// surveyCorpus notes the disagreements that the corpus already shows, and returns the seeds that show none.
func (s *search) surveyCorpus(ctx context.Context) (seeds []*model.Fixture, err error) {
	unfit := map[*model.Fixture]bool{}
	for batch := range slices.Chunk(slices.DeleteFunc(slices.Clone(s.corpus.Fixtures), func(f *model.Fixture) bool { return f.State == model.Retired }), batchSize) {
		drafts := make([]*model.Fixture, len(batch))
		for i, f := range batch {
			drafts[i] = inputs.Draft(f)
		}
		all, err := s.ask(ctx, drafts...)
		if err != nil {
			return nil, err
		}
		for i, given := range all {
			if way := disagreementIn(drafts[i], given); way != nil && !allRight(batch[i], given) {
				s.Failing++
				s.noteKnown(way, drafts[i], given)
				unfit[batch[i]] = true
			}
			s.isNew(given)
			// Where several answers are right, to differ is no fault.
			unfit[batch[i]] = unfit[batch[i]] || len(batch[i].Alternatives) > 0 || len(batch[i].Input) == 0 || !slices.ContainsFunc(given, func(r *model.Result) bool { return r.Status.Ran() })
		}
		s.reportProgress()
	}
	if seeds = slices.DeleteFunc(slices.Clone(s.Seeds), func(f *model.Fixture) bool { return unfit[f] }); len(seeds) == 0 {
		return nil, errors.New("no selected fixture has an input on which the implementations agree, so there is none to start from; to cut a disagreement down, run: triptych shrink ID")
	}
	return seeds, nil
}

func (s *search) isNew(given answers) bool {
	hash := fnv.New64a()
	hash.Write([]byte(patternOf(given)))
	slot := &s.patterns[hash.Sum64()%uint64(len(s.patterns))]
	isNew := *slot != hash.Sum64()
	*slot = hash.Sum64()
	return isNew
}

func (s *search) try(ctx context.Context, batch []inputs.Candidate) error {
	drafts := make([]*model.Fixture, len(batch))
	for i, candidate := range batch {
		drafts[i] = candidate.Fixture
	}
	all, err := s.ask(ctx, drafts...)
	if errors.Is(err, runner.ErrGaveUp) { // hangs in a row are a finding, and the rest of the batch would be more of it
		err = nil
	}
	for i := 0; err == nil && i < len(batch); i++ {
		if s.Tried++; batch[i].IsSystematic {
			s.Systematic++
		}
		if way := disagreementIn(drafts[i], all[i]); way != nil && !looksPositive(drafts[i], all[i]) {
			err = s.examine(ctx, way, batch[i], all[i])
		} else if s.isNew(all[i]) && way == nil {
			s.random.Favour(batch[i])
		}
	}
	s.reportProgress()
	return err
}

// looksPositive reports whether every answer takes input that only a negative fixture may have. None could be its reference (§6).
func looksPositive(f *model.Fixture, given answers) bool {
	return inputs.IsMalformed(f) && !slices.ContainsFunc(given, func(r *model.Result) bool { return brokeOff(r) || !r.Actual.StableFailure.IsZero() })
}

package compare

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// History is what a workspace's recorded runs say. It never changes a verdict.
type History struct {
	// Runs are the shared runs of the compared implementations, oldest first, and then each one that is [PastRun.Now].
	Runs []*PastRun
	// Warnings name the files that could not be read.
	Warnings []string

	series map[string]*series
}

// PastRun is a run, with what it changed.
type PastRun struct {
	*model.Run
	// Now is set for reports that are no shared run: they are not recorded, or only locally. It has no time.
	Now bool
	// Previous is the implementation's run before it; nil for the first, and for a partial run.
	Previous       *PastRun
	Passing, Total int
	// Broke and Fixed are the answers that pass differently than in the last run that had them, by fixture id.
	// Changed are those that fail in another way. A partial run has none.
	Broke, Fixed, Changed []Transition

	timeline *timeline
	index    int
}

// Transition is a change in one answer.
type Transition struct {
	FixtureID     string
	Before, After model.RecordedAnswer
}

// Revised reports whether the fixture changed too, so that no commit is to blame.
func (t Transition) Revised() bool { return t.Before.Version != t.After.Version }

// series is one implementation's runs.
type series struct {
	shared, local *timeline
	// all holds the shared, local and partial runs, and "now" unless it repeats one of them, in order.
	all []*PastRun
	// current is the shared run that the reports are, or "now". It is the last one if there is no report.
	current         *PastRun
	flaky, flipping map[string]bool
}

// timeline is a sequence of runs, each of which is stored as its changes to the one before.
type timeline struct {
	runs    []*PastRun
	events  map[string][]event
	scratch [3][]Transition
}

// event is an answer, from a run on. It has no outcome where the runs lack the fixture.
type event struct {
	run int
	model.RecordedAnswer
}

func newTimeline() *timeline { return &timeline{events: map[string][]event{}} }

// AddHistory sets what the recorded runs say beside the comparison, and beside those that are narrowed from it.
func (c *Comparison) AddHistory(recorded *model.History) {
	c = c.Whole()
	h := &History{Warnings: recorded.Warnings, series: map[string]*series{}}
	for _, name := range c.Corpus.Implementations {
		h.series[name] = &series{shared: newTimeline(), local: newTimeline()}
	}
	versions := sync.OnceValue(c.fixtureVersions)
	past := make([]*PastRun, len(recorded.Runs))
	inParallel(len(c.Corpus.Implementations), func(at int) {
		name := c.Corpus.Implementations[at]
		s := h.series[name]
		for i, run := range recorded.Runs {
			if run.Implementation == name {
				past[i] = s.add(run)
			}
		}
		if reports := c.ReportsOf(name); len(recorded.Runs) > 0 && len(reports) > 0 {
			s.placeReports(c.recording(at, reports, versions()))
		}
		s.findFlakes()
	})
	h.Runs = lists.Filter(past, func(run *PastRun) bool { return run != nil && !run.Local })
	for _, name := range c.Corpus.Implementations {
		if current := h.series[name].current; current != nil && current.Now {
			h.Runs = append(h.Runs, current)
		}
	}
	c.history = h
}

// History returns what [Comparison.AddHistory] added, or nil.
func (c *Comparison) History() *History { return c.Whole().history }

// RunsOf lists an implementation's shared runs, oldest first, and then the one that is [PastRun.Now].
func (h *History) RunsOf(implementation string) []*PastRun {
	if h == nil || h.series[implementation] == nil {
		return nil
	}
	return h.series[implementation].shared.runs
}

// Current returns the run that an implementation's reports are; nil if it has no run.
func (h *History) Current(implementation string) *PastRun {
	if h == nil || h.series[implementation] == nil {
		return nil
	}
	return h.series[implementation].current
}

func (s *series) add(run *model.Run) *PastRun {
	var past *PastRun
	switch {
	case run.Partial:
		past = newTimeline().add(run)
	case run.Local:
		past = s.local.add(run)
	default:
		past = s.shared.add(run)
		s.current = past
	}
	s.all = append(s.all, past)
	return past
}

// placeReports finds the shared run that the reports are, or adds them as "now".
func (s *series) placeReports(recording Recording) {
	var same, lastRecorded *PastRun
	for _, run := range s.all {
		isSame := run.Digest == recording.Run.Digest && run.Build.Difference(recording.Run.Build) == ""
		if isSame && (same == nil || run.Recorded.After(same.Recorded)) {
			same = run
		}
		if lastRecorded == nil || run.Recorded.After(lastRecorded.Recorded) {
			lastRecorded = run
		}
	}
	if same != nil && !same.Local {
		s.current = same
		return
	}
	now := recording.Run
	answers := recording.Answers.ByID()
	for id, answer := range answers {
		if !answer.Equal(s.current.Answer(id)) {
			now.Changes = append(now.Changes, model.RecordedChange{FixtureID: id, RecordedAnswer: answer})
		}
	}
	for id := range s.shared.events {
		if answers[id].Outcome == nil && s.current.Answer(id).Outcome != nil {
			now.Changes = append(now.Changes, model.RecordedChange{FixtureID: id})
		}
	}
	s.current = s.shared.add(now)
	s.current.Now = true
	// A rerun is recorded with only the answers that it ran, so its digest is not that of the report which it left.
	isRecordedRerun := now.Partial && lastRecorded != nil && lastRecorded.Partial
	if same == nil && !isRecordedRerun {
		s.all = append(s.all, s.current)
	}
}

func (t *timeline) add(run *model.Run) *PastRun {
	past := &PastRun{Run: run, timeline: t, index: len(t.runs)}
	if past.index > 0 {
		past.Previous = t.runs[past.index-1]
		past.Passing = past.Previous.Passing
		past.Total = past.Previous.Total
	} else {
		t.events = make(map[string][]event, len(run.Changes))
	}
	// The lists are gathered in reused space, since growing those of a mass breakage is slow.
	past.Broke, past.Fixed, past.Changed = t.scratch[0][:0], t.scratch[1][:0], t.scratch[2][:0]
	for _, change := range run.Changes {
		events := t.events[change.FixtureID]
		if len(events) > 0 {
			past.count(events[len(events)-1].Outcome, -1)
		}
		past.count(change.Outcome, 1)
		past.note(Transition{FixtureID: change.FixtureID, Before: lastAnswer(events), After: change.RecordedAnswer})
		t.events[change.FixtureID] = append(events, event{run: past.index, RecordedAnswer: change.RecordedAnswer})
	}
	run.Changes = nil // the events hold them now
	for i, transitions := range []*[]Transition{&past.Broke, &past.Fixed, &past.Changed} {
		t.scratch[i] = *transitions
		*transitions = append([]Transition(nil), *transitions...)
		slices.SortFunc(*transitions, func(a, b Transition) int { return cmp.Compare(a.FixtureID, b.FixtureID) })
	}
	t.runs = append(t.runs, past)
	return past
}

// lastAnswer passes over the runs that lack the fixture.
func lastAnswer(events []event) model.RecordedAnswer {
	for _, e := range slices.Backward(events) {
		if e.Outcome != nil {
			return e.RecordedAnswer
		}
	}
	return model.RecordedAnswer{}
}

func (r *PastRun) count(outcome *model.Outcome, step int) {
	if outcome != nil {
		r.Total += step
	}
	if outcome.Passes() {
		r.Passing += step
	}
}

func (r *PastRun) note(t Transition) {
	if t.Before.Outcome == nil || t.After.Outcome == nil {
		return
	}
	switch changeBetween(t.Before.Outcome.Passes(), t.After.Outcome.Passes(), t.Revised(), func() bool { return differ(t.Before.Outcome, t.After.Outcome) }) {
	case Regressed:
		r.Broke = append(r.Broke, t)
	case Fixed:
		r.Fixed = append(r.Fixed, t)
	case Changed:
		r.Changed = append(r.Changed, t)
	default:
	}
}

// differ reports whether two outcomes are different answers. A kind counts only if both have one, since a log can be lost.
func differ(a, b *model.Outcome) bool {
	bothHaveKinds := a.End+a.Line != "" && b.End+b.Line != ""
	return !a.EqualButForKind(b) || bothHaveKinds && !a.Equal(b)
}

// eventsUpTo returns a fixture's events in this run and those before it.
func (r *PastRun) eventsUpTo(fixtureID string) []event {
	if r == nil {
		return nil
	}
	events := r.timeline.events[fixtureID]
	return events[:sort.Search(len(events), func(i int) bool { return events[i].run > r.index })]
}

// Answer returns the run's answer to a fixture. It has no outcome if the run, which may be nil, lacks the fixture.
func (r *PastRun) Answer(fixtureID string) model.RecordedAnswer {
	events := r.eventsUpTo(fixtureID)
	if len(events) == 0 {
		return model.RecordedAnswer{}
	}
	return events[len(events)-1].RecordedAnswer
}

// Answers returns all of the run's answers.
func (r *PastRun) Answers() model.RecordedAnswers {
	answers := make(model.RecordedAnswers, r.Total)
	for id := range r.timeline.events {
		if answer := r.Answer(id); answer.Outcome != nil {
			answers[id] = answer
		}
	}
	return answers
}

// HasSeveralRuns reports whether an implementation has more than one run, local ones included.
func (h *History) HasSeveralRuns(implementation string) bool {
	return h != nil && h.series[implementation] != nil && len(h.series[implementation].all) > 1
}

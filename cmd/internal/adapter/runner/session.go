package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"triptych/fixtures/format/normalize"
	"triptych/fixtures/format/runlog"
	"triptych/model"
)

// ErrGaveUp is wrapped by the error of a run that stopped because fixture after fixture timed out, or the normaliser had to be stopped.
var ErrGaveUp = errors.New("the run gave up")

const (
	// maxStrikes is how many time-outs in a row end a run.
	maxStrikes = 5
	// maxLogBytes keeps an adapter that never stops talking from filling the memory.
	maxLogBytes = 64 << 20
)

// session is the state of one run. It deals out requests to workers in rounds. Round n holds the nth
// repeat of every fixture. A process never serves two rounds, so each repeat gets a fresh process (§15).
type session struct {
	adapter    *Adapter
	corpus     *model.Corpus
	options    Options
	began      time.Time
	profiles   []string
	versions   model.Versions
	workers    []*worker
	normalizer normalize.Normalizer
	// takesAnyOutput is set if some fixture of the corpus does.
	takesAnyOutput bool

	// mutex guards what follows, and every series' attempts.
	mutex            sync.Mutex
	done, total      int
	strikes, badEnds int
	// remarks are the lines of the log that belong to no fixture.
	remarks []string
	logRoom int
}

func newSession(a *Adapter, corpus *model.Corpus, options Options) *session {
	options.Jobs = max(options.Jobs, 1)
	s := &session{adapter: a, corpus: corpus, options: options, began: time.Now(), logRoom: maxLogBytes}
	s.profiles, s.versions = a.claims(corpus)
	s.normalizer = normalize.Of(corpus)
	s.takesAnyOutput = corpus.TakesAnyArtifact()
	for range options.Jobs {
		s.workers = append(s.workers, &worker{session: s, codec: newCodec(a.command, corpus), process: a.takeIdle(options.KeepAlive)})
	}
	return s
}

// retire stops the workers' processes or, with [Options.KeepAlive], returns them to the adapter.
func (s *session) retire(ctx context.Context) error {
	var group errgroup.Group
	for _, w := range s.workers {
		if s.options.KeepAlive && w.process != nil {
			s.adapter.idle = append(s.adapter.idle, w.process)
			w.process, w.served = nil, nil
		}
		group.Go(func() error { return w.retire(ctx) })
	}
	return group.Wait()
}

// plan decides whether a fixture is run, and if not, with what status (§17).
func (s *session) plan(fixture *model.Fixture, selected bool) *series {
	next := &series{fixture: fixture, selected: selected}
	lacking := s.versions.Lacking(s.corpus.Profiles[fixture.Profile])
	switch {
	case !slices.Contains(s.profiles, fixture.Profile):
		next.exclusion = exclusion{model.UnsupportedVersion, "profileNotClaimed", "the adapter does not claim the profile " + fixture.Profile}
	case !selected:
		next.exclusion = exclusion{model.Skipped, model.ReasonNotSelected, ""}
	case len(lacking) > 0:
		next.exclusion = exclusion{model.IncompleteImplementation, "versionNotSupported", "the adapter's versionSupport lacks " + model.Series(lacking)}
	case !s.adapter.command.greets() && needsTypedProtocol(fixture):
		next.exclusion = exclusion{model.IncompleteImplementation, "needsTypedProtocol", "only the typed protocol can serve slots and source classes"}
	default:
		next.attempts = make([]attempt, fixture.RepeatCount)
	}
	return next
}

// run makes the attempts of every series, and ends with no process in use. A fixture with a budget
// runs last, alone and in a process of its own, so that nothing else shows in its measurements.
func (s *session) run(ctx context.Context, all []*series) error {
	groups := [][]*series{nil}
	for _, next := range all {
		s.total += len(next.attempts)
		if next.fixture.Budget == (model.Budget{}) {
			groups[0] = append(groups[0], next)
		} else {
			groups = append(groups, []*series{next})
		}
	}
	workers := s.workers
	for _, group := range groups {
		queue := queueOf(group)
		working, workCtx := errgroup.WithContext(ctx)
		for _, w := range workers {
			working.Go(func() error { return w.work(workCtx, queue) })
		}
		workErr := working.Wait()
		retireErr := s.retire(ctx)
		if err := cmp.Or(ctx.Err(), workErr, retireErr); err != nil {
			return err
		}
		workers = workers[:1]
	}
	return nil
}

// task is one repeat of one fixture.
type task struct {
	*series
	round int
}

// queueOf returns a closed channel of all tasks in batches, round by round. The first round has single tasks,
// to keep every worker busy. Later ones have larger batches, since each worker that joins a round starts a process.
func queueOf(all []*series) <-chan []task {
	rounds := map[int][]task{}
	count := 0
	for _, s := range all {
		for round := range s.attempts {
			rounds[round] = append(rounds[round], task{s, round})
			count++
		}
	}
	queue := make(chan []task, count)
	defer close(queue)
	size := 1
	for round := range len(rounds) {
		for batch := range slices.Chunk(rounds[round], size) {
			queue <- batch
		}
		size = 16
	}
	return queue
}

// skip reports whether an earlier repeat has timed out. If so, it counts the task as done.
func (s *session) skip(t task) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	skipped := t.round >= len(t.counted())
	if skipped {
		s.advance()
	}
	return skipped
}

// settle records an attempt, or replaces one that has turned out to be faulty. It returns an error if the run should give up.
func (s *session) settle(t task, a attempt) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if a.fault != "" {
		a.output = append(a.output, note(a.cause))
	}
	earlier := t.attempts[t.round]
	a.output = append(earlier.output, s.withinLog(a.output, a.fault != "")...)
	t.attempts[t.round] = a
	if !earlier.isMade() {
		s.advance()
	}
	s.strikes += a.strikes
	if a.strikes == 0 {
		s.strikes = 0
	}
	switch {
	case s.options.KeepGoing || s.strikes < maxStrikes || s.done >= s.total:
		return nil
	case a.strikes >= maxStrikes:
		return fmt.Errorf("%w at %s: %s", ErrGaveUp, t.fixture.ID, a.cause)
	}
	return fmt.Errorf("%w, as fixture after fixture failed alike; the last was %s: %s", ErrGaveUp, t.fixture.ID, a.cause)
}

// unsettle forgets attempts that must be made again.
func (s *session) unsettle(tasks []task) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, t := range tasks {
		t.attempts[t.round] = attempt{}
	}
	s.done -= len(tasks)
}

func (s *session) advance() {
	s.done++
	if s.options.Progress != nil {
		s.options.Progress(s.done, s.total)
	}
}

// withinLog returns the lines that the log has room for. The last lines of a fault always fit.
func (s *session) withinLog(lines []string, ofFault bool) []string {
	hadRoom := s.logRoom > 0
	for _, line := range lines {
		s.logRoom -= len(line) + 1
	}
	switch {
	case s.logRoom > 0:
		return lines
	case hadRoom:
		s.remarks = append(s.remarks, note("the log has reached "+model.Size(maxLogBytes)+"; from here on it has only the last lines of crashes and the like"))
	}
	if ofFault {
		return runlog.Tail(lines)
	}
	return nil
}

// remark logs what belongs to no fixture.
func (s *session) remark(lines ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.remarks = append(s.remarks, s.withinLog(lines, false)...)
}

// note makes a line of the runner's own for the log.
func note(text string) string { return "triptych: " + model.Escape(text) }

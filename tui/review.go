package tui

import (
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// reviewer is the state of the review.
type reviewer struct {
	log     reviewLog
	reviews *compare.Reviews
	// reviewed and toReview are the progress over all fixtures that do not pass.
	reviewed, stale, toReview int
	// undoable holds, for each decision made here, the entries that would take it back.
	undoable [][]model.Decision

	// reading orders the reads of the log, which finish in any order.
	reading sync.Mutex
	reads   int
	// lastRead stands in for a reading that fails.
	lastRead []model.Decision
}

// reviewLog is one reading of the log.
type reviewLog struct {
	serial    int
	decisions []model.Decision
	warnings  []string
}

// readLog runs in the background.
func (a *app) readLog() reviewLog {
	a.reading.Lock()
	defer a.reading.Unlock()
	a.reads++
	decisions, warnings, err := a.workspace.Decisions()
	if err != nil {
		decisions, warnings = a.lastRead, append(warnings, "the review log cannot be read: "+err.Error())
	}
	a.lastRead = decisions
	return reviewLog{a.reads, decisions, warnings}
}

func (a *app) adoptLog(log reviewLog) {
	if log.serial > a.log.serial {
		if len(log.warnings) > len(a.log.warnings) {
			a.warn(log.warnings[len(log.warnings)-1])
		}
		a.log = log
	}
	if a.comparison != nil {
		a.reviews = compare.NewReviews(a.comparison, a.log.decisions)
		a.reviewed, a.toReview = a.reviews.Progress(a.comparison.Cases)
		a.stale = a.countStale(a.comparison.Cases)
	}
}

func (a *app) rereadLog() tea.Cmd {
	return func() tea.Msg {
		log := a.readLog()
		return outcome(func() tea.Cmd {
			if a.adoptLog(log); a.home != nil {
				a.refresh()
			}
			return nil
		})
	}
}

// record stores decisions in the background, reads the log again, and then reports how that went.
func (a *app) record(decisions func() []model.Decision, then func(error)) tea.Cmd {
	var log reviewLog
	return a.store(func() error {
		err := a.workspace.Record(decisions())
		if err == nil {
			log = a.readLog()
		}
		return err
	}, func(err error) {
		a.adoptLog(log)
		then(err)
		a.refresh()
	})
}

// reviewOf also takes a case of another comparison, such as a lost one, which has no review.
func (a *app) reviewOf(k *compare.Case) compare.Review {
	if k.Index >= len(a.comparison.Cases) || a.comparison.Cases[k.Index] != k {
		return compare.Review{State: compare.Unreviewed}
	}
	return a.reviews.Of(k)
}

func (a *app) awaitsReview(k *compare.Case) bool {
	return k.Class != compare.Pass && a.reviewOf(k).State != compare.Fresh
}

func (a *app) countStale(cases []*compare.Case) (count int) {
	for _, k := range cases {
		if k.Class != compare.Pass && a.reviews.Of(k).State == compare.Stale {
			count++
		}
	}
	return count
}

func staleCount(count int) paint.Line {
	if count == 0 {
		return nil
	}
	return paint.Unsteady.Text(model.Number(count) + " stale")
}

// inForce returns the entries that would put the cases' decisions back as they are now.
func (a *app) inForce(cases []*compare.Case) []model.Decision {
	entries := make([]model.Decision, len(cases))
	for i, k := range cases {
		entries[i].FixtureID = k.Fixture.ID
		if now := a.comparison.Case(k.Fixture.ID); now != nil && a.reviews.Of(now).Decision != nil {
			entries[i] = *a.reviews.Of(now).Decision
		}
	}
	return entries
}

func (a *app) undo() tea.Cmd {
	if len(a.undoable) == 0 {
		a.warn("nothing decided here is left to undo; d changes or clears any decision")
		return nil
	}
	entries := a.undoable[len(a.undoable)-1]
	a.undoable = a.undoable[:len(a.undoable)-1]
	return a.record(func() []model.Decision { return entries }, func(err error) {
		if err != nil {
			a.undoable = append(a.undoable, entries)
			a.warn("not undone: " + err.Error())
			return
		}
		a.say("took back the decision on " + model.Plural(len(entries), "fixture"))
	})
}

// progress returns "7/31 reviewed"; nothing where nothing fails.
func (a *app) progress() paint.Line {
	switch a.toReview {
	case 0:
		return nil
	case a.reviewed:
		return paint.Join(paint.Good.Share(a.reviewed, a.toReview), paint.Good.Text(" reviewed"))
	}
	return paint.Join(paint.Plain.Share(a.reviewed, a.toReview), paint.Dim.Text(" reviewed"))
}

func (a *app) sayAllReviewed() {
	if a.reviewed < a.toReview {
		a.say("all of these are reviewed; others are hidden by the filter")
	} else {
		a.say("everything is reviewed; from the list, press 4 for the errata")
	}
}

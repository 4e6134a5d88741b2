package tui

import (
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/model"
)

// reviewer is the state of the review.
type reviewer struct {
	log     reviewLog
	reviews *compare.Reviews
	// tally is the progress over all fixtures that do not pass, and resolved counts the decided answers that do.
	tally    compare.Tally
	resolved int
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
		decisions = a.lastRead
		warnings = append(warnings, "the review log cannot be read: "+err.Error())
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
		a.tally = a.reviews.Tally(a.comparison.Cases, nil)
		a.resolved = a.reviews.CountResolved()
	}
}

func (a *app) rereadLog() tea.Cmd {
	return func() tea.Msg {
		log := a.readLog()
		return outcome(func() tea.Cmd {
			a.adoptLog(log)
			if a.home != nil {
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
	}, func(err error) tea.Cmd {
		a.adoptLog(log)
		then(err)
		a.refresh()
		return nil
	})
}

// awaitsReview reports whether a failing answer in focus lacks a fresh decision, or a passing one still has one.
func (a *app) awaitsReview(k *compare.Case, in focus) bool {
	return a.isCurrent(k) && (slices.ContainsFunc(a.decided(k), isResolved) ||
		k.Class != compare.Pass && (a.decided(k) == nil || a.reviews.OfAll(in(k)).State != compare.Fresh))
}

// undoEntries returns the entries that would put the decisions on some answers back as they are now.
func (a *app) undoEntries(answers []*compare.Answer) (entries []model.Decision) {
	for _, answer := range answers {
		entries = append(entries, answer.Decide(model.Decision{}))
		now := a.comparison.Case(answer.Case.Fixture.ID)
		if now == nil {
			continue
		}
		// A decision on the fixture itself replaces those on all its answers.
		for _, decided := range a.reviews.Decided(now) {
			if answer.Implementation != "" && decided.Implementation != answer.Implementation {
				continue
			}
			entry := *decided.Decision
			entry.Implementation = decided.Implementation
			if decided.State == compare.Fresh && entry.Ruling != model.Flaky {
				entry.Fingerprint = decided.Fingerprint()
			}
			if decided.Implementation == answer.Implementation {
				entries = entries[:len(entries)-1]
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

func (a *app) undo() tea.Cmd {
	entries := a.undoable[len(a.undoable)-1]
	a.undoable = a.undoable[:len(a.undoable)-1]
	return a.record(func() []model.Decision { return entries }, func(err error) {
		if err != nil {
			a.undoable = append(a.undoable, entries)
			a.warn("not undone: " + err.Error())
			return
		}
		a.say("took back " + model.Plural(len(entries), "decision"))
	})
}

// sayAllReviewed follows a search for something undecided that found nothing. It names whatever else still stands.
func (a *app) sayAllReviewed() {
	switch findings := len(a.comparison.Findings); {
	case a.tally.Reviewed < a.tally.Total:
		a.say("all of these are reviewed; others are not in this list")
	case findings > 0:
		a.warn("every failure is decided, but the run has " + model.Plural(findings, "finding") + "; see 3 Run")
	case a.resolved > 0:
		a.warn("every failure is decided; is:resolved finds " + model.Plural(a.resolved, "decision") + " to clear")
	default:
		a.say("everything is reviewed; from the list, press 4 for the errata")
	}
}

// isCurrent reports whether a case is of the comparison shown, and not a lost or an outdated one.
func (a *app) isCurrent(k *compare.Case) bool { return k.Comparison() == a.comparison }

// reviewsFor returns the reviews if a case is current, and otherwise nil, which holds no decisions.
func (a *app) reviewsFor(k *compare.Case) *compare.Reviews {
	if !a.isCurrent(k) {
		return nil
	}
	return a.reviews
}

func (a *app) decided(k *compare.Case) []compare.Decided { return a.reviewsFor(k).Decided(k) }

func isResolved(d compare.Decided) bool { return d.State == compare.Resolved }

// hasReview reports whether there is anything to decide, or to clear.
func (a *app) hasReview() bool { return a.tally.Total+a.resolved > 0 }

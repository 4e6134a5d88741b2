package compare

import (
	"slices"

	"triptych/model"
)

// Past is one answer's history. The zero Past has no runs.
type Past struct {
	fixtureID string
	series    *series
}

// Past returns the answer's history, which is empty unless the comparison has one.
func (a *Answer) Past() Past {
	if h := a.Case.comparison.History(); h != nil {
		return Past{fixtureID: a.Case.Fixture.ID, series: h.series[a.Implementation]}
	}
	return Past{}
}

// IsFlaky reports whether one build is known to have given different answers to the fixture as it now is.
func (p Past) IsFlaky() bool { return p.series != nil && p.series.flaky[p.fixtureID] }

// IsFlipping reports whether the answer has come and gone so often that it may be flaky.
func (p Past) IsFlipping() bool { return p.series != nil && p.series.flipping[p.fixtureID] }

// Break is where an answer that once passed stopped passing.
type Break struct {
	// LastGood is the last run in which it passed, and FirstBad the one in which it then broke.
	LastGood, FirstBad *PastRun
	// Revised is set if the fixture changed between them, so that no commit is to blame.
	Revised bool
}

// Break returns nil if the answer passes now, is not in the current run, or never passed.
func (p Past) Break() *Break {
	if p.series == nil {
		return nil
	}
	events := p.series.current.eventsUpTo(p.fixtureID)
	if len(events) == 0 || events[len(events)-1].Outcome == nil || events[len(events)-1].Outcome.Passes() {
		return nil
	}
	runs := p.series.shared.runs
	var bad event
	for i, e := range slices.Backward(events) {
		if e.Outcome.Passes() {
			return &Break{LastGood: runs[events[i+1].run-1], FirstBad: runs[bad.run], Revised: e.Version != bad.Version}
		}
		if e.Outcome != nil {
			bad = e
		}
	}
	return nil
}

// PastAnswer is an answer in one run.
type PastAnswer struct {
	Run *PastRun
	model.RecordedAnswer
}

// Last returns the answer in up to so many of the latest runs, local ones too, oldest first.
// It has no outcome in a whole run that lacks the fixture. A partial run that lacks it is left out.
func (p Past) Last(count int) (answers []PastAnswer) {
	if p.series == nil {
		return nil
	}
	for _, run := range slices.Backward(p.series.all) {
		if len(answers) == count {
			break
		}
		if answer := run.Answer(p.fixtureID); answer.Outcome != nil || !run.Partial {
			answers = append(answers, PastAnswer{Run: run, RecordedAnswer: answer})
		}
	}
	slices.Reverse(answers)
	return answers
}

// Span is a stretch of runs with one answer. Runs that lack the fixture neither count nor end it.
type Span struct {
	model.RecordedAnswer
	First, Last *PastRun
	Runs        int
}

func (s *Span) continuesWith(answer model.RecordedAnswer) bool {
	return s.Version == answer.Version && (s.Outcome == answer.Outcome || !differ(s.Outcome, answer.Outcome))
}

// Spans returns the distinct answers over time, local runs included, oldest first.
func (p Past) Spans() (spans []Span) {
	if p.series == nil {
		return nil
	}
	for _, run := range p.series.all {
		answer := run.Answer(p.fixtureID)
		if answer.Outcome == nil {
			continue
		}
		if len(spans) == 0 || !spans[len(spans)-1].continuesWith(answer) {
			spans = append(spans, Span{RecordedAnswer: answer, First: run})
		}
		last := &spans[len(spans)-1]
		last.Last = run
		last.Runs++
	}
	return spans
}

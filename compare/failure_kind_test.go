package compare_test

import (
	"testing"

	"triptych/compare"
	"triptych/model"
)

// crashes has one side crash on one fixture with these last words.
func (s *scene) crashes(side, fixture int, words string) *scene {
	s.fails(side, fixture, &model.Observation{ExecutionState: model.Crashed})
	s.Reports[side].Results[fixture].Log = []string{words, "triptych: the adapter ended (exit status 2)"}
	return s
}

func TestCrashesMakeACauseForEachKind(t *testing.T) {
	right := accepted(number(1))
	s := newScene(right, right, right).crashes(rust, 0, "panic: index 1").crashes(rust, 1, "panic: index 20")
	alone := s.compare().Causes[0]

	c := s.crashes(rust, 2, "panic: nil map").crashes(swift, 0, "panic: overflow").compare()
	expect(t, "causes", sentences(c), []string{
		"2 rust crashed (exit status 2): panic: index N",
		"1 swift crashed (exit status 2): panic: overflow",
		"1 rust crashed (exit status 2): panic: nil map",
	})
	expect(t, "the id of all of rust's crashes names none of its kinds", c.Cause(alone.ID) == nil, true)

	s.Reports[rust].Results = s.Reports[rust].Results[:2]
	expect(t, "a kind's id still finds it", s.compare().Cause(c.Causes[0].ID).ID, alone.ID)
}

func TestALeakDecisionHoldsOnceItsTextIsInTheLog(t *testing.T) {
	leak := func(reported, logged string) *compare.Comparison {
		s := newScene(accepted(number(1)))
		result := s.says(rust, 0, model.Fail)
		result.Diagnostics = []string{"coldStart", reported}
		if logged != "" {
			result.Log = []string{logged, "triptych: leaked diagnostic: " + logged}
		}
		return s.compare()
	}
	decide := func(c *compare.Comparison) model.Decision {
		return c.Cases[0].Answers[rust].Decide(model.Decision{Ruling: model.AdapterBug})
	}
	state := func(c *compare.Comparison, d model.Decision) compare.ReviewState {
		return compare.NewReviews(c, []model.Decision{d}).Of(c.Cases[0]).State
	}
	inReport, inLog := leak("key at 0x10", ""), leak("withheld", "key at 0x10")
	expect(t, "the same text", state(inLog, decide(inReport)), compare.Fresh)
	expect(t, "another text", state(leak("withheld", "trace"), decide(inReport)), compare.Stale)
	expect(t, "another address", state(leak("withheld", "key at 0xff"), decide(inLog)), compare.Fresh)
	expect(t, "another leak", state(leak("withheld", "trace"), decide(inLog)), compare.Stale)
	expect(t, "shared log", inLog.Cases[0].Answers[rust].SharedLog(), nil)
}

func TestACrashThatLeaksSharesOnlyItsEnd(t *testing.T) {
	s := newScene(accepted(number(1))).crashes(rust, 0, "panic: key abc")
	s.result(rust).Diagnostics = []string{"key abc"}
	expect(t, "description", s.first().Answers[rust].Description(), "crashed (exit status 2)")
}

package compare_test

import (
	"fmt"
	"testing"

	"triptych/compare"
	"triptych/model"
)

func decidedFlaky(c *compare.Comparison) []model.Decision {
	return []model.Decision{c.Cases[0].Answers[rust].Decide(model.Decision{Ruling: model.Flaky})}
}

func TestFlakyCoversOnlyWhatWasSeen(t *testing.T) {
	var d diary
	d.record(rustGives(2), "a")
	d.record(rustGives(3), "a", asLocal)
	decisions := decidedFlaky(d.compare(d.record(passingScene(), "a")))

	leaking := rustGives(2)
	leaking.result(rust).Diagnostics = []string{"secret"}
	skipped := passingScene()
	skipped.says(rust, 0, model.Skipped)
	quarantined := rustGives(2)
	quarantined.fixture().State = model.Quarantined
	quarantined.fixture().Digest = digestOf("quarantined")
	for name, test := range map[string]struct {
		now   *scene
		green bool
	}{
		"a pass":                {passingScene(), true},
		"seen in a shared run":  {rustGives(2), true},
		"seen in a local run":   {rustGives(3), true},
		"a new wrong answer":    {rustGives(4), false},
		"a leak beside it":      {leaking, false},
		"a skip":                {skipped, false},
		"a revised fixture":     {quarantined, false},
		"another one beside it": {rustGives(2).fails(swift, 0, accepted(number(2))), false},
	} {
		c := compare.Evaluate(&test.now.Workspace, &passingScene().Workspace)
		reviews := compare.NewReviews(c, decisions)
		expect(t, name+", unreviewed", compare.GateUnreviewed.Apply(c, reviews).Passed, test.green)
		expect(t, name+", regression", compare.GateRegression.Apply(c, reviews).Passed, test.green)
		expect(t, name+", verdict", compare.GateVerdict.Apply(c, reviews).Passed, name == "a pass")
	}
}

func TestFlakyCoversEachRepeatAndKeepsWhatItCovered(t *testing.T) {
	decisions := decidedFlaky(passingScene().repeats(number(1), number(2), number(3)).compare())
	stateOf := func(s *scene) compare.ReviewState {
		c := s.compare()
		return compare.NewReviews(c, decisions).OfAnswer(c.Cases[0].Answers[rust]).State
	}
	expect(t, "one repeat alone", stateOf(rustGives(3)), compare.Fresh)
	expect(t, "a new one", stateOf(rustGives(4)), compare.Stale)

	c := rustGives(4).compare()
	decisions = append(decisions, compare.NewReviews(c, decisions).Decide(c.Cases[0].Answers[rust], model.Decision{Ruling: model.Flaky}))
	expect(t, "the new one", stateOf(rustGives(4)), compare.Fresh)
	expect(t, "an old one", stateOf(rustGives(3)), compare.Fresh)
}

func TestFlakyGoesStaleAfterTenFailingRuns(t *testing.T) {
	var d diary
	d.record(passingScene(), "a")
	decisions := decidedFlaky(rustGives(2).compare())
	for run := 1; run <= 10; run++ {
		d.record(passingScene(), "local", asLocal)
		c := d.compare(d.record(rustGives(2), fmt.Sprint("commit", run)))
		expect(t, fmt.Sprint("run ", run), compare.GateUnreviewed.Apply(c, compare.NewReviews(c, decisions)).Passed, run < 10)
	}
}

func TestFlakyInThisBuild(t *testing.T) {
	var d diary
	d.record(rustGives(2), "a")
	expect(t, "a lucky run", len(d.compare(d.record(passingScene(), "a")).FlakyInThisBuild()), 1)
	expect(t, "a later build", len(d.compare(d.record(passingScene(), "b")).FlakyInThisBuild()), 0)

	d.record(passingScene().repeats(number(1), number(2)), "", asLocal)
	expect(t, "repeats with no commit", len(d.compare(d.record(passingScene(), "")).FlakyInThisBuild()), 1)
	stated := passingScene()
	stated.Reports[rust].Implementation.Version = "2"
	expect(t, "a stated change", len(d.compare(d.record(stated, "")).FlakyInThisBuild()), 0)
}

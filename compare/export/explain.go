package export

import (
	"fmt"
	"slices"

	"triptych/compare"
	"triptych/model"
)

// example says in one line what a cause looks like in one of its fixtures.
func example(cause *compare.Cause, k *compare.Case) string {
	side := &k.Sides[0]
	if len(cause.Implementations) > 0 {
		side = k.Side(cause.Implementations[0])
	}
	finding := side.Findings.Of(cause.Rule)
	if cause.Rule == compare.Quarantine && k.Unanimous() {
		finding = side.Findings.Of(compare.ReferenceMismatch)
	}
	switch {
	case finding == nil:
		return k.Findings.Of(cause.Rule).Message
	case finding.Rule == compare.NotRun || finding.Rule == compare.MissingResult,
		finding.Rule == compare.ReferenceMismatch && !sameOutcome(k.Fixture.Expected, side.Result.Actual):
		return k.Fixture.Title // the cause says all there is to say
	case side.Findings.Has(compare.FalsePass):
		return finding.Message + ", yet it says PASS"
	}
	return finding.Message
}

func sameOutcome(a, b *model.Observation) bool {
	return a.ExecutionState == b.ExecutionState && a.Outcome == b.Outcome
}

// insights are what the sides' slots, first failures and repeats tell beyond
// their findings, each a sentence and perhaps the values behind it.
// What holds for several sides is said once.
func insights(k *compare.Case, sides []compare.Side) []fact {
	var deeds []fact
	doers := map[fact][]string{}
	for _, side := range sides {
		for _, deed := range deedsOf(k, &side) {
			if doers[deed] == nil {
				deeds = append(deeds, deed)
			}
			doers[deed] = append(doers[deed], side.Implementation)
		}
	}
	return mapped(deeds, func(deed fact) fact {
		return fact{model.Series(slices.Compact(doers[deed])) + " " + deed.label, deed.text}
	})
}

func deedsOf(k *compare.Case, side *compare.Side) []fact {
	lines := mapped(k.SlotFaults(side), func(fault compare.SlotFault) fact { return fact{label: fault.String()} })
	if standing := k.Standing(side); standing.Answered && standing.Rung != 1 && len(k.Fixture.Precedence) > 0 {
		lines = append(lines, fact{label: standing.String()})
	}
	if repeats := unsteadyRepeats(k, side); repeats != nil {
		const most = 4
		lines = append(lines, fact{label: "varied at " + someOf(repeats.VaryingPaths(), most)})
		shown, _ := firstOf(repeats.Variants, most)
		for _, variant := range shown {
			often := " in " + model.Number(variant.Count) + " of " + model.Plural(len(repeats.Sequence), "repeat")
			if variant.IsReference {
				lines = append(lines, fact{label: "gave the reference" + often})
			} else {
				lines = append(lines, fact{"gave variant " + variant.Label + often, departuresOf(k, variant)[0].String()})
			}
		}
	}
	return lines
}

// departuresOf lists where a variant is not the reference.
func departuresOf(k *compare.Case, variant compare.Variant) []compare.Difference {
	return compare.Differences(k.Fixture, k.Fixture.Expected.WithoutDeterminism(), variant.Observation)
}

// unsteadyRepeats is nil unless the side's repeats differ among themselves.
func unsteadyRepeats(k *compare.Case, side *compare.Side) *compare.Repeats {
	if side.Class == compare.Pass || side.Result == nil || len(side.Result.Repeats) < 2 {
		return nil
	}
	if repeats := compare.RepeatsOf(k.Fixture, side.Result); len(repeats.Variants) > 1 {
		return repeats
	}
	return nil
}

func findingText(finding compare.Finding) string {
	return joined(" ", finding.Implementation, citation(finding.Rule)) + ": " + finding.Message
}

func decisionText(decision *model.Decision) string {
	return fmt.Sprintf("%s, by %s on %s", decision.Ruling.Words(), decision.Author, decision.Time.UTC().Format("2006-01-02"))
}

// progressOf describes how far the review of some cases has come, and what was ruled;
// it is empty until the review has begun.
func progressOf(cases []*compare.Case, reviews *compare.Reviews) string {
	var rulings []string
	stale := 0
	for _, k := range cases {
		switch review := reviews.Of(k); {
		case review.State == compare.Stale:
			stale++
		case review.State == compare.Fresh && !slices.Contains(rulings, review.Decision.Ruling.Words()):
			rulings = append(rulings, review.Decision.Ruling.Words())
		}
	}
	if stale == 0 && len(rulings) == 0 {
		return ""
	}
	slices.Sort(rulings)
	return joined(", ", joined(" as ", share(reviews.Progress(cases))+" reviewed", model.Series(rulings)), counted(stale, "stale"))
}

package view

import (
	"cmp"
	"maps"
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Limits on what the summary of a gate lists.
const (
	maxReasonsOfKind         = 25
	maxChangeImplementations = 5
)

// GateSummary is what a summary leads with where a gate sets the exit status in place of the verdict.
type GateSummary struct {
	Passed bool
	// Result says whether the gate passed, in words that are no verdict's, and Headline says why.
	Result, Headline string
	// Note names the gate and the verdict, so that neither is taken for the other.
	Note string
	// Reasons are the first few things that keep the gate from passing.
	Reasons []GateReason
	// Changes are those since the baseline that the gate does not fail on.
	Changes []Fact
}

// SummarizeGate returns nil for the gate that follows the verdict. decide is as for [GateReasons].
func SummarizeGate(c *compare.Comparison, result compare.GateResult, decide []string) *GateSummary {
	if result.Gate == compare.GateVerdict {
		return nil
	}
	summary := &GateSummary{Passed: result.Passed, Note: gateNote(c, result)}
	if result.Passed {
		summary.Result = "Gate passed"
		summary.Headline = goodNews(c, result.Gate)
	} else {
		summary.Result = "Gate failed"
		summary.Headline = badNews(result)
		summary.Reasons = gateReasons(result, decide, maxReasonsOfKind, maxReasonsOfKind)
	}
	if c.Baseline == nil {
		return summary
	}
	summary.Changes = allowedChanges(c, result)
	if len(summary.Changes) == 0 { // otherwise their heading names it
		summary.Note += " The baseline is " + Suite(c.Baseline) + "."
	}
	return summary
}

func gateNote(c *compare.Comparison, result compare.GateResult) string {
	flag := "--fail-on " + string(result.Gate)
	verdict := "The verdict is " + string(c.Verdict())
	if caveat := Caveat(c); caveat != "" {
		verdict += " (" + caveat + ")"
	}
	switch {
	case !result.Passed || c.Verdict() == model.Pass:
		return "The gate is " + flag + ". " + verdict + "."
	case result.Gate.NeedsBaseline():
		return verdict + ", but " + flag + " allows what failed already."
	}
	return verdict + ", but " + flag + " allows known failures."
}

func goodNews(c *compare.Comparison, gate compare.Gate) string {
	news := "every failure is known"
	switch {
	case gate == compare.GateRegression:
		news = "no regressions"
	case gate == compare.GateChange:
		news = "no changes"
	case c.Verdict() == model.Pass:
		news = "no failures"
	}
	return lists.Join(", ", news, counted(AnswerChanges(c)[compare.Fixed], "answer", compare.Fixed))
}

// badNews counts each kind of thing that keeps a gate from passing.
func badNews(result compare.GateResult) string {
	changes := result.Changes
	fixtures := map[compare.Change]int{}
	for _, k := range changes.Cases {
		fixtures[k.Change]++
	}
	answers := map[compare.ReviewState]int{}
	for _, d := range result.Unsettled {
		answers[d.State]++
	}
	var parts []string
	if len(result.Doubts) > 0 {
		parts = append(parts, "the baseline is in doubt")
	}
	for _, change := range compare.Changes() {
		state := string(change)
		if change == compare.New && result.Gate == compare.GateRegression {
			state = "new and failing"
		}
		parts = append(parts, counted(fixtures[change], "fixture", state))
	}
	return lists.Join(", ", append(parts,
		counted(len(changes.NewFailures), "answer", "newly failing"),
		counted(len(changes.Lost), "fixture", "lost"),
		counted(answers[compare.Unreviewed], "failure", "without a decision"),
		counted(answers[compare.Stale], "decision", "stale"),
		counted(answers[compare.Resolved], "decided answer", "now passing"),
		counted(len(changes.Gained), "new finding", "about the run"),
		counted(len(changes.Gone), "former finding", "about the run"),
		counted(len(result.Findings), "finding", "about the run"),
	)...)
}

// allowedChanges lists what has changed since the baseline, but for what the gate's reasons name.
// It goes by answers, since one that is fixed is news though its fixture still fails in another implementation.
func allowedChanges(c *compare.Comparison, result compare.GateResult) (facts []Fact) {
	if result.Gate == compare.GateChange {
		return normalizerFacts(c)
	}
	isReason := map[*compare.Case]bool{}
	for _, k := range result.Changes.Cases {
		isReason[k] = true
	}
	// The regression gate passes over no other regressed answer than a flaky one.
	regressed := "answer"
	if result.Gate == compare.GateRegression {
		regressed = "flaky answer"
	}
	facts = slices.Concat(
		answerFacts(c, compare.Regressed, regressed, func(a *compare.Answer) bool { return !isReason[a.Case] }),
		answerFacts(c, compare.Fixed, "answer", func(*compare.Answer) bool { return true }),
		answerFacts(c, compare.Changed, "answer", func(*compare.Answer) bool { return true }),
		answerFacts(c, compare.New, "answer", func(a *compare.Answer) bool { return a.Case.Change != compare.New }),
	)
	added := lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Change == compare.New })
	allowed := lists.Filter(added, func(k *compare.Case) bool { return !isReason[k] })
	unit := "fixture"
	if len(allowed) < len(added) {
		unit = "other fixture"
	}
	revised := lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Changed(compare.Revised) != nil })
	return slices.Concat(facts, fixtureFacts(allowed, unit, compare.New), fixtureFacts(revised, "fixture", compare.Revised),
		fixtureFacts(c.Lost, "fixture", "lost"), normalizerFacts(c))
}

// answerFacts gives a line to each implementation that has answers with a change, those with the most first.
func answerFacts(c *compare.Comparison, change compare.Change, unit string, keep func(*compare.Answer) bool) (facts []Fact) {
	const maxIDs = 3
	ids := map[string][]string{}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			if a.Change == change && !a.IsInMissingShard() && keep(a) {
				ids[a.Implementation] = append(ids[a.Implementation], k.Fixture.ID)
			}
		}
	}
	mostFirst := func(a, b string) int { return cmp.Or(len(ids[b])-len(ids[a]), cmp.Compare(a, b)) }
	shown, more := model.Head(slices.SortedFunc(maps.Keys(ids), mostFirst), maxChangeImplementations)
	for _, name := range shown {
		facts = append(facts, Fact{counted(len(ids[name]), unit, change), name + ": " + lists.Sample(ids[name], maxIDs)})
	}
	if more > 0 {
		facts = append(facts, Fact{"more " + string(change), "in " + model.Plural(more, "other implementation")})
	}
	return facts
}

package compare

import (
	"cmp"
	"fmt"
	"slices"

	"triptych/model"
)

// symptom is the chief thing that is wrong with one side of a case, or with its fixture.
type symptom struct {
	// implementation is empty where no single one is at fault.
	implementation string
	rule           Rule
	wording
	cause *Cause
}

// wording tells a symptom. It is in the past tense, which reads the same after
// one name and after several.
type wording struct {
	// text has no counts or measurements, so that like symptoms are told alike.
	text string
	// broadText is text without its path; empty if it has none.
	broadText string
	summary   string
}

func say(text, summary string) wording { return wording{text: text, summary: summary} }

// diagnose lists what is wrong with a judged case, gravest first. It is empty
// exactly when the case passes.
func (k *Case) diagnose(corpus *model.Corpus, pairs []Pair) []symptom {
	if k.Class == Pass {
		return nil
	}
	var symptoms []symptom
	inQuarantine := k.Findings.Has(Quarantine)
	if inQuarantine {
		symptoms = append(symptoms, symptom{rule: Quarantine, wording: k.quarantineWording()})
	}
	for i := range k.Sides {
		side := &k.Sides[i]
		if finding := side.chiefFinding(inQuarantine); finding != nil {
			symptoms = append(symptoms, symptom{implementation: side.Implementation, rule: finding.Rule, wording: k.wordingOf(corpus, side, finding)})
		}
	}
	if k.Class == Failed && !slices.ContainsFunc(symptoms, func(s symptom) bool { return s.rule.Class() == Failed }) {
		symptoms = append(symptoms, symptom{rule: PairMismatch, wording: k.pairWording(pairs)})
	}
	slices.SortStableFunc(symptoms, func(a, b symptom) int { return a.rule.Class().rank() - b.rule.Class().rank() })
	for i := range symptoms {
		const longestSummary = 28
		symptoms[i].summary = clip(symptoms[i].summary, longestSummary)
	}
	return symptoms
}

// chiefFinding returns the finding that the side's others follow from, or nil. In
// quarantine, an answer that is not the reference is not held against the side.
func (s *Side) chiefFinding(inQuarantine bool) *Finding {
	excused := inQuarantine && s.Completed() && s.Findings.Has(ReferenceMismatch)
	for i, finding := range s.Findings {
		if !excused || finding.Rule != ReferenceMismatch && finding.Rule != FalsePass && finding.Rule != ReportedFailure {
			return &s.Findings[i]
		}
	}
	return nil
}

func (k *Case) wordingOf(corpus *model.Corpus, side *Side, finding *Finding) wording {
	switch result := side.Result; finding.Rule {
	case MissingResult:
		return say("reported no result", "no result")
	case DuplicateResult:
		return say("reported several results for one fixture", model.Plural(len(side.Reported), "result"))
	case InvalidResult:
		return say("reported a result that breaks the format", "malformed result")
	case FixtureDigest:
		return say("ran another revision of the fixture", "stale fixture digest")
	case ExpectedChanged:
		return say("expected something other than the reference", "expected result changed")
	case WrongStatus:
		if result.Status == model.UnsupportedVersion {
			return say("said UNSUPPORTED_VERSION under a claimed profile", "unsupported yet claimed")
		}
		return say("answered under an unclaimed profile", "profile not claimed")
	case SourceClass:
		return say("misrouted an input: "+clip(model.Escape(finding.Message), longestQuotation), "input misrouted")
	case RepeatCount:
		return k.repeatCountWording(result)
	case RepeatsDiffer:
		return repeatsWording(side)
	case ReferenceMismatch:
		return k.mismatchWording(side)
	case OverBudget:
		return k.budgetWording(result)
	case Leak:
		token := clip(model.Escape(Leaked(corpus, result)[0]), longestQuotation)
		return wording{"leaked the diagnostic " + token, "leaked various diagnostics", "leaked " + token}
	case NotRun:
		return notRunWording(result)
	default:
		return say("said FAIL"+aside(result.Reason)+" with the reference's answer", "says FAIL"+aside(result.Reason))
	}
}

func (k *Case) quarantineWording() wording {
	if !k.Sides[0].Findings.Has(ReferenceMismatch) || !k.Unanimous() {
		return say("the corpus holds the fixture in quarantine", "held by the corpus")
	}
	const lead = "the reference is in doubt: all implementations "
	shared := k.mismatchWording(&k.Sides[0])
	shared.text, shared.summary = lead+shared.text, "all: "+shared.summary
	if shared.broadText != "" {
		shared.broadText = lead + shared.broadText
	}
	return shared
}

func (k *Case) pairWording(pairs []Pair) wording {
	var pair Pair
	for i := range pairs {
		if pair = pairs[i]; k.mismatched(i, pair) {
			break
		}
	}
	items := model.Series(differingItems(k.Sides[pair.First].Result, k.Sides[pair.Second].Result))
	return say("implementations that match the reference differ in "+items, "pair differs in "+items)
}

func (k *Case) repeatCountWording(result *model.Result) wording {
	if executed := result.RepeatCountExecuted; executed != k.Fixture.RepeatCount {
		return say("said PASS after another number of repeats", fmt.Sprintf("ran %s of %s repeats", executed, k.Fixture.RepeatCount))
	}
	return say("said PASS without one observation for each repeat", fmt.Sprintf("exported %d of %s repeats", len(result.Repeats), k.Fixture.RepeatCount))
}

func repeatsWording(side *Side) wording {
	result, series := side.Result, side.repeats
	switch {
	case len(series.Variants) > 1:
		summary := model.Plural(len(series.Variants), "variant") + " in " + model.Number(len(series.Sequence))
		return sayAt("varied between repeats", "at", side.Divergence[0].Pattern, summary)
	case result.Actual.ExecutionState == model.Completed && !result.Actual.WithoutDeterminism().Equal(series.Variants[0].Observation):
		return say("reported an observation that no repeat gave", "actual is not a repeat")
	}
	return say("admitted to nondeterminism", "says nondeterministic")
}

func (k *Case) budgetWording(result *model.Result) wording {
	var names []string
	summary := ""
	for _, measure := range Measures(k.Fixture, result) {
		if measure.Over() {
			used, _ := measure.Amounts()
			names, summary = append(names, measure.Name), cmp.Or(summary, "over budget: "+used)
		}
	}
	return say("went over the "+model.Series(names)+" budget", summary)
}

func notRunWording(result *model.Result) wording {
	switch reason := aside(result.Reason); result.Status {
	case model.UnsupportedVersion:
		return say("did not support the profile"+reason, "profile unsupported")
	case model.IncompleteImplementation:
		return say("did not implement the fixture"+reason, "not implemented")
	default:
		return say("skipped the fixture"+reason, "skipped")
	}
}

func aside(token string) string {
	if token == "" {
		return ""
	}
	return " (" + model.Escape(token) + ")"
}

// longestQuotation bounds what a cause takes over from a file.
const longestQuotation = 100

func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// message describes one of the answer's findings, with its particulars. The
// findings before it must be in place.
func (a *Answer) message(finding Finding) string {
	fixture, result := a.Case.Fixture, a.Result
	switch finding.Rule {
	case MissingResult:
		return "no report has a result for this fixture"
	case DuplicateResult:
		places := make([]string, len(a.Reported))
		for i, result := range a.Reported {
			places[i] = result.Place()
		}
		return fmt.Sprintf("%d results for one fixture, at %s", len(places), model.Some(places))
	case InvalidResult:
		return a.Reported[0].Fault
	case FixtureDigest:
		return fmt.Sprintf("it ran the fixture with digest %s, which is now %s; run it again", result.FixtureDigest.Short(), fixture.Digest.Short())
	case ExpectedChanged:
		return "its expected result is not the reference: " + summarise(finding.Differences)
	case WrongStatus:
		if result.Status == model.UnsupportedVersion {
			return fmt.Sprintf("it says %s though its report claims %s", result.Status, fixture.Profile)
		}
		return fmt.Sprintf("it says %s though its report does not claim %s", result.Status, fixture.Profile)
	case SourceClass:
		return strings.Join(setupFaults(fixture, result), "; ")
	case RepeatCount:
		if executed := result.RepeatCountExecuted; executed != fixture.RepeatCount {
			return fmt.Sprintf("it says PASS after %s of %s repeats", executed, fixture.RepeatCount)
		}
		return fmt.Sprintf("it says PASS after %s repeats but exports %d", result.RepeatCountExecuted, len(result.Repeats))
	case RepeatsDiffer:
		return a.repeatsMessage()
	case ReferenceMismatch:
		return summarise(finding.Differences)
	case OverBudget:
		var excesses []string
		for _, measure := range exceeded(fixture, result) {
			excesses = append(excesses, measure.String())
		}
		return strings.Join(excesses, "; ")
	case Leak:
		return "it gave a diagnostic that the corpus does not allow" // which no shared output may quote (§3)
	case FalsePass:
		return a.falsePassMessage()
	default:
		return "it says " + string(result.Status) + aside(result.Reason)
	}
}

func summarise(differences []diff.Difference) string {
	if more := len(differences) - 1; more > 0 {
		return fmt.Sprintf("%s (and %s)", differences[0], model.Plural(more, "more difference"))
	}
	return differences[0].String()
}

func (a *Answer) repeatsMessage() string {
	switch series := a.repeats; {
	case !repeatsDiffer(a.Result):
		return "it says that it is nondeterministic"
	case series.FirstDivergence > 0:
		return fmt.Sprintf("%s distinct observations in %s repeats, first diverging at repeat %s",
			model.Number(len(series.Variants)), model.Number(len(series.Sequence)), model.Number(series.FirstDivergence+1))
	}
	return "its actual observation is none of its repeats"
}

func (a *Answer) falsePassMessage() string {
	says := "it says PASS" + aside(a.Result.Reason)
	if at := slices.IndexFunc(a.Findings, func(f Finding) bool { return f.Rule.Class() != Invalid }); at >= 0 {
		return says + " despite " + string(a.Findings[at].Rule)
	}
	return says + ", though that reason names a failure"
}

// disagreementMessage takes an answer of each group that disagrees with another.
func (k *Case) disagreementMessage(distinct []*Answer) string {
	items := differingItems(distinct[0], distinct[1:]...)
	if len(distinct) > 2 {
		return model.Number(len(distinct)) + " distinct answers differ in " + items
	}
	var sides [2][]string
	for _, a := range k.Answers {
		if at := slices.Index(distinct, k.distinct[a.group]); at >= 0 {
			sides[at] = append(sides[at], a.Implementation)
		}
	}
	if len(sides[0]) == 1 && len(sides[1]) == 1 {
		return sides[0][0] + " and " + sides[1][0] + " differ in " + items
	}
	if len(sides[0]) == 1 {
		sides[0], sides[1] = sides[1], sides[0]
	}
	return model.Some(sides[0]) + " differ from " + model.Some(sides[1]) + " in " + items
}

func aside(token string) string {
	if token == "" {
		return ""
	}
	return " (" + model.Escape(token) + ")"
}

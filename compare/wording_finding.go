package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// describeFindings sets the message of each of the case's findings.
func (k *Case) describeFindings() {
	for _, a := range k.Answers {
		for i, finding := range a.Findings {
			a.Findings[i].Message = a.message(finding)
		}
	}
	if finding := k.Findings.Of(PairMismatch); finding != nil {
		finding.Message = k.disagreementMessage()
	}
	if finding := k.Findings.Of(Quarantine); finding != nil {
		finding.Message = quarantineMessage(k.Fixture)
	}
}

func quarantineMessage(fixture *model.Fixture) string {
	switch {
	case fixture.Draft:
		return "it is a draft, with no Reference Result yet; triptych accept gives it one"
	case fixture.State == model.Quarantined:
		return "the corpus holds this fixture in quarantine"
	}
	return "all implementations agree with each other and not with the reference"
}

// message describes one of the answer's findings.
func (a *Answer) message(finding Finding) string {
	if shared := a.sharedFinding(finding.Rule); shared != nil {
		return shared.Message
	}
	fixture, result := a.Case.Fixture, a.Result
	switch finding.Rule {
	case MissingResult:
		if shard := a.missingShard(); !shard.IsZero() {
			return fmt.Sprintf("its shard, %s, has no report", shard)
		}
		return "no report has a result for this fixture"
	case DuplicateResult:
		places := lists.Map(a.Reported, (*model.Result).Place)
		return fmt.Sprintf("%d results for one fixture, at %s", len(places), model.FirstFew(places))
	case InvalidResult:
		return a.Reported[0].FormatError
	case FixtureDigest:
		if result.FixtureDigest == fixture.Digest {
			return "it ran with a normaliser that the corpus no longer has; run it again"
		}
		return fmt.Sprintf("it ran the fixture with digest %s, which is now %s; run it again", result.FixtureDigest.Short(), fixture.Digest.Short())
	case ExpectedChanged:
		return "its expected result is not the reference: " + describeDifferences(finding.Differences)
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
		return describeDifferences(finding.Differences)
	case OverBudget:
		return strings.Join(lists.Map(exceeded(fixture, result), Measure.String), "; ")
	case Leak:
		return "it gave a diagnostic that the corpus does not allow" // shared output must not quote it (§3)
	case FalsePass:
		return a.falsePassMessage()
	default:
		return "it says " + string(result.Status) + inParens(result.Reason)
	}
}

func describeDifferences(differences []diff.Difference) string {
	if more := len(differences) - 1; more > 0 {
		return fmt.Sprintf("%s (and %s)", differences[0], model.Plural(more, "more difference"))
	}
	return differences[0].String()
}

func (a *Answer) repeatsMessage() string {
	series := a.repeats
	switch {
	case !repeatsDiffer(a.Result):
		return "it says that it is nondeterministic"
	case series.FirstDivergence > 0:
		return fmt.Sprintf("%s distinct observations in %s repeats, first diverging at repeat %s",
			model.Number(len(series.Variants)), model.Number(len(series.Sequence)), model.Number(series.FirstDivergence+1))
	}
	return "its actual observation is none of its repeats"
}

func (a *Answer) falsePassMessage() string {
	says := "it says PASS" + inParens(a.Result.Reason)
	if at := slices.IndexFunc(a.Findings, func(f Finding) bool { return f.Rule != FalsePass && f.Rule.Class() != Invalid }); at >= 0 {
		return says + " despite " + string(a.Findings[at].Rule)
	}
	return says + ", though that reason names a failure"
}

func (k *Case) disagreementMessage() string {
	distinct := k.disagreeing()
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
	return model.FirstFew(sides[0]) + " differ from " + model.FirstFew(sides[1]) + " in " + items
}

// FindingsByPair returns the case's findings as the comparison record lists them:
// with one pair-mismatch for each pair that disagrees.
func (k *Case) FindingsByPair() Findings {
	at := slices.IndexFunc(k.Findings, func(f Finding) bool { return f.Rule == PairMismatch })
	if at < 0 {
		return k.Findings
	}
	findings := slices.Clone(k.Findings[:at])
	items := map[[2]int]string{} // many pairs have the same two groups
	for _, pair := range k.comparison.Pairs {
		first, second := k.Answers[pair.First], k.Answers[pair.Second]
		if !disagree(first, second) {
			continue
		}
		groups := [2]int{first.group, second.group}
		if items[groups] == "" {
			items[groups] = differingItems(first, second)
		}
		message := first.Implementation + " and " + second.Implementation + " differ in " + items[groups]
		findings = append(findings, Finding{Rule: PairMismatch, Subject: pair.Name, Message: message})
	}
	return append(findings, k.Findings[at+1:]...)
}

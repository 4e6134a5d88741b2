package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Change is what became of an answer, or of a fixture, since the baseline.
type Change string

// The changes. An answer or a fixture has the first that holds.
const (
	New       Change = "new"
	Regressed Change = "regressed"
	Fixed     Change = "fixed"
	Revised   Change = "revised"
	Changed   Change = "changed"
	Same      Change = "same"
)

// Changes lists the changes, most pressing first.
func Changes() []Change { return []Change{Regressed, New, Changed, Revised, Fixed, Same} }

func (c *Comparison) compareWithBaseline() {
	baseline := c.Baseline
	for _, k := range c.Cases {
		k.Previous = baseline.Case(k.Fixture.ID)
		for _, a := range k.Answers {
			if k.Previous != nil {
				a.Previous = k.Previous.Answer(a.Implementation)
			}
			a.Change = a.change()
		}
		k.Change = k.change()
	}
	c.Lost = lists.Filter(baseline.Cases, func(earlier *Case) bool { return c.Case(earlier.Fixture.ID) == nil })
	for _, name := range baseline.Corpus.Implementations {
		if !slices.Contains(c.Corpus.Implementations, name) {
			c.Findings = append(c.Findings, Finding{Rule: LostImplementation, Subject: name, Message: name + " left the manifest, so its answers are no longer checked"})
		}
	}
	if !c.Corpus.Normalizer.IsExplainedSince(baseline.Corpus.Normalizer) {
		c.Findings = append(c.Findings, Finding{Rule: UnexplainedRevision, Subject: "normalize", Message: "the normaliser changed without a new decision"})
	}
	for _, earlier := range baseline.Corpus.Fixtures {
		now := c.Corpus.Fixture(earlier.ID)
		note := func(rule Rule, message string) {
			if message != "" {
				c.Findings = append(c.Findings, Finding{Rule: rule, Subject: earlier.ID, Message: earlier.ID + " " + message})
			}
		}
		// An imported test is revised upstream, with no decision. A placeholder for a suite that failed to load is meant to go.
		needsDecisions := baseline.Corpus.TakesRevisions() || c.Corpus.TakesRevisions()
		if needsDecisions || earlier.Path != model.SuiteFailuresFile {
			note(LostFixture, lostFixtureMessage(earlier, now))
		}
		if needsDecisions {
			note(UnexplainedRevision, unexplainedRevisionMessage(earlier, now))
		}
	}
}

// changeBetween says what became of an answer, for the baseline and for history alike.
func changeBetween(passed, passes, revised bool, differs func() bool) Change {
	switch {
	case passed && !passes:
		return Regressed
	case !passed && passes:
		return Fixed
	case revised:
		return Revised
	case differs():
		return Changed
	}
	return Same
}

func (a *Answer) change() Change {
	earlier := a.Previous
	if earlier == nil {
		return New
	}
	if earlier.Result != nil && a.mayHideNamesake(earlier) {
		return Regressed
	}
	if recorded := earlier.recorded; recorded != nil && recorded.Outcome != nil {
		return changeBetween(earlier.Passes(), a.Passes(), recorded.Version != a.Case.Fixture.Version(), func() bool { return a.differsFromRecorded(recorded.Outcome) })
	}
	return changeBetween(earlier.Passes(), a.Passes(), earlier.Case.Fixture.Digest != a.Case.Fixture.Digest, func() bool { return a.differsFrom(earlier) })
}

func (a *Answer) differsFrom(earlier *Answer) bool {
	if a.Passes() && a.Case.Fixture.AllowsSeveralAnswers() {
		return false // one right answer is as good as another
	}
	sameRule := func(a, b Finding) bool { return a.Rule == b.Rule }
	otherKind := len(a.Log()) > 0 && len(earlier.Log()) > 0 && a.FailureKind() != earlier.FailureKind()
	return otherKind || a.namesakesNotPassing() != earlier.namesakesNotPassing() ||
		!a.sameProjection(earlier) || !slices.EqualFunc(a.Findings, earlier.Findings, sameRule)
}

func (k *Case) change() Change {
	switch earlier := k.Previous; {
	case earlier == nil || len(earlier.Answers) == 0: // a partial comparison may leave out all of the baseline's implementations
		return New
	case len(k.Changed(Regressed)) > 0 || earlier.Class == Pass && k.Class != Pass && !k.failsOnlyIn(func(a *Answer) bool { return a.Change == New }):
		return Regressed
	case earlier.Class != Pass && k.Class == Pass:
		return Fixed
	case earlier.Fixture.Digest != k.Fixture.Digest:
		return Revised
	case len(earlier.Answers) != len(k.Answers) || slices.ContainsFunc(k.Answers, func(a *Answer) bool { return a.Change != Same }):
		return Changed
	}
	return Same
}

// failsOnlyIn reports whether the fixture would pass without some of its failing answers.
func (k *Case) failsOnlyIn(isSetAside func(*Answer) bool) bool {
	others := lists.Filter(k.Answers, func(a *Answer) bool { return a.Passes() || !isSetAside(a) })
	if len(others) == len(k.Answers) || k.Fixture.Draft || k.Fixture.State == model.Quarantined {
		return false
	}
	return every(others, func(a *Answer) bool {
		return a.Passes() && every(others, func(b *Answer) bool { return !disagree(a, b) })
	})
}

// Changed lists the answers that have the given change.
func (k *Case) Changed(change Change) Group {
	return lists.Filter(k.Answers, func(a *Answer) bool { return a.Change == change })
}

func hasNewDecision(earlier, now *model.Fixture) bool {
	decision := strings.TrimSpace(now.Decision)
	return decision != "" && decision != strings.TrimSpace(earlier.Decision)
}

func lostFixtureMessage(earlier, now *model.Fixture) string {
	switch {
	case now == nil:
		return "left the manifest; retire a fixture instead of removing it"
	case earlier.RegressionClass == "" || hasNewDecision(earlier, now) || retiredWithoutDecision(now): // the last is reported by runFindings
		return ""
	case now.State == model.Retired && earlier.State != model.Retired:
		return "is a regression fixture and was retired with no new decision"
	case now.RegressionClass != earlier.RegressionClass:
		return fmt.Sprintf("lost its regression class %s with no new decision", earlier.RegressionClass)
	}
	return ""
}

func unexplainedRevisionMessage(earlier, now *model.Fixture) string {
	if now == nil || now.Digest == earlier.Digest {
		return ""
	}
	var lacking []string
	if now.Revision <= earlier.Revision {
		lacking = append(lacking, "a higher revision")
	}
	if !hasNewDecision(earlier, now) {
		lacking = append(lacking, "a new decision")
	}
	if len(lacking) == 0 {
		return ""
	}
	return "changed without " + model.Series(lacking)
}

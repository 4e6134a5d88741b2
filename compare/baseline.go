package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/model"
)

// Change is what became of a fixture since the baseline.
type Change string

// The changes. A fixture has the first that holds.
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

func (c *Comparison) holdAgainst(baseline *Comparison) {
	c.Baseline = baseline
	for _, k := range c.Cases {
		k.Previous = baseline.Case(k.Fixture.ID)
		k.Change = changeOf(k, k.Previous)
	}
	for _, earlier := range baseline.Cases {
		if c.Case(earlier.Fixture.ID) == nil {
			c.Lost = append(c.Lost, earlier)
		}
	}
	for _, earlier := range baseline.Corpus.Fixtures {
		now := c.Corpus.Fixture(earlier.ID)
		note := func(rule Rule, message string) {
			if message != "" {
				c.Findings = append(c.Findings, Finding{Rule: rule, Subject: earlier.ID, Message: earlier.ID + " " + message})
			}
		}
		note(LostFixture, loss(earlier, now))
		note(UnexplainedRevision, unexplainedRevision(earlier, now))
	}
}

func changeOf(now, earlier *Case) Change {
	switch {
	case earlier == nil:
		return New
	case earlier.Class == Pass && now.Class != Pass:
		return Regressed
	case earlier.Class != Pass && now.Class == Pass:
		return Fixed
	case earlier.Fixture.Digest != now.Fixture.Digest:
		return Revised
	case answersDiffer(now, earlier) || answersDiffer(earlier, now):
		return Changed
	}
	return Same
}

// answersDiffer reports whether a has a projection that b lacks.
func answersDiffer(a, b *Case) bool {
	return slices.ContainsFunc(a.Sides, func(side Side) bool {
		other := b.Side(side.Implementation)
		return side.Result != nil && (other == nil || pairState(&side, other) != Identical)
	})
}

func newlyDecided(earlier, now *model.Fixture) bool {
	decision := strings.TrimSpace(now.Decision)
	return decision != "" && decision != strings.TrimSpace(earlier.Decision)
}

func loss(earlier, now *model.Fixture) string {
	switch {
	case now == nil:
		return "left the manifest; retire a fixture instead of removing it"
	case earlier.RegressionClass == "" || newlyDecided(earlier, now):
		return ""
	case now.State == model.Retired && earlier.State != model.Retired:
		return "is a regression fixture and was retired with no new decision"
	case now.RegressionClass != earlier.RegressionClass:
		return fmt.Sprintf("lost its regression class %s with no new decision", earlier.RegressionClass)
	}
	return ""
}

func unexplainedRevision(earlier, now *model.Fixture) string {
	if now == nil || now.Digest == earlier.Digest {
		return ""
	}
	var lacking []string
	if now.Revision <= earlier.Revision {
		lacking = append(lacking, "a higher revision")
	}
	if !newlyDecided(earlier, now) {
		lacking = append(lacking, "a new decision")
	}
	if len(lacking) == 0 {
		return ""
	}
	return "changed without " + model.Series(lacking)
}

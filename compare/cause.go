package compare

import (
	"crypto/sha256"
	"slices"

	"triptych/model"
)

// Cause is a group of fixtures in which the same thing went wrong.
type Cause struct {
	// ID is a short name that stays the same from run to run.
	ID string
	// Implementations are those at fault; none where the fixture or a pair is.
	Implementations []string
	Rule            Rule
	// Text says what went wrong, to follow the implementations' names.
	Text string
	// Cases are in order of id. A case can have several causes.
	Cases []*Case
}

// Sentence says who did what.
func (c *Cause) Sentence() string {
	if len(c.Implementations) == 0 {
		return c.Text
	}
	return model.Series(c.Implementations) + " " + c.Text
}

// Summary says in a few words what is wrong with the case; empty if it passes.
func (k *Case) Summary() string {
	if len(k.Causes) == 0 {
		return ""
	}
	return k.Causes[0].Text
}

func causesOf(cases []*Case) []*Cause {
	var causes []*Cause
	byName := map[string]*Cause{}
	for _, k := range cases {
		for _, finding := range leadingFindings(k) {
			text := string(finding.Rule)
			if len(finding.Differences) > 0 {
				text = string(finding.Differences[0].Kind) + " " + finding.Differences[0].Pattern
			}
			name := finding.Implementation + " " + text
			cause := byName[name]
			if cause == nil {
				cause = &Cause{ID: model.Digest(sha256.Sum256([]byte(name))).Short(), Rule: finding.Rule, Text: text}
				if finding.Implementation != "" {
					cause.Implementations = []string{finding.Implementation}
				}
				byName[name], causes = cause, append(causes, cause)
			}
			cause.Cases, k.Causes = append(cause.Cases, k), append(k.Causes, cause)
		}
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return len(b.Cases) - len(a.Cases) })
	return causes
}

func leadingFindings(k *Case) Findings {
	if quarantine := k.Findings.Of(Quarantine); quarantine != nil {
		return Findings{*quarantine}
	}
	var leading Findings
	for _, side := range k.Sides {
		leading = append(leading, side.Findings[:min(1, len(side.Findings))]...)
	}
	if len(leading) == 0 {
		return k.Findings[:min(1, len(k.Findings))]
	}
	return leading
}

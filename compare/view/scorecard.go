package view

import (
	"slices"

	"triptych/compare"
)

// Scorecard counts how one implementation stands.
type Scorecard struct {
	Name, Version string
	// Passing, Regressed, Fixed and Undecided count its answers.
	Passing, Regressed, Fixed, Undecided int
	Causes                               int
	// Findings are the rules that it, or the run as a whole, breaks outside any fixture.
	Findings []compare.Rule
}

// Scorecards returns one for each implementation, in the corpus's order. reviews may be nil.
func Scorecards(c *compare.Comparison, reviews *compare.Reviews) (all []Scorecard) {
	for i, name := range c.Corpus.Implementations {
		card := Scorecard{Name: name, Version: "no report"}
		if reports := c.ReportsOf(name); len(reports) > 0 {
			card.Version = reports[0].Implementation.Version
		}
		causes := map[*compare.Cause]bool{}
		for _, k := range c.Cases {
			a := k.Answers[i]
			card.count(a, reviews)
			if !a.Passes() {
				causes[a.Cause] = true
			}
		}
		card.Causes = len(causes)
		for _, finding := range c.Findings {
			isAnothers := finding.Implementation != name && slices.Contains(c.Corpus.Implementations, finding.Implementation)
			if !isAnothers && !slices.Contains(card.Findings, finding.Rule) {
				card.Findings = append(card.Findings, finding.Rule)
			}
		}
		all = append(all, card)
	}
	return all
}

func (s *Scorecard) count(a *compare.Answer, reviews *compare.Reviews) {
	switch a.Change {
	case compare.Regressed:
		s.Regressed++
	case compare.Fixed:
		s.Fixed++
	default:
	}
	if a.Passes() {
		s.Passing++
	} else if reviews.OfAnswer(a).State != compare.Fresh {
		s.Undecided++
	}
}

package view

import (
	"slices"
	"time"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Ruled is one ruling, given in the same words on one or more answers.
type Ruled struct {
	// Ruling follows a sign of its state, and Whose names the implementations.
	Ruling Text   `json:"ruling"`
	Whose  string `json:"whose,omitzero"`
	Note   string `json:"note,omitzero"`
	Link   string `json:"link,omitzero"`
	// IsWebLink is set if the link is safe to follow.
	IsWebLink bool            `json:"isWebLink,omitzero"`
	By        string          `json:"by"`
	Cases     []*compare.Case `json:"-"`
}

// RulingsOf gathers like decisions, in the order of their first answers.
func RulingsOf(decided []compare.Decided) []Ruled {
	return lists.Map(compare.MergeDecided(decided), func(alike compare.DecidedGroup) Ruled {
		state, d := alike[0].State, alike[0].Decision
		return Ruled{
			Ruling: words(ReviewMark(state), rulingIn(state, d)), Whose: alike.Names(),
			Note: d.Note, Link: d.Link, IsWebLink: model.IsWebAddress(d.Link), By: signature(d),
			Cases: slices.Compact(lists.Map(alike, func(each compare.Decided) *compare.Case { return each.Case })),
		}
	})
}

// AppliedRulings lists the errata that a revision has applied to one of the comparison's fixtures. reviews may be nil.
func AppliedRulings(c *compare.Comparison, reviews *compare.Reviews) []Ruled {
	if reviews == nil {
		return nil
	}
	var decided []compare.Decided
	for _, erratum := range reviews.Applied {
		if k := c.Case(erratum.FixtureID); k != nil {
			decided = append(decided, compare.Decided{Answer: &compare.Answer{Case: k}, Review: compare.Review{Decision: &erratum.Decision}})
		}
	}
	all := RulingsOf(decided)
	for i := range all {
		all[i].Ruling = words(ReviewMark(compare.Resolved), Good.Text("erratum, applied"))
	}
	return all
}

// rulingIn words a ruling, and says if it no longer holds.
func rulingIn(state compare.ReviewState, d *model.Decision) Text {
	switch state {
	case compare.Stale:
		return Unsteady.Text("stale, as the evidence has changed: " + d.Ruling.Words())
	case compare.Resolved:
		return Good.Text("resolved, as it now passes: " + d.Ruling.Words())
	default:
		return Accent.Text(d.Ruling.Words())
	}
}

func signature(d *model.Decision) string { return d.Author + ", " + d.Time.UTC().Format(time.DateOnly) }

// decision describes a decision on one line, after the names of the implementations that it is about.
func decision(names string, state compare.ReviewState, d *model.Decision) Text {
	return phrases(words(Plain.Strong(names), rulingIn(state, d)), Plain.Text(d.Note), Accent.Text(d.Link), Dim.Text(signature(d)))
}

package view

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Cause sums up one cause.
type Cause struct {
	ID       string `json:"id"`
	Sentence string `json:"sentence"`
	Rule     string `json:"rule"`
	Parts    string `json:"parts,omitzero"`
	Review   string `json:"review,omitzero"`
	Fixtures int    `json:"fixtures"`
	// Examples are the first few fixtures, each labelled with its id.
	Examples []Fact `json:"examples"`
}

func summarizeCause(cause *compare.Cause, reviews *compare.Reviews, maxExamples int) Cause {
	examples, _ := model.Head(cause.Cases, maxExamples)
	return Cause{
		ID: cause.ID, Sentence: cause.Sentence(), Rule: Citation(cause.Rule), Parts: Parts(cause),
		Review: reviewProgress(reviews.Tally(cause.Cases, cause)), Fixtures: len(cause.Cases),
		Examples: lists.Map(examples, func(k *compare.Case) Fact { return Fact{k.Fixture.ID, cause.Example(k)} }),
	}
}

// Citation returns a rule with its section of the specification: "quarantined (§12)".
func Citation(rule compare.Rule) string { return fmt.Sprintf("%s (%s)", rule, rule.Section()) }

// Parts counts a cause's parts, or returns "" if it has no more than one.
func Parts(cause *compare.Cause) string {
	if len(cause.Parts) < 2 {
		return ""
	}
	if cause.Parts[0].Edits != "" {
		return model.Plural(len(cause.Parts), "kind") + " of change"
	}
	return model.Plural(len(cause.Parts), "set") + " of paths"
}

// Part says what sets a part apart: its changes, or its paths with a shared parent given once, as in "artifact.{id, role}".
func Part(part *compare.Cause) Text {
	if part.Edits != "" {
		return Plain.Text(part.Edits)
	}
	paths := part.Paths
	parent := paths[0][:strings.LastIndexByte(paths[0], '.')+1]
	if len(paths) == 1 || parent == "" || slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, parent) }) {
		return Plain.Text(strings.Join(paths, ", "))
	}
	rest := lists.Map(paths, func(path string) string { return path[len(parent):] })
	return slices.Concat(Dim.Text(parent+"{"), Plain.Text(strings.Join(rest, ", ")), Dim.Text("}"))
}

// reviewProgress says how far a review has come and what was ruled, or returns "" if it has not begun.
func reviewProgress(tally compare.Tally) string {
	if tally.Stale == 0 && len(tally.Rulings) == 0 {
		return ""
	}
	rulings := model.Series(lists.Map(tally.Rulings, model.Ruling.Words))
	return lists.Join(", ", lists.Join(" as ", Share(tally.Reviewed, tally.Total)+" fixtures reviewed", rulings), lists.Count(tally.Stale, "stale"))
}

// ReviewStatus returns the ruling on a cause that is fully reviewed, and otherwise how much of it is.
func ReviewStatus(tally compare.Tally) Text {
	share := Dim.Text(Share(tally.Reviewed, tally.Total))
	switch {
	case tally.Reviewed == tally.Total && len(tally.Rulings) == 1:
		return words(ReviewMark(compare.Fresh), Accent.Text(tally.Rulings[0].Words()))
	case tally.Reviewed == tally.Total:
		return words(ReviewMark(compare.Fresh), Accent.Text("several rulings"))
	case tally.Stale > 0:
		return phrases(Unsteady.Text(lists.Count(tally.Stale, "stale")), share)
	case tally.Reviewed > 0:
		return words(ReviewMark(compare.Fresh), share)
	}
	return share
}

// ReviewTotals says how far the review of a whole run has come. It returns its
// wordings, longest first. resolved counts the decided answers that now pass.
func ReviewTotals(tally compare.Tally, resolved int) []Text {
	outdated := phrases(Unsteady.Text(lists.Count(tally.Stale, "stale")), Good.Text(lists.Count(resolved, "resolved")))
	if tally.Total == 0 {
		return []Text{outdated}
	}
	share := Share(tally.Reviewed, tally.Total)
	progress := func(label string) Text {
		if tally.Reviewed == tally.Total {
			return Good.Text(share + " " + label)
		}
		return words(Plain.Text(share), Dim.Text(label))
	}
	long, short := progress("fixtures reviewed"), slices.Concat(ReviewMark(compare.Fresh), progress("fixtures"))
	return []Text{phrases(outdated, long), phrases(outdated, short), outdated, short, progress("reviewed")}
}

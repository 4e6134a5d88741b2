package export

import (
	"fmt"

	"triptych/compare"
	"triptych/model"
)

func findingText(finding compare.Finding) string {
	return joined(" ", finding.Implementation, citation(finding.Rule)) + ": " + finding.Message
}

func decisionText(decision *model.Decision) string {
	return fmt.Sprintf("%s, by %s on %s", decision.Ruling.Words(), decision.Author, decision.Time.UTC().Format("2006-01-02"))
}

// progressText describes how far a review has come, and what was ruled; it is empty until the review has begun.
func progressText(tally compare.Tally) string {
	if tally.Stale == 0 && len(tally.Rulings) == 0 {
		return ""
	}
	rulings := model.Series(mapped(tally.Rulings, model.Ruling.Words))
	return joined(", ", joined(" as ", share(tally.Reviewed, tally.Total)+" reviewed", rulings), counted(tally.Stale, "stale"))
}

// partialNote says that a comparison is partial; it is empty for a whole one.
func partialNote(c *compare.Comparison) string {
	if !c.IsPartial() {
		return ""
	}
	return "partial and unofficial: only " + model.Some(c.Corpus.Implementations) + " of " +
		model.Plural(len(c.Corpus.Implementations)+len(c.Corpus.Omitted), "implementation")
}

func partsText(cause *compare.Cause) string {
	if len(cause.Parts) < 2 {
		return ""
	}
	return model.Plural(len(cause.Parts), "set") + " of paths"
}

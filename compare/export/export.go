// Package export writes a comparison for people and programs: as [Text], as a
// [Markdown] job summary, as [JUnit] XML, as the [JSON] comparison record, and
// as [Drafts] of errata and bug reports.
//
//	err := export.Text(w, comparison, reviews, export.Screen{})
//
// The same comparison gives the same bytes, and text from files stays text in
// every format. Reviews may always be nil.
package export

import (
	"fmt"
	"time"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

func findingText(finding compare.Finding) string {
	return lists.Join(" ", finding.Implementation, view.Citation(finding.Rule)) + ": " + finding.Message
}

func decisionText(decision *model.Decision) string {
	return fmt.Sprintf("%s, by %s on %s", decision.Ruling.Words(), decision.Author, decision.Time.UTC().Format(time.DateOnly))
}

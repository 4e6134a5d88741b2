package export

import (
	"slices"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// history writes when a bug report's answers broke, and which of them come and go.
func (d Drafts) history(doc *document, cases []*compare.Case) {
	if d.Implementation == "" {
		return
	}
	var breaks []compare.Break
	broken := map[compare.Break][]string{}
	var flaky []string
	for _, k := range cases {
		past := k.Answer(d.Implementation).Past()
		if past.IsFlaky() {
			flaky = append(flaky, k.Fixture.ID)
		}
		if broke := past.Break(); broke != nil {
			if broken[*broke] == nil {
				breaks = append(breaks, *broke)
			}
			broken[*broke] = append(broken[*broke], k.Fixture.ID)
		}
	}
	slices.SortStableFunc(breaks, func(a, b compare.Break) int { return len(broken[b]) - len(broken[a]) })
	const maxBreaks = 5
	shown, more := lists.Head(breaks, maxBreaks)
	for _, broke := range shown {
		doc.block(breakText(broke) + scope(broken[broke], cases))
	}
	if more > 0 {
		doc.block("Others broke in " + model.Plural(more, "more run") + ". `triptych history ID` gives each fixture's.")
	}
	if len(flaky) > 0 {
		doc.block("**Flaky:** one build gave different answers, so the fault may be older than the run that first showed it." + scope(flaky, cases))
	}
}

func breakText(broke compare.Break) string {
	at := func(run *compare.PastRun) string {
		return code(truncate(view.RunName(run), maxLineBytes)) + " (" + view.RunDate(run) + ")"
	}
	if broke.Revised {
		return "**Last passed:** " + view.RunDate(broke.LastGood) + ". The fixture was revised before it next ran, so no commit is to blame."
	}
	text := "**Last good:** " + at(broke.LastGood) + ". **First bad:** " + at(broke.FirstBad) + "."
	if commits := view.CommitRange(broke.LastGood, broke.FirstBad); commits != "" {
		text += " The commits between: " + code(truncate(commits, maxLineBytes))
	}
	return text
}

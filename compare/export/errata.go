package export

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// GitHub takes 65,536 characters in an issue. Bytes are counted here, which are never fewer.
const (
	maxDraftBytes = 65_000
	// maxPartBytes bounds the head of a draft, and its table of fixtures.
	maxPartBytes = 12_000
	maxNoteBytes = 4_000
	maxLineBytes = 1_000
)

// Drafts returns errata or bug reports in Markdown that is safe to show in a terminal, with a rule between them.
func Drafts(drafts ...*view.Draft) string {
	return strings.Join(lists.Map(drafts, draftMarkdown), "\n---\n\n")
}

func draftMarkdown(d *view.Draft) string {
	var doc document
	doc.block("# " + shortProse(d.Title()))
	doc.list(lists.Map(d.About(), phrase)...)
	for _, remark := range d.History() {
		doc.block(remarkLine(remark))
	}
	for _, remark := range d.Warnings() {
		doc.block("> " + remarkLine(remark))
	}
	writeDecisions(&doc, d.Decisions())
	// A long table would keep a reader from the examples, so it comes after them.
	var appendix document
	if len(d.Cases) <= view.FewImplementations {
		fixtureTable(&doc, d.Cases)
	} else {
		appendix.block("## All fixtures")
		fixtureTable(&appendix, d.Cases)
	}
	examples := lists.Map(d.Cases, func(k *compare.Case) string { return exampleMarkdown(d.Example(k)) })
	// The smallest examples are the best, and leave room for more of them.
	bySize := slices.SortedStableFunc(slices.Values(examples), func(a, b string) int { return len(a) - len(b) })
	if kept := takeFitting(bySize, maxDraftBytes-doc.Len()-appendix.Len()); len(kept) < len(examples) {
		doc.block(fmt.Sprintf("The smallest %s of %s follow, so that this fits in an issue. `triptych show ID` prints any other.",
			model.Number(len(kept)), model.Plural(len(examples), "example")))
		examples = kept
	}
	for _, example := range examples {
		doc.WriteString("\n" + example)
	}
	if appendix.Len() > 0 {
		doc.WriteString("\n" + appendix.String())
	}
	return doc.String()
}

// takeFitting returns as many of the first texts as fit in room, with a line break each.
func takeFitting(texts []string, room int) []string {
	for i, text := range texts {
		room -= len(text) + 1
		if room < 0 {
			return texts[:i]
		}
	}
	return texts
}

// shortProse returns text from a file as prose of bounded length.
func shortProse(text string) string { return prose(truncate(model.Escape(text), maxLineBytes)) }

// phrase returns a text of a draft, in which strong words are labels and the accent marks what is literal.
func phrase(text view.Text) string {
	return lists.Join(" ", lists.Map(text, func(span view.Span) string {
		switch {
		case span.Strong:
			return "**" + shortProse(span.Text) + "**"
		case span.Tone == view.Accent:
			return code(truncate(span.Text, maxLineBytes))
		}
		return shortProse(span.Text)
	})...)
}

// remarkLine returns a remark with its link, and the fixtures that it is about unless that is all.
func remarkLine(remark view.Remark) string {
	line := lists.Join(", ", phrase(remark.Text), link(truncate(remark.Link, maxLineBytes)))
	if remark.IDs == nil {
		return line
	}
	shown := takeFitting(lists.Map(remark.IDs, code), maxLineBytes)
	return line + " (" + lists.Join(" and ", strings.Join(shown, ", "), lists.Count(len(remark.IDs)-len(shown), "more")) + ")"
}

func writeDecisions(doc *document, decisions []view.Remark) {
	quotes := lists.Map(decisions, func(decision view.Remark) string {
		var quote document
		quote.block(remarkLine(decision))
		quote.block(lists.Map(slices.Collect(strings.Lines(truncate(decision.Quote, maxNoteBytes))), func(line string) string {
			return lists.Join(" ", ">", prose(strings.TrimRight(line, "\r\n")))
		})...)
		return strings.TrimSuffix(quote.String(), "\n")
	})
	shown := takeFitting(quotes, 2*maxPartBytes)
	for _, quote := range shown {
		doc.block(quote)
	}
	if more := len(quotes) - len(shown); more > 0 {
		doc.block("The review log has " + model.Plural(more, "more decision") + " on these fixtures.")
	}
}

func fixtureTable(doc *document, cases []*compare.Case) {
	var rows [][]string
	room := maxPartBytes
	for i, k := range cases {
		row := []string{code(k.Fixture.ID), k.Fixture.Revision.String(), code(k.Fixture.Digest.String())}
		room -= 2*len(row[0]) + len(row[1]) + len(row[2])
		if room < 0 {
			rows = append(rows, []string{"and " + lists.Count(len(cases)-i, "more"), "", ""})
			break
		}
		rows = append(rows, row)
	}
	doc.table([]string{"Fixture", "Revision", "Digest"}, rows)
}

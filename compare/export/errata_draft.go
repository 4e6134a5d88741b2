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

func (d Drafts) draft(next *draft) string {
	var doc document
	d.head(&doc, next)
	d.history(&doc, next.cases)
	d.warnings(&doc, next.cases)
	d.decisions(&doc, next.cases)
	// A long table would keep a reader from the examples, so it comes after them.
	var appendix document
	if len(next.cases) <= view.FewImplementations {
		fixtureTable(&doc, next.cases)
	} else {
		appendix.block("## All fixtures")
		fixtureTable(&appendix, next.cases)
	}
	examples := lists.Map(next.cases, d.example)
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

func (d Drafts) head(doc *document, next *draft) {
	c := d.Comparison
	builds := c.Corpus.Implementations
	if len(builds) > view.FewImplementations && d.Implementation != "" {
		builds = []string{d.Implementation}
	}
	doc.block("# " + shortProse(d.title(next.cause)))
	about := []string{
		"**Corpus:** " + shortProse(view.Suite(c)) + ", " + code(c.Corpus.Digest.String()),
		"**Implementations:** " + shortProse(lists.Join("; ", lists.Sample(view.Builds(c, builds), view.FewImplementations), view.PartialNote(c))),
	}
	if next.cause != nil {
		about = append(about, "**Rule:** "+view.Citation(next.cause.Rule), "**Cause:** "+code(next.cause.ID))
	}
	doc.list(about...)
}

func (d Drafts) title(cause *compare.Cause) string {
	switch {
	case cause == nil:
		return "Erratum: the reference is in doubt though all implementations pass"
	case d.Implementation == "":
		return "Erratum: " + strings.TrimPrefix(cause.Sentence(), "the reference is in doubt: ") // which goes without saying
	case len(cause.Implementations) == 0:
		return "Bug in " + d.Implementation + ": " + cause.Text
	}
	return "Bug: " + d.Implementation + " " + cause.Text
}

// warnings writes what must be settled before the draft is filed.
func (d Drafts) warnings(doc *document, cases []*compare.Case) {
	warn := func(text string, applies func(*compare.Case) bool) {
		if ids := view.IDs(lists.Filter(cases, applies)); len(ids) > 0 {
			doc.block("> **Warning:** " + text + scope(ids, cases))
		}
	}
	warn("The decision is stale: the fixture or the answer has changed since. Review it again before filing.", func(k *compare.Case) bool {
		return slices.ContainsFunc(d.decisionsIn(k), func(decided compare.Decided) bool { return decided.State == compare.Stale })
	})
	if d.Implementation != "" {
		warn("No one has reviewed this yet, so the fault may lie elsewhere.", func(k *compare.Case) bool { return d.decisionsIn(k) == nil })
		return
	}
	var passed []string
	for _, name := range d.Comparison.Corpus.Implementations {
		if slices.ContainsFunc(cases, func(k *compare.Case) bool { return k.Answer(name).Change == compare.Regressed }) {
			passed = append(passed, name)
		}
	}
	warn(shortProse(model.FirstFew(passed))+" passed this in the baseline, so it may be a regression and no fault of the reference.",
		func(k *compare.Case) bool { return k.Changed(compare.Regressed) != nil })
	for _, obstacle := range []compare.Obstacle{compare.Unsound, compare.Altered, compare.Unanswered, compare.Disagreement, compare.Alone} {
		warn(strings.ToUpper(string(obstacle[:1]))+string(obstacle[1:])+".", func(k *compare.Case) bool { return k.Obstacle() == obstacle })
	}
}

// scope lists the fixtures that a remark applies to, or returns "" if it applies to all.
func scope(ids []string, cases []*compare.Case) string {
	if len(ids) == len(cases) {
		return ""
	}
	shown := takeFitting(lists.Map(ids, code), maxLineBytes)
	return " (" + lists.Join(" and ", strings.Join(shown, ", "), lists.Count(len(ids)-len(shown), "more")) + ")"
}

// decisions gives each note once, however many fixtures it covers.
func (d Drafts) decisions(doc *document, cases []*compare.Case) {
	type wording struct{ heading, note string }
	var distinct []wording
	covered := map[wording][]string{}
	for _, k := range cases {
		for _, decided := range d.decisionsIn(k) {
			decision := decided.Decision
			said := wording{lists.Join(", ", shortProse(decisionText(decision)), link(truncate(decision.Link, maxLineBytes))), decision.Note}
			if covered[said] == nil {
				distinct = append(distinct, said)
			}
			covered[said] = append(covered[said], k.Fixture.ID)
		}
	}
	quotes := lists.Map(distinct, func(said wording) string {
		var quote document
		quote.block("**Decision:** " + said.heading + scope(slices.Compact(covered[said]), cases))
		quote.block(lists.Map(slices.Collect(strings.Lines(truncate(said.note, maxNoteBytes))), func(line string) string {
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

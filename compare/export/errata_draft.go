package export

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// GitHub takes 65,536 characters in an issue. Bytes are counted here, which are never fewer.
const (
	longestDraft = 65_000
	// longestPart bounds the head of a draft, and its table of fixtures.
	longestPart = 12_000
	longestNote = 4_000
	longestLine = 1_000
)

func (d Drafts) draft(next *draft) string {
	var doc document
	d.head(&doc, next)
	d.warnings(&doc, next.cases)
	d.decisions(&doc, next.cases)
	// A long table would keep a reader from the examples, so it comes after them.
	var appendix document
	if len(next.cases) <= handful {
		fixtureTable(&doc, next.cases)
	} else {
		appendix.block("## All fixtures")
		fixtureTable(&appendix, next.cases)
	}
	examples := mapped(next.cases, d.example)
	// The smallest examples are the best, and leave room for most.
	bySize := slices.SortedStableFunc(slices.Values(examples), func(a, b string) int { return len(a) - len(b) })
	if kept := fitting(bySize, longestDraft-doc.Len()-appendix.Len()); len(kept) < len(examples) {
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

// fitting returns as many of the first texts as fit in room, with a line break each.
func fitting(texts []string, room int) []string {
	for i, text := range texts {
		if room -= len(text) + 1; room < 0 {
			return texts[:i]
		}
	}
	return texts
}

// brief returns text from a file as prose of bounded length.
func brief(text string) string { return prose(shortened(model.Escape(text), longestLine)) }

func (d Drafts) head(doc *document, next *draft) {
	c, builds := d.Comparison, d.Comparison.Corpus.Implementations
	if len(builds) > handful && d.Implementation != "" {
		builds = []string{d.Implementation}
	}
	doc.block("# " + brief(d.title(next.cause)))
	about := []string{
		"**Corpus:** " + brief(suiteOf(c)) + ", " + code(c.Corpus.Digest.String()),
		"**Implementations:** " + brief(joined("; ", someOf(buildsOf(c, builds), handful), partialNote(c))),
	}
	if next.cause != nil {
		about = append(about, "**Rule:** "+citation(next.cause.Rule), "**Cause:** "+code(next.cause.ID))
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

// warnings give what to settle before the draft is filed, each once.
func (d Drafts) warnings(doc *document, cases []*compare.Case) {
	warn := func(text string, applies func(*compare.Case) bool) {
		if ids := mapped(filtered(cases, applies), idOf); len(ids) > 0 {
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
	warn(brief(model.Some(passed))+" passed this in the baseline, so it may be a regression and no fault of the reference.",
		func(k *compare.Case) bool { return k.Changed(compare.Regressed) != nil })
	for _, obstacle := range []compare.Obstacle{compare.Unsound, compare.Altered, compare.Unanswered, compare.Disagreement, compare.Alone} {
		warn(strings.ToUpper(string(obstacle[:1]))+string(obstacle[1:])+".", func(k *compare.Case) bool { return k.Obstacle() == obstacle })
	}
}

// scope names the fixtures of a draft that something holds for, unless it is all.
func scope(ids []string, cases []*compare.Case) string {
	if len(ids) == len(cases) {
		return ""
	}
	shown := fitting(mapped(ids, code), longestLine)
	return " (" + joined(" and ", strings.Join(shown, ", "), counted(len(ids)-len(shown), "more")) + ")"
}

// decisions gives each note once, however many fixtures it covers.
func (d Drafts) decisions(doc *document, cases []*compare.Case) {
	type wording struct{ heading, note string }
	var distinct []wording
	covered := map[wording][]string{}
	for _, k := range cases {
		for _, decided := range d.decisionsIn(k) {
			decision := decided.Decision
			said := wording{joined(", ", brief(decisionText(decision)), link(shortened(decision.Link, longestLine))), decision.Note}
			if covered[said] == nil {
				distinct = append(distinct, said)
			}
			covered[said] = append(covered[said], k.Fixture.ID)
		}
	}
	quotes := mapped(distinct, func(said wording) string {
		var quote document
		quote.block("**Decision:** " + said.heading + scope(slices.Compact(covered[said]), cases))
		quote.block(mapped(slices.Collect(strings.Lines(shortened(said.note, longestNote))), func(line string) string {
			return joined(" ", ">", prose(strings.TrimRight(line, "\r\n")))
		})...)
		return strings.TrimSuffix(quote.String(), "\n")
	})
	shown := fitting(quotes, 2*longestPart)
	for _, quote := range shown {
		doc.block(quote)
	}
	if more := len(quotes) - len(shown); more > 0 {
		doc.block("The review log has " + model.Plural(more, "more decision") + " on these fixtures.")
	}
}

func fixtureTable(doc *document, cases []*compare.Case) {
	var rows [][]string
	room := longestPart
	for i, k := range cases {
		row := []string{code(k.Fixture.ID), k.Fixture.Revision.String(), code(k.Fixture.Digest.String())}
		if room -= 2*len(row[0]) + len(row[1]) + len(row[2]); room < 0 {
			rows = append(rows, []string{"and " + counted(len(cases)-i, "more"), "", ""})
			break
		}
		rows = append(rows, row)
	}
	doc.table([]string{"Fixture", "Revision", "Digest"}, rows)
}

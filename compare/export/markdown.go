package export

import (
	"io"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/model"
)

// Markdown writes what [Text] does as the summary of a CI job.
func Markdown(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	d := new(document)
	glyph := "❌"
	if c.Verdict() == model.Pass {
		glyph = "✅"
	}
	d.block("## " + glyph + " " + string(c.Verdict()) + ": " + prose(suiteOf(c)))
	d.list(mapped(reasons(c), prose)...)
	d.facts("Corpus", code(c.Corpus.Digest.Short()), overview(c, reviews))
	if c.Baseline != nil {
		d.block("### Since " + prose(suiteOf(c.Baseline)))
		d.facts("Change", "Fixtures", changes(c))
	}
	if len(c.Findings) > 0 {
		d.block("### About the run")
		d.facts("Rule", "Finding", runFindings(c))
	}
	if len(c.Causes) > 0 {
		d.causes(c, reviews)
	}
	_, err := d.WriteTo(w)
	return err
}

func (d *document) facts(labels, texts string, facts []fact) {
	d.table([]string{labels, texts}, mapped(facts, func(f fact) []string { return []string{prose(f.label), prose(f.text)} }))
}

func (d *document) causes(c *compare.Comparison, reviews *compare.Reviews) {
	// Enough for a look, and far from the 1 MiB that GitHub takes.
	const mostListed, longestLine = 10, 300
	shown, moreCauses := firstOf(c.Causes, mostCauses)
	d.block("### " + model.Plural(len(c.Causes), "cause"))
	d.table([]string{"Fixtures", "What went wrong", "Rule", "Cause"}, mapped(shown, func(cause *compare.Cause) []string {
		return []string{
			model.Number(len(cause.Cases)), joined("; ", prose(cause.Sentence()), progressText(reviews.Tally(cause.Cases, cause))),
			citation(cause.Rule), code(cause.ID),
		}
	}))
	if moreCauses > 0 {
		d.block("And " + counted(moreCauses, "more causes: `triptych list --causes`"))
	}
	d.block("<details><summary>Fixtures by cause</summary>")
	for _, cause := range shown {
		d.block(code(cause.ID) + " " + prose(cause.Sentence()))
		listed, more := firstOf(cause.Cases, mostListed)
		items := mapped(listed, func(k *compare.Case) string {
			return joined(": ", code(k.Fixture.ID), code(ansi.Truncate(model.Escape(cause.Example(k)), longestLine, "…")))
		})
		if more > 0 {
			items = append(items, "and "+counted(more, "more: ")+code("triptych list --cause "+cause.ID))
		}
		d.list(items...)
	}
	d.block("</details>")
}

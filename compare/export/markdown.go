package export

import (
	"io"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// Markdown writes what [Text] does, as the summary of a CI job.
func Markdown(w io.Writer, c *compare.Comparison, reviews *compare.Reviews) error {
	const maxExamples = 10 // keeps far below the 1 MiB that GitHub takes
	summary := view.Summarize(c, reviews, maxExamples)
	glyph := "❌"
	if summary.Verdict == model.Pass {
		glyph = "✅"
	}
	var d document
	d.block("## " + glyph + " " + string(summary.Verdict) + ": " + prose(summary.Suite))
	d.list(lists.Map(summary.Reasons, prose)...)
	d.facts("Corpus", code(summary.Digest), summary.Totals)
	if len(summary.Changes) > 0 {
		d.block("### Since " + prose(summary.Baseline))
		d.facts("Change", "Fixtures", summary.Changes)
	}
	if len(summary.Findings) > 0 {
		d.block("### About the run")
		d.facts("Rule", "Finding", summary.Findings)
	}
	if len(summary.Causes) > 0 {
		d.causes(summary.Causes, summary.MoreCauses)
	}
	_, err := d.WriteTo(w)
	return err
}

func (d *document) facts(labelHead, textHead string, facts []view.Fact) {
	d.table([]string{labelHead, textHead}, lists.Map(facts, func(f view.Fact) []string { return []string{prose(f.Label), prose(f.Text)} }))
}

func (d *document) causes(causes []view.Cause, moreCauses int) {
	const maxExampleWidth = 300
	d.block("### " + model.Plural(len(causes)+moreCauses, "cause"))
	d.table([]string{"Fixtures", "What went wrong", "Rule", "Cause"}, lists.Map(causes, func(cause view.Cause) []string {
		return []string{model.Number(cause.Fixtures), lists.Join("; ", prose(cause.Sentence), cause.Review), cause.Rule, code(cause.ID)}
	}))
	if moreCauses > 0 {
		d.block("And " + lists.Count(moreCauses, "more causes: `triptych list --causes`"))
	}
	d.block("<details><summary>Fixtures by cause</summary>")
	for _, cause := range causes {
		d.block(code(cause.ID) + " " + prose(cause.Sentence))
		items := lists.Map(cause.Examples, func(example view.Fact) string {
			return lists.Join(": ", code(example.Label), code(ansi.Truncate(model.Escape(example.Text), maxExampleWidth, "…")))
		})
		if more := cause.Fixtures - len(items); more > 0 {
			items = append(items, "and "+lists.Count(more, "more: ")+code("triptych list --cause "+cause.ID))
		}
		d.list(items...)
	}
	d.block("</details>")
}

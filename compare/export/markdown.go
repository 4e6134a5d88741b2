package export

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// Markdown writes what [Text] does, as the summary of a CI job.
func Markdown(w io.Writer, c *compare.Comparison, reviews *compare.Reviews, gate *view.GateSummary) error {
	const maxExamples = 10 // keeps far below the 1 MiB that GitHub takes
	summary := view.Summarize(c, reviews, maxExamples)
	var d document
	if gate == nil {
		d.block("## " + glyph(summary.Verdict == model.Pass) + " " + string(summary.Verdict) + ": " + prose(summary.Suite))
	} else {
		d.gate(gate, summary.Baseline)
		// Only the gate has a glyph, so that a reader at a glance sees one result.
		d.block("## Verdict on " + prose(summary.Suite) + ": " + string(summary.Verdict))
	}
	d.list(lists.Map(summary.Reasons, prose)...)
	d.facts("Corpus", code(summary.Digest), summary.Totals)
	if gate == nil {
		d.changes(summary.Baseline, summary.Changes)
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

func glyph(isGood bool) string {
	if isGood {
		return "✅"
	}
	return "❌"
}

func (d *document) gate(gate *view.GateSummary, baseline string) {
	d.block("## " + glyph(gate.Passed) + " " + gate.Result + ": " + prose(gate.Headline))
	d.block(prose(gate.Note))
	d.list(lists.Map(gate.Reasons, func(reason view.GateReason) string {
		return strings.Join(append([]string{quoted(reason.Fact)}, lists.Map(reason.Notes, quoted)...), "\n  - ")
	})...)
	d.changes(baseline, gate.Changes)
}

// quoted returns a sentence with the answer or the command that it leads to.
func quoted(f view.Fact) string {
	return lists.Join(": ", shortProse(f.Label), code(truncate(f.Text, maxLineBytes)))
}

func (d *document) changes(baseline string, changes []view.Fact) {
	if len(changes) > 0 {
		d.block("### Since " + prose(baseline))
		d.facts("Change", "Fixtures", changes)
	}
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

// document builds GitHub-flavoured Markdown. Its methods take Markdown, so text
// from files must first pass through [prose] or [code].
type document struct{ bytes.Buffer }

// block writes lines as one block, separated from the last by an empty line.
func (d *document) block(lines ...string) {
	if len(lines) > 0 && d.Len() > 0 {
		d.WriteByte('\n')
	}
	for _, line := range lines {
		d.WriteString(line + "\n")
	}
}

// truncate cuts text from a file to about so many bytes, and says how much it left out.
func truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	kept := strings.ToValidUTF8(text[:limit], "")
	return kept + "… (" + model.Plural(utf8.RuneCountInString(text[len(kept):]), "more character") + ")"
}

func (d *document) list(items ...string) {
	d.block(lists.Map(items, func(item string) string { return "- " + item })...)
}

func (d *document) table(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	line := func(cells []string) string {
		// A bar ends a cell even within a code span.
		return "| " + strings.Join(lists.Map(cells, func(cell string) string { return strings.ReplaceAll(cell, "|", `\|`) }), " | ") + " |"
	}
	d.block(append([]string{line(header), strings.Repeat("|---", len(header)) + "|"}, lists.Map(rows, line)...)...)
}

// fenced takes lines that are already safe for a terminal.
func (d *document) fenced(language string, lines []string) {
	text := strings.Join(lines, "\n")
	fence := backticks(text, 3)
	d.block(fence+language, text, fence)
}

// backticks returns a run of them that is longer than any in text.
func backticks(text string, length int) string {
	run := 0
	for _, c := range []byte(text) {
		run++
		if c != '`' {
			run = 0
		}
		length = max(length, run+1)
	}
	return strings.Repeat("`", length)
}

// code returns any text as a code span.
func code(text string) string {
	if text = model.Escape(text); text == "" {
		return ""
	}
	ticks := backticks(text, 1)
	if strings.Trim(text, "` ") != text {
		text = " " + text + " " // a reader takes one space off each end
	}
	return ticks + text + ticks
}

var (
	harmlessWord = regexp.MustCompile(`^[\pL\pN\-.,;'"()/?%§…·]*:?$`)
	autolink     = regexp.MustCompile(`(?i)www\.`)
	// listMarker matches what would begin a list or a rule at the start of a line.
	listMarker = regexp.MustCompile(`^(\d*)([.)-])(-*(?: |$))`)
)

// prose returns any text as running text. A word that could be markup becomes a
// code span: a backslash would not stop a host from making a link, an emoji or
// a mention of it.
func prose(text string) string {
	line := strings.Join(lists.Map(strings.Fields(model.Escape(text)), func(word string) string {
		if harmlessWord.MatchString(word) && !autolink.MatchString(word) {
			return word
		}
		bare := strings.TrimRight(word, ",;:")
		if bare == "" {
			bare = word
		}
		return code(bare) + word[len(bare):]
	}), " ")
	return listMarker.ReplaceAllString(line, `$1\$2$3`)
}

var webAddress = regexp.MustCompile(`^https?://[!#-;=?-\[\]_a-z~]+$`)

// link makes a link of a web address, and of nothing else.
func link(address string) string {
	if webAddress.MatchString(address) {
		return "<" + address + ">"
	}
	return code(address)
}

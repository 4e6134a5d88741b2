package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// Screen is where text is going. The zero Screen is a file or a pipe.
type Screen struct {
	// Width is where lines wrap; 0 turns wrapping off.
	Width  int
	Colour bool
}

// Text writes the verdict and its reasons, the totals, and the biggest causes with a few
// fixtures each. Its length does not grow with the failures. A gate, unless it is nil, comes first.
func Text(w io.Writer, c *compare.Comparison, reviews *compare.Reviews, gate *view.GateSummary, screen Screen) error {
	const maxExamples = 3
	summary := view.Summarize(c, reviews, maxExamples)
	p := textWriter{bufio.NewWriter(w), screen}
	if gate != nil {
		p.gate(gate, summary.Baseline)
	}
	verdict := p.badge(string(summary.Verdict), summary.Verdict == model.Pass)
	p.line(verdict, p.paint(bold, summary.Suite)+"  "+p.paint(dim, "corpus "+summary.Digest))
	for _, reason := range summary.Reasons {
		p.line("    - ", model.Escape(reason))
	}
	p.line("", "")
	p.facts(summary.Totals)
	if gate == nil {
		p.changes(summary.Baseline, summary.Changes)
	}
	if len(summary.Findings) > 0 {
		p.heading("About the run")
		p.facts(summary.Findings)
	}
	if len(summary.Causes) > 0 {
		p.causes(summary.Causes, summary.MoreCauses)
		// The verdict is repeated, since by now the top has scrolled away.
		p.line(verdict, model.Escape(lists.Join("; ", summary.Reasons[0], view.Caveat(c))))
		p.line("      ", p.paint(dim, "For more: triptych show ID, triptych list --cause ID"))
	}
	return p.out.Flush()
}

// The terminal's own colours suit its background, whichever that is.
var (
	bold  = ansi.Style{}.Bold()
	dim   = ansi.Style{}.Faint()
	red   = ansi.Style{}.Bold().ForegroundColor(ansi.Red)
	green = ansi.Style{}.Bold().ForegroundColor(ansi.Green)
	cyan  = ansi.Style{}.ForegroundColor(ansi.Cyan)
)

type textWriter struct {
	out *bufio.Writer
	Screen
}

// paint escapes text, and styles it where the screen has colour.
func (p textWriter) paint(style ansi.Style, text string) string {
	if text = model.Escape(text); p.Colour && text != "" {
		return style.Styled(text)
	}
	return text
}

// line writes escaped text after a lead, and wraps it to hang beneath itself.
// It breaks only at spaces, where the libraries would also cut an id at a hyphen.
func (p textWriter) line(lead, text string) {
	indent := ansi.StringWidth(lead)
	column := indent
	p.out.WriteString(lead)
	for i, word := range strings.Split(text, " ") {
		width := ansi.StringWidth(word)
		if i > 0 && p.Width > 0 && column+1+width > p.Width {
			p.out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		} else if i > 0 {
			p.out.WriteByte(' ')
			column++
		}
		p.out.WriteString(word)
		column += width
	}
	p.out.WriteByte('\n')
}

func (p textWriter) noteNormalized(corpus *model.Corpus) {
	if corpus.IsNormalized() {
		p.line("", corpus.NormalizedNote())
	}
}

func (p textWriter) heading(title string) {
	p.line("", "")
	p.line("", p.paint(bold, title))
}

// badge returns the lead of a line that gives a result.
func (p textWriter) badge(result string, isGood bool) string {
	if isGood {
		return p.paint(green, result) + "  "
	}
	return p.paint(red, result) + "  "
}

func (p textWriter) gate(gate *view.GateSummary, baseline string) {
	badge := p.badge(gate.Result, gate.Passed)
	p.line(badge, p.paint(bold, gate.Headline))
	p.line(strings.Repeat(" ", ansi.StringWidth(badge)), model.Escape(gate.Note))
	if len(gate.Reasons) > 0 {
		p.line("", "")
	}
	for _, reason := range gate.Reasons {
		for _, line := range reason.Lines() {
			p.out.WriteString("  " + model.Escape(line) + "\n") // unwrapped, so that a command can be copied
		}
	}
	p.changes(baseline, gate.Changes)
	p.line("", "")
}

func (p textWriter) changes(baseline string, changes []view.Fact) {
	if len(changes) > 0 {
		p.heading("Since " + baseline)
		p.facts(changes)
	}
}

// facts sets labels in a column, and a label that repeats only once.
func (p textWriter) facts(facts []view.Fact) {
	width := 0
	for _, f := range facts {
		width = max(width, ansi.StringWidth(f.Label))
	}
	for i, f := range facts {
		if i > 0 && f.Label == facts[i-1].Label {
			f.Label = ""
		}
		p.line("  "+p.paint(dim, f.Label)+strings.Repeat(" ", width-ansi.StringWidth(f.Label)+2), model.Escape(f.Text))
	}
}

func (p textWriter) causes(causes []view.Cause, moreCauses int) {
	p.heading(model.Plural(len(causes)+moreCauses, "cause"))
	width := len(model.Number(causes[0].Fixtures)) + 2
	margin := strings.Repeat(" ", width+2)
	for _, cause := range causes {
		p.line(p.paint(red, fmt.Sprintf("%*s", width, model.Number(cause.Fixtures)))+"  ", p.paint(bold, cause.Sentence))
		p.line(margin, p.paint(dim, lists.Join(" · ", "cause "+cause.ID, cause.Rule, cause.Parts, cause.Review)))
		for i, example := range cause.Examples {
			if i > 0 && example.Text != "" && example.Text == cause.Examples[i-1].Text {
				example.Text = "likewise"
			}
			p.example(margin+"- ", example.Label, example.Text)
		}
		if more := cause.Fixtures - len(cause.Examples); more > 0 {
			p.line(margin+"  ", p.paint(dim, "and "+lists.Count(more, "more")))
		}
		p.line("", "")
	}
	if moreCauses > 0 {
		p.line(margin, "and "+lists.Count(moreCauses, "more causes: triptych list --causes")+"\n")
	}
}

// example puts the detail beneath the id where the two do not fit on a line.
func (p textWriter) example(lead, id, detail string) {
	id, detail = p.paint(cyan, id), model.Escape(detail)
	if whole := lists.Join("  ", id, detail); p.Width == 0 || detail == "" || ansi.StringWidth(lead+whole) <= p.Width {
		p.line(lead, whole)
		return
	}
	p.line(lead, id)
	p.line(strings.Repeat(" ", len(lead)+2), detail)
}

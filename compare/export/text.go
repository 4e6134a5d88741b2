package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/model"
)

// Screen is where text is going. The zero Screen is a file or a pipe.
type Screen struct {
	// Width is where lines wrap; 0 for nowhere.
	Width  int
	Colour bool
}

// Text writes the verdict and its reasons, the totals, and the biggest causes
// with a few fixtures each. Its length does not grow with the failures.
func Text(w io.Writer, c *compare.Comparison, reviews *compare.Reviews, screen Screen) error {
	p := page{bufio.NewWriter(w), screen}
	badge := red
	if c.Verdict() == model.Pass {
		badge = green
	}
	verdict := p.paint(badge, string(c.Verdict())) + "  "
	p.line(verdict, p.paint(bold, suiteOf(c))+"  "+p.paint(dim, "corpus "+c.Corpus.Digest.Short()))
	why := reasons(c)
	for _, reason := range why {
		p.line("    - ", model.Escape(reason))
	}
	p.line("", "")
	p.facts(overview(c, reviews))
	if c.Baseline != nil {
		p.heading("Since " + suiteOf(c.Baseline))
		p.facts(changes(c))
	}
	if len(c.Findings) > 0 {
		p.heading("About the run")
		p.facts(runFindings(c))
	}
	if len(c.Causes) > 0 {
		p.causes(c, reviews)
		// By now the top has scrolled away.
		p.line(verdict, joined("; ", why[0], model.Escape(partialNote(c))))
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

type page struct {
	out *bufio.Writer
	Screen
}

// paint escapes text, and styles it where the screen has colour.
func (p page) paint(style ansi.Style, text string) string {
	if text = model.Escape(text); p.Colour && text != "" {
		return style.Styled(text)
	}
	return text
}

// line writes escaped text after a lead, and wraps it to hang beneath itself.
// It breaks only at spaces, where the libraries would also cut an id at a hyphen.
func (p page) line(lead, text string) {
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

func (p page) heading(title string) {
	p.line("", "")
	p.line("", p.paint(bold, title))
}

// facts sets labels in a column, and a label that repeats only once.
func (p page) facts(facts []fact) {
	width := 0
	for _, f := range facts {
		width = max(width, ansi.StringWidth(f.label))
	}
	for i, f := range facts {
		if i > 0 && f.label == facts[i-1].label {
			f.label = ""
		}
		p.line("  "+p.paint(dim, f.label)+strings.Repeat(" ", width-ansi.StringWidth(f.label)+2), model.Escape(f.text))
	}
}

func (p page) causes(c *compare.Comparison, reviews *compare.Reviews) {
	p.heading(model.Plural(len(c.Causes), "cause"))
	shown, moreCauses := firstOf(c.Causes, mostCauses)
	width := len(model.Number(len(shown[0].Cases))) + 2
	margin := strings.Repeat(" ", width+2)
	for _, cause := range shown {
		p.line(p.paint(red, fmt.Sprintf("%*s", width, model.Number(len(cause.Cases))))+"  ", p.paint(bold, cause.Sentence()))
		p.line(margin, p.paint(dim, joined(" · ", "cause "+cause.ID, citation(cause.Rule), partsText(cause), progressText(reviews.Tally(cause.Cases, cause)))))
		examples, more := firstOf(cause.Cases, mostExamples)
		last := ""
		for _, k := range examples {
			detail := cause.Example(k)
			if detail == last && detail != "" {
				detail = "likewise"
			} else {
				last = detail
			}
			p.example(margin+"- ", k.Fixture.ID, detail)
		}
		if more > 0 {
			p.line(margin+"  ", p.paint(dim, "and "+counted(more, "more")))
		}
		p.line("", "")
	}
	if moreCauses > 0 {
		p.line(margin, "and "+counted(moreCauses, "more causes: triptych list --causes")+"\n")
	}
}

// example puts the detail beneath the id where the two do not fit on a line.
func (p page) example(lead, id, detail string) {
	id, detail = p.paint(cyan, id), model.Escape(detail)
	if whole := joined("  ", id, detail); p.Width == 0 || detail == "" || ansi.StringWidth(lead+whole) <= p.Width {
		p.line(lead, whole)
		return
	}
	p.line(lead, id)
	p.line(strings.Repeat(" ", len(lead)+2), detail)
}

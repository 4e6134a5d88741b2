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
	p.line(p.paint(badge, string(c.Verdict()))+"  ", p.paint(bold, suiteOf(c))+"  "+p.paint(dim, "corpus "+c.Corpus.Digest.Short()))
	for _, reason := range reasons(c) {
		p.line("      ", model.Escape(reason))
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
func (p page) line(lead, text string) {
	const narrowest = 20
	indent := ansi.StringWidth(lead)
	if p.Width-indent >= narrowest {
		text = strings.ReplaceAll(ansi.Wrap(text, p.Width-indent, ""), "\n", "\n"+strings.Repeat(" ", indent))
	}
	p.out.WriteString(lead + text + "\n")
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
		p.line(margin, p.paint(dim, joined(" · ", "cause "+cause.ID, citation(cause.Rule), progressOf(cause.Cases, reviews))))
		examples, more := firstOf(cause.Cases, mostExamples)
		for _, k := range examples {
			p.example(margin+"- ", k.Fixture.ID, example(cause, k))
		}
		if more > 0 {
			p.line(margin+"  ", p.paint(dim, "and "+counted(more, "more")))
		}
		p.line("", "")
	}
	if moreCauses > 0 {
		p.line(margin, "and "+counted(moreCauses, "more causes: triptych list --causes")+"\n")
	}
	p.facts([]fact{
		{"One fixture", "triptych show " + shellWord(shown[0].Cases[0].Fixture.ID)},
		{"One cause", "triptych list --cause " + shown[0].ID},
	})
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

// shellWord makes an id one argument, and no flag, in a command that someone will paste.
func shellWord(id string) string {
	word := id
	if !model.IsPlainName(strings.NewReplacer(".", "", "/", "", ":", "").Replace(id)) {
		word = "'" + strings.ReplaceAll(id, "'", `'\''`) + "'"
	}
	if strings.HasPrefix(id, "-") {
		return "-- " + word
	}
	return word
}

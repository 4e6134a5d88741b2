package pages

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Title returns a fixture's id and standing, with as much as fits beside corner.
func Title(k *compare.Case, corner paint.Line, width int) paint.Line {
	const leastTitle = 12
	room := width - corner.Width() - 4
	title := paint.Fitting(room, 2, paint.Bold.Text(k.Fixture.ID), look.Class(k.Class), look.Change(k.Change), paint.Doubtful.Text(k.Fixture.RegressionClass))
	if rest := room - title.Width() - 2; rest >= leastTitle {
		title = paint.Spaced(2, title, paint.Dim.Text(k.Fixture.Title).Cut(rest))
	}
	return paint.Spread(paint.Join(paint.Gap(1), title), paint.Join(corner, paint.Gap(1)), width)
}

// Pairs returns "swift ≠ rust" for each pair, or "s≠r" where room is short and initials tell them apart.
func Pairs(c *compare.Comparison, k *compare.Case, width int) paint.Line {
	spell := func(name func(string) string, space string) paint.Line {
		parts := make([]paint.Line, len(c.Pairs))
		for i, pair := range c.Pairs {
			sign, style := look.Pair(k.Pairs[i])
			parts[i] = style.Text(name(k.Sides[pair.First].Implementation) + space + sign + space + name(k.Sides[pair.Second].Implementation))
		}
		return paint.Spaced(1+2*len(space), parts...)
	}
	initial := func(name string) string {
		_, size := utf8.DecodeRuneInString(name)
		return name[:size]
	}
	if whole := spell(func(name string) string { return name }, " "); whole.Width() <= width {
		return whole
	}
	initials := map[string]bool{}
	for _, side := range k.Sides {
		initials[initial(side.Implementation)] = true
	}
	if short := spell(initial, ""); len(initials) == len(k.Sides) && short.Width() <= width {
		return short
	}
	return nil
}

// reason is one thing that is wrong with a fixture, and who did it.
type reason struct {
	class compare.Class
	who   []string
	text  string
}

// reasonsOf reports why a fixture does not pass, leaving out findings that only follow from others.
func reasonsOf(k *compare.Case) []reason {
	var reasons []reason
	add := func(finding compare.Finding, text string) {
		at := slices.IndexFunc(reasons, func(r reason) bool { return r.text == text })
		if at < 0 {
			at, reasons = len(reasons), append(reasons, reason{class: finding.Rule.Class(), text: text})
		}
		if finding.Implementation != "" {
			reasons[at].who = append(reasons[at].who, finding.Implementation)
		}
	}
	if quarantine := k.Findings.Of(compare.Quarantine); quarantine != nil {
		add(*quarantine, causeText(k, *quarantine))
	}
	for i := range k.Sides {
		for _, finding := range k.Sides[i].Findings {
			if text := reasonText(k, &k.Sides[i], finding); text != "" {
				add(finding, text)
			}
		}
	}
	if len(reasons) == 0 {
		for _, finding := range k.Findings {
			add(finding, finding.Message)
		}
	}
	return reasons
}

// reasonText describes what a side did, to follow its name; nothing where another reason tells it.
func reasonText(k *compare.Case, side *compare.Side, finding compare.Finding) string {
	switch finding.Rule {
	case compare.ReportedFailure:
		if len(side.Findings) > 1 {
			return ""
		}
		return "equals the reference, but " + finding.Message
	case compare.ReferenceMismatch:
		if side.Findings.Has(compare.RepeatsDiffer) || k.Class == compare.Quarantined && k.Unanimous() {
			return ""
		}
		return causeText(k, finding)
	case compare.RepeatsDiffer, compare.NotRun, compare.MissingResult:
		return causeText(k, finding)
	case compare.FalsePass:
		return "says PASS, which is not true"
	default:
		return ruleText(finding)
	}
}

// causeText returns the plain sentence of the cause that a finding belongs to, if there is one.
func causeText(k *compare.Case, finding compare.Finding) string {
	for _, cause := range k.Causes {
		if cause.Rule == finding.Rule && (finding.Implementation == "" || slices.Contains(cause.Implementations, finding.Implementation)) {
			return cause.Text
		}
	}
	return ruleText(finding)
}

func ruleText(finding compare.Finding) string {
	return fmt.Sprintf("[%s] %s", finding.Rule, finding.Message)
}

// Why returns the reasons in at most height lines, wrapped as far as that allows.
func Why(k *compare.Case, width, height int) []paint.Line {
	reasons := reasonsOf(k)
	if len(reasons) == 0 {
		return []paint.Line{paint.Join(paint.Gap(1), look.Glyph(compare.Pass), paint.Dim.Text(" every implementation equals the reference"))}
	}
	var lines []paint.Line
	for i, r := range reasons[:min(len(reasons), height)] {
		text := paint.Spaced(1, (look.ClassStyle(r.class) | paint.Bold).Text(model.Series(r.who)), paint.Plain.Text(r.text))
		wrapped := paint.Paragraph(paint.Join(paint.Gap(1), look.Glyph(r.class), paint.Gap(1)), text, width-1)
		if room := max(height-len(lines)-(len(reasons)-i-1), 1); len(wrapped) > room {
			wrapped = append(wrapped[:room-1], paint.Join(wrapped[room-1], paint.Dim.Text("…")))
		}
		lines = append(lines, wrapped...)
	}
	last := &lines[len(lines)-1]
	if hidden := len(reasons) - height; hidden > 0 {
		*last = paint.Spread(*last, paint.Dim.Text(fmt.Sprintf("+%d in Evidence ", hidden)), width)
	} else if hint := paint.Dim.Text(oddOneOut(k)); hint != nil && last.Width()+2+hint.Width() <= width {
		*last = paint.Spread(*last, hint, width)
	}
	return lines
}

func oddOneOut(k *compare.Case) string {
	switch odd := k.OddOneOut(); {
	case odd == "":
		return ""
	case !slices.ContainsFunc(k.Sides, func(s compare.Side) bool { return (s.Class == compare.Pass) != (s.Implementation == odd) }):
		return "only " + odd + " passes "
	default:
		return odd + " is the odd one out "
	}
}

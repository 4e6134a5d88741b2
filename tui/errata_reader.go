package tui

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/pages"
	"triptych/tui/internal/paint"
)

func drawDraftRow(row draftRow, width int) []paint.Line {
	if row.applied != nil {
		return pages.Draw(row.applied.Page(), width)
	}
	return drawDraft(row.draft, width)
}

// drawDraft lays out what the Markdown says, with the differences as early as they can come.
func drawDraft(d *view.Draft, width int) []paint.Line {
	const maxExamples = 10
	head := paint.Bold.Sentence(d.Title(), width)
	for _, remark := range slices.Concat(d.Warnings(), d.Decisions(), d.History()) {
		head = append(head, drawRemark(remark, width)...)
	}
	blocks := [][]paint.Line{head}
	for _, k := range d.Cases[:min(len(d.Cases), maxExamples)] {
		blocks = append(blocks, drawExample(d.Example(k), width))
	}
	if more := len(d.Cases) - maxExamples; more > 0 {
		blocks = append(blocks, paint.Dim.Sentence("and "+model.Plural(more, "more fixture")+"; enter lists them all", width))
	}
	var about []paint.Line
	for _, fact := range d.About() {
		about = append(about, paint.Text(fact).Sentence(width)...)
	}
	return paint.Stack(append(blocks, about)...)
}

func drawRemark(remark view.Remark, width int) []paint.Line {
	line := paint.Spaced(1, paint.Text(remark.Text), paint.Accent.Text(remark.Link))
	if remark.IDs != nil {
		line = paint.Spaced(1, line, paint.Dim.Text("("+model.FirstFew(remark.IDs)+")"))
	}
	return append(line.Sentence(width), drawQuote(slices.Collect(strings.Lines(remark.Quote)), width)...)
}

func drawQuote(text []string, width int) (lines []paint.Line) {
	margin := paint.Faint.Text(" │ ")
	for _, line := range text {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		for _, part := range paint.Plain.Text(line).Wrap(width - margin.Width()) {
			lines = append(lines, paint.Join(margin, part))
		}
	}
	return lines
}

func drawExample(example view.DraftExample, width int) []paint.Line {
	fixture := example.Case.Fixture
	lines := (paint.Accent | paint.Bold).Sentence(fixture.ID, width)
	last := &lines[len(lines)-1]
	*last = paint.Spaced(2, *last, paint.Dim.Text(fixture.Title).Cut(width-last.Width()-3))
	if smaller := example.Smaller; smaller != nil {
		lines = slices.Concat(lines, drawBriefInput("It still shows with this smaller input:", smaller.Fixture, width),
			drawDifferences(smaller, nil, width), paint.Dim.Sentence("The fixture itself gives:", width))
	}
	differences := drawDifferences(example.Case, example.Own, width)
	lines = append(lines, differences...)
	explained := unwrapped(differences)
	for _, text := range slices.Concat(example.Observations, []view.Text{example.Proposal, example.Flaw}) {
		if text != nil && !strings.Contains(explained, text.String()) {
			lines = append(lines, paint.Text(text).Sentence(width)...)
		}
	}
	if len(example.Log) > 0 {
		lines = slices.Concat(lines, paint.Dim.Sentence("The end of its log:", width), drawQuote(example.Log, width))
	}
	if example.Own != nil {
		lines = append(lines, drawBriefInput("Its input:", fixture, width)...)
	}
	if example.Replay != "" {
		lines = append(lines, paint.Spaced(1, paint.Dim.Text("To replay it:"), paint.Accent.Text(example.Replay)).Sentence(width)...)
	}
	return lines
}

// unwrapped returns the words of some lines as one line.
func unwrapped(lines []paint.Line) string {
	var words []string
	for _, line := range lines {
		words = append(words, strings.Fields(line.String())...)
	}
	return strings.Join(words, " ")
}

// drawDifferences sets the reference beside own or, if that is nil, beside every answer.
func drawDifferences(k *compare.Case, own *compare.Answer, width int) []paint.Line {
	options := ShowOptions{Width: width, brief: true}
	if own != nil {
		options.Only = own.Implementation
	}
	lines, _ := printDiff(k, options) // it refuses only a name that is no implementation's
	return lines
}

func drawBriefInput(lead string, fixture *model.Fixture, width int) []paint.Line {
	const maxLines = 12
	input, whole := pages.BriefInput(fixture, width, maxLines)
	if len(input) == 0 {
		return nil
	}
	if !whole {
		input = append(input, paint.Dim.Text(" … the fixture's Input view has the rest"))
	}
	return append(paint.Dim.Sentence(lead, width), input...)
}

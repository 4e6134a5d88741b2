package export

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare/coverage"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

// CoverageFormat names the record that [CoverageJSON] writes.
const CoverageFormat = "triptych.coverage/1"

type coverageRecord struct {
	Format            string              `json:"format"`
	Verdict           model.Status        `json:"verdict"`
	CorpusDigest      model.Digest        `json:"corpusDigest"`
	Normalize         string              `json:"normalize,omitzero"`
	Implementations   []string            `json:"implementations"`
	Total             coverage.Count      `json:"total"`
	Drafts            int                 `json:"drafts"`
	Requirements      []requirementRecord `json:"requirements"`
	Gaps              []coverage.Gap      `json:"gaps"`
	Transitions       []coverage.Row      `json:"transitions"`
	Failures          []coverage.Row      `json:"failures"`
	VersionFamilies   []coverage.Row      `json:"versionFamilies"`
	BoundaryPositions []coverage.Row      `json:"boundaryPositions"`
	RegressionClasses []coverage.Row      `json:"regressionClasses"`
	Types             []coverage.Row      `json:"types"`
}

type requirementRecord struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Query string `json:"query"`
	coverage.Count
	FixtureIDs []string `json:"fixtureIDs"`
}

// CoverageJSON writes the whole table for programs. It holds no wording of Triptych's, so a bundle can be held to all of it.
func CoverageJSON(w io.Writer, table *coverage.Table) error {
	record := coverageRecord{
		Format: CoverageFormat, Verdict: table.Verdict(), CorpusDigest: table.Corpus.Digest, Implementations: table.Corpus.Implementations,
		Normalize: table.Corpus.Normalizer.Program, Total: table.Total, Drafts: table.Drafts, Gaps: table.Gaps,
		Transitions: table.Transitions, Failures: table.Failures, VersionFamilies: table.VersionFamilies,
		BoundaryPositions: table.BoundaryPositions, RegressionClasses: table.RegressionClasses, Types: table.Types,
		Requirements: lists.Map(table.Requirements, func(t coverage.Trace) requirementRecord {
			return requirementRecord{ID: t.ID, Text: t.Text, Query: t.Query, Count: t.Count, FixtureIDs: t.FixtureIDs}
		}),
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), record)
}

// CoverageText writes the counts and then, where they stay on the screen, the requirements and the gaps.
// Unless all is set, a long list of counts is cut short.
func CoverageText(w io.Writer, table *coverage.Table, all bool, screen Screen) error {
	told := view.CoverageOf(table)
	p := coverageWriter{textWriter: textWriter{bufio.NewWriter(w), screen}, all: all}
	p.line("", p.paint(bold, lists.Join(" ", "Coverage of", table.Corpus.Suite, table.Corpus.Version))+"  "+p.paint(dim, "corpus "+table.Corpus.Digest.Short()))
	p.noteNormalized(table.Corpus)
	for _, section := range told.Counts {
		p.counts(section)
	}
	if len(told.Requirements.Rows) > 0 {
		p.sectionHead(told.Requirements.Title)
	}
	for _, row := range told.Requirements.Rows {
		p.row(row, "")
	}
	if len(told.Gaps.Rows) > 0 {
		p.heading(told.Gaps.Title)
	}
	for i, gap := range told.Gaps.Rows {
		p.line("  ", model.Escape(gap.Name.String()))
		if next := i + 1; next == len(told.Gaps.Rows) || told.Gaps.Rows[next].Detail != gap.Detail {
			p.line("    ", p.paint(dim, gap.Detail))
		}
	}
	p.line("", "")
	style := bold
	if table.Verdict() != model.Pass {
		style = red
	}
	p.line("", p.paint(style, "Coverage: "+told.Headline.String()))
	return p.out.Flush()
}

// coverageWriter puts the counts before each name, so that a name of any length leaves them in line.
type coverageWriter struct {
	textWriter
	all bool
}

func (p coverageWriter) sectionHead(title string) {
	p.line("", "")
	p.line(p.paint(dim, "  "+strings.Join(view.CoverageHeads(), "  ")+"  "), p.paint(bold, title))
}

func (p coverageWriter) counts(section view.CoverageSection) {
	const maxRows, maxParts = 50, 20
	p.sectionHead(section.Title)
	rows, more := section.Rows, 0
	if !p.all {
		rows, more = model.Head(rows, maxRows)
	}
	for _, row := range rows {
		p.row(row, "")
		if !p.all && len(row.Parts) > maxParts {
			p.aside("  " + section.PartsOf(row) + ", which --all lists")
			continue
		}
		for _, part := range row.Parts {
			p.row(part, "  ")
		}
	}
	if more > 0 {
		p.aside("and " + model.Number(more) + " more, which --all lists")
	}
}

func (p coverageWriter) row(row view.CoverageRow, indent string) {
	var lead strings.Builder
	for i, head := range view.CoverageHeads() {
		cell := row.Cells[i].String()
		lead.WriteString(strings.Repeat(" ", max(len(head)-ansi.StringWidth(cell), 0)))
		if slices.ContainsFunc(row.Cells[i], func(span view.Span) bool { return span.Tone == view.Bad }) {
			cell = p.paint(red, cell)
		}
		lead.WriteString(cell + "  ")
	}
	p.line("  "+lead.String()+indent, model.Escape(row.Name.String()))
	if row.Detail != "" {
		p.aside(row.Detail)
	}
}

// aside writes a remark beneath the names.
func (p coverageWriter) aside(text string) {
	p.line(strings.Repeat(" ", len(strings.Join(view.CoverageHeads(), "  "))+4), p.paint(dim, text))
}

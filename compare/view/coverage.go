package view

import (
	"slices"
	"strings"

	"triptych/compare/coverage"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// guardsTitle heads the regression classes. Plain "regression" would be taken for an answer that regressed.
const guardsTitle = "Guards against old bugs"

// Coverage tells what a corpus tests. Any of its sections may have no rows.
type Coverage struct {
	Headline           Text
	Requirements, Gaps CoverageSection
	// Counts are only those that have rows.
	Counts []CoverageSection
}

// CoverageSection is a title over rows.
type CoverageSection struct {
	Title string
	Rows  []CoverageRow
	// part is the noun for a part of a row.
	part string
}

// Size counts the section's rows.
func (s CoverageSection) Size() string { return model.Number(len(s.Rows)) }

// PartsOf counts a row's parts, as in "7 fields". It is empty for a row without any.
func (s CoverageSection) PartsOf(row CoverageRow) string {
	if len(row.Parts) == 0 {
		return ""
	}
	return model.Plural(len(row.Parts), s.part)
}

// CoverageRow is one thing that is tested, or should be.
type CoverageRow struct {
	Name Text
	// Cells stand beneath [CoverageHeads]. A gap has none.
	Cells []Text
	// Detail is a sentence that says more.
	Detail string
	// Query selects the row's fixtures.
	Query string
	Parts []CoverageRow
}

// CoverageHeads names the cells of a row.
func CoverageHeads() []string { return []string{"fixtures", "negative", "answers passing"} }

// CoverageOf puts a table into words.
func CoverageOf(table *coverage.Table) Coverage {
	section := func(title, part string, rows []coverage.Row) CoverageSection {
		return CoverageSection{Title: title, part: part, Rows: lists.Map(rows, countedRow)}
	}
	failures := section("Stable failures", "kind", table.Failures)
	for i, row := range table.Failures {
		if len(row.Parts) == 1 && row.Parts[0].Count == row.Count { // the reason alone would say the same again
			failures.Rows[i] = failures.Rows[i].Parts[0]
		}
	}
	counts := []CoverageSection{
		section("Transitions", "", table.Transitions),
		failures,
		section("Version families", "", table.VersionFamilies),
		section("Boundary positions", "", table.BoundaryPositions),
		section(guardsTitle, "", table.RegressionClasses),
		section("Types and fields", "field", table.Types),
	}
	untestedFirst := moveToFront(table.Requirements, func(t coverage.Trace) bool { return t.Fixtures == 0 })
	return Coverage{
		Headline:     coverageHeadline(table),
		Requirements: CoverageSection{Title: "Requirements", Rows: lists.Map(untestedFirst, requirementRow)},
		Gaps:         CoverageSection{Title: "Gaps", Rows: lists.Map(table.Gaps, gapRow)},
		Counts:       slices.DeleteFunc(counts, func(s CoverageSection) bool { return len(s.Rows) == 0 }),
	}
}

// Summary is the coverage as a section about the run. requirementsErr is why the requirements cannot be used, if they cannot.
func (c Coverage) Summary(requirementsErr error) Section {
	section := Section{Title: "Coverage (§18)", Notes: notes(c.Headline)}
	if requirementsErr != nil {
		section.Notes = append(section.Notes, Note{Mark: check(false), Text: Bad.Text(requirementsErr.Error())})
	}
	return section
}

// Page lays the coverage out as tables of up to maxRows each, and counts the rows that it leaves out.
func (c Coverage) Page(maxRows int) (page Page, leftOut int) {
	gaps, leftOut := model.Head(c.Gaps.Rows, maxRows)
	page = Page{
		{Notes: notes(c.Headline)},
		{Title: c.Gaps.Title, Notes: lists.Map(gaps, func(gap CoverageRow) Note { return Note{Text: gap.Name, Detail: Dim.Text(gap.Detail)} })},
	}
	for _, section := range append([]CoverageSection{c.Requirements}, c.Counts...) {
		rows, more := model.Head(coverageLines(section.Rows, ""), maxRows)
		leftOut += more
		if len(rows) > 0 {
			page = append(page, Section{Title: section.Title, Table: Table{Head: heads(append([]string{""}, CoverageHeads()...)...), Rows: rows}})
		}
	}
	return newPage(page...), leftOut
}

// coverageLines returns each row, followed by its parts.
func coverageLines(rows []CoverageRow, indent string) (lines [][]Text) {
	for _, row := range rows {
		name := slices.Concat(Plain.Text(indent), phrases(row.Name, Bad.Text(row.Detail)))
		lines = append(lines, append([]Text{name}, row.Cells...))
		lines = append(lines, coverageLines(row.Parts, indent+"     ")...)
	}
	return lines
}

// coverageHeadline sums a table up in a line.
func coverageHeadline(table *coverage.Table) Text {
	var requirements, drafts Text
	all := model.Plural(len(table.Requirements), "requirement")
	if untested := len(coverage.Untested(table.Requirements)); untested > 0 {
		requirements = Bad.Text("no fixture for " + model.Number(untested) + " of " + all)
	} else if len(table.Requirements) > 0 {
		requirements = Good.Text(all + " traced")
	}
	gaps := Plain.Text("no gap found")
	if len(table.Gaps) > 0 {
		gaps = Unsteady.Text(model.Plural(len(table.Gaps), "gap"))
	}
	if table.Drafts > 0 {
		drafts = Dim.Text(model.Plural(table.Drafts, "draft") + " not counted")
	}
	return join(", ", requirements, words(gaps, Plain.Text("in "+model.Plural(table.Total.Fixtures, "fixture"))), drafts)
}

func countedRow(row coverage.Row) CoverageRow {
	return CoverageRow{Name: Plain.Text(row.Name), Cells: countCells(row.Count), Query: row.Query, Parts: lists.Map(row.Parts, countedRow)}
}

func countCells(count coverage.Count) []Text {
	if count.Fixtures == 0 {
		return []Text{Bad.Text("none"), emptyCell(), emptyCell()}
	}
	negative := emptyCell()
	if count.Negative > 0 {
		negative = Plain.Text(model.Number(count.Negative))
	}
	passing := Dim.Text(Share(count.Passing, count.Answers))
	if count.Passing < count.Answers {
		passing = Bad.Text("only " + Share(count.Passing, count.Answers))
	}
	return []Text{Plain.Text(model.Number(count.Fixtures)), negative, passing}
}

func requirementRow(trace coverage.Trace) CoverageRow {
	text, query := oneLine(trace.Text), oneLine(trace.Query)
	row := CoverageRow{Name: phrases(Plain.Strong(trace.ID), Plain.Text(text)), Cells: countCells(trace.Count), Query: trace.Query}
	if trace.Fixtures == 0 {
		row.Detail = "No fixture with a reference matches: " + query
	}
	return row
}

// oneLine undoes the layout of a string that its file spreads over lines.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func gapRow(gap coverage.Gap) CoverageRow {
	var fault, remedy string
	switch gap.Kind {
	case coverage.LowerRungOnly:
		fault, remedy = "is only ever on a lower rung", "Another failure always comes first. Add a fixture in which it is the only one."
	case coverage.VersionNeverRejected:
		fault, remedy = "is never rejected", "Add a fixture that gives an unsupported version of it, and expects a failure."
	case coverage.NoNegativeFixture:
		fault, remedy = "has no negative fixture", "Add a fixture with an input that this transition must refuse."
	}
	return CoverageRow{Name: words(Unsteady.Text("!"), Plain.Strong(gap.Subject), Plain.Text(fault)), Detail: remedy, Query: gap.Query}
}

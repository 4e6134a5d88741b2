package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/coverage"
	"triptych/compare/query"
	"triptych/compare/view"
	"triptych/tui/internal/paint"
)

// coverageList shows what the corpus tests, in sections that fold.
type coverageList struct {
	paint.List[coverageLine]
	app *app
	// toldCoverage is taken up when first needed. Its told is nil until then.
	toldCoverage
	// toggled holds the sections that the user has folded, and the rows that they have unfolded.
	toggled map[coverageKey]bool
}

// coverageKey identifies a section's heading or, with a query, a row in it.
type coverageKey struct{ section, query string }

// coverageLine is a section's heading at depth 0, a row at 1, or a part of one at 2.
type coverageLine struct {
	view.CoverageRow
	key   coverageKey
	depth int
	// within counts what the line holds, such as "7 fields". It is empty if the line does not fold.
	within string
	isOpen bool
}

func newCoverageList(a *app) *coverageList {
	return &coverageList{app: a, toggled: map[coverageKey]bool{}}
}

func hasCoverage(c *compare.Comparison, evidence Evidence) bool {
	return coverage.Applies(c, evidence.Requirements) || evidence.RequirementsErr != nil
}

func (l *coverageList) refresh() { l.told = nil }

// toldCoverage is the coverage of one comparison.
type toldCoverage struct {
	told *view.Coverage
	// err is why the requirements cannot be used. The counts are shown without them.
	err error
}

// tellCoverage walks every fixture, so a load does it in the background.
func tellCoverage(c *compare.Comparison, evidence Evidence) toldCoverage {
	table, err := coverage.Of(c, evidence.Requirements)
	if err != nil {
		table, _ = coverage.Of(c, nil) // only a requirement can fail it
	} else {
		err = evidence.RequirementsErr
	}
	return toldCoverage{told: new(view.CoverageOf(table)), err: err}
}

func (l *coverageList) workOut() {
	if l.told != nil {
		return
	}
	l.toldCoverage = l.app.loadedCoverage
	if l.app.comparison != l.app.loaded {
		l.toldCoverage = tellCoverage(l.app.comparison, l.app.evidence)
	}
	l.flatten()
}

// summary returns the section of the Run tab.
func (l *coverageList) summary() view.Section {
	if !hasCoverage(l.app.comparison, l.app.evidence) {
		return view.Section{}
	}
	l.workOut()
	return l.told.Summary(l.err)
}

// flatten rebuilds the lines, and keeps the cursor on its own.
func (l *coverageList) flatten() {
	at := l.Current()
	l.Rows = nil
	for _, section := range slices.Concat([]view.CoverageSection{l.told.Gaps, l.told.Requirements}, l.told.Counts) {
		if len(section.Rows) == 0 {
			continue
		}
		key := coverageKey{section: section.Title}
		heading := view.CoverageRow{Name: view.Accent.Strong(section.Title)}
		l.Rows = append(l.Rows, coverageLine{CoverageRow: heading, key: key, within: section.Size(), isOpen: !l.toggled[key]})
		if !l.toggled[key] {
			l.addRows(section, section.Rows, 1)
		}
	}
	l.PointAt(func(line coverageLine) bool { return line.key == at.key && slices.Equal(line.Name, at.Name) })
	l.Move(0)
}

func (l *coverageList) addRows(section view.CoverageSection, rows []view.CoverageRow, depth int) {
	for _, row := range rows {
		key := coverageKey{section.Title, row.Query}
		l.Rows = append(l.Rows, coverageLine{CoverageRow: row, key: key, depth: depth, within: section.PartsOf(row), isOpen: l.toggled[key]})
		if l.toggled[key] {
			l.addRows(section, row.Parts, depth+1)
		}
	}
}

func (l *coverageList) toggle() {
	if line := l.Current(); line.within != "" {
		l.toggled[line.key] = !l.toggled[line.key]
		l.flatten()
	}
}

// leave folds the line at the cursor or, if that is not open, moves to what holds it.
func (l *coverageList) leave() {
	line := l.Current()
	if line.isOpen {
		l.toggle()
		return
	}
	l.seek(-1, line.depth-1)
}

// seek moves in a direction to the next line at a depth, if there is one.
func (l *coverageList) seek(direction, depth int) {
	for at := l.At + direction; at >= 0 && at < len(l.Rows); at += direction {
		if l.Rows[at].depth == depth {
			l.At = at
			return
		}
	}
}

// open lists a row's fixtures, or folds a section.
func (l *coverageList) open() {
	line := l.Current()
	if line.depth == 0 {
		l.toggle()
		return
	}
	q, err := query.Parse(line.Query)
	if err != nil {
		l.app.warn(err.Error())
		return
	}
	l.app.pop()
	l.app.home.showQuery(line.Query, q)
}

func (l *coverageList) actions() []action {
	l.workOut()
	line := l.Current()
	enter := on("list the row's fixtures", l.open, "enter").hinted("fixtures")
	if line.depth == 0 {
		enter = on("fold or unfold the section", l.open, "enter").hinted("fold")
	}
	return slices.Concat([]action{
		enter,
		on("unfold", l.toggle, "right", "l").hinted("unfold").when(line.within != "" && !line.isOpen),
		on("fold, or go to what holds the row", l.leave, "left", "h"),
		on("next section", func() { l.seek(1, 0) }, "]", "tab").named("[ ]").hinted("section"),
		on("previous section", func() { l.seek(-1, 0) }, "[", "shift+tab"),
		on("back", l.app.pop, "esc", "backspace", "C").hinted("back"),
	}, movement(l))
}

// coverageHeaderHeight is that of the title, the rule and the columns' heads.
const coverageHeaderHeight = 3

func (l *coverageList) click(_, y int) {
	if l.Click(y - coverageHeaderHeight) {
		l.open()
	}
}

func (l *coverageList) draw(width, height int) []paint.Line {
	const detailHeight, widest = 2, 100
	l.workOut()
	headline := paint.Text(l.told.Headline)
	if l.err != nil {
		headline = paint.Bad.Text(l.err.Error())
	}
	// On a wide screen, the counts would be too far from their names.
	rowWidth := min(width-2, widest)
	var heads []view.Text
	for _, head := range view.CoverageHeads() {
		heads = append(heads, view.Dim.Text(head))
	}
	header := []paint.Line{
		paint.Spaced(2, paint.Bold.Text(" Coverage"), headline).Cut(width),
		paint.Rule(width),
		withCounts(nil, heads, rowWidth).Indent(1),
	}
	l.Trailing = 0
	if line := l.Current(); line.isOpen {
		l.Trailing = len(line.Parts)
	}
	rows := l.Draw(width, height-coverageHeaderHeight-detailHeight-1, func(line coverageLine, _ int) paint.Line { return line.draw(rowWidth) })
	return slices.Concat(header, rows, []paint.Line{paint.Rule(width)}, paint.Fill(l.Current().detail(width), detailHeight))
}

func (line coverageLine) draw(width int) paint.Line {
	sign := " "
	if line.isOpen {
		sign = "▾"
	} else if line.within != "" {
		sign = "▸"
	}
	name := paint.Join(paint.Gap(2*line.depth), paint.Dim.Text(sign+" "), paint.Text(line.Name))
	return withCounts(paint.Spaced(2, name, paint.Dim.Text(line.within)), line.Cells, width)
}

// detail says what to do about a line, or else gives in full what its row may have cut.
func (line coverageLine) detail(width int) []paint.Line {
	switch {
	case line.Detail != "" && line.Cells == nil:
		return paint.Plain.Sentence(line.Detail, width)
	case line.Detail != "":
		return append(paint.Plain.Sentence(line.Detail, width), paint.Text(line.Name).Sentence(width)...)
	case line.depth == 0:
		return nil
	}
	return paint.Spaced(2, paint.Text(line.Name), paint.Dim.Text("/ "+line.Query)).Sentence(width)
}

// withCounts sets cells to the right of a name, beneath their heads. A narrow window does without the negative fixtures.
func withCounts(name paint.Line, cells []view.Text, width int) paint.Line {
	const widthForAll, negative = 60, 1
	var counts paint.Line
	for i, cell := range cells {
		if i != negative || width >= widthForAll {
			counts = paint.Join(counts, paint.Gap(2), paint.Text(cell).Right(len(view.CoverageHeads()[i])))
		}
	}
	return paint.Join(name.Fit(width-counts.Width()-1), counts)
}

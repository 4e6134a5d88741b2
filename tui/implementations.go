package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// implementationList has a row for each implementation, those that regressed first.
type implementationList struct {
	// The rows are worked out when first drawn.
	paint.List[view.Scorecard]
	app *app
	// at is the implementation that the cursor was on before a refresh.
	at string
}

func (l *implementationList) refresh() {
	if l.Rows != nil {
		l.at = l.Current().Name
		l.Rows = nil
	}
}

func (l *implementationList) count() {
	if l.Rows != nil {
		return
	}
	c, reviews := l.app.loaded, l.app.reviews
	if c != l.app.comparison { // the reviews shown are of one implementation
		reviews = compare.NewReviews(c, l.app.log.decisions)
	}
	l.Rows = view.Scorecards(c, reviews)
	slices.SortStableFunc(l.Rows, func(a, b view.Scorecard) int { return b.Regressed - a.Regressed })
	l.At = max(slices.IndexFunc(l.Rows, func(r view.Scorecard) bool { return r.Name == l.at }), 0)
}

func (l *implementationList) open() { l.app.showOnly(l.Current().Name) }

func (l *implementationList) actions() []action {
	l.count()
	return slices.Concat([]action{
		on("narrow every screen to this implementation", l.open, "enter", "right", "l").hinted("only this one"),
		onCmd("rerun this implementation", func() tea.Cmd { return l.app.rerun(map[string][]string{l.Current().Name: nil}) }, "R").hinted("rerun").when(l.app.canRun()),
		on("show all implementations again", func() { l.app.showOnly("") }, "a").hinted("all").when(l.app.only != ""),
	}, movement(l))
}

func (l *implementationList) click(_, y int) {
	if l.Click(y - 1) {
		l.open()
	}
}

// implementationColumn is a column after the name. Those of the lowest priority give way first.
type implementationColumn struct {
	head            string
	width, priority int
	cell            func(view.Scorecard) paint.Line
}

func (l *implementationList) columns() []implementationColumn {
	c := l.app.loaded
	versionWidth := 0
	for _, row := range l.Rows {
		versionWidth = max(versionWidth, min(len(row.Version), 20))
	}
	count := func(style paint.Style, sign string, n int) paint.Line {
		if n == 0 {
			return paint.Faint.Text("·")
		}
		return style.Text(sign + model.Number(n))
	}
	total := len(c.Cases)
	var columns []implementationColumn
	if versionWidth > 0 {
		columns = append(columns, implementationColumn{"version", max(versionWidth, len("version")), 1, func(r view.Scorecard) paint.Line { return paint.Dim.Text(r.Version) }})
	}
	columns = append(columns,
		implementationColumn{"passing", max(2*len(model.Number(total))+1, len("passing")), 6, func(r view.Scorecard) paint.Line { return paint.Plain.Share(r.Passing, total) }},
		implementationColumn{"", 12, 0, func(r view.Scorecard) paint.Line { return paint.Bar(r.Passing, total, 12, paint.Good) }})
	if c.Baseline != nil {
		columns = append(columns,
			implementationColumn{"regressed", 9, 5, func(r view.Scorecard) paint.Line { return count(paint.Bad, "↓ ", r.Regressed) }},
			implementationColumn{"fixed", 7, 3, func(r view.Scorecard) paint.Line { return count(paint.Good, "↑ ", r.Fixed) }})
	}
	return append(columns,
		implementationColumn{"causes", 6, 2, func(r view.Scorecard) paint.Line { return count(paint.Plain, "", r.Causes) }},
		implementationColumn{"undecided", 9, 4, func(r view.Scorecard) paint.Line { return count(paint.Unsteady, "", r.Undecided) }})
}

func (l *implementationList) draw(width, height int) []paint.Line {
	const wideName = 26
	l.count()
	columns := l.columns()
	names := slices.Sorted(slices.Values(l.app.loaded.Corpus.Implementations))
	longest := len("implementation")
	for _, name := range names {
		longest = max(longest, len(name))
	}
	room := func() int {
		left := width - 4
		for _, column := range columns {
			left -= column.width + 2
		}
		return left
	}
	for len(columns) > 1 && room() < min(longest, wideName) {
		least := slices.MinFunc(columns, func(a, b implementationColumn) int { return a.priority - b.priority })
		columns = slices.DeleteFunc(columns, func(c implementationColumn) bool { return c.priority == least.priority })
	}
	short := newShortener(names, min(longest, room()))
	line := func(name paint.Line, cell func(implementationColumn) paint.Line) paint.Line {
		name = paint.Join(paint.Gap(1), name.Fit(short.width))
		for _, column := range columns {
			name = paint.Join(name, paint.Gap(2), cell(column).Cut(column.width).Right(column.width))
		}
		return name
	}
	heads := line(paint.Dim.Text("implementation"), func(c implementationColumn) paint.Line { return paint.Dim.Text(c.head) })
	return append([]paint.Line{heads.Indent(1)}, l.Draw(width, height-1, func(row view.Scorecard, _ int) paint.Line {
		name := short.of(row.Name)
		if row.Name == l.app.only {
			name = name.With(paint.Bold)
		}
		return line(name, func(c implementationColumn) paint.Line { return c.cell(row) })
	})...)
}

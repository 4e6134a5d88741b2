package export

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/query"
	"triptych/compare/view"
	"triptych/model"
)

// List writes a line for each case. For a pipe the columns are tab-separated
// and always the same; a screen gets a heading, and only the columns in use.
func List(w io.Writer, cases []*compare.Case, reviews *compare.Reviews, screen Screen) error {
	header := []string{"fixture", "class", "who", "regression", "change", "review", "what", "since the baseline"}
	return writeColumns(w, screen, header, lists.Map(cases, func(k *compare.Case) []string {
		who := lists.Map(lists.Filter(k.Answers, func(a *compare.Answer) bool { return !a.Passes() }), query.Term)
		if screen.Width > 0 && view.HasMany(k) && len(who) > 1 {
			who = []string{view.Share(len(who), len(k.Answers))}
		}
		row := []string{k.Fixture.ID, string(k.Class), strings.Join(who, " "), k.Fixture.RegressionClass, string(k.Change), rulingOf(k, reviews), k.Summary()}
		if k.Change != "" {
			row = append(row, strings.Join(changeTerms(k), " "))
		}
		return row
	}))
}

// changeTerms names the answers that changed on their own, as a query would.
func changeTerms(k *compare.Case) (terms []string) {
	for _, change := range []compare.Change{compare.Regressed, compare.Changed, compare.Fixed} {
		terms = append(terms, lists.Map(k.Changed(change), query.ChangeTerm)...)
	}
	return terms
}

// rulingOf is such as "erratum", "stale:erratum" or "partly:wont-fix".
func rulingOf(k *compare.Case, reviews *compare.Reviews) string {
	decided := reviews.Decided(k)
	if len(decided) == 0 {
		return ""
	}
	switch review := reviews.Of(k); {
	case review.State == compare.Fresh && k.Class != compare.Pass:
		return strings.Join(lists.Map(reviews.Tally([]*compare.Case{k}, nil).Rulings, func(r model.Ruling) string { return string(r) }), ",")
	case review.State == compare.Fresh:
		return string(review.Decision.Ruling)
	case review.Decision != nil:
		return string(review.State) + ":" + string(review.Decision.Ruling)
	case decided[0].State == compare.Resolved:
		return "resolved:" + string(decided[0].Decision.Ruling)
	}
	return "partly:" + string(decided[0].Decision.Ruling)
}

// ListCauses writes, as [List] does, a line for each of some causes,
// counting only those cases.
func ListCauses(w io.Writer, causes []*compare.Cause, cases []*compare.Case, reviews *compare.Reviews, screen Screen) error {
	selected := make(map[*compare.Case]bool, len(cases))
	tallies := map[*compare.Cause]compare.Tally{}
	for _, k := range cases {
		selected[k] = true
	}
	for _, cause := range causes {
		tallies[cause] = reviews.Tally(lists.Filter(cause.Cases, func(k *compare.Case) bool { return selected[k] }), cause)
	}
	causes = lists.Filter(causes, func(cause *compare.Cause) bool { return tallies[cause].Total > 0 })
	slices.SortStableFunc(causes, func(a, b *compare.Cause) int { return tallies[b].Total - tallies[a].Total })
	return writeColumns(w, screen, []string{"cause", "fixtures", "reviewed", "rule", "what"}, lists.Map(causes, func(cause *compare.Cause) []string {
		what := cause.Sentence()
		if parts := view.Parts(cause); parts != "" && screen.Width > 0 {
			what += " (" + parts + ")"
		}
		return []string{cause.ID, strconv.Itoa(tallies[cause].Total), strconv.Itoa(tallies[cause].Reviewed), string(cause.Rule), what}
	}))
}

func writeColumns(w io.Writer, screen Screen, header []string, rows [][]string) error {
	p := textWriter{bufio.NewWriter(w), screen}
	if screen.Width == 0 {
		for _, row := range rows {
			p.out.WriteString(strings.Join(lists.Map(row, func(cell string) string { return cmp.Or(model.Escape(cell), "-") }), "\t") + "\n")
		}
		return p.out.Flush()
	}
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row {
			row[i] = model.Escape(cell)
			if cell != "" {
				widths[i] = max(widths[i], len(header[i]), ansi.StringWidth(row[i]))
			}
		}
	}
	aligned := func(row []string) string {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString(cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2))
			}
		}
		return strings.TrimRight(line.String(), " ")
	}
	if len(rows) > 0 {
		p.out.WriteString(p.paint(dim, aligned(header)) + "\n")
	}
	for _, row := range rows {
		p.out.WriteString(aligned(row) + "\n")
	}
	return p.out.Flush()
}

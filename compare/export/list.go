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
	"triptych/compare/query"
	"triptych/model"
)

// List writes a line for each case. For a pipe the columns are tab-separated
// and always the same; a screen gets a heading, and only the columns in use.
func List(w io.Writer, cases []*compare.Case, reviews *compare.Reviews, screen Screen) error {
	header := []string{"fixture", "class", "who", "regression", "change", "review", "what"}
	return writeColumns(w, screen, header, mapped(cases, func(k *compare.Case) []string {
		var who []string
		for i := range k.Sides {
			if side := &k.Sides[i]; side.Class != compare.Pass {
				who = append(who, query.Term(side))
			}
		}
		ruling := ""
		if review := reviews.Of(k); review.State == compare.Stale {
			ruling = "stale:" + string(review.Decision.Ruling)
		} else if review.State == compare.Fresh {
			ruling = string(review.Decision.Ruling)
		}
		return []string{k.Fixture.ID, string(k.Class), strings.Join(who, " "), k.Fixture.RegressionClass, string(k.Change), ruling, k.Summary()}
	}))
}

// ListCauses writes, as [List] does, a line for each cause of the cases,
// counting only those cases.
func ListCauses(w io.Writer, c *compare.Comparison, cases []*compare.Case, reviews *compare.Reviews, screen Screen) error {
	among := map[*compare.Cause][]*compare.Case{}
	for _, k := range cases {
		for _, cause := range k.Causes {
			among[cause] = append(among[cause], k)
		}
	}
	causes := filtered(c.Causes, func(cause *compare.Cause) bool { return len(among[cause]) > 0 })
	slices.SortStableFunc(causes, func(a, b *compare.Cause) int { return len(among[b]) - len(among[a]) })
	return writeColumns(w, screen, []string{"cause", "fixtures", "reviewed", "rule", "what"}, mapped(causes, func(cause *compare.Cause) []string {
		reviewed, total := reviews.Progress(among[cause])
		return []string{cause.ID, strconv.Itoa(total), strconv.Itoa(reviewed), string(cause.Rule), cause.Sentence()}
	}))
}

func writeColumns(w io.Writer, screen Screen, header []string, rows [][]string) error {
	p := page{bufio.NewWriter(w), screen}
	if screen.Width == 0 {
		for _, row := range rows {
			p.out.WriteString(strings.Join(mapped(row, func(cell string) string { return cmp.Or(model.Escape(cell), "-") }), "\t") + "\n")
		}
		return p.out.Flush()
	}
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row {
			if row[i] = model.Escape(cell); cell != "" {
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

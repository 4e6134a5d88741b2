package pages

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Run shows the verdict and everything that is about the run as a whole.
// warnings are those about the review log.
func Run(c *compare.Comparison, conditions []compare.Condition, reviews *compare.Reviews, warnings []string, width int) []paint.Line {
	kinds, compatibility, versions := totalsTable(c.KindTotals, width), conditionLines(c.Corpus, conditions, width), versionTable(c, width)
	if c.Corpus.Imported != nil { // which has one kind and no versions, and can prove nothing
		kinds, compatibility, versions = nil, nil, nil
	}
	return parts(
		paint.Paragraph(paint.Join(paint.Gap(1), look.Verdict(c.Verdict()), paint.Gap(1)), paint.Plain.Text(verdictReason(c)), width-1),
		titled("Findings about the run", findings(c.Findings, width)),
		titled("Review log", reviewNotes(reviews, warnings, width)),
		titled("Pairs", pairTotals(c, width)),
		titled("Regression classes (§14)", totalsTable(c.RegressionTotals, width)),
		titled("Fixture kinds", kinds),
		titled("Compatibility (§19)", compatibility),
		titled("Reports", reportTable(c, width)),
		titled("Versions supported (§13)", versions),
		titled("Performance against budget (§16)", performanceTable(c, width)))
}

func verdictReason(c *compare.Comparison) string {
	var reasons []string
	if failing := len(c.Cases) - c.Totals[compare.Pass]; failing > 0 {
		reasons = append(reasons, fmt.Sprintf("%s of %s not passing", model.Number(failing), model.Plural(len(c.Cases), "fixture")))
	}
	if len(c.Findings) > 0 {
		reasons = append(reasons, model.Plural(len(c.Findings), "finding")+" about the run")
	}
	if len(reasons) == 0 {
		return fmt.Sprintf("%s gave the reference in %s", model.Some(c.Corpus.Implementations), model.Plural(len(c.Cases), "fixture"))
	}
	return model.Series(reasons)
}

func reviewNotes(reviews *compare.Reviews, warnings []string, width int) []paint.Line {
	var lines []paint.Line
	for _, warning := range warnings {
		lines = append(lines, said(paint.Unsteady.Text("!"), "", warning, width)...)
	}
	for _, orphan := range reviews.Orphans {
		text := paint.Spaced(2, paint.Bold.Text(orphan.FixtureID), paint.Unsteady.Text("orphaned, as the answer is gone:"),
			look.Review(orphan.Implementation, compare.Review{Decision: &orphan}))
		lines = append(lines, paint.Paragraph(paint.Dim.Text(" ✎ "), text, width-1)...)
	}
	return lines
}

// pairTotals lists every pair or, of many, those that agree most and least.
func pairTotals(c *compare.Comparison, width int) []paint.Line {
	const ends = 5
	pairs, omitted := c.Pairs, 0
	if len(c.Corpus.Implementations) > look.Handful {
		pairs = slices.SortedStableFunc(slices.Values(pairs), func(a, b compare.Pair) int { return b.Totals[compare.Identical] - a.Totals[compare.Identical] })
		pairs, omitted = slices.Delete(pairs, ends, len(pairs)-ends), len(pairs)-2*ends
	}
	var rows [][]paint.Line
	for i, pair := range pairs {
		if omitted > 0 && i == ends {
			rows = append(rows, []paint.Line{paint.Dim.Text("⋯ " + model.Plural(omitted, "pair") + " between")})
		}
		row := []paint.Line{paint.Plain.Text(pair.Name)}
		for _, state := range compare.PairStates() {
			var cell paint.Line
			if sign, style := look.Pair(state); pair.Totals[state] > 0 {
				cell = style.Text(sign + " " + model.Number(pair.Totals[state]) + " " + string(state))
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return paint.Table(width, rows...)
}

func totalsTable[K ~string](totals map[K]compare.Totals, width int) []paint.Line {
	const nameAndShare = 30
	var rows [][]paint.Line
	for _, group := range slices.Sorted(maps.Keys(totals)) {
		rows = append(rows, []paint.Line{paint.Plain.Text(string(group)), look.Passing(totals[group]), look.Totals(totals[group], width-nameAndShare)})
	}
	return paint.Table(width, rows...)
}

func conditionLines(corpus *model.Corpus, conditions []compare.Condition, width int) []paint.Line {
	var lines []paint.Line
	for _, condition := range conditions {
		lines = append(lines, said(look.Check(condition.Met), "", condition.Title, width)...)
		lines = append(lines, paint.Paragraph(paint.Gap(3), paint.Spaced(1, paint.Dim.Text(condition.Why), caveat(condition)), width-1)...)
	}
	if reasons := corpus.WhyUnofficial(); len(reasons) > 0 {
		return append(lines, sentence(paint.Unsteady, "This corpus is not official, so it cannot prove compatibility: "+strings.Join(reasons, "; ")+".", width)...)
	}
	return append(lines, sentence(paint.Dim, "Meeting all seven shows interoperability only. It is no approval for production.", width)...)
}

func caveat(condition compare.Condition) paint.Line {
	if text := condition.Caveat(); text != "" {
		return paint.Unsteady.Text("(" + text + ")")
	}
	return nil
}

func reportTable(c *compare.Comparison, width int) []paint.Line {
	rows := [][]paint.Line{paint.Heads("", "version", "says", "environment", "file")}
	for _, name := range c.Corpus.Implementations {
		reports := c.ReportsOf(name)
		if len(reports) == 0 {
			rows = append(rows, []paint.Line{paint.Bold.Text(name), nil, paint.Bad.Text("no report"), nil, nil})
		}
		for _, report := range reports {
			rows = append(rows, []paint.Line{paint.Bold.Text(name), paint.Plain.Text(report.Implementation.Version),
				look.Truth(report.Status == model.Pass).Text(string(report.Status)), paint.Plain.Text(report.Environment.ID), paint.Dim.Text(report.Path)})
		}
	}
	for column := len(rows[0]) - 1; column > 0; column-- {
		if !slices.ContainsFunc(rows[1:], func(row []paint.Line) bool { return len(row[column]) > 0 }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return paint.Table(width, rows...)
}

func versionTable(c *compare.Comparison, width int) []paint.Line {
	table := newAnswerTable(c.Cases[0], paint.Heads("profile", "requires")...)
	for _, profile := range slices.Sorted(maps.Keys(c.Corpus.Profiles)) {
		required := c.Corpus.Profiles[profile]
		table.add(func(a *compare.Answer) paint.Line { return support(c.ReportsOf(a.Implementation), profile, required) },
			paint.Plain.Text(profile), paint.Dim.Text(strings.Join(model.Versions{}.Lacking(required), ", ")))
	}
	return table.draw(width)
}

func support(reports []*model.Report, profile string, required model.Versions) paint.Line {
	cell := paint.Bad.Text("✗ unclaimed")
	for _, report := range reports {
		if !report.Claims(profile) {
			continue
		}
		if lacking := report.VersionSupport.Lacking(required); len(lacking) > 0 {
			return paint.Bad.Text("✗ lacks " + strings.Join(lacking, ", "))
		}
		cell = look.Check(true)
	}
	return cell
}

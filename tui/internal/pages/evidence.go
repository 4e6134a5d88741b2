package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Evidence shows every finding, and what equality leaves out.
func Evidence(c *compare.Comparison, k *compare.Case, review compare.Review, width int) []paint.Line {
	var decision []paint.Line
	if review.Decision != nil {
		decision = paint.Paragraph(paint.Gap(1), look.Review(review), width-1)
	}
	return parts(
		titled("Findings", findings(k.Findings, width)), titled("Decision", decision),
		titled("Left out of equality (§7)", paint.Table(width, evidenceRows(c, k)...)),
		titled("Fixture", paint.Table(width, fixtureRows(k.Fixture)...)))
}

func findings(list compare.Findings, width int) []paint.Line {
	const most = 200
	var lines []paint.Line
	for _, finding := range list[:min(len(list), most)] {
		class := cmp.Or(finding.Rule.Class(), compare.Failed)
		text := paint.Spaced(2, look.ClassStyle(class).Text(string(finding.Rule)), paint.Bold.Text(finding.Implementation),
			paint.Spaced(1, paint.Plain.Text(finding.Message), paint.Dim.Text(finding.Rule.Section())))
		lines = append(lines, paint.Paragraph(paint.Join(paint.Gap(1), look.Glyph(class), paint.Gap(1)), text, width-1)...)
	}
	if len(list) > most {
		lines = append(lines, paint.Dim.Text("   and "+model.Number(len(list)-most)+" more, which check --format json lists"))
	}
	return lines
}

func evidenceRows(c *compare.Comparison, k *compare.Case) [][]paint.Line {
	rows := [][]paint.Line{perSide(k, sideName, nil)}
	add := func(name string, cell func(*model.Result) paint.Line) {
		row := perSide(k, func(side *compare.Side) paint.Line {
			if side.Result == nil {
				return nil
			}
			return cell(side.Result)
		})
		if slices.ContainsFunc(row, func(cell paint.Line) bool { return len(cell) > 0 }) {
			rows = append(rows, append(paint.Heads(name), row...))
		}
	}
	text := func(name string, of func(*model.Report) string) {
		add(name, func(r *model.Result) paint.Line { return paint.Plain.Text(of(r.Report)) })
	}
	add("time", func(r *model.Result) paint.Line { return measured(compare.Measures(k.Fixture, r)[0]) })
	if ratios := c.Ratios(k); ratios != nil {
		rows = append(rows, append(paint.Heads("time ratio"), ratioCells(ratios)...))
	}
	add("memory", func(r *model.Result) paint.Line { return measured(compare.Measures(k.Fixture, r)[1]) })
	add("diagnostics", func(r *model.Result) paint.Line { return diagnostics(c.Corpus, r) })
	text("version", func(r *model.Report) string { return r.Implementation.Version })
	text("environment", func(r *model.Report) string { return r.Environment.ID })
	text("runner", func(r *model.Report) string { return strings.TrimSpace(r.Runner.Name + " " + r.Runner.Mode) })
	text("limits", func(r *model.Report) string { return properties(r.Runner.Limits) })
	text("report", func(r *model.Report) string { return r.ID })
	add("result digest", func(r *model.Result) paint.Line { return seal(r.Seal) })
	add("report digest", func(r *model.Result) paint.Line { return seal(r.Report.Seal) })
	return append(rows, perSide(k, func(side *compare.Side) paint.Line {
		places := make([]paint.Line, len(side.Reported))
		for i, result := range side.Reported {
			places[i] = paint.Plain.Text(result.Place())
		}
		return paint.Spaced(1, places...)
	}, paint.Dim.Text("file")))
}

func measured(measure compare.Measure) paint.Line {
	switch used, budget := measure.Amounts(); {
	case measure.Over():
		return paint.Bad.Text("✗ " + used + " of " + budget)
	case used != "" && budget != "":
		return paint.Join(paint.Plain.Text(used), paint.Dim.Text(" of "+budget))
	default:
		return paint.Plain.Text(used)
	}
}

func ratioCells(ratios []float64) []paint.Line {
	cells := make([]paint.Line, len(ratios))
	for i, ratio := range ratios {
		if ratio > 0 {
			cells[i] = paint.Dim.Text(fmt.Sprintf("%.1f×", ratio))
		}
	}
	return cells
}

func diagnostics(corpus *model.Corpus, result *model.Result) paint.Line {
	leaked, tokens := compare.Leaked(corpus, result), make([]paint.Line, len(result.Diagnostics))
	for i, token := range result.Diagnostics {
		if tokens[i] = paint.Plain.Text(token); slices.Contains(leaked, token) {
			tokens[i] = paint.Bad.Text("✗ " + token)
		}
	}
	return paint.Spaced(1, tokens...)
}

func seal(s model.Seal) paint.Line {
	switch {
	case !s.Present:
		return paint.Bad.Text("✗ absent")
	case s.Broken():
		return paint.Bad.Text("✗ " + s.Stated.Short() + ", content " + s.Content.Short())
	}
	return paint.Plain.Text(s.Stated.Short())
}

func properties(all model.Properties) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		pairs = append(pairs, name+"="+all[name])
	}
	return strings.Join(pairs, " ")
}

func fixtureRows(fixture *model.Fixture) [][]paint.Line {
	var rows [][]paint.Line
	for _, fact := range [][2]string{
		{"title", fixture.Title},
		{"revision", fixture.Revision.String()},
		{"decision", fixture.Decision},
		{"kind", string(fixture.Kind)},
		{"regression", fixture.RegressionClass},
		{"tags", strings.Join(fixture.Tags, ", ")},
		{"digest", fixture.Digest.String()},
		{"file", fmt.Sprintf("%s:%d", fixture.Path, fixture.Line)},
	} {
		if fact[1] != "" {
			rows = append(rows, []paint.Line{paint.Dim.Text(fact[0]), paint.Plain.Text(fact[1])})
		}
	}
	return rows
}

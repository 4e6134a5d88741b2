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

// Evidence shows every finding and decision, and what equality leaves out.
func Evidence(k *compare.Case, decided []compare.Decided, width int) []paint.Line {
	var decisions []paint.Line
	for _, line := range Decisions(decided) {
		decisions = append(decisions, paint.Paragraph(paint.Gap(1), line, width-1)...)
	}
	return parts(
		titled("Findings", findings(k.Findings, width)), titled("Decision", decisions),
		titled("Left out of equality (§7)", evidenceTable(k.Comparison(), k).draw(width)),
		titled("Fixture", paint.Table(width, fixtureRows(k.Fixture)...)))
}

func evidenceTable(c *compare.Comparison, k *compare.Case) *answerTable {
	table := newAnswerTable(k, nil)
	add := func(name string, cell func(*model.Result) paint.Line) {
		ofAnswer := func(a *compare.Answer) paint.Line {
			if a.Result == nil {
				return nil
			}
			return cell(a.Result)
		}
		if slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return len(ofAnswer(a)) > 0 }) {
			table.add(ofAnswer, paint.Dim.Text(name))
		}
	}
	text := func(name string, of func(*model.Report) string) {
		add(name, func(r *model.Result) paint.Line { return paint.Plain.Text(of(r.Report)) })
	}
	add("time", func(r *model.Result) paint.Line { return measured(compare.Measures(k.Fixture, r)[0]) })
	if ratios := ratioCells(c.Ratios(k)); len(ratios) > 0 {
		table.add(func(a *compare.Answer) paint.Line { return ratios[slices.Index(k.Answers, a)] }, paint.Dim.Text("time ratio"))
	}
	add("memory", func(r *model.Result) paint.Line { return measured(compare.Measures(k.Fixture, r)[1]) })
	add("diagnostics", func(r *model.Result) paint.Line { return diagnostics(c.Corpus, r) })
	text("version", func(r *model.Report) string { return r.Implementation.Version })
	text("commit", func(r *model.Report) string { return r.Implementation.Commit })
	text("environment", func(r *model.Report) string { return r.Environment.ID })
	text("runner", func(r *model.Report) string { return strings.TrimSpace(r.Runner.Name + " " + r.Runner.Mode) })
	text("limits", func(r *model.Report) string { return properties(r.Runner.Limits) })
	text("report", func(r *model.Report) string { return r.ID })
	add("result digest", func(r *model.Result) paint.Line { return seal(r.Seal) })
	add("report digest", func(r *model.Result) paint.Line { return seal(r.Report.Seal) })
	table.add(func(a *compare.Answer) paint.Line {
		places := make([]paint.Line, len(a.Reported))
		for i, result := range a.Reported {
			places[i] = paint.Plain.Text(result.Place())
		}
		return paint.Spaced(1, places...)
	}, paint.Dim.Text("file"))
	return table
}

func findings(list compare.Findings, width int) []paint.Line {
	const most = 200
	var lines []paint.Line
	list = list.Merged()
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

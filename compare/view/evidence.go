package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Evidence shows a case's faults and decisions, and what equality leaves out.
func Evidence(k *compare.Case, reviews *compare.Reviews) Page {
	return newPage(
		Section{Title: "Findings", Notes: findingNotes(k.Faults())},
		Section{Title: "Decision", Notes: notes(Decisions(k, reviews)...)},
		Section{Title: "Not compared (§7)", Table: evidenceTable(k)},
		Section{Title: "Fixture", Table: fixtureTable(k.Fixture)})
}

func findingNotes(findings compare.Findings) (all []Note) {
	const maxFindings = 200
	for _, f := range findings[:min(len(findings), maxFindings)] {
		class := cmp.Or(f.Rule.Class(), compare.Failed)
		message := words(Plain.Text(f.Message), Dim.Text(f.Rule.Section()))
		all = append(all, Note{Mark: Glyph(class), Text: phrases(ClassTone(class).Text(string(f.Rule)), Plain.Strong(f.Implementation), message)})
	}
	if more := len(findings) - maxFindings; more > 0 {
		all = append(all, Note{Mark: Dim.Text(" "), Text: Dim.Text("and " + model.Number(more) + " more, which check --format json lists")})
	}
	return all
}

func evidenceTable(k *compare.Case) Table {
	table := newAnswerTable(k, nil)
	// add leaves out a row that would be empty.
	add := func(name string, cell func(*compare.Answer) Text) {
		ifAnswered := func(a *compare.Answer) Text {
			if a.Result == nil {
				return nil
			}
			return cell(a)
		}
		if slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return ifAnswered(a) != nil }) {
			table.addRow(ifAnswered, Dim.Text(name))
		}
	}
	addReported := func(name string, value func(*model.Report) string) {
		add(name, func(a *compare.Answer) Text { return Plain.Text(value(a.Result.Report)) })
	}
	add("time", func(a *compare.Answer) Text { return usageOfBudget(compare.Measures(k.Fixture, a.Result)[0]) })
	add("", timeRatio)
	add("memory", func(a *compare.Answer) Text { return usageOfBudget(compare.Measures(k.Fixture, a.Result)[1]) })
	add("diagnostics", diagnostics)
	addReported("version", func(r *model.Report) string { return r.Implementation.Version })
	addReported("commit", func(r *model.Report) string { return r.Implementation.Commit })
	addReported("environment", func(r *model.Report) string { return r.Environment.ID })
	addReported("runner", func(r *model.Report) string { return lists.Join(" ", r.Runner.Name, r.Runner.Mode) })
	addReported("limits", func(r *model.Report) string { return properties(r.Runner.Limits) })
	addReported("report", func(r *model.Report) string { return r.ID })
	add("result digest", resultSeal)
	add("report digest", func(a *compare.Answer) Text { return seal(a.Result.Report.Seal) })
	table.addRow(func(a *compare.Answer) Text {
		return Plain.Text(lists.Join(" ", lists.Map(a.Reported, (*model.Result).Place)...))
	}, Dim.Text("file"))
	return table.table()
}

func diagnostics(a *compare.Answer) Text {
	leaked := compare.Leaked(a.Case.Comparison().Corpus, a.Result)
	return words(lists.Map(a.Result.Diagnostics, func(token string) Text {
		if slices.Contains(leaked, token) {
			return Bad.Text("✗ " + token)
		}
		return Plain.Text(token)
	})...)
}

func resultSeal(a *compare.Answer) Text {
	if a.Result.IsShort() {
		return Dim.Text("in the report's")
	}
	return seal(a.Result.Seal())
}

func seal(s model.Seal) Text {
	switch {
	case !s.Present:
		return Bad.Text("✗ absent")
	case s.Broken():
		return Bad.Text("✗ " + s.Stated.Short() + ", content " + s.Content.Short())
	}
	return Plain.Text(s.Stated.Short())
}

func properties(all model.Properties) string {
	return strings.Join(lists.Map(slices.Sorted(maps.Keys(all)), func(name string) string { return name + "=" + all[name] }), " ")
}

func fixtureTable(fixture *model.Fixture) (table Table) {
	for _, fact := range []Fact{
		{"title", fixture.Title},
		{"revision", fixture.Revision.String()},
		{"decision", fixture.Decision},
		{"kind", string(fixture.Kind)},
		{"regression class", fixture.RegressionClass},
		{"tags", strings.Join(fixture.Tags, ", ")},
		{"digest", fixture.Digest.String()},
		{"file", fmt.Sprintf("%s:%d", fixture.Path, fixture.Line)},
	} {
		if fact.Text != "" {
			table.Rows = append(table.Rows, []Text{Dim.Text(fact.Label), Plain.Text(fact.Text)})
		}
	}
	return table
}

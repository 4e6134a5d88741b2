package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Run shows everything that is about the run as a whole. warnings are those about the review log.
func Run(c *compare.Comparison, conditions []compare.Condition, coverage Section, reviews *compare.Reviews, warnings []string) Page {
	var kinds, compatibility, versions Section
	if c.Corpus.HasInputs() { // without them there is one kind, no version, and nothing to prove
		kinds = Section{Title: "Fixture kinds", Table: totalsTable(c.KindTotals)}
		compatibility = Section{Title: "Compatibility (§19)", Notes: conditionNotes(c.Corpus, conditions)}
		versions = Section{Title: "Versions supported (§13)", Table: versionTable(c)}
	}
	return newPage(
		normalizerSection(c.Corpus),
		Section{Title: "Findings about the run", Notes: findingNotes(c.Findings)},
		Section{Title: "Review log", Notes: reviewNotes(reviews, warnings)},
		coverage,
		Section{Title: "Pairs, in fixtures", Table: pairTable(c)},
		Section{Title: guardsTitle + " (§14), in fixtures", Table: totalsTable(c.RegressionTotals)},
		kinds, compatibility,
		Section{Title: "Reports", Table: reportTable(c)},
		versions, performance(c))
}

// VerdictReason explains the verdict in one line.
func VerdictReason(c *compare.Comparison) string {
	fixtures := model.Plural(len(c.Cases), "fixture")
	var reasons []string
	if failing := len(c.Cases) - c.Totals[compare.Pass]; failing > 0 {
		reasons = append(reasons, fmt.Sprintf("%s of %s not passing", model.Number(failing), fixtures))
	}
	if len(c.Findings) > 0 {
		reasons = append(reasons, model.Plural(len(c.Findings), "finding")+" about the run")
	}
	if len(reasons) == 0 {
		return model.FirstFew(c.Corpus.Implementations) + " gave the reference in " + fixtures
	}
	return model.Series(reasons)
}

func reviewNotes(reviews *compare.Reviews, warnings []string) []Note {
	all := lists.Map(warnings, func(warning string) Note { return Note{Mark: Unsteady.Text("!"), Text: Plain.Text(warning)} })
	if reviews == nil {
		return all
	}
	for _, orphan := range reviews.Orphans {
		text := phrases(Plain.Strong(orphan.FixtureID), Unsteady.Text("orphaned, as the answer is gone:"), decision(orphan.Implementation, compare.Fresh, &orphan))
		all = append(all, Note{Mark: Dim.Text("✎"), Text: text})
	}
	return all
}

// pairTable lists every pair or, of many, those that agree most and least.
func pairTable(c *compare.Comparison) Table {
	const ends = 5
	if len(c.Corpus.Implementations) <= FewImplementations {
		return Table{Rows: lists.Map(c.Pairs, pairRow)}
	}
	pairs := slices.Clone(c.Pairs)
	slices.SortStableFunc(pairs, func(a, b compare.Pair) int { return b.Totals[compare.Identical] - a.Totals[compare.Identical] })
	omitted := Dim.Text("⋯ " + model.Plural(len(pairs)-2*ends, "pair") + " between")
	return Table{Rows: slices.Concat(lists.Map(pairs[:ends], pairRow), [][]Text{{omitted}}, lists.Map(pairs[len(pairs)-ends:], pairRow))}
}

func pairRow(pair compare.Pair) []Text {
	row := []Text{Plain.Text(pair.Name)}
	for _, state := range compare.PairStates() {
		var cell Text
		if count := pair.Totals[state]; count > 0 {
			sign, tone := pairSign(state)
			cell = tone.Text(sign + " " + lists.Count(count, state))
		}
		row = append(row, cell)
	}
	return row
}

func totalsTable[Group ~string](totals map[Group]compare.Totals) Table {
	return Table{Rows: lists.Map(slices.Sorted(maps.Keys(totals)), func(group Group) []Text {
		return []Text{Plain.Text(string(group)), Passing(totals[group]), Totals(totals[group])}
	})}
}

func conditionNotes(corpus *model.Corpus, conditions []compare.Condition) (all []Note) {
	for _, condition := range conditions {
		detail := Dim.Text(condition.Why)
		if caveat := condition.Caveat(); caveat != "" {
			detail = words(detail, Unsteady.Text("("+caveat+")"))
		}
		all = append(all, Note{Mark: check(condition.Met), Text: Plain.Text(condition.Title), Detail: detail})
	}
	if reasons := corpus.WhyUnofficial(); len(reasons) > 0 {
		return append(all, Note{Text: Unsteady.Text("This corpus is not official, so it cannot prove compatibility: " + strings.Join(reasons, "; ") + ".")})
	}
	return append(all, Note{Text: Dim.Text("Meeting all seven shows interoperability only. It is no approval for production.")})
}

func reportTable(c *compare.Comparison) Table {
	table := Table{Head: heads("", "version", "says", "environment", "file")}
	for _, name := range c.Corpus.Implementations {
		reports := c.ReportsOf(name)
		if len(reports) == 0 {
			table.Rows = append(table.Rows, []Text{Plain.Strong(name), nil, Bad.Text("no report"), nil, nil})
		}
		for _, r := range reports {
			status := GoodIf(r.Status == model.Pass).Text(string(r.Status))
			table.Rows = append(table.Rows, []Text{Plain.Strong(name), Plain.Text(r.Implementation.Version), status, Plain.Text(r.Environment.ID), Dim.Text(r.Path)})
		}
	}
	for column := len(table.Head) - 1; column > 0; column-- {
		if slices.ContainsFunc(table.Rows, func(row []Text) bool { return row[column] != nil }) {
			continue
		}
		table.Head = slices.Delete(table.Head, column, column+1)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
	return table
}

func versionTable(c *compare.Comparison) Table {
	table := newAnswerTable(c.Cases[0], heads("profile", "requires")...)
	for _, profile := range slices.Sorted(maps.Keys(c.Corpus.Profiles)) {
		required := c.Corpus.Profiles[profile]
		table.addRow(func(a *compare.Answer) Text { return versionSupport(c.ReportsOf(a.Implementation), profile, required) },
			Plain.Text(profile), Dim.Text(strings.Join(model.Versions{}.Lacking(required), ", ")))
	}
	return table.table()
}

func versionSupport(reports []*model.Report, profile string, required model.Versions) Text {
	cell := Bad.Text("✗ unclaimed")
	for _, report := range reports {
		if !report.Claims(profile) {
			continue
		}
		if lacking := report.VersionSupport.Lacking(required); len(lacking) > 0 {
			return Bad.Text("✗ lacks " + strings.Join(lacking, ", "))
		}
		cell = check(true)
	}
	return cell
}

// performance lists the fixtures that are over budget, and then the other performance fixtures.
func performance(c *compare.Comparison) Section {
	const maxFixtures = 50
	isOver := func(k *compare.Case) bool { return k.Findings.Has(compare.OverBudget) }
	cases := lists.Filter(c.Cases, func(k *compare.Case) bool { return isOver(k) || k.Fixture.Kind == model.Performance })
	if len(cases) == 0 {
		return Section{}
	}
	cases = moveToFront(cases, isOver)
	table := newAnswerTable(cases[0], heads("fixture", "budget")...)
	for _, k := range cases[:min(len(cases), maxFixtures)] {
		addMeasures(table, k)
	}
	section := Section{Title: "Performance against budget (§16)", Table: table.table()}
	if more := len(cases) - maxFixtures; more > 0 {
		section.Notes = notes(Dim.Text("and " + model.Number(more) + " more; filter the fixtures by kind:performance"))
	}
	return section
}

// addMeasures adds a row for each measure that the fixture has a budget for.
func addMeasures(table *answerTable, k *compare.Case) {
	name := Plain.Text(k.Fixture.ID)
	for i, measure := range compare.Measures(k.Fixture, &model.Result{}) {
		_, budget := measure.Amounts()
		if budget == "" {
			continue
		}
		table.addRow(func(column *compare.Answer) Text {
			a := k.Answer(column.Implementation)
			if !a.Ran() {
				return nil
			}
			return usage(compare.Measures(k.Fixture, a.Result)[i])
		}, name, Dim.Text(budget))
		if measure.Name == "time" && k.Comparison().Ratios(k) != nil {
			table.addRow(func(column *compare.Answer) Text { return timeRatio(k.Answer(column.Implementation)) }, nil, nil)
		}
		name = nil
	}
}

// usage returns "80 ms", marked if that is over budget.
func usage(measure compare.Measure) Text {
	used, _ := measure.Amounts()
	if measure.Over() {
		return Bad.Text("✗ " + used)
	}
	return Plain.Text(used)
}

// usageOfBudget returns "80 ms of 50 ms".
func usageOfBudget(measure compare.Measure) Text {
	used, budget := measure.Amounts()
	switch {
	case measure.Over():
		return Bad.Text("✗ " + used + " of " + budget)
	case used != "" && budget != "":
		return words(Plain.Text(used), Dim.Text("of "+budget))
	}
	return Plain.Text(used)
}

// timeRatio returns an answer's time as a multiple of the fastest, or nil if they cannot be compared.
func timeRatio(a *compare.Answer) Text {
	ratios := a.Case.Comparison().Ratios(a.Case)
	at := slices.Index(a.Case.Answers, a)
	if ratios == nil || ratios[at] == 0 {
		return nil
	}
	if ratios[at] == 1 {
		return Dim.Text("fastest")
	}
	return Dim.Text(fmt.Sprintf("%.1f× the fastest", ratios[at]))
}

// normalizerSection shows a corpus's normaliser, if it has one.
func normalizerSection(corpus *model.Corpus) Section {
	if !corpus.IsNormalized() {
		return Section{}
	}
	program := lists.Map(strings.Split(strings.TrimSpace(corpus.Normalizer.Program), "\n"), func(line string) Text {
		return Literal(strings.TrimSuffix(strings.ReplaceAll(line, "\t", "    "), "\r"))
	})
	texts := append([]Text{Unsteady.Text(corpus.NormalizedNote())}, program...)
	return Section{Title: "Normaliser", Notes: notes(append(texts, Dim.Text(corpus.Normalizer.Decision))...)}
}

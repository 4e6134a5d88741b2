package export

import (
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// How much the summaries for people show. The JSON record and list have the rest.
const (
	mostCauses         = 25
	mostExamples       = 3
	mostFindingsOfRule = 3
	mostChanges        = 5
	mostRegressions    = 25
)

// fact is a labelled line, not yet escaped.
type fact struct{ label, text string }

// reasons say why the verdict is what it is.
func reasons(c *compare.Comparison) []string {
	all := model.Plural(len(c.Cases), "fixture")
	var lines []string
	if failing := len(c.Cases) - c.Totals[compare.Pass]; failing > 0 {
		classes := mapped(filtered(compare.Classes(), func(class compare.Class) bool { return class != compare.Pass }),
			func(class compare.Class) string { return counted(c.Totals[class], class) })
		lines = append(lines, model.Number(failing)+" of "+all+" did not pass: "+joined(", ", classes...))
	} else {
		lines = append(lines, all+" passed"+pairsPassed(c))
	}
	if c.IsPartial() {
		lines = append(lines, "the comparison is "+partialNote(c))
	}
	if untrue := filtered(c.Cases, func(k *compare.Case) bool { return k.Findings.Has(compare.FalsePass) }); len(untrue) > 0 {
		lines = append(lines, model.Plural(len(untrue), "fixture")+" with a PASS that is not true")
	}
	if len(c.Findings) > 0 {
		rules := slices.Compact(mapped(c.Findings, func(f compare.Finding) string { return string(f.Rule) }))
		lines = append(lines, model.Plural(len(c.Findings), "finding")+" about the run: "+strings.Join(rules, ", "))
	}
	return lines
}

// overview returns the totals, cut every way.
func overview(c *compare.Comparison, reviews *compare.Reviews) []fact {
	facts := append(standings(c), fact{"Regression", passingBy(c.RegressionTotals)})
	if len(c.KindTotals) > 1 {
		facts = append(facts, fact{"Kinds", passingBy(c.KindTotals)})
	}
	facts = append(facts, fact{"Review", joined(", ", progressText(reviews.Tally(c.Cases, nil)), counted(reviews.CountResolved(), "resolved"), orphansOf(reviews))})
	if why := c.Corpus.WhyUnofficial(); len(why) > 0 && c.Verdict() == model.Pass && !c.IsPartial() {
		facts = append(facts, fact{"Unofficial", "this corpus cannot prove compatibility (§19): " + why[0]})
	}
	return filtered(facts, func(f fact) bool { return f.text != "" })
}

func passingBy[Group ~string](totals map[Group]compare.Totals) string {
	return strings.Join(mapped(slices.Sorted(maps.Keys(totals)), func(group Group) string {
		return string(group) + " " + share(totals[group][compare.Pass], totals[group].Sum())
	}), ", ")
}

func orphansOf(reviews *compare.Reviews) string {
	if reviews == nil || len(reviews.Orphans) == 0 {
		return ""
	}
	ids := mapped(reviews.Orphans, func(d model.Decision) string { return d.FixtureID })
	return counted(len(ids), "orphaned") + " (" + someOf(ids, mostExamples) + ")"
}

func someOf(names []string, most int) string {
	shown, more := firstOf(names, most)
	return joined(" and ", strings.Join(shown, ", "), counted(more, "more"))
}

// runFindings returns the first few findings of each rule, labelled with the rule.
func runFindings(c *compare.Comparison) []fact {
	var facts []fact
	merged := c.Findings.Merged()
	for _, rule := range compare.Rules() {
		shown, more := firstOf(filtered(merged, func(f compare.Finding) bool { return f.Rule == rule }), mostFindingsOfRule)
		for _, finding := range shown {
			facts = append(facts, fact{citation(rule), joined(": ", finding.Implementation, finding.Message)})
		}
		if more > 0 {
			facts = append(facts, fact{citation(rule), "and " + counted(more, "more")})
		}
	}
	return facts
}

// changes names what is not as in the baseline, labelled with how. It gives each
// regressed fixture a line, with who regressed.
func changes(c *compare.Comparison) []fact {
	var facts []fact
	having := func(change compare.Change) []*compare.Case {
		return filtered(c.Cases, func(k *compare.Case) bool { return k.Change == change })
	}
	regressed := having(compare.Regressed)
	shown, more := firstOf(regressed, mostRegressions)
	for _, k := range shown {
		facts = append(facts, fact{counted(len(regressed), compare.Regressed), joined(": ", k.Fixture.ID, model.Some(k.Changed(compare.Regressed).Implementations()))})
	}
	if more > 0 {
		facts = append(facts, fact{counted(len(regressed), compare.Regressed), "and " + counted(more, "more")})
	}
	add := func(change compare.Change, cases []*compare.Case) {
		if len(cases) > 0 {
			facts = append(facts, fact{counted(len(cases), change), someOf(mapped(cases, idOf), mostChanges)})
		}
	}
	for _, change := range compare.Changes() {
		if change != compare.Regressed && change != compare.Same {
			add(change, having(change))
		}
	}
	add("lost", c.Lost)
	if len(facts) == 0 {
		return []fact{{"same", "no fixture has changed"}}
	}
	answers := answerChanges(c)
	if moved := joined(", ", counted(answers[compare.Regressed], compare.Regressed), counted(answers[compare.Fixed], compare.Fixed)); moved != "" {
		facts = slices.Insert(facts, 0, fact{"Answers", moved})
	}
	return facts
}

func answerChanges(c *compare.Comparison) map[compare.Change]int {
	totals := map[compare.Change]int{}
	for _, k := range c.Cases {
		for _, a := range k.Answers {
			totals[a.Change]++
		}
	}
	return totals
}

func pairsPassed(c *compare.Comparison) string {
	if len(c.Pairs) == 0 || slices.ContainsFunc(c.Pairs, func(pair compare.Pair) bool { return pair.Totals[compare.Identical] < len(c.Cases) }) {
		return ""
	}
	return ", with every pair identical"
}

// standings returns each implementation's passes and each pair's agreement or, of many, the range of each.
func standings(c *compare.Comparison) []fact {
	type score struct {
		name  string
		count int
	}
	var passing, identical []score
	for i, name := range c.Corpus.Implementations {
		passing = append(passing, score{name, len(filtered(c.Cases, func(k *compare.Case) bool { return k.Answers[i].Passes() }))})
	}
	for _, pair := range c.Pairs {
		identical = append(identical, score{pair.Name, pair.Totals[compare.Identical]})
	}
	text := func(s score) string { return s.name + " " + share(s.count, len(c.Cases)) }
	summary := func(scores []score, noun string) string {
		if len(scores) <= handful {
			return strings.Join(mapped(scores, text), ", ")
		}
		byCount := func(a, b score) int { return a.count - b.count }
		return model.Plural(len(scores), noun) + ", from " + text(slices.MinFunc(scores, byCount)) + " to " + text(slices.MaxFunc(scores, byCount))
	}
	return []fact{
		{"Builds", someOf(buildsOf(c, c.Corpus.Implementations), handful-1)},
		{"Passing", summary(passing, "implementation")},
		{"Identical", summary(identical, "pair")},
	}
}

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
		lines = append(lines, all+" passed, with every pair identical")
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
	var sides []string
	for i, name := range c.Corpus.Implementations {
		passing := filtered(c.Cases, func(k *compare.Case) bool { return k.Sides[i].Class == compare.Pass })
		sides = append(sides, name+" "+share(len(passing), len(c.Cases)))
	}
	pairs := mapped(c.Pairs, func(pair compare.Pair) string {
		return pair.Name + " " + share(pair.Totals[compare.Identical], len(c.Cases))
	})
	facts := []fact{
		{"Builds", strings.Join(buildsOf(c), ", ")},
		{"Passing", strings.Join(sides, ", ")},
		{"Identical", strings.Join(pairs, ", ")},
		{"Regression", passingBy(c.RegressionTotals)},
	}
	if len(c.KindTotals) > 1 {
		facts = append(facts, fact{"Kinds", passingBy(c.KindTotals)})
	}
	facts = append(facts, fact{"Review", joined(", ", progressOf(c.Cases, reviews), orphansOf(reviews))})
	if why := c.Corpus.WhyUnofficial(); len(why) > 0 && c.Verdict() == model.Pass {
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
	for _, rule := range compare.Rules() {
		shown, more := firstOf(filtered(c.Findings, func(f compare.Finding) bool { return f.Rule == rule }), mostFindingsOfRule)
		for _, finding := range shown {
			facts = append(facts, fact{citation(rule), joined(": ", finding.Implementation, finding.Message)})
		}
		if more > 0 {
			facts = append(facts, fact{citation(rule), "and " + counted(more, "more")})
		}
	}
	return facts
}

// changes names the fixtures that are not as in the baseline, labelled with how.
func changes(c *compare.Comparison) []fact {
	var facts []fact
	add := func(change compare.Change, cases []*compare.Case) {
		if len(cases) > 0 && change != compare.Same {
			facts = append(facts, fact{counted(len(cases), change), someOf(mapped(cases, idOf), mostChanges)})
		}
	}
	for _, change := range compare.Changes() {
		add(change, filtered(c.Cases, func(k *compare.Case) bool { return k.Change == change }))
	}
	add("lost", c.Lost)
	if len(facts) == 0 {
		return []fact{{"same", "no fixture has changed"}}
	}
	return facts
}

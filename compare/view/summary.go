package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Limits on what a summary lists. The JSON record and list have the rest.
const (
	maxCauses         = 25
	maxOrphans        = 3
	maxFindingsOfRule = 3
	maxDiffering      = 3
	maxChanges        = 5
	maxRegressions    = 25
)

// Summary is an account of a run whose length does not grow with the failures.
type Summary struct {
	Verdict model.Status `json:"verdict"`
	Suite   string       `json:"suite"`
	Digest  string       `json:"digest"`
	// Reasons explain the verdict. There is at least one.
	Reasons []string `json:"reasons"`
	Totals  []Fact   `json:"totals"`
	// Baseline names the suite that Changes are relative to. Without one, Changes is empty.
	Baseline string `json:"baseline,omitzero"`
	Changes  []Fact `json:"changes,omitzero"`
	// Findings are those about the run as a whole.
	Findings []Fact `json:"findings,omitzero"`
	// Causes are the biggest, and MoreCauses counts the rest.
	Causes     []Cause `json:"causes,omitzero"`
	MoreCauses int     `json:"moreCauses,omitzero"`
}

// Fact is a labelled line.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Summarize sums up a run, with about maxExamples fixtures for each cause. reviews may be nil.
func Summarize(c *compare.Comparison, reviews *compare.Reviews, maxExamples int) Summary {
	causes, more := model.Head(c.Causes, maxCauses)
	summary := Summary{
		Verdict: c.Verdict(), Suite: Suite(c), Digest: c.Corpus.Digest.Short(), Reasons: verdictReasons(c),
		Totals: totalFacts(c, reviews), Findings: runFindings(c), MoreCauses: more,
		Causes: lists.Map(causes, func(cause *compare.Cause) Cause { return summarizeCause(cause, reviews, maxExamples) }),
	}
	if c.Baseline != nil {
		summary.Baseline = Suite(c.Baseline)
		summary.Changes = changeFacts(c)
	}
	return summary
}

// Suite returns the suite's name and version.
func Suite(c *compare.Comparison) string { return lists.Join(" ", c.Corpus.Suite, c.Corpus.Version) }

// PartialNote says that a comparison leaves out some implementations, or returns "" if it does not.
func PartialNote(c *compare.Comparison) string {
	if !c.IsPartial() {
		return ""
	}
	return "partial and unofficial: only " + model.FirstFew(c.Corpus.Implementations) + " of " +
		model.Plural(len(c.Corpus.Implementations)+len(c.Corpus.Omitted), "implementation")
}

// Caveat says what a reader of the verdict must know: that the comparison is partial, or normalised. It is empty if it is neither.
func Caveat(c *compare.Comparison) string {
	if !c.Corpus.IsNormalized() {
		return PartialNote(c)
	}
	return lists.Join("; ", normalizedNote, PartialNote(c))
}

const normalizedNote = "normalised and unofficial"

// Builds returns each implementation's name with the versions that its reports state.
func Builds(c *compare.Comparison, implementations []string) []string {
	return lists.Map(implementations, func(name string) string {
		versions := lists.Map(c.ReportsOf(name), func(r *model.Report) string { return cmp.Or(r.Implementation.Version, "(no version)") })
		return name + " " + cmp.Or(model.Series(slices.Compact(versions)), "(no report)")
	})
}

// IDs returns the fixture ids of some cases.
func IDs(cases []*compare.Case) []string {
	return lists.Map(cases, func(k *compare.Case) string { return k.Fixture.ID })
}

// verdictReasons explains the verdict.
func verdictReasons(c *compare.Comparison) []string {
	all := model.Plural(len(c.Cases), "fixture")
	var lines []string
	if failing := len(c.Cases) - c.Totals[compare.Pass]; failing > 0 {
		classes := lists.Map(lists.Filter(compare.Classes(), func(class compare.Class) bool { return class != compare.Pass }),
			func(class compare.Class) string { return lists.Count(c.Totals[class], class) })
		lines = append(lines, model.Number(failing)+" of "+all+" did not pass: "+lists.Join(", ", classes...))
	} else {
		lines = append(lines, all+" passed"+pairsPassed(c))
	}
	if c.IsPartial() {
		lines = append(lines, "the comparison is "+PartialNote(c))
	}
	if c.Corpus.IsNormalized() {
		lines = append(lines, "the comparison is "+normalizedNote+": a jq program rewrites every output first")
	}
	if untrue := lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Findings.Has(compare.FalsePass) }); len(untrue) > 0 {
		lines = append(lines, model.Plural(len(untrue), "fixture")+" with a PASS that is not true")
	}
	if len(c.Findings) > 0 {
		rules := slices.Compact(lists.Map(c.Findings, func(f compare.Finding) string { return string(f.Rule) }))
		lines = append(lines, model.Plural(len(c.Findings), "finding")+" about the run: "+strings.Join(rules, ", "))
	}
	return lines
}

// totalFacts returns the totals by implementation, pair, regression class and kind, and the state of the review.
func totalFacts(c *compare.Comparison, reviews *compare.Reviews) []Fact {
	facts := append(standings(c), Fact{"Guards", passingBy(c.RegressionTotals)})
	if varied := lists.Filter(c.Cases, (*compare.Case).PassesDifferently); len(varied) > 0 {
		facts = append(facts, Fact{"Differing", model.Plural(len(varied), "fixture") + " passed with different right answers: " + lists.Sample(IDs(varied), maxDiffering)})
	}
	if len(c.KindTotals) > 1 {
		facts = append(facts, Fact{"Kinds", passingBy(c.KindTotals)})
	}
	facts = append(facts, Fact{"Review", lists.Join(", ", reviewProgress(reviews.Tally(c.Cases, nil)), counted(reviews.CountResolved(), "answer", "resolved"), orphansOf(reviews))})
	if why := c.Corpus.WhyUnofficial(); len(why) > 0 && c.Verdict() == model.Pass && !c.IsPartial() {
		facts = append(facts, Fact{"Unofficial", "this corpus cannot prove compatibility (§19): " + why[0]})
	}
	return lists.Filter(facts, func(f Fact) bool { return f.Text != "" })
}

func passingBy[Group ~string](totals map[Group]compare.Totals) string {
	return strings.Join(lists.Map(slices.Sorted(maps.Keys(totals)), func(group Group) string {
		return string(group) + " " + Share(totals[group][compare.Pass], totals[group].Sum())
	}), ", ")
}

func orphansOf(reviews *compare.Reviews) string {
	if reviews == nil || len(reviews.Orphans) == 0 {
		return ""
	}
	ids := lists.Map(reviews.Orphans, func(d model.Decision) string { return d.FixtureID })
	return counted(len(ids), "decision", "orphaned") + " (" + lists.Sample(ids, maxOrphans) + ")"
}

// runFindings returns the first few findings of each rule, labelled with the rule.
func runFindings(c *compare.Comparison) []Fact {
	var facts []Fact
	merged := c.Findings.Merged()
	for _, rule := range compare.Rules() {
		shown, more := model.Head(lists.Filter(merged, func(f compare.Finding) bool { return f.Rule == rule }), maxFindingsOfRule)
		for _, finding := range shown {
			facts = append(facts, Fact{Citation(rule), lists.Join(": ", finding.Implementation, finding.Message)})
		}
		if more > 0 {
			facts = append(facts, Fact{Citation(rule), "and " + lists.Count(more, "more")})
		}
	}
	return facts
}

// changeFacts lists the fixtures that changed since the baseline, labelled with the change.
// Each regressed fixture gets a line that says who regressed.
func changeFacts(c *compare.Comparison) []Fact {
	var facts []Fact
	having := func(change compare.Change) []*compare.Case {
		return lists.Filter(c.Cases, func(k *compare.Case) bool { return k.Change == change })
	}
	regressed := having(compare.Regressed)
	shown, more := model.Head(regressed, maxRegressions)
	for _, k := range shown {
		facts = append(facts, Fact{counted(len(regressed), "fixture", compare.Regressed), lists.Join(": ", k.Fixture.ID, model.FirstFew(k.Changed(compare.Regressed).Implementations()))})
	}
	if more > 0 {
		facts = append(facts, Fact{counted(len(regressed), "fixture", compare.Regressed), "and " + lists.Count(more, "more")})
	}
	for _, change := range compare.Changes() {
		if change != compare.Regressed && change != compare.Same {
			facts = append(facts, fixtureFacts(having(change), "fixture", change)...)
		}
	}
	facts = slices.Concat(facts, fixtureFacts(c.Lost, "fixture", "lost"), normalizerFacts(c))
	if len(facts) == 0 {
		return []Fact{{"same", "no fixture has changed"}}
	}
	answers := AnswerChanges(c)
	if moved := lists.Join(", ", counted(answers[compare.Regressed], "answer", compare.Regressed), counted(answers[compare.Fixed], "answer", compare.Fixed)); moved != "" {
		facts = append(facts, Fact{"within them", moved})
	}
	return facts
}

// fixtureFacts names the first few of the fixtures that have a change, if there are any.
func fixtureFacts(cases []*compare.Case, unit string, change compare.Change) []Fact {
	if len(cases) == 0 {
		return nil
	}
	return []Fact{{counted(len(cases), unit, change), lists.Sample(IDs(cases), maxChanges)}}
}

func normalizerFacts(c *compare.Comparison) []Fact {
	now := c.Corpus.Normalizer
	if now.Program == c.Baseline.Corpus.Normalizer.Program {
		return nil
	}
	return []Fact{{"normaliser", lists.Join(": ", "changed", now.Decision)}}
}

// counted returns a count with its unit, as in "3 fixtures regressed", or "" for none.
func counted[State ~string](count int, unit string, state State) string {
	if count == 0 {
		return ""
	}
	return model.Plural(count, unit) + " " + string(state)
}

// AnswerChanges counts the answers by their change since the baseline.
func AnswerChanges(c *compare.Comparison) map[compare.Change]int {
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
func standings(c *compare.Comparison) []Fact {
	type score struct {
		name  string
		count int
	}
	var passing, identical []score
	for i, name := range c.Corpus.Implementations {
		passing = append(passing, score{name, lists.CountFunc(c.Cases, func(k *compare.Case) bool { return k.Answers[i].Passes() })})
	}
	for _, pair := range c.Pairs {
		identical = append(identical, score{pair.Name, pair.Totals[compare.Identical]})
	}
	text := func(s score) string { return s.name + " " + Share(s.count, len(c.Cases)) }
	summary := func(scores []score, noun string) string {
		if len(scores) <= FewImplementations {
			return strings.Join(lists.Map(scores, text), ", ")
		}
		byCount := func(a, b score) int { return a.count - b.count }
		return model.Plural(len(scores), noun) + ", from " + text(slices.MinFunc(scores, byCount)) + " to " + text(slices.MaxFunc(scores, byCount))
	}
	return []Fact{
		{"Builds", lists.Sample(Builds(c, c.Corpus.Implementations), FewImplementations-1)},
		{"Passing", summary(passing, "implementation")},
		{"Identical", summary(identical, "pair")},
	}
}

package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Condition is one of the seven that together prove compatibility (§19). Its
// texts are escaped, and so safe to show.
type Condition struct {
	Title string
	Met   bool
	// Why is one line: what shows that it is met, or its first obstacles.
	Why string
	// Obstacles are all that keep it from being met, a sentence each.
	Obstacles []string
	// Untested names what the condition speaks of and no fixture tests.
	Untested []string
}

// Caveat says which of a met condition's topics no fixture tests. It is empty if there are none.
func (c Condition) Caveat() string {
	if !c.Met || len(c.Untested) == 0 {
		return ""
	}
	return "for " + model.Series(c.Untested) + " it holds only because the corpus has no such fixture"
}

// Conditions returns the seven conditions in the specification's order. gaps are
// what keeps the evidence from being complete, which a comparison cannot know.
//
// Where all are met the verdict is PASS. They prove compatibility only on an
// official corpus: see [model.Corpus.WhyUnofficial].
func (c *Comparison) Conditions(gaps []string) []Condition {
	vectors := c.KindTotals[model.Canonicalization].Sum()
	vectorsMatch := "every implementation reproduces or rejects " + model.Plural(vectors, "vector") + " as the reference does"
	if vectors == 0 {
		vectorsMatch = "there is no vector to match"
	}
	regressions := 0
	for _, totals := range c.RegressionTotals {
		regressions += totals.Sum()
	}
	fixtures := model.Plural(len(c.Cases), "fixture")

	regressionsPass := "with " + model.Plural(regressions, "guard") + " against old bugs passing"
	conditions := []Condition{
		condition("Every report is valid and overall PASS",
			"the reports of "+model.Series(c.Corpus.Implementations)+" are sealed, and their PASS is true",
			c.failedReports(), c.runObstacles(validReports),
			c.caseObstacles("with an invalid result", func(k *Case) bool { return k.Class == Invalid }),
			c.caseObstacles("with a false PASS", breaks(FalsePass))),
		condition("Each implementation answers the whole fixture set",
			"one result from each for "+fixtures+", and no other",
			c.omissions(), c.runObstacles(wholeSet),
			c.caseObstacles("with a result missing", breaks(MissingResult)),
			c.caseObstacles("answered more than once", breaks(DuplicateResult))),
		condition("Every projection is identical in every pair",
			model.Plural(len(c.Pairs), "pair")+" identical on "+fixtures,
			c.pairObstacles()),
		condition("Every canonicalization vector matches", vectorsMatch,
			c.caseObstacles("not shown to match", func(k *Case) bool { return isVector(k) && !matchesReference(k) })),
		condition("Every failure, ordering, equality, boundary, invariant and guard fixture matches",
			"every observation is the Reference Result, "+regressionsPass,
			c.caseObstacles("not shown to match", func(k *Case) bool { return !isVector(k) && !matchesReference(k) }),
			c.failedRegressions(), c.runObstacles(sameBehaviour)),
		condition("No fixture is unavailable, unsupported, incomplete, skipped or failed",
			model.Number(c.Totals[Pass])+" of "+fixtures+" pass",
			c.failedClasses()),
		condition("The evidence is complete, for one corpus digest",
			"every item is there, for "+c.Corpus.Digest.String(),
			gaps, c.omissions(), c.parallelRuns(), c.runObstacles(oneCorpus)),
	}
	conditions[3].Untested = c.untested(vectorTopics)
	conditions[4].Untested = c.untested(behaviourTopics)
	conditions[5].Untested = c.untested(budgetTopics)
	return conditions
}

// topic is something that a condition speaks of, and how to tell a fixture that tests it.
type topic struct {
	name  string
	tests func(*model.Fixture) bool
}

var (
	vectorTopics    = []topic{{"canonicalization", func(f *model.Fixture) bool { return f.Kind == model.Canonicalization }}}
	budgetTopics    = []topic{{"performance", func(f *model.Fixture) bool { return f.Kind == model.Performance }}}
	behaviourTopics = []topic{
		{"failures", func(f *model.Fixture) bool { return !f.Expected.StableFailure.IsZero() }},
		{"ordering", func(f *model.Fixture) bool {
			return f.Expected.OrderedValues != nil || len(f.Precedence) > 1 || f.Expected.Artifact.Contains(hasOrder)
		}},
		{"equality", func(f *model.Fixture) bool { return f.Expected.EqualityRelation != "" }},
		{"boundaries", func(f *model.Fixture) bool { return f.Expected.BoundaryPosition != "" }},
		{"regressions", func(f *model.Fixture) bool { return f.RegressionClass != "" }},
	}
)

func (c *Comparison) untested(topics []topic) (names []string) {
	for _, t := range topics {
		if !slices.ContainsFunc(c.Cases, func(k *Case) bool { return t.tests(k.Fixture) }) {
			names = append(names, t.name)
		}
	}
	return names
}

// hasOrder reports whether a node has items whose order could be wrong.
func hasOrder(n *model.Node) bool { return len(n.Items) > 1 }

func condition(title, proof string, groups ...[]string) Condition {
	obstacles := slices.Concat(groups...)
	if len(obstacles) == 0 {
		return Condition{Title: title, Met: true, Why: model.Escape(proof)}
	}
	for i := range obstacles {
		obstacles[i] = model.Escape(obstacles[i])
	}
	const maxShown = 3
	why := strings.Join(obstacles[:min(len(obstacles), maxShown)], "; ")
	if len(obstacles) > maxShown {
		why += "; and " + model.Number(len(obstacles)-maxShown) + " more"
	}
	return Condition{Title: title, Why: why, Obstacles: obstacles}
}

// concern names the condition that a finding about the run blocks.
type concern int

const (
	validReports concern = iota
	wholeSet
	sameBehaviour
	oneCorpus
)

// concerns need not list every rule. Any other blocks validReports, so that none leaves all conditions met.
var concerns = map[Rule]concern{
	ExtraResult: wholeSet, PartialRun: wholeSet, LostFixture: wholeSet, LostImplementation: wholeSet,
	UnexplainedRevision: sameBehaviour,
	CorpusSeal:          oneCorpus, CorpusDigest: oneCorpus,
}

func (c *Comparison) runObstacles(which concern) []string {
	findings := lists.Filter(c.Findings, func(f Finding) bool { return concerns[f.Rule] == which })
	return lists.Map(findings, func(f Finding) string {
		return strings.TrimSpace(f.Implementation+" "+string(f.Rule)) + ": " + f.Message
	})
}

// caseObstacles returns one sentence about the cases that a test holds for, or none.
func (c *Comparison) caseObstacles(what string, holds func(*Case) bool) []string {
	ids := lists.Map(lists.Filter(c.Cases, holds), func(k *Case) string { return k.Fixture.ID })
	if len(ids) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s %s: %s", model.Plural(len(ids), "fixture"), what, model.FirstFew(ids))}
}

func breaks(rule Rule) func(*Case) bool { return func(k *Case) bool { return k.Findings.Has(rule) } }

func isVector(k *Case) bool { return k.Fixture.Kind == model.Canonicalization }

// matchesReference reports whether every answer validly observed the reference.
// An exceeded budget or a leak fails the fixture, but the behaviour still matches.
func matchesReference(k *Case) bool {
	return !slices.ContainsFunc(k.Findings, func(f Finding) bool { return f.Rule == ReferenceMismatch || f.Rule.Class() != Failed })
}

func (c *Comparison) failedReports() []string {
	failed := lists.Filter(c.Reports, func(r *model.Report) bool { return r.Status != model.Pass })
	return lists.Map(failed, func(r *model.Report) string { return r.Path + " says " + string(r.Status) })
}

func (c *Comparison) pairObstacles() []string {
	var obstacles []string
	for _, pair := range c.Pairs {
		if count := pair.Totals[Different]; count > 0 {
			obstacles = append(obstacles, pair.Name+" differs on "+model.Plural(count, "fixture"))
		}
		if count := pair.Totals[PairUnavailable]; count > 0 {
			obstacles = append(obstacles, pair.Name+" cannot be compared on "+model.Plural(count, "fixture"))
		}
	}
	return obstacles
}

func (c *Comparison) failedRegressions() []string {
	return c.caseObstacles("guarding against an old bug and not passing", func(k *Case) bool { return k.Fixture.RegressionClass != "" && k.Class != Pass })
}

func (c *Comparison) failedClasses() []string {
	if len(c.Cases) == 0 {
		return []string{"there is no fixture"}
	}
	var counts []string
	for _, class := range Classes() {
		if class != Pass && c.Totals[class] > 0 {
			counts = append(counts, model.Number(c.Totals[class])+" "+string(class))
		}
	}
	if len(counts) == 0 {
		return nil
	}
	return []string{"of " + model.Plural(len(c.Cases), "fixture") + ", " + model.Series(counts)}
}

func (c *Comparison) omissions() []string {
	if !c.IsPartial() {
		return nil
	}
	return []string{"this comparison leaves out " + model.FirstFew(c.Corpus.Omitted)}
}

// parallelRuns are no evidence: spreading fixtures over processes can hide state that one leaves for the next (§15).
func (c *Comparison) parallelRuns() []string {
	parallel := lists.Filter(c.Reports, func(r *model.Report) bool { return strings.EqualFold(r.Runner.Mode, "parallel") })
	return lists.Map(parallel, func(r *model.Report) string {
		return r.Path + " is from a parallel run, and only a serial one is evidence; run it with --jobs 1"
	})
}

// Package compare works out what a workspace means: which rules its results
// break, where they differ, and why.
//
// The common case is one call:
//
//	comparison := compare.Compare(workspace, nil)
//	if comparison.Verdict() == model.Pass { … }
//
// It believes no status, does no I/O, and gives the same answer for the same input.
package compare

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"triptych/model"
)

// Comparison is everything that follows from a workspace.
type Comparison struct {
	Corpus *model.Corpus
	// Reports are those of the corpus's implementations, in their order.
	Reports []*model.Report
	Pairs   []Pair
	// Cases are in ASCII order of id, one for each fixture that is not retired.
	Cases []*Case
	// Findings are those about the run, not about one fixture.
	Findings Findings
	// Causes group the cases that do not pass, biggest first.
	Causes []*Cause

	Totals           Totals
	RegressionTotals map[string]Totals
	KindTotals       map[model.FixtureKind]Totals

	// Baseline is the comparison of an earlier workspace, or nil.
	Baseline *Comparison
	// Lost are the baseline's cases that are no longer compared.
	Lost []*Case

	unlikeEnvironments bool
}

// Totals counts fixtures by class.
type Totals map[Class]int

// Sum returns the number of fixtures counted.
func (t Totals) Sum() int {
	sum := 0
	for _, count := range t {
		sum += count
	}
	return sum
}

// Pair is two implementations, as indexes into a case's sides.
type Pair struct {
	// Name is such as "swift-rust".
	Name          string
	First, Second int
	Totals        map[PairState]int
}

// Compare applies every rule to a workspace. baseline may be nil.
func Compare(workspace, baseline *model.Workspace) *Comparison {
	c := &Comparison{Corpus: workspace.Corpus, Pairs: pairsOf(workspace.Corpus.Implementations)}
	c.openCases()
	c.admit(workspace.Reports)
	c.judgeCases()
	c.Findings = append(c.Findings, c.runFindings()...)
	c.unlikeEnvironments = c.Findings.Has(Environment)
	if baseline != nil {
		c.holdAgainst(Compare(baseline, nil))
	}
	rules := Rules()
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return slices.Index(rules, a.Rule) - slices.Index(rules, b.Rule) })
	c.count()
	c.Causes = causesOf(c.Cases, c.Corpus.Implementations)
	return c
}

// Verdict is PASS when every fixture passes and nothing is wrong with the run.
func (c *Comparison) Verdict() model.Status {
	if len(c.Cases) > 0 && c.Totals[Pass] == len(c.Cases) && len(c.Findings) == 0 {
		return model.Pass
	}
	return model.Fail
}

// Case finds a fixture's case; nil if the fixture is unknown or retired.
func (c *Comparison) Case(id string) *Case {
	at, found := slices.BinarySearchFunc(c.Cases, id, func(k *Case, id string) int { return cmp.Compare(k.Fixture.ID, id) })
	if !found {
		return nil
	}
	return c.Cases[at]
}

// ReportsOf lists one implementation's reports.
func (c *Comparison) ReportsOf(implementation string) []*model.Report {
	return slices.DeleteFunc(slices.Clone(c.Reports), func(r *model.Report) bool { return r.Implementation.ID != implementation })
}

func pairsOf(implementations []string) []Pair {
	var pairs []Pair
	for first, name := range implementations {
		for second := first + 1; second < len(implementations); second++ {
			pairs = append(pairs, Pair{name + "-" + implementations[second], first, second, map[PairState]int{}})
		}
	}
	return pairs
}

func (c *Comparison) openCases() {
	for _, fixture := range c.Corpus.Fixtures {
		if fixture.State == model.Retired {
			continue
		}
		k := &Case{Fixture: fixture, Index: len(c.Cases), Sides: make([]Side, len(c.Corpus.Implementations))}
		for i, name := range c.Corpus.Implementations {
			k.Sides[i].Implementation = name
		}
		c.Cases = append(c.Cases, k)
	}
}

func (c *Comparison) judgeCases() {
	var running sync.WaitGroup
	for share := range slices.Chunk(c.Cases, len(c.Cases)/runtime.GOMAXPROCS(0)+1) {
		running.Go(func() {
			for _, k := range share {
				k.judge(c.Corpus, c.Pairs)
			}
		})
	}
	running.Wait()
}

func (c *Comparison) count() {
	c.Totals, c.RegressionTotals, c.KindTotals = Totals{}, map[string]Totals{}, map[model.FixtureKind]Totals{}
	for _, k := range c.Cases {
		c.Totals[k.Class]++
		tally(c.KindTotals, k.Fixture.Kind, k.Class)
		if k.Fixture.RegressionClass != "" {
			tally(c.RegressionTotals, k.Fixture.RegressionClass, k.Class)
		}
		for i, state := range k.Pairs {
			c.Pairs[i].Totals[state]++
		}
	}
}

func tally[K ~string](totals map[K]Totals, group K, class Class) {
	if totals[group] == nil {
		totals[group] = Totals{}
	}
	totals[group][class]++
}

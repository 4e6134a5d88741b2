// Package compare works out what a workspace means: which rules its results
// break, where they differ, and why.
//
// The common case is one call:
//
//	comparison := compare.Evaluate(workspace, nil)
//	if comparison.Verdict() == model.Pass { … }
//
// It trusts no reported status, does no I/O, and gives the same answer for the same input.
//
// Evaluation has three stages, and each calls only those before it. The rules
// (*_rules.go) find what is wrong with each answer. The causes (symptom*.go and
// cause*.go) group like failures and give them ids. The words (wording_*.go) describe both.
package compare

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"triptych/compare/internal/lists"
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
	// Causes group the answers that do not pass, biggest first.
	Causes []*Cause

	Totals           Totals
	RegressionTotals map[string]Totals
	KindTotals       map[model.FixtureKind]Totals

	// Baseline is the comparison of an earlier workspace, or nil. One that is made from recorded runs has no causes or pairs.
	Baseline *Comparison
	// BaselineFolder, if the caller sets it, is what [Comparison.BaselineName] calls an earlier workspace.
	BaselineFolder string
	// Lost are the baseline's cases that are no longer compared.
	Lost []*Case

	// whole is the comparison that this one was narrowed from, or nil.
	whole *Comparison
	// history is nil unless one was added.
	history *History
	// rulesOnly is set where it matters which rules are broken, but not where values differ.
	rulesOnly bool
	// since are the recorded runs that the baseline is made from, if it is.
	since []*PastRun
	// givenReports include those of implementations that the corpus does not list.
	givenReports []*model.Report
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

// Evaluate applies every rule to a workspace. baseline may be nil.
func Evaluate(workspace, baseline *model.Workspace) *Comparison {
	c := &Comparison{Corpus: workspace.Corpus}
	if baseline != nil {
		c.Baseline = Evaluate(baseline, nil)
	}
	return c.evaluate(workspace.Reports)
}

// Narrow returns the partial comparison of only some of the implementations,
// which needs no report of the others. Given all or none, it returns c.
func (c *Comparison) Narrow(implementations ...string) *Comparison {
	if len(implementations) == 0 {
		return c
	}
	corpus := *c.Corpus
	corpus.Implementations = nil
	corpus.Omitted = slices.Clone(corpus.Omitted)
	for _, name := range c.Corpus.Implementations {
		if slices.Contains(implementations, name) {
			corpus.Implementations = append(corpus.Implementations, name)
		} else {
			corpus.Omitted = append(corpus.Omitted, name)
		}
	}
	if len(corpus.Implementations) == len(c.Corpus.Implementations) {
		return c
	}
	narrow := &Comparison{Corpus: &corpus, whole: c.Whole(), since: c.since}
	if c.Baseline != nil && len(c.since) == 0 {
		narrow.Baseline = c.Baseline.Narrow(implementations...)
	}
	return narrow.evaluate(lists.Filter(c.Reports, func(r *model.Report) bool { return slices.Contains(implementations, r.Implementation.ID) }))
}

// IsPartial reports whether some of the manifest's implementations are left out.
func (c *Comparison) IsPartial() bool { return len(c.Corpus.Omitted) > 0 }

// Whole returns the comparison that c was narrowed from, or else c.
func (c *Comparison) Whole() *Comparison { return cmp.Or(c.whole, c) }

func (c *Comparison) evaluate(reports []*model.Report) *Comparison {
	c.givenReports = reports
	c.Pairs = pairsOf(c.Corpus.Implementations)
	c.createCases()
	c.addReports(reports)
	c.eachCase(func(k *Case) {
		k.judge()
		k.diagnose()
		k.describeFindings()
	})
	c.Findings = append(c.Findings, c.runFindings()...)
	if len(c.since) > 0 {
		c.Baseline = c.recallBaseline()
	}
	if c.Baseline != nil {
		c.compareWithBaseline()
	}
	rules := Rules()
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return slices.Index(rules, a.Rule) - slices.Index(rules, b.Rule) })
	c.count()
	c.countPairs()
	c.Causes = findCauses(c.Cases)
	for _, cause := range c.Causes {
		cause.describe()
	}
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

// CasesWithPrefix returns the part of Cases whose ids begin with a prefix.
func (c *Comparison) CasesWithPrefix(prefix string) []*Case {
	from := sort.Search(len(c.Cases), func(i int) bool { return c.Cases[i].Fixture.ID >= prefix })
	rest := c.Cases[from:]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i].Fixture.ID, prefix) })]
}

// caseAfter is [Comparison.Case] that first tries the one after previous, which may be nil.
func (c *Comparison) caseAfter(previous *Case, id string) *Case {
	if previous != nil && previous.Index+1 < len(c.Cases) && c.Cases[previous.Index+1].Fixture.ID == id {
		return c.Cases[previous.Index+1]
	}
	return c.Case(id)
}

// ReportsOf lists one implementation's reports.
func (c *Comparison) ReportsOf(implementation string) []*model.Report {
	return lists.Filter(c.Reports, func(r *model.Report) bool { return r.Implementation.ID == implementation })
}

func (c *Comparison) createCases() {
	fixtures := slices.DeleteFunc(slices.Clone(c.Corpus.Fixtures), func(f *model.Fixture) bool { return f.State == model.Retired })
	width := len(c.Corpus.Implementations)
	c.Cases = make([]*Case, len(fixtures))
	inBatches(len(fixtures), func(from, to int) {
		cases := model.Allocate[Case](to - from)
		answers := model.Allocate[Answer](len(cases) * width)
		pointers := make([]*Answer, len(answers))
		for i := range answers {
			answers[i] = Answer{Case: &cases[i/width], Implementation: c.Corpus.Implementations[i%width]}
			pointers[i] = &answers[i]
		}
		for i := range cases {
			cases[i] = Case{Fixture: fixtures[from+i], Index: from + i, Answers: slices.Clip(pointers[i*width : (i+1)*width]), comparison: c}
			c.Cases[from+i] = &cases[i]
		}
	})
}

// eachCase does, on all cores, some work that needs only one case.
func (c *Comparison) eachCase(work func(*Case)) {
	inBatches(len(c.Cases), func(from, to int) {
		for _, k := range c.Cases[from:to] {
			work(k)
		}
	})
}

func (c *Comparison) count() {
	c.Totals = Totals{}
	c.RegressionTotals = map[string]Totals{}
	c.KindTotals = map[model.FixtureKind]Totals{}
	for _, k := range c.Cases {
		c.Totals[k.Class]++
		tally(c.KindTotals, k.Fixture.Kind, k.Class)
		if k.Fixture.RegressionClass != "" {
			tally(c.RegressionTotals, k.Fixture.RegressionClass, k.Class)
		}
	}
}

func tally[K ~string](totals map[K]Totals, group K, class Class) {
	if totals[group] == nil {
		totals[group] = Totals{}
	}
	totals[group][class]++
}

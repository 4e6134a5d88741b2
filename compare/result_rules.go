package compare

import (
	"slices"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
	"triptych/model/failure"
)

// resultCheck applies the rules about one result to an answer that has a valid one.
type resultCheck struct {
	corpus  *model.Corpus
	fixture *model.Fixture
	result  *model.Result
	// broken lists the rules that the result has been found to break.
	broken []Rule
}

// Grade lists the rules that keep a result that ran from being a PASS, whatever
// it says of itself: source-class, nondeterministic, reference-mismatch,
// over-budget and leak, in that order.
func Grade(corpus *model.Corpus, fixture *model.Fixture, result *model.Result) []Rule {
	ran := *result
	ran.Status = model.Fail
	c := resultCheck{corpus: corpus, fixture: fixture, result: &ran}
	c.addIf(SourceClass, setupFaults(fixture, &ran) != nil)
	c.checkBehaviour()
	return c.broken
}

func (a *Answer) judge() {
	c := resultCheck{corpus: a.Case.comparison.Corpus, fixture: a.Case.Fixture, result: a.Result}
	switch {
	case len(a.Reported) == 0:
		c.broken = []Rule{MissingResult}
	case len(a.Reported) > 1:
		c.broken = []Rule{DuplicateResult}
	case a.Result == nil:
		c.broken = []Rule{InvalidResult}
	default:
		c.checkValidity()
		ok := c.checkBehaviour()
		c.checkStatus(ok)
	}
	if slices.Contains(c.broken, RepeatsDiffer) {
		a.repeats = RepeatsOf(c.fixture, a.Result)
		a.repeats.divergence = diff.Differences(c.fixture, a.repeats.At(0).Observation, a.repeats.At(a.repeats.FirstDivergence).Observation)
	}
	a.Findings = lists.Map(c.broken, a.finding)
	if logged := a.readFailure(); logged != (failure.Failure{}) {
		a.logged = new(logged)
	}
	a.Class = classOf(a.Findings)
	if a.Passes() && c.fixture.Draft { // a draft has no reference, so no answer to it can pass
		a.Class = Quarantined
	}
}

func (a *Answer) finding(rule Rule) Finding {
	finding := Finding{Rule: rule, Implementation: a.Implementation}
	fixture := a.Case.Fixture
	switch shared := a.sharedFinding(rule); {
	case a.Case.comparison.rulesOnly:
	case shared != nil:
		finding.Differences = shared.Differences
	case rule == ReferenceMismatch:
		finding.Differences = departures(fixture, a.Result.Actual)
	case rule == ExpectedChanged:
		finding.Differences = diff.Differences(fixture, fixture.Expected, a.Result.Expected)
	}
	return finding
}

// departures lists where an observation departs from the reference that is nearest to it.
func departures(fixture *model.Fixture, o *model.Observation) []diff.Difference {
	return diff.Differences(fixture, fixture.ReferenceFor(o), fixture.ComparedPart(o))
}

// sharedFinding returns the same finding of an earlier, equal answer, or nil.
// Equal answers have equal differences, so each group is diffed only once.
func (a *Answer) sharedFinding(rule Rule) *Finding {
	first := a.Case.distinct[a.group]
	if first == a || rule != ReferenceMismatch && rule != ExpectedChanged {
		return nil
	}
	return first.Findings.Of(rule)
}

func (c *resultCheck) addIf(rule Rule, broken bool) {
	if broken {
		c.broken = append(c.broken, rule)
	}
}

// checkValidity applies the rules that say whether the result is evidence at all.
func (c *resultCheck) checkValidity() {
	fixture, result := c.fixture, c.result
	executed, exported := result.RepeatCountExecuted, model.Count(len(result.Repeats))
	allExported := exported == executed || executed == 1 && exported == 0
	c.addIf(FixtureDigest, result.FixtureDigest != fixture.Digest || result.Report.Normalizer != c.corpus.Normalizer.Program)
	c.addIf(ExpectedChanged, !result.Expected.Equal(fixture.Expected))
	c.addIf(WrongStatus, result.Report.Claims(fixture.Profile) == (result.Status == model.UnsupportedVersion))
	c.addIf(SourceClass, setupFaults(fixture, result) != nil)
	c.addIf(RepeatCount, result.Status == model.Pass && (executed != fixture.RepeatCount || !allExported))
}

// checkBehaviour applies the rules that a PASS must meet, and reports whether the result meets them all.
func (c *resultCheck) checkBehaviour() bool {
	before := len(c.broken)
	if result := c.result; result.Status.Ran() {
		measures := Measures(c.fixture, result)
		c.addIf(RepeatsDiffer, repeatsDiffer(result) || admitsNondeterminism(result))
		c.addIf(ReferenceMismatch, !c.fixture.Accepts(result.Actual))
		c.addIf(OverBudget, measures[0].Over() || measures[1].Over())
	}
	c.addIf(Leak, len(Leaked(c.corpus, c.result)) > 0)
	return len(c.broken) == before
}

var failureReasons = []string{
	model.ReasonMismatch, model.ReasonTimeout, model.ReasonCrash, model.ReasonLeak, model.ReasonSideEffect,
	model.ReasonNondeterministic, model.ReasonOverBudget, model.ReasonInvalidReply,
}

func (c *resultCheck) checkStatus(behaved bool) {
	status := c.result.Status
	c.addIf(FalsePass, status == model.Pass && (!behaved || slices.Contains(failureReasons, c.result.Reason)))
	c.addIf(ReportedFailure, status == model.Fail)
	c.addIf(NotRun, !status.Ran())
}

// repeatsDiffer reports whether a result completed, and some repeat is not its actual observation.
func repeatsDiffer(result *model.Result) bool {
	if result.Actual.ExecutionState != model.Completed || len(result.Repeats) == 0 {
		return false
	}
	bare := result.Actual.WithoutDeterminism()
	return slices.ContainsFunc(result.Repeats, func(o *model.Observation) bool { return o != result.Actual && !bare.Equal(o.WithoutDeterminism()) })
}

func admitsNondeterminism(result *model.Result) bool {
	admits := func(o *model.Observation) bool { return o.Determinism == model.Nondeterministic }
	return admits(result.Actual) || slices.ContainsFunc(result.Repeats, admits)
}

// Leaked lists a result's diagnostic tokens that the corpus does not allow (§3).
func Leaked(corpus *model.Corpus, result *model.Result) []string {
	return lists.Filter(result.Diagnostics, func(token string) bool { return !slices.Contains(corpus.Diagnostics, token) })
}

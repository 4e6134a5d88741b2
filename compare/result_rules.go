package compare

import (
	"slices"

	"triptych/compare/diff"
	"triptych/model"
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
	c.breaksIf(SourceClass, setupFaults(fixture, &ran) != nil)
	c.behaviour()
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
		c.validity()
		c.status(c.behaviour())
	}
	if slices.Contains(c.broken, RepeatsDiffer) {
		a.repeats = RepeatsOf(c.fixture, a.Result)
		a.Divergence = a.repeats.divergence()
	}
	a.Findings = slices.Grow(a.Findings, len(c.broken))
	for _, rule := range c.broken {
		a.Findings = append(a.Findings, a.finding(rule))
	}
	a.failure = a.readFailure()
	// With no reference to be held to, an answer to a draft cannot pass either.
	if a.Class = classOf(a.Findings); a.Passes() && c.fixture.Draft {
		a.Class = Quarantined
	}
}

func (a *Answer) finding(rule Rule) Finding {
	finding := Finding{Rule: rule, Implementation: a.Implementation}
	fixture, equal := a.Case.Fixture, a.Case.distinct[a.group]
	switch {
	case equal != a && (rule == ReferenceMismatch || rule == ExpectedChanged):
		// Equal answers differ from the reference alike, so a group is aligned once.
		known := equal.Findings.Of(rule)
		finding.Message, finding.Differences = known.Message, known.Differences
		return finding
	case rule == ReferenceMismatch:
		finding.Differences = diff.Differences(fixture, fixture.Expected, a.Result.Actual)
	case rule == ExpectedChanged:
		finding.Differences = diff.Differences(fixture, fixture.Expected, a.Result.Expected)
	}
	finding.Message = a.message(finding)
	return finding
}

func (c *resultCheck) breaksIf(rule Rule, broken bool) {
	if broken {
		c.broken = append(c.broken, rule)
	}
}

// validity applies the rules that say whether the result is evidence at all.
func (c *resultCheck) validity() {
	fixture, result := c.fixture, c.result
	executed, exported := result.RepeatCountExecuted, model.Count(len(result.Repeats))
	c.breaksIf(FixtureDigest, result.FixtureDigest != fixture.Digest)
	c.breaksIf(ExpectedChanged, !result.Expected.Equal(fixture.Expected))
	c.breaksIf(WrongStatus, result.Report.Claims(fixture.Profile) == (result.Status == model.UnsupportedVersion))
	c.breaksIf(SourceClass, setupFaults(fixture, result) != nil)
	c.breaksIf(RepeatCount, result.Status == model.Pass && (executed != fixture.RepeatCount || exported != executed && (executed != 1 || exported != 0)))
}

// behaviour applies the rules that a true PASS keeps, and reports whether the result keeps them all.
func (c *resultCheck) behaviour() (sound bool) {
	before := len(c.broken)
	if result := c.result; result.Status.Ran() {
		measures := Measures(c.fixture, result)
		c.breaksIf(RepeatsDiffer, repeatsDiffer(result) || admitsNondeterminism(result))
		c.breaksIf(ReferenceMismatch, !c.fixture.Accepts(result.Actual))
		c.breaksIf(OverBudget, measures[0].Over() || measures[1].Over())
	}
	c.breaksIf(Leak, len(Leaked(c.corpus, c.result)) > 0)
	return len(c.broken) == before
}

var failureReasons = []string{
	model.ReasonMismatch, model.ReasonTimeout, model.ReasonCrash, model.ReasonLeak, model.ReasonSideEffect,
	model.ReasonNondeterministic, model.ReasonOverBudget, model.ReasonInvalidReply,
}

func (c *resultCheck) status(sound bool) {
	status := c.result.Status
	c.breaksIf(FalsePass, status == model.Pass && (!sound || slices.Contains(failureReasons, c.result.Reason)))
	c.breaksIf(ReportedFailure, status == model.Fail)
	c.breaksIf(NotRun, !status.Ran())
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
	var leaked []string
	for _, token := range result.Diagnostics {
		if !slices.Contains(corpus.Diagnostics, token) {
			leaked = append(leaked, token)
		}
	}
	return leaked
}

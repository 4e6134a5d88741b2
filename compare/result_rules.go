package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/model"
)

// trial holds one valid result against its fixture. Each method applies one
// rule, and returns an empty message where the rule is kept.
type trial struct {
	corpus   *model.Corpus
	fixture  *model.Fixture
	result   *model.Result
	findings Findings
	sorted   *Repeats
}

// Grade lists the rules that keep a result that ran from being a PASS, whatever
// it says of itself: source-class, nondeterministic, reference-mismatch,
// over-budget and leak, in that order.
func Grade(corpus *model.Corpus, fixture *model.Fixture, result *model.Result) []Rule {
	ran := *result
	ran.Status = model.Fail
	t := trial{corpus: corpus, fixture: fixture, result: &ran}
	t.note(SourceClass, t.sourceClass())
	t.behaviour()
	var rules []Rule
	for _, finding := range t.findings {
		rules = append(rules, finding.Rule)
	}
	return rules
}

func (s *Side) judge(corpus *model.Corpus, fixture *model.Fixture) {
	t := trial{corpus: corpus, fixture: fixture}
	switch {
	case len(s.Reported) == 0:
		t.note(MissingResult, "no report has a result for this fixture")
	case len(s.Reported) > 1:
		places := make([]string, len(s.Reported))
		for i, result := range s.Reported {
			places[i] = result.Place()
		}
		t.note(DuplicateResult, fmt.Sprintf("%d results for one fixture, at %s", len(places), some(places)))
	case s.Reported[0].Fault != "":
		t.note(InvalidResult, s.Reported[0].Fault)
	default:
		s.Result, t.result = s.Reported[0], s.Reported[0]
		t.validity()
		t.status(t.behaviour())
		if t.findings.Has(RepeatsDiffer) {
			s.repeats = t.repeats()
			s.Divergence = s.repeats.divergence()
		}
	}
	for i := range t.findings {
		t.findings[i].Implementation = s.Implementation
	}
	s.Findings, s.Class = t.findings, classOf(t.findings)
}

func (t *trial) note(rule Rule, message string) {
	if message != "" {
		t.findings = append(t.findings, Finding{Rule: rule, Message: message})
	}
}

func (t *trial) holdToReference(rule Rule, lead string, observation *model.Observation) {
	if observation.Equal(t.fixture.Expected) {
		return
	}
	differences := Differences(t.fixture, t.fixture.Expected, observation)
	t.findings = append(t.findings, Finding{Rule: rule, Message: lead + summarise(differences), Differences: differences})
}

// validity applies the rules that say whether the result is evidence at all.
func (t *trial) validity() {
	if t.result.FixtureDigest != t.fixture.Digest {
		t.note(FixtureDigest, fmt.Sprintf("it ran the fixture with digest %s, which is now %s; run it again",
			t.result.FixtureDigest.Short(), t.fixture.Digest.Short()))
	}
	t.holdToReference(ExpectedChanged, "its expected result is not the reference: ", t.result.Expected)
	t.note(WrongStatus, t.wrongStatus())
	t.note(SourceClass, t.sourceClass())
	t.note(RepeatCount, t.repeatCount())
}

// behaviour applies the rules that a true PASS keeps, and returns their findings.
func (t *trial) behaviour() Findings {
	before := len(t.findings)
	if t.result.Status.Ran() {
		t.note(RepeatsDiffer, t.nondeterminism())
		t.holdToReference(ReferenceMismatch, "", t.result.Actual)
		t.note(OverBudget, t.overBudget())
	}
	if leaked := Leaked(t.corpus, t.result); len(leaked) > 0 {
		t.note(Leak, "diagnostics that the corpus does not allow: "+some(leaked))
	}
	return t.findings[before:]
}

func (t *trial) status(breaches Findings) {
	says := "it says " + string(t.result.Status)
	if t.result.Reason != "" {
		says += " (" + t.result.Reason + ")"
	}
	switch {
	case t.result.Status == model.Fail:
		t.note(ReportedFailure, says)
	case t.result.Status != model.Pass:
		t.note(NotRun, says)
	case len(breaches) > 0:
		t.note(FalsePass, says+" despite "+string(breaches[0].Rule))
	}
}

func (t *trial) wrongStatus() string {
	claimed, unsupported := t.result.Report.Claims(t.fixture.Profile), t.result.Status == model.UnsupportedVersion
	switch {
	case claimed && unsupported:
		return fmt.Sprintf("it says %s though its report claims %s", t.result.Status, t.fixture.Profile)
	case !claimed && !unsupported:
		return fmt.Sprintf("it says %s though its report does not claim %s", t.result.Status, t.fixture.Profile)
	}
	return ""
}

func (t *trial) sourceClass() string {
	if !t.result.Status.Ran() || t.result.Actual.ExecutionState != model.Completed {
		return ""
	}
	var faults []string
	for _, input := range t.fixture.Input {
		if fault := routeFault(input, t.result.Setup); fault != "" {
			faults = append(faults, model.Name(input.Name)+" "+fault)
		}
	}
	for _, step := range t.result.Setup {
		if fault := stepFault(t.fixture, step); fault != "" {
			faults = append(faults, model.Name(step.Name)+" "+fault)
		}
	}
	return strings.Join(faults, "; ")
}

func (t *trial) repeatCount() string {
	executed, exported := t.result.RepeatCountExecuted, model.Count(len(t.result.Repeats))
	switch {
	case t.result.Status != model.Pass:
		return ""
	case executed != t.fixture.RepeatCount:
		return fmt.Sprintf("it says PASS after %s of %s repeats", executed, t.fixture.RepeatCount)
	case exported != executed && (executed != 1 || exported != 0):
		return fmt.Sprintf("it says PASS after %s repeats but exports %s", executed, exported)
	}
	return ""
}

// repeats sorts them when first asked, since most results never need it.
func (t *trial) repeats() *Repeats {
	if t.sorted == nil {
		t.sorted = RepeatsOf(t.fixture, t.result)
	}
	return t.sorted
}

func (t *trial) nondeterminism() string {
	actual, repeats := t.result.Actual, t.result.Repeats
	if actual.ExecutionState == model.Completed && len(repeats) > 0 {
		bare := actual.WithoutDeterminism()
		if slices.ContainsFunc(repeats, func(o *model.Observation) bool { return o != actual && !bare.Equal(o.WithoutDeterminism()) }) {
			if series := t.repeats(); series.FirstDivergence > 0 {
				return fmt.Sprintf("%s distinct observations in %s repeats, first diverging at repeat %s",
					model.Number(len(series.Variants)), model.Number(len(repeats)), model.Number(series.FirstDivergence+1))
			}
			return "its actual observation is none of its repeats"
		}
	}
	admits := func(o *model.Observation) bool { return o.Determinism == model.Nondeterministic }
	if admits(actual) || slices.ContainsFunc(repeats, admits) {
		return "it says that it is nondeterministic"
	}
	return ""
}

func (t *trial) overBudget() string {
	var excesses []string
	for _, measure := range Measures(t.fixture, t.result) {
		if measure.Over() {
			excesses = append(excesses, measure.String())
		}
	}
	return strings.Join(excesses, "; ")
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

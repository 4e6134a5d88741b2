package runner

import (
	"cmp"
	"slices"

	"triptych/compare"
	"triptych/fixtures/format/encode"
	"triptych/fixtures/format/runlog"
	"triptych/model"
)

var reasonOfRule = map[compare.Rule]string{
	compare.SourceClass:       model.ReasonInvalidReply,
	compare.RepeatsDiffer:     model.ReasonNondeterministic,
	compare.ReferenceMismatch: model.ReasonMismatch,
	compare.OverBudget:        model.ReasonOverBudget,
	compare.Leak:              model.ReasonLeak,
}

// series holds the repeats of one fixture, or the reason why it is not run.
type series struct {
	fixture   *model.Fixture
	selected  bool
	exclusion exclusion
	attempts  []attempt
}

type exclusion struct {
	status        model.Status
	reason, cause string
}

// counted returns the attempts up to the first time-out. Later ones are dropped even
// if a parallel job has made them, so that the result does not depend on the jobs.
func (s *series) counted() []attempt {
	if at := slices.IndexFunc(s.attempts, func(a attempt) bool { return a.fault == model.ReasonTimeout }); at >= 0 {
		return s.attempts[:at+1]
	}
	return s.attempts
}

func firstFault(attempts []attempt) int {
	return slices.IndexFunc(attempts, func(a attempt) bool { return a.fault != "" })
}

// log returns the repeats' output, ending with that of the first fault, which gives the result its reason.
func (s *series) log() (lines []string) {
	attempts := s.counted()
	faulty := firstFault(attempts)
	var ofFault []string
	for round, a := range attempts {
		if len(a.output) > 0 && len(attempts) > 1 {
			a.output = slices.Concat([]string{note("repeat " + model.Number(round+1))}, a.output)
		}
		if round == faulty {
			ofFault = a.output
		} else {
			lines = append(lines, a.output...)
		}
	}
	return append(lines, ofFault...)
}

// result returns the fixture's result, and an explanation of its reason if one is needed.
func (s *series) result(corpus *model.Corpus) (result *model.Result, cause string) {
	result = &model.Result{FixtureID: s.fixture.ID, FixtureDigest: s.fixture.Digest, Expected: s.fixture.Expected}
	attempts := s.counted()
	if why := s.whyNotRun(attempts); why.status != "" {
		result.Status, result.Reason = why.status, why.reason
		result.Actual = notExecuted()
		return result, why.cause
	}
	setObservations(result, s.fixture, attempts)
	memoryKnown := gatherEvidence(result, s.fixture.Budget, attempts)
	rules := grade(corpus, s.fixture, result, attempts)
	result.Reason = encode.ReasonOf(result.Actual.ExecutionState)
	if at := firstFault(attempts); at >= 0 {
		result.Reason, cause = attempts[at].fault, attempts[at].cause
	} else if result.Reason == "" && len(rules) > 0 {
		result.Reason = reasonOfRule[rules[0]]
		if rules[0] == compare.SourceClass {
			cause = `the reply's "setup" does not show each input routed by its source class`
		}
	}
	switch {
	case result.Reason != "":
		result.Status = model.Fail
	case !memoryKnown && s.fixture.Budget.ResidentBytes != nil:
		result.Status, result.Reason = model.IncompleteImplementation, "memoryNotMeasured"
		result.ResidentBytes = nil
		cause = "its memory could not be told from Triptych's own; a lines or typed adapter with no wrapper around it can be measured"
	default:
		result.Status = model.Pass
	}
	if result.Status != model.Pass || s.fixture.Draft {
		result.Log = runlog.Tail(s.log())
	}
	return result, cause
}

// whyNotRun returns the zero exclusion if all attempts were made and at least one gave an observation.
func (s *series) whyNotRun(attempts []attempt) exclusion {
	switch {
	case len(attempts) == 0:
		return s.exclusion
	case slices.ContainsFunc(attempts, func(a attempt) bool { return !a.isMade() }):
		return exclusion{model.Skipped, model.ReasonNotReached, ""}
	case !slices.ContainsFunc(attempts, func(a attempt) bool { return a.Observation != nil }):
		return exclusion{model.IncompleteImplementation, attempts[0].Reason, ""}
	}
	return exclusion{}
}

func notExecuted() *model.Observation { return &model.Observation{ExecutionState: model.NotExecuted} }

// setObservations sets the result's repeats, and the actual observation that represents them.
func setObservations(result *model.Result, fixture *model.Fixture, attempts []attempt) {
	repeats := make([]*model.Observation, len(attempts))
	for i, a := range attempts {
		repeats[i] = cmp.Or(a.Observation, notExecuted())
	}
	aborted := slices.IndexFunc(repeats, func(o *model.Observation) bool { return encode.ReasonOf(o.ExecutionState) != "" })
	result.Actual = repeats[max(aborted, 0)].WithoutDeterminism()
	result.RepeatCountExecuted = model.Count(len(repeats))
	if len(repeats) > 1 {
		result.Repeats = repeats
	}
	switch {
	case slices.ContainsFunc(repeats, func(o *model.Observation) bool { return o.Determinism == model.Nondeterministic }),
		len(repeats) > 1 && len(compare.RepeatsOf(fixture, result).Variants) > 1:
		result.Actual.Determinism = model.Nondeterministic
	case fixture.Expected.Determinism != "":
		result.Actual.Determinism = model.Deterministic
	}
}

// gatherEvidence keeps the worst measurements and all the diagnostics, so that
// no repeat can hide behind another. It reports whether the memory of each is known.
func gatherEvidence(result *model.Result, budget model.Budget, attempts []attempt) (memoryKnown bool) {
	memoryKnown = true
	for _, a := range attempts {
		result.DurationNanos = larger(result.DurationNanos, a.DurationNanos)
		if a.ResidentBytes == nil && a.memory != nil {
			a.ResidentBytes = a.memory.peak(budget.ResidentBytes)
		}
		memoryKnown = memoryKnown && a.ResidentBytes != nil
		result.ResidentBytes = larger(result.ResidentBytes, a.ResidentBytes)
		for _, token := range a.Diagnostics {
			if !slices.Contains(result.Diagnostics, token) { // few differ, since each that the corpus does not allow has been replaced
				result.Diagnostics = append(result.Diagnostics, token)
			}
		}
	}
	return memoryKnown
}

func larger(a, b *model.Count) *model.Count {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}

// grade returns the rules that the result breaks. A result has room for one setup
// trace: the first repeat's, unless another's is misrouted.
func grade(corpus *model.Corpus, fixture *model.Fixture, result *model.Result, attempts []attempt) []compare.Rule {
	result.Setup = attempts[0].Setup
	rules := compare.Grade(corpus, fixture, result)
	for _, a := range attempts[1:] {
		if slices.Contains(rules, compare.SourceClass) || a.Observation == nil || a.fault != "" || slices.Equal(a.Setup, result.Setup) {
			continue
		}
		other := *result
		other.Setup = a.Setup
		if broken := compare.Grade(corpus, fixture, &other); slices.Contains(broken, compare.SourceClass) {
			result.Setup, rules = a.Setup, broken
		}
	}
	return rules
}

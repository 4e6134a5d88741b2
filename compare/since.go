package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Since returns a new comparison of the same files, whose baseline is made from recorded
// runs: at most one for each implementation. Given none, it has no baseline.
func (c *Comparison) Since(runs ...*PastRun) *Comparison {
	whole := c.Whole()
	next := &Comparison{Corpus: whole.Corpus, history: whole.history, since: runs}
	return next.evaluate(whole.givenReports).Narrow(c.Corpus.Implementations...)
}

// BaselineRuns returns the compared implementations' runs that the baseline is made from. It is empty for a folder.
func (c *Comparison) BaselineRuns() []*PastRun {
	return lists.Filter(c.since, func(run *PastRun) bool { return slices.Contains(c.Corpus.Implementations, run.Implementation) })
}

// WithoutBaselineRun names the implementations that a baseline made from runs lacks.
func (c *Comparison) WithoutBaselineRun() []string {
	if len(c.since) == 0 {
		return nil
	}
	return lists.Filter(c.Corpus.Implementations, func(name string) bool { return !slices.Contains(c.Baseline.Corpus.Implementations, name) })
}

// BaselineName says what the comparison is with: a folder, or a commit and its date.
// It is empty without a baseline, and needs [model.Escape] before it is shown.
func (c *Comparison) BaselineName() string {
	switch {
	case len(c.since) > 0:
		return nameOfRuns(c.BaselineRuns())
	case c.Baseline == nil:
		return ""
	}
	return cmp.Or(c.Whole().BaselineFolder, lists.Join(" ", c.Baseline.Corpus.Suite, c.Baseline.Corpus.Version))
}

func nameOfRuns(runs []*PastRun) string {
	if len(runs) == 0 {
		return "no run"
	}
	builds := sortedUnique(lists.Map(runs, func(run *PastRun) string { return cmp.Or(ShortCommit(run.Build.Commit), run.Build.Version) }))
	days := sortedUnique(lists.Map(runs, (*PastRun).Day))
	last := days[len(days)-1]
	switch {
	case len(builds) == 1 && builds[0] != "":
		return builds[0] + " (" + last + ")"
	case len(runs) == 1:
		return "the run of " + last
	case len(days) == 1:
		return "the runs of " + last
	}
	return "the runs of " + days[0] + " to " + last
}

// ShortCommit returns the first eight digits of a commit's hash, and any other name as it is.
func ShortCommit(commit string) string {
	const digits = 8
	if len(commit) > digits && isAbbreviation(strings.ToLower(commit)) {
		return commit[:digits]
	}
	return commit
}

// Label returns the run's commit, else its version, else its date, as [History.When] takes them.
func (r *PastRun) Label() string {
	return cmp.Or(ShortCommit(r.Build.Commit), r.Build.Version, r.Day())
}

// Day returns the run's date in UTC, as [History.At] takes it.
func (r *PastRun) Day() string { return r.Time.UTC().Format(time.DateOnly) }

// recallBaseline makes a baseline from the recorded runs. The comparison's own answers must be judged.
// The rules are not applied again, since history keeps their outcome and not all that led to it.
func (c *Comparison) recallBaseline() *Comparison {
	corpus := *c.Corpus
	corpus.Suite = c.BaselineName()
	corpus.Version = ""
	corpus.Digest = model.Digest{}
	corpus.Implementations = nil
	baseline := &Comparison{Corpus: &corpus}
	var answers []model.RecordedAnswers
	for _, name := range c.Corpus.Implementations {
		at := slices.IndexFunc(c.since, func(run *PastRun) bool { return run.Implementation == name })
		if at < 0 {
			continue
		}
		run := c.since[at]
		corpus.Implementations = append(corpus.Implementations, name)
		answers = append(answers, run.Answers())
		implementation := model.Implementation{ID: name, Version: run.Build.Version, Commit: run.Build.Commit}
		baseline.Reports = append(baseline.Reports, &model.Report{Implementation: implementation})
		baseline.Findings = append(baseline.Findings, recallFindings(run).notIn(baseline.Findings)...)
	}
	corpus.Fixtures = c.recallFixtures(answers)
	mark := c.Corpus.Normalizer.Mark()
	if slices.ContainsFunc(corpus.Fixtures, func(f *model.Fixture) bool { return f.NormalizerMark != mark }) {
		corpus.Normalizer = model.Normalizer{Program: "(not kept)"}
	}
	baseline.createCases()
	baseline.eachCase(func(k *Case) {
		for i, a := range k.Answers {
			a.recall(answers[i][k.Fixture.ID], baseline.Reports[i], c.Case(k.Fixture.ID))
			k.addToGroup(a)
		}
		// Answers that pass are recorded without their values, so nothing is known of how they agree.
		k.gatherFindings(slices.DeleteFunc(k.fixtureFindings(), func(f Finding) bool { return f.Rule == PairMismatch }))
		k.Class = classOf(k.Findings)
	})
	baseline.count()
	return baseline
}

func recallFindings(run *PastRun) Findings {
	return lists.Map(run.Findings, func(f model.RunFinding) Finding {
		return Finding{Rule: Rule(f.Rule), Implementation: f.Implementation, Subject: f.Subject, items: f.Items, Message: "the run of " + run.Day() + " had it"}
	})
}

// recallFixtures returns the fixtures that the runs had, in order.
func (c *Comparison) recallFixtures(runs []model.RecordedAnswers) []*model.Fixture {
	fixtures := map[string]*model.Fixture{}
	for _, answers := range runs {
		for id, answer := range answers {
			now := c.Corpus.Fixture(id)
			known := fixtures[id]
			isCurrent := now != nil && now.Version() == answer.Version
			switch {
			case known == nil && isCurrent:
				fixtures[id] = now
			case !isCurrent && (known == nil || known == now):
				fixtures[id] = formerFixture(id, now, answer)
			}
		}
	}
	// The run of an implementation that is left out shows that a fixture is not new, though these runs have no result for it.
	for _, k := range c.Cases {
		hasIt := func(run *PastRun) bool { return run.Answer(k.Fixture.ID).Version == k.Fixture.Version() }
		if fixtures[k.Fixture.ID] == nil && slices.ContainsFunc(c.since, hasIt) {
			fixtures[k.Fixture.ID] = k.Fixture
		}
	}
	return lists.Map(slices.Sorted(maps.Keys(fixtures)), func(id string) *model.Fixture { return fixtures[id] })
}

// formerFixture stands for a version of a fixture of which history has only the revision and the start of the digest.
// now is nil if the fixture is gone.
func formerFixture(id string, now *model.Fixture, answer model.RecordedAnswer) *model.Fixture {
	former := &model.Fixture{ID: id, Kind: model.Semantic, RepeatCount: 1}
	if now != nil {
		*former = *now
	}
	former.State = model.Active
	former.Decision = ""
	former.Revision = answer.Version.Revision()
	former.Draft = Class(answer.Outcome.Class) == Quarantined
	former.Expected = notKept("the reference of revision " + former.Revision.String())
	former.Alternatives = nil
	former.AnyArtifact = false
	former.NormalizerMark = answer.Version.NormalizerMark()
	if former.Version() != answer.Version { // more than the normaliser has changed
		former.Digest = model.Digest{}
		copy(former.Digest[:], answer.Version.DigestStart())
	}
	return former
}

// notKept stands for a value that history does not have, so that a diff shows no other in its place.
func notKept(what string) *model.Observation {
	return &model.Observation{ExecutionState: model.Completed, Outcome: "(not kept: " + what + ")"}
}

// recall fills in a baseline's answer from history. now is the fixture's present case, or nil.
func (a *Answer) recall(recorded model.RecordedAnswer, report *model.Report, now *Case) {
	a.recorded = &recorded
	outcome := recorded.Outcome
	if outcome == nil {
		a.Findings = Findings{{Rule: MissingResult, Implementation: a.Implementation}}
		a.Class = classOf(a.Findings)
		return
	}
	a.Class = Class(outcome.Class)
	a.Findings = lists.Map(outcome.Rules, func(rule string) Finding { return Finding{Rule: Rule(rule), Implementation: a.Implementation} })
	if now != nil {
		present := now.Answer(a.Implementation)
		if recorded.Version == now.Fixture.Version() && !present.differsFromRecorded(outcome) {
			a.Result = present.Result
			a.Reported = present.Reported
			return
		}
	}
	fixture := a.Case.Fixture
	result := &model.Result{
		FixtureID: fixture.ID, FixtureDigest: fixture.Digest, Status: outcome.Status, Reason: outcome.Reason, Report: report,
		Expected: fixture.Expected, Actual: recallActual(fixture, outcome), RepeatCountExecuted: fixture.RepeatCount,
	}
	if outcome.Passes() {
		result.Status = model.Pass
	} else if !outcome.Status.Ran() {
		result.RepeatCountExecuted = 0
	}
	a.Reported = []*model.Result{result}
	if !a.Findings.Has(InvalidResult) && !a.Findings.Has(DuplicateResult) {
		a.Result = result
	}
}

func recallActual(fixture *model.Fixture, outcome *model.Outcome) *model.Observation {
	switch {
	case !outcome.Passes() && !outcome.Status.Ran():
		return &model.Observation{ExecutionState: model.NotExecuted}
	case len(outcome.Wrong) == 0 && fixture.AllowsSeveralAnswers():
		return notKept("one of the right answers")
	case len(outcome.Wrong) == 0:
		return fixture.Expected
	case outcome.Wrong[0].Observation == nil:
		return notKept("a large value, " + outcome.Wrong[0].Digest.Short())
	}
	actual := *outcome.Wrong[0].Observation
	if isNondeterministic(outcome) {
		actual.Determinism = model.Nondeterministic
	} else if actual.ExecutionState == model.Completed {
		actual.Determinism = fixture.Expected.Determinism
	}
	return &actual
}

// outcome returns the answer as history would record it.
func (a *Answer) outcome() *model.Outcome {
	return outcomeSet{known: map[outcomeKey]describedOutcome{}, values: map[model.Observation]string{}}.of(a).Outcome
}

func (a *Answer) differsFromRecorded(recorded *model.Outcome) bool {
	if a.Passes() || recorded.Passes() {
		return a.Passes() != recorded.Passes()
	}
	return differ(recorded, a.outcome())
}

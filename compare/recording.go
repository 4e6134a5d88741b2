package compare

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
	"triptych/model/failure"
)

// Recording is what history keeps of one implementation's reports.
type Recording struct {
	// Run has no times and no changes yet.
	Run     *model.Run
	Answers model.SortedAnswers
}

// Record applies the rules to a workspace, and returns a recording of each implementation that has a report.
// It is quicker than [Evaluate], since it looks for no differences and no causes.
func Record(workspace *model.Workspace) (recordings []Recording) {
	if workspace.Corpus.Imported == nil {
		c := &Comparison{Corpus: workspace.Corpus, rulesOnly: true}
		c.createCases()
		c.applyRules(workspace.Reports)
		return c.Recordings()
	}
	// No finding about an import involves two implementations, so they can take turns with one set of cases.
	alone := *workspace.Corpus
	alone.Implementations = []string{""}
	c := &Comparison{Corpus: &alone, rulesOnly: true}
	c.createCases()
	versions := c.fixtureVersions()
	for _, name := range workspace.Corpus.Implementations {
		if own := lists.Filter(workspace.Reports, func(r *model.Report) bool { return r.Implementation.ID == name }); len(own) > 0 {
			c.startOverWith(name)
			c.applyRules(own)
			recordings = append(recordings, c.recording(0, own, versions))
		}
	}
	return recordings
}

func (c *Comparison) applyRules(reports []*model.Report) {
	c.addReports(reports)
	c.eachCase((*Case).judge)
	c.Findings = append(c.Findings, c.runFindings()...)
}

// startOverWith empties a comparison of one implementation, and makes it that of another.
func (c *Comparison) startOverWith(implementation string) {
	c.Corpus.Implementations[0] = implementation
	*c = Comparison{Corpus: c.Corpus, Cases: c.Cases, rulesOnly: c.rulesOnly}
	c.eachCase(func(k *Case) {
		*k = Case{Fixture: k.Fixture, Index: k.Index, Answers: k.Answers, comparison: c, distinct: k.distinct[:0]}
		*k.Answers[0] = Answer{Case: k, Implementation: implementation}
	})
}

func (c *Comparison) fixtureVersions() []model.FixtureVersion {
	return lists.Map(c.Cases, func(k *Case) model.FixtureVersion { return k.Fixture.Version() })
}

// Recordings returns a recording of each implementation that has a report.
func (c *Comparison) Recordings() (recordings []Recording) {
	versions := c.fixtureVersions()
	for at, name := range c.Corpus.Implementations {
		if reports := c.ReportsOf(name); len(reports) > 0 {
			recordings = append(recordings, c.recording(at, reports, versions))
		}
	}
	return recordings
}

func (c *Comparison) recording(implementation int, reports []*model.Report, versions []model.FixtureVersion) Recording {
	first := reports[0]
	run := &model.Run{Implementation: first.Implementation.ID, Build: first.Build(), Environment: first.Environment.ID}
	shards := lists.Filter(reports, (*model.Report).IsShard)
	if len(shards) > 0 {
		run.Shards = lists.Map(shards, func(r *model.Report) string { return r.Seal.Content.Short() })
		run.Environment = environmentOfShards(shards)
	}
	run.Build.Commit = cmp.Or(run.Build.Commit, run.Build.Repository.Commit)
	own := Findings(lists.Filter(c.Findings, func(f Finding) bool { return f.Implementation == run.Implementation }))
	run.Partial = own.Has(PartialRun) || len(shards) > 0 && own.Has(MixedBuilds)
	run.Local = run.Partial || !run.Build.Repository.Changes.IsZero()
	// The answers of another build would pass for flakes of this one.
	ofOtherBuild := map[*model.Report]bool{}
	for _, report := range reports {
		ofOtherBuild[report] = len(shards) > 0 && first.Build().Difference(report.Build()) != ""
	}
	for _, f := range c.Findings {
		// The reports of other implementations may be out of sight, but are not missing for that.
		if f.Implementation == run.Implementation || f.Implementation == "" {
			run.Findings = append(run.Findings, model.RunFinding{Rule: string(f.Rule), Implementation: f.Implementation, Subject: f.Subject, Items: f.items})
		}
	}
	answers := make(model.SortedAnswers, 0, len(c.Cases))
	outcomes := outcomeSet{known: map[outcomeKey]describedOutcome{}, values: map[model.Observation]string{}}
	hash := sha256.New()
	var line []byte
	for i, k := range c.Cases {
		if a := k.Answers[implementation]; a.isRecordable() && !ofOtherBuild[a.Reported[0].Report] {
			outcome := outcomes.of(a)
			answers = append(answers, model.RecordedChange{FixtureID: k.Fixture.ID, RecordedAnswer: model.RecordedAnswer{Version: versions[i], Outcome: outcome.Outcome}})
			line = append(append(append(line[:0], k.Fixture.ID...), versions[i]...), outcome.text...)
			hash.Write(line)
		}
	}
	run.Digest = model.Digest(hash.Sum(nil))
	return Recording{Run: run, Answers: answers}
}

// environmentOfShards names the machines of a split run. Two runs get one name only if each shard had the same machine in both.
func environmentOfShards(shards []*model.Report) string {
	ids := lists.Map(shards, func(r *model.Report) string { return r.Environment.ID })
	if len(sortedUnique(slices.Clone(ids))) == 1 {
		return ids[0]
	}
	return "several-machines-" + model.Digest(sha256.Sum256(fmt.Appendf(nil, "%q", ids))).Short()
}

// isRecordable reports whether the implementation has answered the fixture as it now stands.
func (a *Answer) isRecordable() bool {
	return len(a.Reported) > 0 && !a.Findings.Has(FixtureDigest) && (a.Result == nil || !a.Result.WasLeftOut())
}

// outcomeSet gives answers that came out alike one value.
type outcomeSet struct {
	known map[outcomeKey]describedOutcome
	// values holds the digests of the wrong observations, which often recur.
	values map[model.Observation]string
}

func (s outcomeSet) digestOf(o *model.Observation) string {
	digest, isKnown := s.values[*o]
	if !isKnown {
		sum := sha256.Sum256(o.Tree().AppendKey(nil))
		digest = string(sum[:])
		s.values[*o] = digest
	}
	return digest
}

// outcomeKey is cheap to make, and is equal only for answers whose outcomes are.
type outcomeKey struct {
	class         Class
	rules, values string
	status        model.Status
	reason        string
	kind          failure.Kind
	namesakes     model.Count
}

type describedOutcome struct {
	*model.Outcome
	// text is the same for equal outcomes.
	text string
}

func (s outcomeSet) of(a *Answer) describedOutcome {
	if a.Passes() {
		return passingOutcome
	}
	key := outcomeKey{class: a.Class, status: a.Status(), kind: a.FailureKind(), namesakes: a.namesakesNotPassing()}
	wrong := a.wrongObservations()
	if a.Result != nil {
		key.reason = a.Result.Reason
	}
	for _, finding := range a.Findings {
		key.rules += string(finding.Rule) + " "
	}
	for _, observation := range wrong {
		key.values += s.digestOf(observation)
	}
	if known, isKnown := s.known[key]; isKnown {
		return known
	}
	o := &model.Outcome{Class: string(a.Class), Status: key.status, Reason: key.reason, Namesakes: key.namesakes, End: key.kind.End, Line: key.kind.Line}
	for _, finding := range a.Findings {
		o.Rules = append(o.Rules, string(finding.Rule))
	}
	for _, observation := range wrong {
		o.Wrong = append(o.Wrong, model.WrongValue{Digest: model.Digest([]byte(s.digestOf(observation))), Observation: observation})
	}
	slices.SortFunc(o.Wrong, func(a, b model.WrongValue) int { return bytes.Compare(a.Digest[:], b.Digest[:]) })
	s.known[key] = describeOutcome(o)
	return s.known[key]
}

var passingOutcome = describeOutcome(&model.Outcome{Class: string(Pass)})

func describeOutcome(o *model.Outcome) describedOutcome {
	digests := lists.Map(o.Wrong, func(w model.WrongValue) model.Digest { return w.Digest })
	text := fmt.Sprintf(" %s %+q %s %+q %+q %+q %x\n", o.Class, o.Rules, o.Status, o.Reason, o.End, o.Line, digests)
	if o.Namesakes > 0 {
		text += o.Namesakes.String() + " namesakes\n"
	}
	return describedOutcome{o, text}
}

// wrongObservations lists the distinct observations of a failing answer that the fixture does not accept.
func (a *Answer) wrongObservations() (wrong []*model.Observation) {
	if a.Passes() || !a.Ran() {
		return nil
	}
	observations := []*model.Observation{a.Result.Actual.WithoutDeterminism()}
	if a.repeats != nil {
		observations = lists.Map(a.repeats.Variants, func(v Variant) *model.Observation { return v.Observation })
	}
	fixture := a.Case.Fixture
	return lists.Filter(observations, func(o *model.Observation) bool {
		return fixture.Draft || !fixture.Accepts(o) && !o.Equal(fixture.Expected.WithoutDeterminism())
	})
}

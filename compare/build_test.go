package compare_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/sample"
	"triptych/model"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so -rapid.seed and -rapid.checks still apply.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

type node = *model.Node

// Short names keep a nested tree readable on one line.
var (
	text     = sample.Text
	slot     = sample.Slot
	some     = sample.Some
	list     = sample.List
	set      = sample.Set
	number   = sample.Number
	numbers  = sample.Numbers
	field    = sample.Field
	record   = sample.Record
	accepted = sample.Accepted
)

// slots is a record with a field s0, s1 … for each name.
func slots(names ...string) node {
	fields := make([]model.Field, len(names))
	for i, name := range names {
		fields[i] = field("s"+strconv.Itoa(i), slot(name))
	}
	return record(fields...)
}

func rejected(reason string) *model.Observation {
	return &model.Observation{ExecutionState: model.Completed, Outcome: "rejected", StableFailure: model.Failure{Reason: reason}}
}

func digestOf(name string) model.Digest { return sha256.Sum256([]byte(name)) }

// The sides of a scene.
const (
	swift = iota
	rust
	dotnet
)

// scene is a workspace that passes until a test spoils it.
type scene struct{ model.Workspace }

// newScene has the fixtures f00000, f00001 … with these references.
func newScene(references ...*model.Observation) *scene {
	corpus := &model.Corpus{
		Digest: digestOf("corpus"), Implementations: model.OfficialImplementations(),
		Profiles: map[string]model.Versions{"p7-v1": {"Challenge": {1}}}, Diagnostics: []string{"coldStart"},
	}
	for i, reference := range references {
		id := fmt.Sprintf("f%05d", i)
		corpus.Fixtures = append(corpus.Fixtures, &model.Fixture{
			ID: id, Revision: 1, Profile: "p7-v1", Kind: model.Semantic, State: model.Active,
			Slots: []string{"a", "b", "c"}, RepeatCount: 1, Expected: reference, Digest: digestOf(id),
		})
	}
	s := &scene{model.Workspace{Corpus: corpus}}
	for _, name := range corpus.Implementations {
		report := &model.Report{
			Path: name + ".json", ID: name, Implementation: model.Implementation{ID: name}, CorpusDigest: corpus.Digest, Status: model.Pass,
			Profiles: []string{"p7-v1"}, VersionSupport: corpus.Profiles["p7-v1"], Seal: model.Seal{Present: true},
			Environment: model.Environment{ID: "lab"}, Runner: model.Runner{Name: "test", Limits: model.Properties{"jobs": "1"}},
		}
		for _, fixture := range corpus.Fixtures {
			result := &model.Result{
				FixtureID: fixture.ID, FixtureDigest: fixture.Digest, Status: model.Pass, Expected: fixture.Expected, Actual: fixture.Expected,
				RepeatCountExecuted: 1, DurationNanos: new(model.Count(1000)), ResidentBytes: new(model.Count(1000)),
				Report: report,
			}
			result.SetSeal(model.Seal{Present: true})
			report.Results = append(report.Results, result)
		}
		s.Reports = append(s.Reports, report)
	}
	return s
}

// fixture and result are those of the first fixture.
func (s *scene) fixture() *model.Fixture       { return s.Corpus.Fixtures[0] }
func (s *scene) result(side int) *model.Result { return s.Reports[side].Results[0] }

// says gives one result a status other than PASS.
func (s *scene) says(side, fixture int, status model.Status) *model.Result {
	result := s.Reports[side].Results[fixture]
	result.Status, result.Report.Status = status, model.Fail
	if !status.Ran() {
		result.Actual, result.RepeatCountExecuted = &model.Observation{ExecutionState: model.NotExecuted}, 0
	}
	return result
}

func (s *scene) fails(side, fixture int, actual *model.Observation) *scene {
	s.says(side, fixture, model.Fail).Actual = actual
	return s
}

// repeats has every side pass the first fixture so many times, but rust observe these artifacts.
func (s *scene) repeats(artifacts ...node) *scene {
	count := model.Count(len(artifacts))
	s.fixture().RepeatCount = count
	for side := range s.Reports {
		s.result(side).RepeatCountExecuted = count
		s.result(side).Repeats = slices.Repeat([]*model.Observation{s.fixture().Expected}, len(artifacts))
	}
	for i, artifact := range artifacts {
		s.result(rust).Repeats[i] = accepted(artifact)
	}
	s.result(rust).Actual = s.result(rust).Repeats[0]
	return s
}

func (s *scene) compare() *compare.Comparison { return compare.Evaluate(&s.Workspace, nil) }
func (s *scene) first() *compare.Case         { return s.compare().Cases[0] }

// named returns each finding as its rule and implementation, sorted, once.
func named(findings compare.Findings) []string {
	names := []string{}
	for _, finding := range findings {
		names = append(names, strings.TrimSpace(string(finding.Rule)+" "+finding.Implementation))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func located(differences []diff.Difference) []string {
	places := []string{}
	for _, difference := range differences {
		places = append(places, string(difference.Kind)+" "+difference.Path)
	}
	return places
}

// expect compares two values as fmt prints them.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

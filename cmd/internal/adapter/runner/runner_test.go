package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/format/encode"
	"triptych/fixtures/format/runlog"
	"triptych/fixtures/format/schematest"
	"triptych/model"
)

// fakeRun is one run of the fake adapter.
type fakeRun struct {
	manner           string
	timeout, startup time.Duration
	options          Options
	components       []*model.Component

	// dir is the workspace, and the adapter's folder too.
	dir string
	log strings.Builder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixtureFor returns a fixture that the reply `accepted` passes.
func fixtureFor(id, transition string, changes ...func(*model.Fixture)) *model.Fixture {
	f := &model.Fixture{
		ID: id, Path: "fixtures/all.json", Profile: "p", Transition: transition,
		RepeatCount: model.Count(strings.Count(transition, "|") + 1),
		Expected:    &model.Observation{ExecutionState: model.Completed, Outcome: "accepted"},
	}
	for _, change := range changes {
		change(f)
	}
	return f
}

func good(id string, changes ...func(*model.Fixture)) *model.Fixture {
	return fixtureFor(id, "reply "+accepted, changes...)
}

func repeated(n model.Count) func(*model.Fixture) {
	return func(f *model.Fixture) { f.RepeatCount = n }
}

func (r *fakeRun) command(t *testing.T) Command {
	t.Helper()
	if r.dir == "" {
		r.dir = t.TempDir()
	}
	binary, err := os.Executable()
	must(t, err)
	return Command{Args: []string{binary, "adapter", cmp.Or(r.manner, "plain"), r.dir}, Startup: cmp.Or(r.startup, time.Minute), Timeout: cmp.Or(r.timeout, time.Minute)}
}

// startClosed returns an adapter with no idle process, so that a run starts its own.
func startClosed(ctx context.Context, command Command) (*Adapter, error) {
	adapter, err := Start(ctx, command)
	if err == nil {
		adapter.Close()
	}
	return adapter, err
}

func (r *fakeRun) try(ctx context.Context, t *testing.T, all ...*model.Fixture) (*Outcome, error) {
	t.Helper()
	adapter, err := startClosed(ctx, r.command(t))
	must(t, err)
	must(t, os.RemoveAll(r.store().CorpusDir()))
	must(t, r.store().Update(t.Context(), func(tx *fixtures.Tx) error {
		return tx.PutCorpus(t.Context(), &model.Corpus{
			Profiles:    map[string]model.Versions{"p": {"F": {1}}, "lacking": {"F": {1, 2}}, "unclaimed": {}},
			Diagnostics: []string{"cacheCold"}, Components: r.components, Fixtures: all,
		})
	}))
	corpus := r.corpus(t).Corpus
	outcome, err := adapter.Run(ctx, corpus, r.options)
	for _, id := range slices.Sorted(maps.Keys(outcome.Logs)) {
		r.log.Write(runlog.Append(nil, id, outcome.Logs[id]))
	}
	return outcome, err
}

// run returns the report as the reader finds it, once the comparator has found
// nothing in it that the runner should have prevented.
func (r *fakeRun) run(t *testing.T, all ...*model.Fixture) (*model.Report, map[string]string) {
	t.Helper()
	outcome, err := r.try(t.Context(), t, all...)
	must(t, err)
	must(t, os.RemoveAll(r.store().Path(fixtures.ReportsFolder)))
	_, err = r.destination(t).Save(t.Context(), outcome.Run)
	must(t, err)
	workspace, err := fixtures.Store{Dir: r.dir}.Load(t.Context(), nil)
	must(t, err)
	comparison := compare.Evaluate(workspace, nil)
	for _, finding := range comparison.Findings {
		if !slices.Contains([]compare.Rule{compare.MissingReport, compare.ProfileUnclaimed, compare.VersionSupport}, finding.Rule) {
			t.Errorf("%s: %s", finding.Rule, finding.Message)
		}
	}
	for _, c := range comparison.Cases {
		answer := c.Answers[1]
		passed := answer.Status() == model.Pass
		miswritten := slices.ContainsFunc(answer.Findings, func(f compare.Finding) bool {
			return f.Rule != compare.SourceClass && f.Rule.Class() == compare.Invalid
		})
		if miswritten || answer.Result == nil || passed != (len(answer.Findings) == 0) {
			t.Errorf("%s says %s, and the comparator finds %v", c.Fixture.ID, answer.Status(), answer.Findings)
		}
	}
	return workspace.Reports[0], outcome.Causes
}

// brief returns a result's status, reason, state, determinism and repeats.
func brief(r *model.Result) string {
	return strings.Join(strings.Fields(fmt.Sprintln(r.Status, r.Reason, r.Actual.ExecutionState, r.Actual.Determinism, r.RepeatCountExecuted)), " ")
}

func wantBriefs(t *testing.T, report *model.Report, want ...string) {
	t.Helper()
	var got []string
	for _, result := range report.Results {
		got = append(got, brief(result))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const passedOnce = "PASS completed 1"

func TestARunRecordsItsEvidence(t *testing.T) {
	t.Parallel()
	var progress []int
	r := fakeRun{manner: "windows", options: Options{Version: "v9", Progress: func(done, total int) { progress = append(progress, done, total) }}}
	report, _ := r.run(t, good("a"), fixtureFor("b", "reply "+accepted+`,"durationNanos":"7","residentBytes":0,"diagnostics":["cacheCold"]`))
	wantBriefs(t, report, passedOnce, passedOnce)
	if report.Results[0].ResidentBytes == nil {
		t.Fatal("the runner measured no memory")
	}
	if a, b := report.Results[0], report.Results[1]; *a.ResidentBytes < 1<<20 || *b.DurationNanos != 7 || *b.ResidentBytes != 0 {
		t.Errorf("the runner measured %d bytes, and kept %d ns and %d bytes", *a.ResidentBytes, *b.DurationNanos, *b.ResidentBytes)
	}
	if got, want := fmt.Sprint(report.Status, report.Implementation, report.Runner, progress),
		"PASS{rust 1 } {triptych serial map[replyBytes:16777216 timeoutSeconds:60] map[command:"+r.command(t).Fingerprint()+" jobs:1 version:v9]} [1 2 2 2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if e := report.Environment; !strings.HasPrefix(e.ID, e.Details["os"]+"-"+e.Details["architecture"]) || environment("lab-1").ID != "lab-1" {
		t.Errorf("the environment is %v", e)
	}
}

func TestTheAdapterSeesOnlyTheInputAndMayCiteComponents(t *testing.T) {
	t.Parallel()
	policy, err := encode.NewComponent("policy", "components/policy.json", &model.Node{Kind: model.String, Value: "frozen"})
	must(t, err)
	secret := model.Failure{Reason: "secret"}
	r := fakeRun{components: []*model.Component{policy}}
	report, _ := r.run(t,
		fixtureFor("a", "log;exit", func(f *model.Fixture) {
			f.Title, f.Tags, f.Expected.StableFailure, f.Precedence = "secret", []string{"secret"}, secret, []model.Failure{secret}
			f.Input = []model.Input{{Name: "policy", Source: model.HostInput, Via: "open", Value: policy.Tree}}
		}),
		fixtureFor("b", `reply "observation":{"executionState":"completed","outcome":"accepted","artifact":{"kind":"component","id":"policy","digest":"`+policy.Digest.String()+`"}}`,
			func(f *model.Fixture) { f.Expected.Artifact = &model.Node{Kind: model.String, Value: "frozen"} }),
		fixtureFor("c", `reply "observation":{"executionState":"completed","outcome":"accepted","artifact":{"kind":"component","id":"policy","digest":"`+model.Digest{}.String()+`"}}`,
			func(f *model.Fixture) { f.Expected.Artifact = &model.Node{Kind: model.String, Value: "frozen"} }),
	)
	wantBriefs(t, report, "FAIL crash crashed 1", passedOnce, invalid)
	const request = `{"format":"triptych.adapter/1","fixtureID":"a","profile":"p","transition":"log;exit","slots":[],` +
		`"input":[{"name":"policy","source":"hostInput","via":"open","value":{"kind":"string","value":"frozen"}}]}`
	if want := "== \"a\"\n| " + request + "\n| triptych: the adapter ended (exit status 3)\n"; !strings.HasPrefix(r.log.String(), want) {
		t.Errorf("the log is\n%s\nwant\n%s", &r.log, want)
	}
	must(t, schematest.Validator(t, "adapter-request")([]byte(request)))
}

func TestFixturesThatDoNotRunStayInTheReport(t *testing.T) {
	t.Parallel()
	in := func(profile string) func(*model.Fixture) { return func(f *model.Fixture) { f.Profile = profile } }
	r := fakeRun{options: Options{Only: []string{"a*", "c/?/[0-9]"}}}
	report, causes := r.run(t,
		good("a/1", in("unclaimed")), good("a/2", in("lacking")), good("a/3", func(f *model.Fixture) { f.State = model.Retired }),
		good("a/4", func(f *model.Fixture) { f.State = model.Quarantined }), good("b/1"), good("b/2", in("unclaimed")), good("c/x/1"),
	)
	const unclaimed = "UNSUPPORTED_VERSION profileNotClaimed notExecuted 0"
	wantBriefs(t, report, unclaimed, "INCOMPLETE_IMPLEMENTATION versionNotSupported notExecuted 0", passedOnce,
		"SKIPPED notSelected notExecuted 0", unclaimed, passedOnce)
	if report.Status != model.Fail || !strings.HasSuffix(causes["a/2"], "lacks F 2") {
		t.Errorf("the report says %s, with the causes %v", report.Status, causes)
	}
}

func TestAnOrderFromAPerProcessHashSeedIsCaught(t *testing.T) {
	t.Parallel()
	for _, jobs := range []int{1, 3} {
		r := fakeRun{options: Options{Jobs: jobs}}
		report, _ := r.run(t, fixtureFor("a", "hashOrder", repeated(6)), fixtureFor("b", "hashOrder", repeated(6)), good("c", repeated(3)))
		const caught = "FAIL nondeterministic completed nondeterministic 6"
		wantBriefs(t, report, caught, caught, "PASS completed 3")
		a, b := report.Results[0], report.Results[1]
		for i, repeat := range a.Repeats {
			// Two of the 12! orders are alike only when one process gave both.
			if slices.IndexFunc(a.Repeats, repeat.Equal) != i {
				t.Errorf("with %d jobs, repeat %d did not meet a fresh process", jobs, i+1)
			}
			if jobs == 1 && !repeat.Equal(b.Repeats[i]) {
				t.Errorf("round %d had more than one process", i+1)
			}
		}
		if len(a.Repeats) != 6 || !a.Actual.WithoutDeterminism().Equal(a.Repeats[0]) {
			t.Errorf("%d repeats were exported, or the actual observation is not the first", len(a.Repeats))
		}
	}
}

func TestAFixtureWithABudgetRunsAlone(t *testing.T) {
	t.Parallel()
	budgeted := func(f *model.Fixture) {
		f.Kind, f.Budget.DurationNanos = model.Performance, new(model.Count(time.Hour))
	}
	r := fakeRun{options: Options{Jobs: 4}}
	report, _ := r.run(t, good("a"), fixtureFor("b", "company", budgeted, repeated(2)), fixtureFor("c", "company", budgeted), good("d"), good("e"))
	wantBriefs(t, report, passedOnce, "PASS completed 2", passedOnce, passedOnce, passedOnce)
}

func TestCheckRefusesARunThatWouldBeOfNoUse(t *testing.T) {
	corpus := &model.Corpus{Fixtures: []*model.Fixture{good("a/1"), good("b", func(f *model.Fixture) { f.State = model.Retired })}}
	for glob, want := range map[string]string{"a": "matches no fixture", "b": "matches no fixture", "a[": "syntax error"} {
		if err := (Options{Only: []string{"*", glob}}).Check(corpus); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", glob, err, want)
		}
	}
	must(t, Options{}.Check(corpus))
	corpus.BrokenSeals = []model.BrokenSeal{{Subject: "fixture a/1"}}
	if err := (Options{}).Check(corpus); err == nil || !strings.Contains(err.Error(), "triptych seal") {
		t.Errorf("an unsealed corpus gave %v", err)
	}
}

func TestSaveKeepsOnlyWhatIsSoundAndCurrent(t *testing.T) {
	t.Parallel()
	r := fakeRun{}
	r.run(t, good("duplicated"), good("edited"), good("forged"), good("kept"), fixtureFor("rerun", "reply "+rejected))
	path := filepath.Join(r.dir, fixtures.ReportsFolder, "rust.json")
	text, err := os.ReadFile(path)
	must(t, err)
	text = regexp.MustCompile(`("forged".*"durationNanos":)`).ReplaceAll(text, []byte("${1}1"))
	text = regexp.MustCompile(`(?m)^.*"duplicated".*\n`).ReplaceAll(text, []byte("$0$0"))
	must(t, os.WriteFile(path, text, 0o600))

	r.options.Only = []string{"rerun"}
	outcome, err := r.try(t.Context(), t, good("duplicated"), good("edited", repeated(2)), good("forged"), good("kept"), good("rerun"))
	must(t, err)
	_, err = r.destination(t).Save(t.Context(), outcome.Run)
	must(t, err)
	workspace, err := r.store().Load(t.Context(), nil)
	must(t, err)
	report := workspace.Reports[0]
	const skipped = "SKIPPED notSelected notExecuted 0"
	if wantBriefs(t, report, skipped, skipped, skipped, passedOnce, passedOnce); !report.Partial || report.Seal.Broken() {
		t.Errorf("the report is whole, or its seal is broken")
	}
}

func TestSplittingByKindSealsNoForgedReportAndUndoesNoOtherRun(t *testing.T) {
	t.Parallel()
	timed := good("timed", within(1<<50, 1<<40), func(f *model.Fixture) { f.Kind = model.Performance })
	r := fakeRun{}
	r.run(t, good("a"), timed)
	dir := filepath.Join(r.dir, fixtures.ReportsFolder)
	path := filepath.Join(dir, "rust.json")
	text, err := os.ReadFile(path)
	must(t, err)
	forged := bytes.Replace(text, []byte(`"version":"1"`), []byte(`"version":"2"`), 1)
	must(t, os.WriteFile(path, forged, 0o600))

	r.options.Kind = model.Performance
	outcome, err := r.try(t.Context(), t, good("a"), timed)
	must(t, err)
	destination := r.destination(t)
	_, err = destination.Save(t.Context(), outcome.Run)
	if now, _ := os.ReadFile(path); err != nil || !bytes.Equal(now, forged) {
		t.Errorf("the forged report was written again (%v)", err)
	}
	must(t, os.WriteFile(filepath.Join(dir, "rust.performance.json"), text, 0o600))
	if _, err := destination.Save(t.Context(), outcome.Run); err == nil || !strings.Contains(err.Error(), "during this run") {
		t.Errorf("saving over another run gave %v", err)
	}
}

func (r *fakeRun) corpus(t *testing.T) *fixtures.Corpus {
	t.Helper()
	corpus, err := r.store().LoadCorpus(t.Context())
	must(t, err)
	return corpus
}

func (r *fakeRun) destination(t *testing.T) *fixtures.Destination {
	t.Helper()
	destination, err := r.store().Destination(t.Context(), r.corpus(t), fixtures.RunPlan{Implementation: "rust", IsRerun: true})
	must(t, err)
	return destination
}

func (r *fakeRun) store() fixtures.Store { return fixtures.Store{Dir: r.dir} }

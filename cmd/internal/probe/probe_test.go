package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/cmd/internal/probe/inputs"
	"triptych/model"
)

func scalar(kind model.Kind, label, value string) *model.Node {
	n := &model.Node{Kind: kind, Type: label, Value: value}
	if kind == model.Integer {
		n.Domain = "u16"
	}
	return n
}

// tokenFixture returns a sound token's fixture, with some fields changed.
func tokenFixture(id string, failure model.Failure, changes ...model.Field) *model.Fixture {
	token := &model.Node{Kind: model.Record, Type: "Token", Fields: []model.Field{
		{Name: "version", Value: scalar(model.Integer, "TokenVersion", "1")},
		{Name: "id", Value: scalar(model.Identifier, "TokenID", "t-1")},
		{Name: "issuer", Value: scalar(model.Slot, "", "domain-b")},
		{Name: "audience", Value: scalar(model.Slot, "", "domain-a")},
		{Name: "scopes", Value: scopes("read", "write")},
		{Name: "expiresAt", Value: scalar(model.Time, "", "2000")},
		{Name: "depth", Value: scalar(model.Integer, "", "1")},
	}}
	for _, change := range changes {
		token.Fields[slices.IndexFunc(token.Fields, func(f model.Field) bool { return f.Name == change.Name })] = change
	}
	return &model.Fixture{
		ID: id, Profile: "p", Transition: "validate", Slots: []string{"domain-a", "domain-b"}, Expected: &model.Observation{StableFailure: failure},
		Input: []model.Input{
			{Name: "token", Source: model.Untrusted, Value: token},
			{Name: "host", Source: model.HostInput, Value: scalar(model.Slot, "", "domain-a")},
			{Name: "now", Source: model.HostInput, Value: scalar(model.Time, "", "1000")},
		},
	}
}

func scopes(names ...string) *model.Node {
	set := &model.Node{Kind: model.RawSet}
	for _, name := range names {
		set.Items = append(set.Items, scalar(model.Identifier, "ScopeID", name))
	}
	return set
}

func tokenCorpus(more ...*model.Fixture) *model.Corpus {
	return &model.Corpus{Profiles: map[string]model.Versions{"p": {"TokenVersion": {1}, "GrantVersion": {1}}}, Fixtures: append([]*model.Fixture{
		tokenFixture("deep", model.Failure{Reason: "tooDeep", Limit: "3"}, model.Field{Name: "depth", Value: scalar(model.Integer, "", "9")}),
		tokenFixture("expired", model.Failure{Reason: "expired"}, model.Field{Name: "expiresAt", Value: scalar(model.Time, "", "500")}),
		tokenFixture("many", model.Failure{Reason: "tooManyScopes", Limit: "4"}, model.Field{Name: "scopes", Value: scopes("a", "b", "c", "d", "e", "f")}),
		tokenFixture("sound", model.Failure{}),
	}, more...)}
}

func panelOf(tb testing.TB, corpus *model.Corpus, jobs int, commands ...runner.Command) *Panel {
	tb.Helper()
	var declared []*adapter.Adapter
	for _, command := range commands {
		declared = append(declared, &adapter.Adapter{Command: command, Jobs: jobs})
		declared[len(declared)-1].SetTimeout(time.Minute)
	}
	started, err := adapter.Start(tb.Context(), declared, func(adapter.Step) {}, adapter.IgnoreFailure)
	if err != nil {
		tb.Fatal(err)
	}
	panel := NewPanel(corpus, started)
	tb.Cleanup(panel.Close)
	return panel
}

// faultyPanel holds a correct adapter and one with a fault.
func faultyPanel(t *testing.T, corpus *model.Corpus, fault string, jobs int) *Panel {
	t.Helper()
	return panelOf(t, corpus, jobs, runner.Command{Args: []string{os.Args[0], "adapter", "right", "none"}}, runner.Command{Args: []string{os.Args[0], "adapter", "wrong", fault}})
}

func probed(tb testing.TB, p *Panel, tries int) Tally {
	tb.Helper()
	tally, err := p.Probe(tb.Context(), Options{Seeds: p.corpus.Fixtures, Seed: 1, Tries: tries, Progress: func(Tally) {}})
	if err != nil {
		tb.Fatal(err)
	}
	return tally
}

func TestEachPlantedFaultIsFoundSystematically(t *testing.T) {
	for fault, how := range map[string]string{
		"absent": "version is absent", "zero": "is version 0", "malformed": "is malformed", "future": "a future version", "family": "is a GrantVersion",
		"label": "id is a ScopeID", "precedence": "has the fault of", "slot": "is the slot", "merge": "slot",
		"limit": "depth is the limit", "time": " is ", "length": "has the length 4", "repeat": "an item repeated", "order": "is reordered", "crash": "is emptied",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			corpus := tokenCorpus()
			systematic := len(slices.Collect(inputs.Systematic(corpus, corpus.Fixtures)))
			tally := probed(t, faultyPanel(t, corpus, fault, 1), systematic)
			if tally.Failing > 0 || len(tally.Findings) > 3 || !slices.ContainsFunc(tally.Findings, func(f *Finding) bool { return strings.Contains(f.Draft.Title, how) }) {
				t.Errorf("%d fixtures show it, and the findings are %s", tally.Failing, describe(tally))
			}
			for _, f := range tally.Findings {
				if f.Case.Fixture != f.Draft || len(f.Case.Causes) == 0 {
					t.Errorf("%s has the case %s", f.Draft.ID, f.Case.Summary())
				}
			}
		})
	}
}

func describe(tally Tally) (text string) {
	for _, f := range tally.Findings {
		text += fmt.Sprintln(f.Draft.ID, f.Draft.Title, f.Count)
	}
	return text
}

func TestNothingIsFoundWhereNoOneIsWrong(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{"none", "incomplete"} {
		if tally := probed(t, faultyPanel(t, tokenCorpus(), fault, 2), 1500); len(tally.Findings) > 0 || tally.Tried != 1500 || tally.Systematic == 1500 {
			t.Errorf("%s: %+v", fault, tally)
		}
	}
}

func TestFindingsDoNotDependOnTheJobs(t *testing.T) {
	t.Parallel()
	serial, parallel := probed(t, faultyPanel(t, tokenCorpus(), "order", 1), 700), probed(t, faultyPanel(t, tokenCorpus(), "order", 3), 700)
	if describe(serial) == "" || describe(serial) != describe(parallel) {
		t.Errorf("one job found\n%s\nand three\n%s", describe(serial), describe(parallel))
	}
}

func TestWhatTheCorpusShowsIsLeftOut(t *testing.T) {
	t.Parallel()
	shown := tokenFixture("twice", model.Failure{Reason: "duplicateScope"}, model.Field{Name: "scopes", Value: scopes("read", "read")})
	tally := probed(t, faultyPanel(t, tokenCorpus(shown), "repeat", 1), 400)
	if tally.Failing != 1 || tally.Known == 0 || slices.ContainsFunc(tally.Findings, func(f *Finding) bool { return strings.HasPrefix(f.Draft.Title, "From sound") }) {
		t.Errorf("got %+v: %s", tally, describe(tally))
	}
}

func TestWhatNeedsAWornProcessIsLeftOut(t *testing.T) {
	t.Parallel()
	if tally := probed(t, faultyPanel(t, tokenCorpus(), "state", 1), 400); tally.Flaky == 0 || len(tally.Findings) > 0 {
		t.Errorf("got %+v: %s", tally, describe(tally))
	}
}

func TestShrinkKeepsTheDisagreement(t *testing.T) {
	t.Parallel()
	fixture := tokenFixture("twice", model.Failure{}, model.Field{Name: "scopes", Value: scopes("read", "x", "read")})
	p := faultyPanel(t, tokenCorpus(), "repeat", 1)
	shrunk, err := p.Shrink(t.Context(), fixture, DefaultShrinkTries, func(int, int) {})
	if err != nil || !shrunk.IsMinimal || inputs.Size(shrunk.Draft) >= inputs.Size(fixture) {
		t.Fatalf("got %+v, %v", shrunk, err)
	}
	c, err := p.Compare(t.Context(), shrunk.Draft)
	if err != nil || c.Cases[0].Answers[0].Result.Actual.StableFailure.Reason != "duplicateScope" || c.Cases[0].Answers[1].Result.Actual.Outcome != "accepted" {
		t.Errorf("the draft gives %s (%v)", c.Cases[0].Summary(), err)
	}
	if _, err := p.Shrink(t.Context(), p.corpus.Fixtures[0], DefaultShrinkTries, func(int, int) {}); !errors.Is(err, ErrNoDisagreement) {
		t.Errorf("a fixture on which they agree gave %v", err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stopped, err := p.Shrink(ctx, fixture, DefaultShrinkTries, func(_, size int) {
		if size < inputs.Size(fixture) {
			interrupt()
		}
	})
	if err != nil || stopped.IsMinimal || inputs.Size(stopped.Draft) >= inputs.Size(fixture) {
		t.Errorf("an interrupt gave %+v, %v", stopped, err)
	}
}

func TestTheTimeOfASearchLeavesOutTheReplay(t *testing.T) {
	t.Parallel()
	p := faultyPanel(t, tokenCorpus(), "none", 1)
	// No replay could end within this time.
	tally, err := p.Probe(t.Context(), Options{Seeds: p.corpus.Fixtures, Tries: 100, Duration: time.Nanosecond, Progress: func(Tally) {}})
	if err != nil || tally.Tried != 1 {
		t.Errorf("got %+v, %v", tally, err)
	}
}

func TestAFindingOutlivesTheEndOfTheTime(t *testing.T) {
	t.Parallel()
	s := newSearch(faultyPanel(t, tokenCorpus(), "repeat", 1), Options{Duration: time.Minute, Progress: func(Tally) {}})
	s.began = time.Now().Add(-time.Hour)
	origin := tokenFixture("twice", model.Failure{}, model.Field{Name: "scopes", Value: scopes("read", "x", "read")})
	if err := s.try(t.Context(), []inputs.Candidate{{Fixture: inputs.Draft(origin), Origin: origin}}); err != nil || len(s.Findings) != 1 {
		t.Errorf("got %+v, %v", s.Tally, err)
	}
}

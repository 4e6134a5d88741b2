//go:build unix

package runner

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"triptych/fixtures/format/plain"
	"triptych/model"
)

// script is an adapter in the shell that does not greet.
func script(t *testing.T, protocol Protocol, text string) *Adapter {
	t.Helper()
	adapter, err := startClosed(t.Context(), Command{
		Args: []string{"sh", "-c", text}, Protocol: protocol, Implementation: model.Implementation{ID: "rust"},
		Startup: time.Minute, Timeout: time.Minute, Dir: t.TempDir(),
	})
	must(t, err)
	return adapter
}

func parsed(t *testing.T, text string) *model.Node {
	t.Helper()
	node, err := plain.Parse([]byte(text))
	must(t, err)
	return node
}

func vector(t *testing.T, input string, expected *model.Observation) *model.Fixture {
	t.Helper()
	return &model.Fixture{ID: "é", Profile: "p", RepeatCount: 1, Input: []model.Input{{Name: "input", Value: parsed(t, input)}}, Expected: expected}
}

func resultOf(t *testing.T, adapter *Adapter, fixture *model.Fixture) (*model.Result, string) {
	t.Helper()
	outcome, err := adapter.Run(t.Context(), &model.Corpus{Profiles: map[string]model.Versions{"p": {}}, Fixtures: []*model.Fixture{fixture}}, Options{})
	must(t, err)
	return outcome.Report.Results[0], outcome.Causes[fixture.ID]
}

func TestALinesAdapter(t *testing.T) {
	t.Parallel()
	one, refusal := plain.Output(parsed(t, "1")), plain.Rejection("")
	octets := plain.Output(plain.Bytes([]byte{0xff, 0}))
	for _, c := range []struct {
		reply        string
		expected     *model.Observation
		brief, cause string
	}{
		{`{"output":1.0}`, one, passedOnce, ""},
		{`{"output":1,"rejected":false,"id":"é"}`, one, passedOnce, ""},
		{`{"output":1.0000000000000000001}`, one, "FAIL mismatch completed 1", ""},
		{`{"output":null}`, plain.Output(parsed(t, "null")), passedOnce, ""},
		{`{"output":null}`, refusal, "FAIL mismatch completed 1", ""},
		{`{"rejected":true,"output":null,"message":"no"}`, refusal, passedOnce, ""},
		{`{"rejected":"syntax"}`, refusal, passedOnce, ""},
		{`{"rejected":"syntax"}`, plain.Rejection("range"), "FAIL mismatch completed 1", ""},
		{`{"outputBase64":"/wA=","output":null,"rejected":false}`, octets, passedOnce, ""},
		{`{"outputBase64":""}`, plain.Output(plain.Bytes(nil)), passedOnce, ""},
		{`{"outputBase64":null,"output":1}`, one, passedOnce, ""},
		{`{"output":"ff00"}`, octets, "FAIL mismatch completed 1", ""},
		{`{"outputBase64":"_wA"}`, octets, invalid, "is not base64"},
		{`{"outputBase64":"/wA=","output":1}`, one, invalid, "a reply is"},
		{`{"outputBase64":"/wA=","rejected":true}`, refusal, invalid, "a reply is"},
		{`{"rejected":"not a token"}`, refusal, invalid, `put text in "message"`},
		{`{"rejected":true,"output":1}`, refusal, invalid, "a reply is"},
		{`{"result":1}`, one, invalid, "a reply is"},
		{`1`, one, invalid, "no JSON object"},
		{"\ufeff" + `{"output":1}`, one, passedOnce, ""},
		{`{}`, one, invalid, "a reply is"},
		{`{"output":1,"id":"other"}`, one, invalid, "another fixture"},
	} {
		result, cause := resultOf(t, script(t, Lines, "while read -r line; do echo '"+c.reply+"'; done"), vector(t, "0", c.expected))
		if brief(result) != c.brief || !strings.Contains(cause, c.cause) {
			t.Errorf("%s: got %s (%s), want %s (%s)", c.reply, brief(result), cause, c.brief, c.cause)
		}
	}
}

func TestARequestIsASCIIAndKeepsTheSpellingOfNumbers(t *testing.T) {
	t.Parallel()
	result, _ := resultOf(t, script(t, Lines, "head -n 1 >&2"), vector(t, `{"😀":[1e2,null]}`, plain.Rejection("")))
	if want := `{"id":"\u00e9","input":{"\ud83d\ude00":[1e2,null]}}`; result.Log[0] != want {
		t.Errorf("got %q, want %s", result.Log, want)
	}
}

func TestALinesAdapterThatForgetsToFlushIsToldSo(t *testing.T) {
	t.Parallel()
	adapter := script(t, Lines, `test -n "$(cat)" && echo '{"output":1}'; true`)
	adapter.command.Startup, adapter.command.Timeout = 50*time.Millisecond, 50*time.Millisecond
	if result, cause := resultOf(t, adapter, vector(t, "0", plain.Output(parsed(t, "1")))); result.Reason != model.ReasonTimeout || !strings.Contains(cause, "flush") {
		t.Errorf("got %s (%s)", brief(result), cause)
	}
}

func TestACommandAdapter(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		program, input, output string
		form                   Output
		brief                  string
	}{
		{"cat", `{"a":[1]}`, `{"a":[1]}`, JSONOutput, passedOnce},
		{"cat", `"[1]"`, `[1]`, JSONOutput, passedOnce},
		{"cat", `"a\n"`, `"a\n"`, TextOutput, passedOnce},
		{"echo a", `""`, `"a"`, TextOutput, "FAIL mismatch completed 1"},
		{"echo a", `""`, `"a"`, JSONOutput, invalid},
		{"true", `""`, `null`, JSONOutput, invalid},
		{"cat; echo 1; exit 1", `""`, `1`, JSONOutput, "FAIL mismatch completed 1"},
		{"echo 1; exit 2", `""`, `1`, JSONOutput, "FAIL crash crashed 1"},
		{"echo 1; kill -SEGV $$", `""`, `1`, JSONOutput, "FAIL crash crashed 1"},
	} {
		adapter := script(t, OneShot, c.program)
		adapter.command.Output = c.form
		if result, cause := resultOf(t, adapter, vector(t, c.input, plain.Output(parsed(t, c.output)))); brief(result) != c.brief {
			t.Errorf("%s: got %s (%s), want %s", c.program, brief(result), cause, c.brief)
		}
	}
	if result, _ := resultOf(t, script(t, OneShot, "exit 1"), vector(t, "0", plain.Rejection(""))); result.Status != model.Pass {
		t.Errorf("the exit status 1 gave %s", brief(result))
	}
}

func TestBytesGoBothWaysUnchanged(t *testing.T) {
	t.Parallel()
	command := script(t, OneShot, "cat")
	command.command.Output = BytesOutput
	lines := script(t, Lines, `while read -r line; do echo "$line" | sed 's/.*"input/{"output/'; done`)
	for _, octets := range []string{"", "\xff\xfea\x00", "\ufeffa\r\n", " \n"} {
		fixture := vector(t, "0", plain.Output(plain.Bytes([]byte(octets))))
		fixture.Input[0].Value = fixture.Expected.Artifact
		for _, adapter := range []*Adapter{command, lines} {
			if result, cause := resultOf(t, adapter, fixture); brief(result) != passedOnce {
				t.Errorf("%q through %s: got %s (%s)", octets, adapter.command.Protocol, brief(result), cause)
			}
		}
	}
}

func TestOnlyTheTypedProtocolServesSourceClasses(t *testing.T) {
	t.Parallel()
	fixture := vector(t, "0", plain.Rejection(""))
	hosted(fixture)
	if result, _ := resultOf(t, script(t, OneShot, "exit 1"), fixture); result.Status != model.IncompleteImplementation {
		t.Errorf("got %s", brief(result))
	}
}

func TestASecondReplyFailsItsOwnFixtureHoweverLateItShows(t *testing.T) {
	t.Parallel()
	const adapter = `while read -r line; do n=${line##*:}; n=${n%?}; case $n in %s esac; echo "{\"output\":$n}"; done`
	const twice = `echo '{"rejected":true}'; sleep 0.05;;`
	for steps, want := range map[string]string{
		"2) " + twice:                     "f2 invalidReply",
		"2|3|7) " + twice:                 "f2 invalidReply f3 invalidReply f7 invalidReply",
		"2) " + twice + "*) sleep 0.01;;": "f2 invalidReply",
		"2) " + twice + "3) exit 3;;":     "f2 invalidReply f3 crash",
		"6) " + twice + "7) exit 3;;":     "f6 invalidReply f7 crash",
	} {
		corpus := &model.Corpus{Profiles: map[string]model.Versions{"p": {}}}
		for n := range 8 {
			fixture := vector(t, strconv.Itoa(n), plain.Output(parsed(t, strconv.Itoa(n))))
			fixture.ID = "f" + strconv.Itoa(n)
			corpus.Fixtures = append(corpus.Fixtures, fixture)
		}
		for _, jobs := range []int{1, 3} {
			outcome, err := script(t, Lines, strings.Replace(adapter, "%s", steps, 1)).Run(t.Context(), corpus, Options{Jobs: jobs})
			must(t, err)
			var got []string
			for _, result := range outcome.Report.Results {
				if result.Status != model.Pass {
					got = append(got, result.FixtureID, result.Reason)
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s with %d jobs: got %q, want %s", steps, jobs, got, want)
			}
		}
	}
}

func TestAnUncaughtExceptionIsNoRefusalUnlessItIsNamed(t *testing.T) {
	t.Parallel()
	adapter := script(t, OneShot, `cat >/dev/null; echo 'Exception in thread "main" java.lang.NumberFormatException: x' >&2; exit 1`)
	for pattern, want := range map[string]string{"IOException": "FAIL crash crashed 1", "NumberFormatException": passedOnce} {
		var err error
		adapter.command.Rejects, err = CompileExceptionPattern(pattern)
		must(t, err)
		if result, _ := resultOf(t, adapter, vector(t, "0", plain.Rejection(""))); brief(result) != want {
			t.Errorf("%s: got %s, want %s", pattern, brief(result), want)
		}
	}
}

func TestTheLogHasNoSecrets(t *testing.T) {
	t.Setenv("CI_API_TOKEN", "made-up")
	t.Setenv("ORDINARY", "ordinary")
	adapter, err := startClosed(t.Context(), Command{
		Args:     []string{"sh", "-c", `while read -r line; do echo "$CI_API_TOKEN $LONGER $ORDINARY $DEBUG" "$LINES_OF" >&2; echo "{\"output\":1,\"message\":\"$LONGER\"}"; done`},
		Env:      []string{"LONGER=made-up-too", "DEBUG=1", "LINES_OF=first line\nsecond line"},
		Protocol: Lines, Startup: time.Minute, Timeout: time.Minute,
	})
	must(t, err)
	result, _ := resultOf(t, adapter, vector(t, "0", plain.Rejection("")))
	if got, want := strings.Join(result.Log, "|"), "*** *** ordinary 1 ***|***|***"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyRunsThatKeepAliveShareAProcess(t *testing.T) {
	t.Parallel()
	adapter := script(t, Lines, `n=0; while read -r line; do n=$((n+1)); echo "{\"output\":$n}"; done`)
	defer adapter.Close()
	corpus := &model.Corpus{Profiles: map[string]model.Versions{"p": {}}}
	for i, step := range []struct {
		keepAlive bool
		count     string
	}{{true, "1"}, {true, "2"}, {false, "1"}, {true, "1"}} {
		fixture := vector(t, "0", plain.Output(parsed(t, step.count)))
		outcome, err := adapter.Run(t.Context(), corpus, Options{Fixtures: []*model.Fixture{fixture}, KeepAlive: step.keepAlive})
		must(t, err)
		if got := brief(outcome.Report.Results[0]); got != passedOnce {
			t.Errorf("run %d was not request %s of its process: %s", i+1, step.count, got)
		}
	}
}

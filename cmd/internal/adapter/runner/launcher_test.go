//go:build unix

package runner

import (
	"errors"
	"strings"
	"testing"

	"triptych/fixtures/format/plain"
	"triptych/model"
)

func TestALauncherDoesNotTurnACrashIntoARefusal(t *testing.T) {
	const (
		gradle = "FAILURE: Build failed with an exception.\n\n* What went wrong:\n"
		maven  = "[\x1b[1;31mERROR\x1b[m] Failed to execute goal org.codehaus.mojo:exec-maven-plugin:3.2.0:exec: "
	)
	for _, c := range []struct{ command, stdout, stderr, want string }{
		{"go run .", "", "panic: no\nexit status 2", "(exit status 2)"},
		{"env /usr/bin/go run .", "", "no line breakexit status 3", "(exit status 3)"},
		{"go run .", "", "signal: segmentation fault (core dumped)", "(signal: segmentation fault)"},
		{"go run .", "", "# x\n./main.go:2:14: undefined: x", "gave no exit status"},
		{"./run.sh", "", "exit status 2", "(exit status 2)"},
		{"./run.sh", "", "signal: killed", "(signal: killed)"},
		{"./gradlew run", "", gradle + "> Process 'command 'java'' finished with non-zero exit value 134", "(exit status 134)"},
		{"./gradlew run", "", gradle + "> Compilation failed", "gave no exit status"},
		{"mvn exec:exec", maven + "Process exited with an error: 139 (Exit value: 139)", "", "(exit status 139)"},
		{"mvn exec:java", maven + "An exception occurred while executing the Java class. null", "", "gave no exit status"},

		{"go run .", "", "bad input\nexit status 1", ""},
		{"go run .", "", "exit status 2\nbad inputexit status 1", ""},
		{"./run.sh", "", "bad input\nexit status 1", ""},
		{"./gradlew run", "", gradle + "> Process 'command 'java'' finished with non-zero exit value 1", ""},
		{"mvn exec:exec", maven + "Process exited with an error: 1 (Exit value: 1)", "", ""},
		{"cargo run", "", "bad input", ""},
		{"./decoder", "", "unknown signal: HUP", ""},
		{"./decoder", "", "", ""},
	} {
		got := Command{Args: strings.Fields(c.command)}.hiddenCrash(response{line: []byte(c.stdout), stderr: strings.Split(c.stderr, "\n")})
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s with %q: got %q, want %q", c.command, c.stdout+c.stderr, got, c.want)
		}
	}
}

func TestOnlyAProgramThatRanCanRefuse(t *testing.T) {
	t.Parallel()
	fixture := vector(t, "0", plain.Rejection(""))
	for program, want := range map[string]string{
		"cat >/dev/null; echo 'bad input' >&2; exit 1":     passedOnce,
		"cat >/dev/null; echo 'exit status 2' >&2; exit 1": "FAIL crash crashed 1",
	} {
		if result, _ := resultOf(t, script(t, OneShot, program), fixture); brief(result) != want {
			t.Errorf("%s: got %s, want %s", program, brief(result), want)
		}
	}
	corpus := &model.Corpus{Profiles: map[string]model.Versions{"p": {}}, Fixtures: []*model.Fixture{fixture}}
	silentLauncher := script(t, OneShot, "exit 1")
	silentLauncher.command.Args = append(silentLauncher.command.Args, "run")
	for _, adapter := range []*Adapter{script(t, OneShot, "echo 'The build failed.' >&2; exit 1"), script(t, OneShot, "echo usage; exit 1"), silentLauncher} {
		if _, err := adapter.Run(t.Context(), corpus, Options{}); !errors.Is(err, ErrCannotStart) {
			t.Errorf("%q: got %v", adapter.command.Args, err)
		}
	}
}

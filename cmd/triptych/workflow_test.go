//go:build linux

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"triptych/compare/export/page/pagetest"
)

// The implementation is a sed script that should leave each input as it is. On main it gets "three" wrong.
const (
	harmlessChange   = "echo more >> README"
	regressingChange = "echo 's/2/0/;s/3/0/' > answer.sed"
	fixingChange     = "echo > answer.sed"
	decideFailures   = "triptych -C conformance run || true; triptych -C conformance decide --query a:fail --as "
)

func TestWorkflowTakesNoExpressionIntoAShell(t *testing.T) {
	w := readWorkflow(t)
	if w.Defaults.Run.Shell != "bash" {
		t.Errorf("the shell is %q, which has no pipefail", w.Defaults.Run.Shell)
	}
	for name, job := range w.Jobs {
		for _, step := range job.Steps {
			if strings.Contains(step.Run, "${{") {
				t.Errorf("%s: the script of %q has an expression", name, step.Name)
			}
		}
	}
}

func TestWorkflowGatesPullRequests(t *testing.T) {
	const commitResults = "; git add -f conformance/reports conformance/history"
	for _, test := range []struct {
		name string
		// onMain is pushed after the branch is made. No run of main ever finishes.
		onMain, change, lostJob string
		gate, says              string
	}{
		{name: "harmless", change: harmlessChange, gate: jobSucceeded, says: "none since the baseline"},
		{name: "regressing", change: regressingChange, gate: jobFailed, says: "regressed fixture two"},
		{name: "fixing", change: fixingChange, gate: jobSucceeded, says: "no regressions, 1 answer fixed"},
		{name: "behind a main that has regressed", onMain: regressingChange, change: harmlessChange, gate: jobSucceeded, says: "none since the baseline"},
		{name: "undoing a fix that main has just got", onMain: fixingChange, change: "echo s/3/0/ > more.sed", gate: jobFailed, says: "regressed fixture three"},
		{name: "lost shard", change: harmlessChange, lostJob: "head 2", gate: jobFailed, says: "partial-run"},
		{name: "lost shard of the base", change: regressingChange + "; " + decideFailures + "wont-fix", lostJob: "base 2", gate: jobFailed, says: "lost a shard"},
		{name: "broken build with stale reports", change: "triptych -C conformance run || true; echo false > build.sh" + commitResults, gate: jobFailed, says: "missing-report"},
		{name: "excusing itself", change: regressingChange + "; git commit -qam Regress; " + decideFailures + "flaky" + commitResults, gate: jobFailed, says: "regressed fixture two"},
		{name: "mending the build of main", onMain: "echo 'test -e ../tool' > build.sh", change: "touch tool; " + decideFailures + "wont-fix", gate: jobSucceeded, says: "every failure is known"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			h := newHostedRepository(t)
			h.push("true")
			run := h.pullRequest(test.change, test.onMain)
			run.lostJob = test.lostJob
			run.finish()
			run.want("gate", test.gate)
			run.want("publish", jobSkipped)
			_, gateLog, _ := strings.Cut(run.log.String(), "Apply the gate")
			if run.summary == "" || !strings.Contains(run.summary+gateLog, test.says) {
				t.Errorf("want a summary, and %q in it or the log:\n%s\n%s", test.says, run.summary, gateLog)
			}
			if test.lostJob == "" && readText(t, filepath.Join(run.artifacts, "page", "index.html")) == "" {
				t.Error("the page is not among the artifacts")
			}
			if branches := h.shell(h.origin, "git branch --format '%(refname:short)'"); branches != "main" {
				t.Errorf("the branches are %q, want only main", branches)
			}
		})
	}
}

func TestWorkflowRecordsAndPublishesMain(t *testing.T) {
	t.Parallel()
	h := newHostedRepository(t)
	first := h.push(decideFailures + "implementation-bug").finish()
	first.want("base", jobSkipped)
	first.want("gate", jobSucceeded)
	first.want("publish", jobSucceeded)
	h.wantPageOf(first, "three")

	// The regression is not in the last commit of its push.
	second := h.push(regressingChange + "; git commit -qam Regress; " + harmlessChange).finish()
	second.want("gate", jobFailed)
	second.want("publish", jobSucceeded)
	h.wantPageOf(second, first.commit[:7], second.commit[:7]) // the last good commit, and the first bad one

	// A job that is tried again records nothing more.
	delete(second.results, "publish")
	second.want("publish", jobSucceeded)

	incomplete := h.push(harmlessChange)
	incomplete.lostJob = "head 2"
	incomplete.want("publish", jobSkipped)

	dirty := h.push("echo 'echo built >> ../README' > build.sh")
	dirty.want("publish", jobFailed)
	h.wantRecorded(first, second)
}

func TestWorkflowLosesNoRunOfOverlappingPushes(t *testing.T) {
	t.Parallel()
	h := newHostedRepository(t)
	var runs []*workflowRun
	// The first pair both start the branch, and the second pair both add to it.
	for range 2 {
		earlier, later := h.push(harmlessChange), h.push(harmlessChange)
		earlier.beforeStep["Record the run"] = func() { later.want("publish", jobSucceeded) }
		earlier.want("publish", jobSucceeded)
		runs = append(runs, earlier, later)
		h.wantRecorded(runs...)
		h.wantPageOf(later)
	}
}

// hostedRepository is a team's repository with the workflow of docs/ci.md, and one developer's clone of it.
type hostedRepository struct {
	t                   *testing.T
	workflow            workflow
	home, origin, clone string
	pathWithoutTriptych string
	// site is the folder that was last deployed to Pages.
	site string
}

const repositorySetup = `
# An archive laid out as .ci/release does it.
mkdir triptych-v0-linux-amd64
ln -s "$(command -v triptych)" triptych-v0-linux-amd64/triptych
tar -czf triptych.tar.gz triptych-v0-linux-amd64

git init -q --bare origin
git init -q -b main clone
cd clone
git remote add origin ../origin
git config user.name Developer
git config user.email developer@example.com
triptych import vectors ../vectors.jsonl --out conformance --implementations a
cp ../triptych.toml conformance
printf 'reports/\nhistory/\n' > .gitignore
echo s/3/0/ > answer.sed
touch README build.sh more.sed
`

func newHostedRepository(t *testing.T) *hostedRepository {
	t.Helper()
	for _, program := range []string{"bash", "git", "curl", "tar"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the workflow needs %s", program)
		}
	}
	home := t.TempDir()
	h := &hostedRepository{t: t, workflow: readWorkflow(t), home: home, origin: filepath.Join(home, "origin"), clone: filepath.Join(home, "clone")}
	h.workflow.Env["TRIPTYCH_URL"] = "file://" + filepath.Join(home, "triptych.tar.gz")
	_, h.pathWithoutTriptych, _ = strings.Cut(os.Getenv("PATH"), ":") // TestMain puts it first
	must(t, os.WriteFile(filepath.Join(home, "vectors.jsonl"), []byte(`{"id": "one", "input": 1, "output": 1}
{"id": "two", "input": 2, "output": 2}
{"id": "three", "input": 3, "output": 3}`), 0o600))
	must(t, os.WriteFile(filepath.Join(home, "triptych.toml"), []byte(`[adapter.a]
protocol = "command"
build = ["sh", "../build.sh"]
command = ["sed", "-f", "../answer.sed", "-f", "../more.sed"]`), 0o600))
	h.shell(home, repositorySetup)
	return h
}

func (h *hostedRepository) shell(dir, script string) string {
	h.t.Helper()
	output, err := h.command(dir, script).CombinedOutput()
	if err != nil {
		h.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSpace(string(output))
}

// commitChange runs a script in the clone, and returns the commit of what it changed.
func (h *hostedRepository) commitChange(change string) string {
	h.shell(h.clone, change+"; git add -A; git commit -q --allow-empty -m Change")
	return h.shell(h.clone, "git rev-parse HEAD")
}

func (h *hostedRepository) push(change string) *workflowRun {
	before := h.shell(h.origin, "git rev-parse -q --verify main || echo "+strings.Repeat("0", 40))
	commit := h.commitChange(change)
	h.shell(h.clone, "git push -q origin main")
	return h.newRun("push", commit, before)
}

// pullRequest returns the run of a branch's merge with main, after main has had a change of its own, if any.
func (h *hostedRepository) pullRequest(change, onMain string) *workflowRun {
	h.shell(h.clone, "git switch -qc topic")
	// The event's "before" is the branch's earlier tip, which must not be taken for the base.
	before := h.commitChange(change)
	h.commitChange("true")
	h.shell(h.clone, "git switch -q main")
	if onMain != "" {
		h.push(onMain)
	}
	merge := h.shell(h.clone, "git switch -q --detach; git merge -q --no-ff -m Merge topic; git push -q origin HEAD:refs/pull/1/merge; git rev-parse HEAD")
	return h.newRun("pull_request", merge, before)
}

func (h *hostedRepository) newRun(event, commit, before string) *workflowRun {
	return &workflowRun{
		hostedRepository: h, event: event, commit: commit, before: before, artifacts: h.t.TempDir(),
		beforeStep: map[string]func(){}, results: map[string]string{}, outputs: map[string]map[string]string{},
	}
}

func (r *workflowRun) want(job, result string) {
	r.t.Helper()
	if got := r.result(job); got != result {
		r.t.Fatalf("the job %s ended in %q, want %q:\n%s", job, got, result, &r.log)
	}
}

// wantRecorded reads history as docs/ci.md tells a developer to, and wants just these runs, in order.
func (h *hostedRepository) wantRecorded(runs ...*workflowRun) {
	h.t.Helper()
	output := h.shell(h.clone, `rm -rf conformance/reports conformance/history
		git fetch -q origin triptych-history
		git archive --prefix=history/ FETCH_HEAD | tar -x -C conformance
		triptych -C conformance history --format json`)
	var history struct{ Runs []struct{ Commit string } }
	must(h.t, json.Unmarshal([]byte(output), &history))
	var got, want []string
	for _, run := range history.Runs {
		got = append(got, run.Commit)
	}
	for _, run := range runs {
		want = append(want, run.commit)
	}
	if !slices.Equal(got, want) {
		h.t.Errorf("history has the commits %v, want %v", got, want)
	}
}

// wantPageOf wants the deployed page to be that of a run, and to have some words.
func (h *hostedRepository) wantPageOf(run *workflowRun, words ...string) {
	h.t.Helper()
	if filepath.Dir(h.site) != run.artifacts {
		h.t.Fatalf("the page is not that of %s:\n%s", run.commit, &run.log)
	}
	text, err := pagetest.Unpack([]byte(readText(h.t, filepath.Join(h.site, "index.html"))))
	must(h.t, err)
	for _, word := range words {
		if !strings.Contains(strings.Join(text, "\n"), word) {
			h.t.Errorf("the page lacks %q", word)
		}
	}
}

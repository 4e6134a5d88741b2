//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// This file stands in for GitHub Actions. It knows only what the workflow of docs/ci.md uses, and fails on any other action or expression.

type workflow struct {
	Env      map[string]string
	Defaults struct{ Run struct{ Shell string } }
	Jobs     map[string]workflowJob
}

type workflowJob struct {
	Needs        jobNames
	If           string
	Env, Outputs map[string]string
	Strategy     struct{ Matrix struct{ Shard []string } }
	Steps        []workflowStep
}

type workflowStep struct {
	ID, Name, If, Uses, Run string
	Env, With               map[string]string
}

// jobNames is written as one name, or as a list.
type jobNames []string

func (n *jobNames) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = jobNames{node.Value}
		return nil
	}
	return node.Decode((*[]string)(n))
}

// The results of a job.
const (
	jobSucceeded = "success"
	jobFailed    = "failure"
	jobSkipped   = "skipped"
)

// maxShards keeps the tests quick.
const maxShards = 2

func readWorkflow(t *testing.T) (w workflow) {
	t.Helper()
	_, rest, _ := strings.Cut(readText(t, "../../docs/ci.md"), "```yaml\n")
	text, _, _ := strings.Cut(rest, "```")
	must(t, yaml.Unmarshal([]byte(text), &w))
	return w
}

// workflowRun is what one event starts.
type workflowRun struct {
	*hostedRepository
	event, commit, before string
	// lostJob, such as "head 2", dies before its first step.
	lostJob string
	// beforeStep holds what happens elsewhere just before the step of that name.
	beforeStep map[string]func()

	results   map[string]string
	outputs   map[string]map[string]string
	artifacts string
	summary   string
	log       strings.Builder
}

// finish runs every job that has not run yet.
func (r *workflowRun) finish() *workflowRun {
	for _, name := range slices.Sorted(maps.Keys(r.workflow.Jobs)) {
		r.result(name)
	}
	return r
}

// result runs a job and those that it needs, unless they have run.
func (r *workflowRun) result(name string) string {
	if result, hasRun := r.results[name]; hasRun {
		return result
	}
	job := r.workflow.Jobs[name]
	shards := job.Strategy.Matrix.Shard
	shards = shards[:min(len(shards), maxShards)]
	values := expressionValues{
		"github.event_name": r.event, "github.sha": r.commit, "github.event.before": r.before, "github.job": name, "github.run_attempt": "1",
		"strategy.job-total": strconv.Itoa(len(shards)),
	}
	needsSucceeded := true
	for _, need := range job.Needs {
		result := r.result(need)
		needsSucceeded = needsSucceeded && result == jobSucceeded
		values["needs."+need+".result"] = result
		values.add("needs."+need+".outputs.", r.outputs[need])
	}
	r.results[name] = jobSkipped
	if !values.allow(r.t, job.If, needsSucceeded) {
		return jobSkipped
	}
	r.results[name] = jobSucceeded
	if len(shards) == 0 {
		shards = []string{""}
	}
	for _, shard := range shards {
		values["matrix.shard"] = shard
		if r.lostJob == name+" "+shard || !r.runJob(name, maps.Clone(values)) {
			r.results[name] = jobFailed
		}
	}
	return r.results[name]
}

// jobMachine is the fresh machine of one job.
type jobMachine struct {
	*workflowRun
	dir, temp string
	values    expressionValues
	env       map[string]string
}

func (r *workflowRun) runJob(name string, values expressionValues) (succeeded bool) {
	job := r.workflow.Jobs[name]
	m := jobMachine{workflowRun: r, dir: r.t.TempDir(), temp: r.t.TempDir(), values: values, env: maps.Clone(r.workflow.Env)}
	maps.Copy(m.env, values.expand(r.t, job.Env))
	values.add("env.", m.env)
	values["runner.temp"] = m.temp
	succeeded = true
	for _, step := range job.Steps {
		if !values.allow(r.t, step.If, succeeded) {
			continue
		}
		if happen := r.beforeStep[step.Name]; happen != nil {
			happen()
		}
		fmt.Fprintf(&r.log, "== %s %s: %s\n", name, values["matrix.shard"], cmp.Or(step.Name, step.Uses))
		if err := m.runStep(step); err != nil {
			fmt.Fprintln(&r.log, err)
			succeeded = false
		}
	}
	r.outputs[name] = values.expand(r.t, job.Outputs)
	r.summary += readText(r.t, filepath.Join(m.temp, "summary"))
	return succeeded
}

func (m jobMachine) runStep(step workflowStep) error {
	with := m.values.expand(m.t, step.With)
	path := with["path"]
	if !filepath.IsAbs(path) {
		path = filepath.Join(m.dir, path)
	}
	switch action, _, _ := strings.Cut(step.Uses, "@"); action {
	case "":
		return m.runShell(step)
	case "actions/checkout":
		m.checkout(cmp.Or(with["ref"], m.commit), with["fetch-depth"] == "0", with["persist-credentials"] != "false")
	case "actions/upload-artifact", "actions/upload-pages-artifact":
		return m.upload(path, with["name"])
	case "actions/download-artifact":
		return m.download(with["pattern"], path, with["merge-multiple"] == "true")
	case "actions/deploy-pages":
		m.site = filepath.Join(m.artifacts, with["artifact_name"])
	default:
		m.t.Fatalf("there is no stand-in for %s", step.Uses)
	}
	return nil
}

func (m jobMachine) checkout(commit string, whole, mayPush bool) {
	fetch := "--depth=1"
	if whole {
		fetch = "'+refs/heads/*:refs/remotes/origin/*'"
	}
	m.shell(m.dir, fmt.Sprintf("git init -q; git remote add origin 'file://%s'; git fetch -q origin %s %s; git checkout -q %[3]s", m.origin, fetch, commit))
	if !mayPush {
		m.shell(m.dir, "git remote set-url origin /dev/null")
	}
}

// upload leaves out hidden files, as the action does.
func (m jobMachine) upload(path, name string) error {
	artifact := filepath.Join(m.artifacts, name)
	err := errors.Join(os.RemoveAll(artifact), os.CopyFS(artifact, os.DirFS(path)))
	hidden, _ := filepath.Glob(filepath.Join(artifact, ".*")) // fails only for a bad pattern
	for _, file := range hidden {
		err = errors.Join(err, os.RemoveAll(file))
	}
	return err
}

func (m jobMachine) download(pattern, path string, merge bool) error {
	artifacts, err := filepath.Glob(filepath.Join(m.artifacts, pattern))
	for _, artifact := range artifacts {
		folder := path
		if !merge {
			folder = filepath.Join(path, filepath.Base(artifact))
		}
		err = errors.Join(err, os.CopyFS(folder, os.DirFS(artifact)))
	}
	return err
}

func (m jobMachine) runShell(step workflowStep) error {
	output, addedPath := filepath.Join(m.t.TempDir(), "output"), filepath.Join(m.temp, "path")
	cmd := m.command(m.dir, step.Run)
	cmd.Env = append(cmd.Env, "PATH="+strings.ReplaceAll(readText(m.t, addedPath), "\n", ":")+m.pathWithoutTriptych,
		"GITHUB_EVENT_NAME="+m.event, "GITHUB_SHA="+m.commit, "RUNNER_TEMP="+m.temp,
		"GITHUB_OUTPUT="+output, "GITHUB_PATH="+addedPath, "GITHUB_STEP_SUMMARY="+filepath.Join(m.temp, "summary"))
	for _, variables := range []map[string]string{m.env, m.values.expand(m.t, step.Env)} {
		for name, value := range variables {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.Stdout = &m.log
	cmd.Stderr = &m.log
	err := cmd.Run()
	for line := range strings.FieldsSeq(readText(m.t, output)) {
		name, value, _ := strings.Cut(line, "=")
		m.values["steps."+step.ID+".outputs."+name] = value
	}
	return err
}

// expressionValues holds what each name in an expression stands for.
type expressionValues map[string]string

var (
	expressionPattern = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)
	comparisonPattern = regexp.MustCompile(`^(\S+) ([=!]=) '(\w*)'$`)
)

func (v expressionValues) add(prefix string, values map[string]string) {
	for name, value := range values {
		v[prefix+name] = value
	}
}

func (v expressionValues) lookUp(t *testing.T, name string) string {
	t.Helper()
	value, isKnown := v[name]
	isStepOutput := strings.HasPrefix(name, "steps.") // empty until a step sets it
	if !isKnown && !isStepOutput {
		t.Fatalf("there is no stand-in for the expression %s", name)
	}
	return value
}

func (v expressionValues) expand(t *testing.T, settings map[string]string) map[string]string {
	t.Helper()
	expanded := map[string]string{}
	for name, text := range settings {
		expanded[name] = expressionPattern.ReplaceAllStringFunc(text, func(expression string) string {
			return v.lookUp(t, strings.Trim(expression, "${ }"))
		})
	}
	return expanded
}

// allow evaluates an "if", which also asks that all has succeeded so far unless it has always().
func (v expressionValues) allow(t *testing.T, condition string, succeeded bool) bool {
	t.Helper()
	for term := range strings.SplitSeq(condition, " && ") {
		switch parts := comparisonPattern.FindStringSubmatch(term); {
		case term == "":
		case term == "always()":
			succeeded = true
		case parts == nil:
			t.Fatalf("there is no stand-in for the condition %s", term)
		case (v.lookUp(t, parts[1]) == parts[3]) != (parts[2] == "=="):
			return false
		}
	}
	return succeeded
}

// command runs a script as GitHub's "shell: bash" does, with none of the user's git settings.
func (h *hostedRepository) command(dir, script string) *exec.Cmd {
	cmd := exec.CommandContext(h.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + h.home, "GIT_CONFIG_NOSYSTEM=1", "GORACE=atexit_sleep_ms=0"}
	return cmd
}

// readText takes a missing file to be empty.
func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if !errors.Is(err, os.ErrNotExist) {
		must(t, err)
	}
	return string(content)
}

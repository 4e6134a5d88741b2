package app

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"triptych/cmd/internal/adapter"
	"triptych/cmd/internal/adapter/runner"
	"triptych/compare"
	"triptych/fixtures"
	"triptych/fixtures/history"
	"triptych/fixtures/importer"
	"triptych/model"
)

type useCase func(context.Context, Workspace) error

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tempFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func importing(source importer.Source) useCase {
	return func(ctx context.Context, w Workspace) error {
		_, err := w.Import(ctx, source, Stamp{})
		return err
	}
}

func editing(name, from, to string) useCase {
	return func(_ context.Context, w Workspace) error {
		text, _ := os.ReadFile(w.Store.Path(name))
		return os.WriteFile(w.Store.Path(name), []byte(strings.Replace(string(text), from, to, 1)), 0o666)
	}
}

// echo is an adapter that answers with its input.
func echo(program string) []*adapter.Adapter {
	command := runner.Command{Args: []string{program}, Protocol: runner.OneShot, Implementation: model.Implementation{ID: "a"}}
	a := &adapter.Adapter{Name: "a", Command: command, Jobs: 1}
	a.SetTimeout(adapter.DefaultTimeout)
	return []*adapter.Adapter{a}
}

func running(program string) useCase { return runningShard(program, model.Shard{}) }

func runningShard(program string, shard model.Shard) useCase {
	return func(ctx context.Context, w Workspace) error {
		corpus, err := w.LoadCorpus(ctx)
		if err != nil {
			return err
		}
		_, err = Run{Store: w.Store, Corpus: corpus, Options: runner.Options{Shard: shard}, Progress: func(adapter.Step) {}}.Do(ctx, echo(program))
		if errors.Is(err, runner.ErrCannotStart) && !errors.Is(err, errInjected) {
			return nil
		}
		return err
	}
}

// runningTests runs a test runner that prints some JUnit cases and exits with a status.
func runningTests(t *testing.T, cases, status string) useCase {
	t.Helper()
	return func(ctx context.Context, w Workspace) error {
		declared, err := w.Adapters()
		if err != nil {
			return err
		}
		declared[0].Command.Args = []string{"sh", "-c", `echo "<testsuite name='s'>$0</testsuite>"; exit $1`, cases, status}
		before, _ := os.ReadFile(w.Store.ReportPath("a"))
		results, err := TestRun{Run: Run{Store: w.Store, Progress: func(adapter.Step) {}}, Declared: adapter.Names(declared)}.Do(ctx, declared[:1])
		// A report that could not be replaced is marked, in a change of its own.
		after, _ := os.ReadFile(w.Store.ReportPath("a"))
		switch {
		case len(results) > 0, strings.Contains(string(after), "could not be saved"):
			return nil
		case len(before) > 0:
			t.Errorf("the earlier report still stands after: %v", err)
		}
		return err
	}
}

func declaringTestRunners(_ context.Context, w Workspace) error {
	return os.WriteFile(w.Store.Path(fixtures.ConfigFile), []byte("adapter.a.protocol = 'junit'\nadapter.b.protocol = 'junit'"), 0o666)
}

func accepting(id string) useCase {
	return func(ctx context.Context, w Workspace) error {
		c, err := w.Compare(ctx, nil)
		if err != nil {
			return err
		}
		return w.Accept(ctx, Acceptance{Cases: []*compare.Case{c.Case(id)}, From: "a", Decision: "E1"})
	}
}

func junit(t *testing.T, implementation, cases string) importer.Results {
	t.Helper()
	return importer.Results{Format: "junit", Files: []string{implementation + "=" + tempFile(t, `<testsuite name="s">`+cases+`</testsuite>`)}}
}

// writingUseCases returns each use case that writes, after the steps that prepare its workspace.
func writingUseCases(t *testing.T) map[string][]useCase {
	t.Helper()
	vectors := func(decision, lines string) useCase {
		return importing(importer.Vectors{Files: []string{tempFile(t, lines)}, Implementations: []string{"a"}, Decision: decision})
	}
	suite := vectors("", `{"id":"right","input":1,"output":1} {"id":"wrong","input":2,"outputs":[3,4]}`)
	oneTest := importing(junit(t, "go", `<testcase name="x"><failure message="no"/></testcase>`))
	replacing := junit(t, "rust", `<testcase name="x"/><testcase name="y"/>`)
	adding := importing(replacing)
	replacing.Replace = true
	decide := func(ctx context.Context, w Workspace) error {
		return w.Record(ctx, []model.Decision{{FixtureID: "wrong", Ruling: model.Erratum, Author: "reviewer"}})
	}
	passingTests := runningTests(t, `<testcase name="x"/>`, "0")
	tomorrow := time.Now().Add(24 * time.Hour)
	stampedRun := func(ctx context.Context, w Workspace) error {
		_, err := w.AddToHistory(ctx, nil, Stamp{Commits: map[string]string{"a": "abc"}, Time: tomorrow})
		return err
	}
	return map[string][]useCase{
		"init":                 {func(ctx context.Context, w Workspace) error { return w.Init(ctx) }},
		"import vectors":       {suite},
		"import vectors again": {suite, vectors("upstream", `{"id":"right","input":1,"output":5}`)},
		"import results":       {oneTest},
		"import more results":  {oneTest, adding},
		"import in place":      {oneTest, importing(replacing)},
		"run":                  {suite, running("cat")},
		"run again":            {suite, running("cat"), running("false")},
		"run a shard":          {suite, running("cat"), runningShard("cat", model.Shard{Number: 1, Count: 2})},
		"run over a shard":     {suite, runningShard("cat", model.Shard{Number: 1, Count: 2}), running("cat")},
		"failed start":         {suite, running("cat"), running("no-such-program")},
		"run tests":            {declaringTestRunners, passingTests},
		"run tests again":      {declaringTestRunners, passingTests, runningTests(t, `<testcase name="y"><failure/></testcase>`, "1")},
		"unfinished tests":     {declaringTestRunners, passingTests, runningTests(t, "", "1")},
		"accept":               {suite, running("cat"), accepting("wrong")},
		"start evidence": {suite, func(ctx context.Context, w Workspace) error {
			_, err := w.StartEvidence(ctx)
			return err
		}},
		"decide": {suite, decide, decide},
		"publish": {suite, running("cat"), func(ctx context.Context, w Workspace) error {
			_, err := w.Publish(ctx, w.Store, false)
			return err
		}},
		"seal": {suite, running("cat"), editing("corpus/fixtures/imported-vectors.json", `"test"`, `"other"`), func(ctx context.Context, w Workspace) error {
			return w.Seal(ctx, fixtures.SealOptions{Decision: "E2"})
		}},
		"seal a report": {suite, running("cat"), editing("reports/a.json", `"serial"`, `"parallel"`), func(ctx context.Context, w Workspace) error {
			return w.Store.Update(ctx, func(tx *fixtures.Tx) error {
				_, err := tx.SealReport(ctx, w.Store.ReportPath("a"))
				return err
			})
		}},
		"history add": {oneTest, func(ctx context.Context, w Workspace) error {
			_, err := w.AddToHistory(ctx, nil, Stamp{Commits: map[string]string{"go": "abc"}})
			return err
		}},
		"history prune": {suite, running("cat"), stampedRun, func(ctx context.Context, w Workspace) error {
			_, err := w.PruneHistory(ctx, tomorrow)
			return err
		}},
		"save a draft": {suite, func(ctx context.Context, w Workspace) error {
			_, err := w.SaveDraft(ctx, "errata", []byte("text"))
			return err
		}},
	}
}

// tree returns the content of every file and folder, or of all but the journal's.
func tree(t *testing.T, dir string, withJournal bool) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		// History is recorded in a change of its own, once the reports are safe.
		if strings.HasPrefix(name, history.Folder) && !strings.Contains(t.Name(), "history") {
			return err
		}
		if withJournal || !strings.Contains(name, ".triptych-") {
			content, _ := os.ReadFile(filepath.Join(dir, name)) // a folder has none
			files[name] = string(content)
		}
		return err
	}))
	return files
}

func copyOf(t *testing.T, dir string) Workspace {
	t.Helper()
	copied := filepath.Join(t.TempDir(), "w")
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	return At(copied)
}

var errInjected = errors.New("the disk is full")

func TestEveryWriteIsWholeOrAbsent(t *testing.T) {
	if _, err := exec.LookPath("cat"); err != nil {
		t.Skip(err)
	}
	for name, steps := range writingUseCases(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			prepared := copyOf(t, t.TempDir())
			for _, prepare := range steps[:len(steps)-1] {
				must(t, prepare(t.Context(), prepared))
			}
			use := steps[len(steps)-1]
			count := killAtEveryStep(t, prepared, use)
			failAtEveryStep(t, prepared, use, count)
		})
	}
}

// killAtEveryStep copies the files before each step, which is what a kill would leave. It returns the number of steps.
func killAtEveryStep(t *testing.T, prepared Workspace, use useCase) int {
	t.Helper()
	before := tree(t, prepared.Store.Dir, true)
	w := copyOf(t, prepared.Store.Dir)
	var killed []Workspace
	w.Store.BeforeStep = func() error {
		killed = append(killed, copyOf(t, w.Store.Dir))
		return nil
	}
	must(t, use(t.Context(), w))
	after := tree(t, w.Store.Dir, true)
	if maps.Equal(before, after) {
		t.Fatal("the use case wrote nothing")
	}
	for step, w := range killed {
		must(t, w.Store.View(t.Context(), func(*fixtures.Snapshot) error { return nil }))
		if maps.Equal(tree(t, w.Store.Dir, false), after) {
			continue
		}
		if got := tree(t, w.Store.Dir, true); !maps.Equal(got, before) {
			t.Fatalf("after a kill at step %d, a reader sees half a change: %q", step, got)
		}
		must(t, use(t.Context(), w))
		if got := tree(t, w.Store.Dir, true); len(got) != len(after) {
			t.Fatalf("after a kill at step %d, the same command gave %q", step, got)
		}
	}
	return len(killed)
}

func failAtEveryStep(t *testing.T, prepared Workspace, use useCase, steps int) {
	t.Helper()
	before := tree(t, prepared.Store.Dir, true)
	for failing := range steps {
		w := copyOf(t, prepared.Store.Dir)
		step := -1
		w.Store.BeforeStep = func() error {
			step++
			if step == failing {
				return errInjected
			}
			return nil
		}
		err := use(t.Context(), w)
		if unchanged := maps.Equal(tree(t, w.Store.Dir, true), before); unchanged != (err != nil) {
			t.Fatalf("step %d failed with %v, and the files are unchanged: %t", failing, err, unchanged)
		}
	}
}

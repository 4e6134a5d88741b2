package tui

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/fixtures/demo"
	"triptych/fixtures/history"
	"triptych/model"
)

// demoWorkspace and demoBaseline are shared by all tests, which must not change them.
var demoWorkspace, demoBaseline *model.Workspace

// demoHistory is that of demoWorkspace.
var demoHistory *model.History

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tui")
	if err == nil {
		err = demo.Write(context.Background(), fixtures.Store{Dir: dir})
	}
	var errs [3]error
	demoWorkspace, errs[0] = fixtures.Store{Dir: dir}.Load(context.Background(), nil)
	demoBaseline, errs[1] = fixtures.Store{Dir: filepath.Join(dir, demo.BaselineFolder)}.Load(context.Background(), nil)
	errs[2] = fixtures.Store{Dir: dir}.View(context.Background(), func(files *fixtures.Snapshot) (err error) {
		demoHistory, err = history.Read(context.Background(), files)
		return err
	})
	if err := errors.Join(err, errors.Join(errs[:]...), os.RemoveAll(dir),
		flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "60"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func caseWorkspace(tb testing.TB, name string) *model.Workspace {
	tb.Helper()
	workspace, err := fixtures.Store{Dir: "../fixtures/testdata/cases/" + name}.Load(tb.Context(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return workspace
}

// memory is a Workspace without files.
type memory struct {
	mutex             sync.Mutex
	current, baseline *model.Workspace
	history           model.History
	decisions         []model.Decision
	drafts            map[string]string
	loadErr, logErr   error
}

func (m *memory) Load(context.Context) (*compare.Comparison, []compare.Condition, error) {
	if m.loadErr != nil {
		return nil, nil, m.loadErr
	}
	c := compare.Evaluate(m.current, m.baseline)
	c.BaselineFolder = demo.BaselineFolder
	recorded := model.History{Warnings: m.history.Warnings}
	for _, run := range m.history.Runs {
		recorded.Runs = append(recorded.Runs, new(*run)) // AddHistory takes a run's changes
	}
	c.AddHistory(&recorded)
	return c, c.Conditions(nil), nil
}

func (*memory) Progress() float64 { return 0.4 }

func (m *memory) Decisions() ([]model.Decision, []string, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.decisions), nil, nil
}

func (m *memory) Record(decisions []model.Decision) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.logErr != nil {
		return m.logErr
	}
	for _, decision := range decisions {
		decision.Author, decision.Time = "reviewer", time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
		m.decisions = append(m.decisions, decision)
	}
	return nil
}

func (m *memory) SaveDraft(name string, text []byte) (string, error) {
	m.drafts[name] = string(text)
	return name + ".md", nil
}

// driver works the explorer as bubbletea would, but waits for each command.
type driver struct {
	tb testing.TB
	*app
	files    *memory
	terminal bytes.Buffer
	quit     bool
}

func start(tb testing.TB, current, baseline *model.Workspace) *driver {
	tb.Helper()
	d := &driver{tb: tb, files: &memory{current: current, baseline: baseline, drafts: map[string]string{}}}
	d.app = newApp(tb.Context(), d.files, Options{Output: &d.terminal})
	d.resize(80, 24)
	return d
}

func open(tb testing.TB, current, baseline *model.Workspace) *driver {
	tb.Helper()
	d := start(tb, current, baseline)
	d.run(d.load())
	return d
}

func openDemo(tb testing.TB) *driver {
	tb.Helper()
	return open(tb, demoWorkspace, demoBaseline)
}

func (d *driver) resize(width, height int) {
	d.deliver(tea.WindowSizeMsg{Width: width, Height: height})
}

func (d *driver) deliver(msg tea.Msg) {
	_, cmd := d.Update(msg)
	d.View()
	d.run(cmd)
}

func (d *driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, each := range msg {
			d.run(each)
		}
	case tea.QuitMsg:
		d.quit = true
	default:
		d.deliver(msg)
	}
}

var keyTypes = map[string]tea.KeyType{
	"ctrl+r": tea.KeyCtrlR, "enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "shift+tab": tea.KeyShiftTab, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "pgdown": tea.KeyPgDown, "pgup": tea.KeyPgUp,
	"space": tea.KeySpace, "ctrl+c": tea.KeyCtrlC,
}

// keys presses named keys, and types any other word as a burst.
func (d *driver) keys(script string) *driver {
	for word := range strings.FieldsSeq(script) {
		msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
		if keyType, named := keyTypes[word]; named {
			msg = tea.KeyMsg{Type: keyType}
		}
		if msg.Type == tea.KeySpace {
			msg.Runes = []rune{' '}
		}
		d.deliver(msg)
	}
	return d
}

// openFixture opens a fixture by its whole id, leaving the list unfiltered.
func (d *driver) openFixture(id string) *driver {
	list := d.home.list
	d.stack = nil
	for _, row := range appendRows(nil, list.groups, func(*view.FixtureGroup) bool { return false }) {
		if row.k != nil && row.k.Fixture.ID == id {
			list.reveal(row)
		}
	}
	if k := list.Current().k; k == nil || k.Fixture.ID != id {
		d.tb.Fatalf("the list has no %s", id)
	}
	return d.keys("enter")
}

// screen returns the frame without styles or trailing spaces.
func (d *driver) screen() string {
	lines := strings.Split(ansi.Strip(d.View()), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// cursorLine returns the last line that has the cursor's bar.
func (d *driver) cursorLine() string {
	screen := d.screen()
	line, _, _ := strings.Cut(screen[max(strings.LastIndex(screen, "▌"), 0):], "\n")
	return line
}

func (d *driver) shows(texts ...string) *driver {
	d.tb.Helper()
	for _, text := range texts {
		if !strings.Contains(d.screen(), text) {
			d.tb.Fatalf("the screen lacks %q:\n%s", text, d.screen())
		}
	}
	return d
}

func (d *driver) hides(text string) *driver {
	d.tb.Helper()
	if strings.Contains(d.screen(), text) {
		d.tb.Fatalf("the screen has %q:\n%s", text, d.screen())
	}
	return d
}

func (d *driver) isAt(text string) *driver {
	d.tb.Helper()
	if !strings.Contains(d.cursorLine(), text) {
		d.tb.Fatalf("the cursor is not at %q:\n%s", text, d.screen())
	}
	return d
}

// oneFixture makes a workspace of one fixture, whose reference has the first
// artifact and whose implementations have the others.
func oneFixture(artifacts ...*model.Node) *model.Workspace {
	observed := func(artifact *model.Node) *model.Observation {
		return &model.Observation{ExecutionState: model.Completed, Outcome: "accepted", Artifact: artifact}
	}
	fixture := &model.Fixture{ID: "only", Profile: "p", Kind: model.Semantic, State: model.Active, RepeatCount: 1, Expected: observed(artifacts[0])}
	workspace := &model.Workspace{Corpus: &model.Corpus{Suite: "suite", Fixtures: []*model.Fixture{fixture}}}
	for i, artifact := range artifacts[1:] {
		name := "port" + strconv.Itoa(i)
		if names := []string{"swift", "rust", "dotnet", "go", "java", "zig"}; i < len(names) {
			name = names[i]
		}
		report := &model.Report{Implementation: model.Implementation{ID: name}, Profiles: []string{"p"}}
		result := &model.Result{FixtureID: "only", Status: model.Pass, Expected: fixture.Expected, Actual: observed(artifact), RepeatCountExecuted: 1, Report: report}
		if !artifact.Equal(artifacts[0]) {
			result.Status = model.Fail
		}
		report.Results = []*model.Result{result}
		workspace.Corpus.Implementations, workspace.Reports = append(workspace.Corpus.Implementations, name), append(workspace.Reports, report)
	}
	return workspace
}

func text(value string) *model.Node { return &model.Node{Kind: model.String, Value: value} }

func numbers(count int, of func(i int) int) *model.Node {
	list := &model.Node{Kind: model.List}
	for i := range count {
		list.Items = append(list.Items, &model.Node{Kind: model.Integer, Domain: "u64", Value: model.Count(of(i)).String()})
	}
	return list
}

// withRepeats gives swift's result so many repeats, each with the artifact that of gives.
func withRepeats(workspace *model.Workspace, count int, of func(repeat int) *model.Node) *model.Workspace {
	result := workspace.Reports[0].Results[0]
	for repeat := range count {
		observation := *result.Actual
		observation.Artifact = of(repeat)
		result.Repeats = append(result.Repeats, &observation)
	}
	return workspace
}

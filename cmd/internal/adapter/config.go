// Package adapter reads the adapters that a workspace declares in triptych.toml, and builds and runs them.
package adapter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"triptych/cmd/internal/adapter/runner"
	"triptych/fixtures"
	"triptych/fixtures/importer"
	"triptych/model"
)

// DefaultTimeout is how long a reply may take by default.
const DefaultTimeout = 10 * time.Second

const maxFileBytes = 1 << 20

// ErrNoAdapters is wrapped by the error for a workspace that declares no adapter.
var ErrNoAdapters = errors.New("no adapter is declared")

// Adapter is a declared adapter, or one that was given on the command line, which has no name.
type Adapter struct {
	Name string
	// Build may be empty.
	Build   []string
	Command runner.Command
	Jobs    int
	// place is the file and line of its command.
	place    string
	declared declaration
	idMap    *importer.IDMap
	// workspace is the folder of its file.
	workspace string
}

// SetTimeout sets the wait for each reply, or for all of a test runner's tests.
// Starting gets at least 5 seconds, since runtimes can be slow to load.
func (a *Adapter) SetTimeout(timeout time.Duration) {
	a.Command.Timeout = timeout
	a.Command.Startup = max(timeout, 5*time.Second)
}

// Commands returns the shell command lines for everything that running the adapter starts.
func (a *Adapter) Commands() (lines []string) {
	for _, args := range [][]string{a.Build, a.Command.Args} {
		if len(args) > 0 {
			lines = append(lines, model.CommandLine(slices.Concat(a.Command.Env, args)...))
		}
	}
	if a.declared.Dir != "" {
		return append([]string{model.CommandLine("cd", a.declared.Dir)}, lines...)
	}
	return lines
}

// declarations is the whole file.
type declarations struct {
	Adapter map[string]declaration `toml:"adapter"`
}

// declaration is one [adapter.NAME] table.
type declaration struct {
	Command    []string          `toml:"command"`
	Build      []string          `toml:"build,omitempty"`
	Protocol   runner.Protocol   `toml:"protocol,omitempty"`
	Output     runner.Output     `toml:"output,omitempty"`
	Rejects    string            `toml:"rejects,omitempty"`
	Dir        string            `toml:"dir,omitempty"`
	Repository string            `toml:"repository,omitempty"`
	Env        map[string]string `toml:"env,omitempty,inline"`
	EnvFrom    string            `toml:"env_from,omitempty"`
	Timeout    *duration         `toml:"timeout,omitempty"`
	Jobs       *int              `toml:"jobs,omitempty"`
	Version    string            `toml:"version,omitempty"`
	Results    string            `toml:"results,omitempty"`
	ID         string            `toml:"id,omitempty"`
	IDMap      string            `toml:"id_map,omitempty"`
}

// expectations says what each key takes.
var expectations = map[string]string{
	"adapter":    "a table for each implementation, such as [adapter.rust]",
	"command":    `the program and its arguments, such as ["python3", "adapter.py"]; no shell splits them`,
	"build":      `the program and its arguments, such as ["cargo", "build"]; no shell splits them`,
	"protocol":   `"typed", "lines" or "command", or the format of a test runner's results: ` + strings.Join(importer.Formats(), ", "),
	"output":     `"json", "text" or "bytes", and only with protocol = "command"`,
	"rejects":    `a regular expression for exceptions, such as "ValueError|JSONDecodeError", and only with protocol = "command"`,
	"dir":        "the folder to run in, from that of this file",
	"repository": "the folder of the implementation's git repository, from that of this file",
	"env":        `a table of strings, such as { RUST_BACKTRACE = "1" }`,
	"env_from":   "the folder of a workspace that declares this adapter too, and no env beside it",
	"timeout":    `a time above 0, such as "500ms" or "2m"`,
	"jobs":       "a whole number, 1 or more, and not for a test runner",
	"version":    `a string, such as "1.4.0"`,
	"results":    `the files that a test runner writes, such as "build/**/*.xml", and only with their format as the protocol`,
	"id":         `a regular expression for the part of a test's name that is its id, such as 'case_(\d+)', and only for a test runner`,
	"id_map":     `a jq program that makes a test's id from its name, such as "case_name", and only for a test runner`,
}

// duration is parsed after decoding, so that an error can name its key. A bare number means seconds.
type duration struct{ text string }

func (d *duration) MarshalText() ([]byte, error) { return []byte(d.text), nil }

func (d *duration) UnmarshalText(text []byte) error {
	d.text = string(text)
	return nil
}

// value returns 0 for text that is not a duration.
func (d *duration) value() time.Duration {
	value, err := time.ParseDuration(d.text)
	if err != nil {
		value, _ = time.ParseDuration(d.text + "s")
	}
	return value
}

func (d declaration) timeout() time.Duration {
	switch {
	case d.Timeout != nil:
		return d.Timeout.value()
	case d.isTestRunner():
		return defaultTestTimeout
	}
	return DefaultTimeout
}

// Read returns the adapters of the workspace in dir, in the order of its file. It runs nothing.
func Read(dir string) ([]*Adapter, error) {
	file, lines, err := readFile(dir)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(file.Adapter))
	slices.SortStableFunc(names, func(a, b string) int { return lines.of(a, "") - lines.of(b, "") })
	var all []*Adapter
	for _, name := range names {
		place := func(key string) string {
			return fmt.Sprintf("%s:%d: adapter.%s.%s", filepath.Join(dir, fixtures.ConfigFile), lines.of(name, key), model.Name(name), key)
		}
		d := file.Adapter[name]
		if key := d.wrongKey(); key != "" {
			return nil, fmt.Errorf("%s: expected %s", place(key), expectations[key])
		}
		if first := names[0]; d.isTestRunner() != file.Adapter[first].isTestRunner() {
			return nil, fmt.Errorf("%s: only one of %s and %s is a test runner; a workspace holds either test results or a corpus of inputs", place("protocol"), model.Name(first), model.Name(name))
		}
		if d.EnvFrom != "" {
			d.Env, err = readEnv(runner.Resolve(dir, d.EnvFrom), name)
			if err != nil {
				// The error is not wrapped, since ErrNoAdapters would seem to be about this workspace.
				return nil, fmt.Errorf("%s: %s; correct it, or give env in its place", place("env_from"), err.Error())
			}
		}
		a := d.adapter(name, dir, place("command"))
		if d.IDMap != "" {
			if a.idMap, err = importer.CompileIDMap(d.IDMap); err != nil {
				return nil, fmt.Errorf("%s is %w", place("id_map"), err)
			}
		}
		all = append(all, a)
	}
	return all, nil
}

// readEnv returns the env of an adapter in another workspace. It does not follow that adapter's env_from.
func readEnv(dir, name string) (map[string]string, error) {
	file, _, err := readFile(dir)
	if err != nil {
		return nil, err
	}
	d, ok := file.Adapter[name]
	if !ok {
		return nil, fmt.Errorf("%s declares no adapter %s", filepath.Join(dir, fixtures.ConfigFile), model.Quote(name))
	}
	return d.Env, nil
}

func readFile(dir string) (file declarations, lines keyLines, err error) {
	path := filepath.Join(dir, fixtures.ConfigFile)
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return file, nil, fmt.Errorf("%s: larger than the limit of %s", path, model.Size(maxFileBytes))
	}
	text, err := new(fixtures.Snapshot).Text(context.Background(), path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil, fmt.Errorf("%w: there is no %s", ErrNoAdapters, path)
	}
	if err != nil {
		return file, nil, err
	}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
		return file, nil, explain(path, err)
	}
	if len(file.Adapter) == 0 {
		return file, nil, fmt.Errorf("%w in %s; it takes %s", ErrNoAdapters, path, expectations["adapter"])
	}
	return file, findKeyLines(text), nil
}

// wrongKey returns the first key with an invalid value, or "".
func (d declaration) wrongKey() string {
	switch {
	case !slices.Contains([]runner.Protocol{"", runner.Typed, runner.Lines, runner.OneShot}, d.Protocol) && !d.isTestRunner():
		return "protocol"
	case d.Output != "" && (d.Protocol != runner.OneShot || !slices.Contains([]runner.Output{runner.JSONOutput, runner.TextOutput, runner.BytesOutput}, d.Output)):
		return "output"
	case d.EnvFrom != "" && len(d.Env) > 0:
		return "env_from"
	case d.Rejects != "" && (d.Protocol != runner.OneShot || d.rejects() == nil):
		return "rejects"
	case d.timeout() <= 0:
		return "timeout"
	case d.Jobs != nil && (*d.Jobs < 1 || d.isTestRunner()):
		return "jobs"
	case d.Results != "" && !d.isTestRunner():
		return "results"
	case d.ID != "" && (!d.isTestRunner() || d.idPattern() == nil):
		return "id"
	case d.IDMap != "" && !d.isTestRunner():
		return "id_map"
	}
	return ""
}

// rejects returns nil if the pattern is absent or invalid.
func (d declaration) rejects() *runner.ExceptionPattern {
	pattern, err := runner.CompileExceptionPattern(d.Rejects)
	if err != nil || d.Rejects == "" {
		return nil
	}
	return pattern
}

func (d declaration) adapter(name, dir, place string) *Adapter {
	a := &Adapter{Name: name, Build: d.Build, Jobs: *cmp.Or(d.Jobs, new(1)), declared: d, place: place, workspace: dir}
	a.Command = runner.Command{
		Args: d.Command, Dir: runner.Resolve(dir, d.Dir), Protocol: d.Protocol, Output: d.Output, Rejects: d.rejects(),
		Implementation: model.Implementation{ID: name, Version: d.Version},
	}
	if d.isTestRunner() {
		a.Command.Args = withoutGoCache(d.Command)
	}
	for _, variable := range slices.Sorted(maps.Keys(d.Env)) {
		a.Command.Env = append(a.Command.Env, variable+"="+d.Env[variable])
	}
	if d.Repository != "" {
		a.Command.Repository = runner.Resolve(dir, d.Repository)
	}
	a.SetTimeout(d.timeout())
	return a
}

// Named picks adapters by name. With no names it returns all.
func Named(all []*Adapter, names ...string) ([]*Adapter, error) {
	for _, name := range names {
		if !slices.Contains(Names(all), name) {
			return nil, fmt.Errorf("%s declares no adapter %s; it has %s", fixtures.ConfigFile, model.Quote(name), model.Series(Names(all)))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(a *Adapter) bool { return len(names) > 0 && !slices.Contains(names, a.Name) }), nil
}

// Names lists the adapters' names.
func Names(all []*Adapter) (names []string) {
	for _, a := range all {
		names = append(names, a.Name)
	}
	return names
}

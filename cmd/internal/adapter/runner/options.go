package runner

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"triptych/model"
)

// Options configure a run. The zero Options run every fixture, one at a time.
type Options struct {
	// Jobs is the maximum number of processes that run at once.
	Jobs int
	// Fixtures, if set, are run instead of the corpus's own.
	Fixtures []*model.Fixture
	// KeepAlive shares processes with other runs that set it, instead of starting fresh ones and
	// checking how they exit. It suits quick tries of inputs, not repeats, budgets or a report to keep.
	KeepAlive bool
	// Only, unless empty, leaves out the fixtures whose id matches none of its
	// globs. They are those of [path.Match], but with "/" an ordinary character.
	Only []string
	// Selected, if set, leaves out the fixtures for which it is false too.
	Selected func(*model.Fixture) bool
	// Kind, if set, makes the report one of the performance fixtures alone, or of all others (§10).
	Kind model.FixtureKind
	// KeepGoing runs every fixture however many in a row time out.
	KeepGoing bool
	// Environment names the machine, in place of a name made from what it is.
	Environment string
	// Version is that of Triptych, for the report.
	Version string
	// Sources are what [Adapter.Sources] found, for the report.
	Sources model.Sources
	// Progress is told how many requests are settled, by one goroutine at a time.
	Progress func(done, total int)
	// Checkpoint is called with the outcome so far, at most a few times a second.
	Checkpoint func(*Outcome)
}

// Selects reports whether a run with these options puts a fixture to the adapter.
func (o Options) Selects(f *model.Fixture) bool {
	isNamed := len(o.Only) == 0 || slices.ContainsFunc(o.Only, func(glob string) bool { return matches(glob, f.ID) })
	return o.reports(f) && isNamed && (o.Selected == nil || o.Selected(f))
}

// reports reports whether a fixture belongs in the report, selected or not.
func (o Options) reports(f *model.Fixture) bool {
	return f.State != model.Retired && (o.Kind == "" || (o.Kind == model.Performance) == (f.Kind == model.Performance))
}

// Check returns an error if a run would be useless: the corpus has no input or is not sealed, or the options select nothing.
func (o Options) Check(corpus *model.Corpus) error {
	switch {
	case !corpus.HasValues():
		return fmt.Errorf("this workspace was imported from %s results and has no input to run; run those tests, and import them again", corpus.Imported.From)
	case o.Kind != "" && !slices.ContainsFunc(corpus.Fixtures, o.reports):
		return fmt.Errorf("the corpus has no %s fixture", o.Kind)
	}
	return cmp.Or(corpus.CheckSealed(), checkGlobs(o.Only, corpus))
}

func matches(glob, id string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(id, "/", "\x00")) // checkGlobs reports a malformed one
	return matched
}

// checkGlobs refuses a glob that matches nothing, which is almost surely a typo.
func checkGlobs(globs []string, corpus *model.Corpus) error {
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil {
			return fmt.Errorf("--only %s: %w", model.Quote(glob), err)
		}
		if !slices.ContainsFunc(corpus.Fixtures, func(f *model.Fixture) bool { return f.State != model.Retired && matches(glob, f.ID) }) {
			return fmt.Errorf("--only %s matches no fixture; it must match a whole id, such as %s", model.Quote(glob), model.Quote(corpus.Fixtures[0].ID))
		}
	}
	return nil
}

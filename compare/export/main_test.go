package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/model"
)

func load(tb testing.TB, name string) *model.Workspace {
	tb.Helper()
	workspace, err := fixtures.Store{Dir: "../../fixtures/testdata/cases/" + name}.Load(context.Background(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return workspace
}

func everyRule(tb testing.TB) *compare.Comparison {
	tb.Helper()
	return compare.Evaluate(load(tb, "fixture-rules"), nil)
}

func fresh(c *compare.Comparison, id string, ruling model.Ruling) model.Decision {
	decision := stale(id, ruling)
	decision.Fingerprint = c.Case(id).Fingerprint()
	return decision
}

func stale(id string, ruling model.Ruling) model.Decision {
	return model.Decision{FixtureID: id, Ruling: ruling, Author: "reviewer", Time: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}
}

type format func(io.Writer, *compare.Comparison, *compare.Reviews) error

func onScreen(screen Screen) format {
	return func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error { return Text(w, c, r, nil, screen) }
}

func textWith(gate compare.Gate) format {
	return func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		return Text(w, c, r, view.SummarizeGate(c, gate.Apply(c, r), []string{"triptych", "decide"}), Screen{})
	}
}

func markdownWith(gate compare.Gate) format {
	return func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		return Markdown(w, c, r, view.SummarizeGate(c, gate.Apply(c, r), []string{"triptych", "decide"}))
	}
}

func errataOf(implementation string, ids ...string) format {
	return func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		cases := c.Cases
		if len(ids) > 0 {
			cases = lists.Map(ids, c.Case)
		}
		_, err := io.WriteString(w, Drafts(view.Drafting{Comparison: c, Reviews: r, Implementation: implementation}.Drafts(cases)...))
		return err
	}
}

var formats = map[string]format{
	"text": onScreen(Screen{}), "json": JSON, "markdown": markdownWith(compare.GateVerdict), "junit": JUnit, "errata": errataOf(""), "bugs": errataOf("rust"),
	"gated text": textWith(compare.GateUnreviewed), "gated markdown": markdownWith(compare.GateUnreviewed),
	"list": func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		return List(w, c.Cases, r, Screen{})
	},
	"causes": func(w io.Writer, c *compare.Comparison, r *compare.Reviews) error {
		return ListCauses(w, c.Causes, c.Cases, r, Screen{Width: 80})
	},
}

func written(t *testing.T, write format, c *compare.Comparison, decisions ...model.Decision) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, c, compare.NewReviews(c, decisions)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// expect checks text against parts that it has, and parts after "!" that it lacks.
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if bare, lacks := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == lacks {
			t.Errorf("want %q of:\n%s", part, text)
		}
	}
}

const hostile = "\x1b[2J\u009b\u202e\x00\ufffe|`<b>]]>\t*x*\n# y"

// hostileEverywhere puts text that would steer a terminal or a parser wherever files can.
func hostileEverywhere(t *testing.T) (*compare.Comparison, []model.Decision) {
	t.Helper()
	workspace := load(t, "fixture-rules")
	corpus := workspace.Corpus
	corpus.Suite, corpus.Version = hostile, hostile
	for _, f := range corpus.Fixtures {
		f.ID, f.Title, f.Transition, f.Path, f.RegressionClass = f.ID+hostile, hostile, hostile, hostile, hostile
		f.Input = append(f.Input, model.Input{Name: hostile, Value: &model.Node{Kind: model.String, Value: hostile}})
	}
	for _, report := range workspace.Reports {
		report.Path, report.Implementation.Version, report.ID = hostile+"\xff", hostile, ""
		for _, result := range report.Results {
			result.FixtureID += hostile
		}
	}
	c := compare.Evaluate(workspace, load(t, "release-1"))
	decisions := []model.Decision{stale(hostile, model.Erratum)}
	for _, k := range c.Cases {
		decision := stale(k.Fixture.ID, model.Erratum)
		decision.Note, decision.Link, decision.Author = hostile, "https://example.com/"+hostile, hostile
		decisions = append(decisions, decision)
	}
	return c, decisions
}

func TestEveryFormatIsSafeForATerminalAndTheSameEachTime(t *testing.T) {
	c, decisions := hostileEverywhere(t)
	again, _ := hostileEverywhere(t)
	for name, write := range formats {
		out := written(t, write, c, decisions...)
		if bare := strings.NewReplacer("\n", "", "\t", "").Replace(out); bare == "" || model.Escape(bare) != bare || strings.Contains(out, "\n# y") {
			t.Errorf("%s lets text through unescaped", name)
		}
		if out != written(t, write, again, decisions...) {
			t.Errorf("%s differs from one run to the next", name)
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestEveryFormatReportsAFailedWrite(t *testing.T) {
	c := everyRule(t)
	for name, write := range formats {
		if err := write(closedPipe{}, c, nil); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// multiplied returns a workspace with n fixtures, copied from those of another.
func multiplied(workspace *model.Workspace, n int) *model.Workspace {
	corpus := *workspace.Corpus
	corpus.Fixtures = nil
	many := &model.Workspace{Corpus: &corpus}
	copiesOf := map[string][]string{}
	for i := range n {
		fixture := *workspace.Corpus.Fixtures[i%len(workspace.Corpus.Fixtures)]
		id := fmt.Sprintf("%06d.%s", i, fixture.ID)
		copiesOf[fixture.ID] = append(copiesOf[fixture.ID], id)
		fixture.ID = id
		corpus.Fixtures = append(corpus.Fixtures, &fixture)
	}
	for _, original := range workspace.Reports {
		report := *original
		report.Results = nil
		for _, result := range original.Results {
			for _, id := range copiesOf[result.FixtureID] {
				twin := *result
				twin.FixtureID = id
				report.Results = append(report.Results, &twin)
			}
		}
		many.Reports = append(many.Reports, &report)
	}
	return many
}

func BenchmarkFormats(b *testing.B) {
	for _, workspace := range []string{"pass", "fixture-rules"} {
		c := compare.Evaluate(multiplied(load(b, workspace), 50_000), nil)
		for _, name := range []string{"text", "json", "markdown", "junit", "list"} {
			b.Run(workspace+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if err := formats[name](io.Discard, c, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

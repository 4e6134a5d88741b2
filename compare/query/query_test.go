package query_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/query"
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

// reviewed has a fixture for each rule, and some tags and decisions besides.
func reviewed(tb testing.TB) (*compare.Comparison, *compare.Reviews) {
	tb.Helper()
	c := compare.Evaluate(load(tb, "fixture-rules"), nil)
	c.Case("same.plain").Fixture.Tags = []string{"smoke", `a "b", (c)`, "\x1b[2J"}
	c.Case("same.plain").Fixture.Title = "Épreuve or: proof, at http://example.com"
	c.Case("slot.split").Fixture.Tags = []string{"smoke/slow"}
	return c, compare.NewReviews(c, []model.Decision{
		{FixtureID: "slot.split", Ruling: model.AdapterBug, Fingerprint: c.Case("slot.split").Fingerprint()},
		{FixtureID: "slot.rebound", Ruling: model.Erratum},
	})
}

func selected(t *testing.T, c *compare.Comparison, reviews *compare.Reviews, text string) string {
	t.Helper()
	q, err := query.NewVocabulary(c).Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var ids []string
	for _, k := range c.Cases {
		if q.Match(k, reviews) {
			ids = append(ids, k.Fixture.ID)
		}
	}
	return strings.Join(ids, " ")
}

var selections = map[string]string{
	`id:repeat.* swift:diff:order`:           "repeat.one-differs",
	`id:slot.* swift:diff:slot`:              "",
	`slot.split rust:path:artifact`:          "slot.split",
	`slot.split swift:path:artifact`:         "",
	`rust:adapter-bug rust:reviewed`:         "slot.split",
	`http://ex`:                              "same.plain",
	`rust:stale`:                             "slot.rebound",
	`slot.undeclared rust:actual:0x`:         "slot.undeclared",
	`slot.undeclared swift:actual:0x`:        "",
	`slot.split input:DOMAIN-`:               "slot.split",
	`slot.split input:nowhere`:               "",
	`SLOT.R`:                                 "slot.rebound",
	`éPREUVE`:                                "same.plain",
	`"or: proof"`:                            "same.plain",
	`広い`:                                     "value.wide-characters",
	`slot split`:                             "slot.split",
	`slot AND not (split or de) not colla`:   "slot.rebound",
	`hex-case or slot split`:                 "same.hex-case slot.split",
	`(hex-case or slot)split`:                "slot.split",
	`not not hex-case`:                       "same.hex-case",
	`id:status.* rust:fail`:                  "status.fail-without-difference status.false-pass status.over-budget status.over-memory status.pass-that-says-crash status.timeout",
	`id:status.s* rust:!pass`:                "status.skipped status.skipped-by-all",
	`false-pass rust:pass`:                   "",
	`swift:SKIPPED`:                          "status.skipped-by-all",
	`rust:missing,unsupported`:               "evidence.result-missing status.unsupported-but-claimed",
	`dotnet:incomplete,invalid`:              "evidence.unknown-member status.incomplete",
	`dotnet:false-pass`:                      "status.leaked-diagnostic status.pass-that-says-crash",
	`class:quarantined`:                      "quarantine.all-alike quarantine.by-the-corpus",
	`quarantine class:!failed,pass by-`:      "quarantine.by-the-corpus",
	`rule:over-budget`:                       "status.over-budget status.over-memory",
	`diff:domain`:                            "value.integer-domain",
	`path:artifact.v["a.b"]`:                 "field.odd-name",
	`path:v[].n`:                             "items.edited-record",
	`repeat diff:order path:scopes`:          "repeat.hidden-by-pass repeat.one-differs repeat.stopped-at-divergence",
	`path:v[0]`:                              "items.inserted-first",
	`kind:canonicalization profile:p7-v1`:    "canonical.one-byte",
	`profile:p7`:                             "",
	`hex-case transition:*Chall*`:            "same.hex-case",
	`hex-case regression:*`:                  "",
	`tag:smoke`:                              "same.plain",
	`tag:smoke*`:                             "same.plain slot.split",
	`tag:smoke*oke`:                          "",
	`tag:"a \"b\", (c)"`:                     "same.plain",
	`odd:swift`:                              "repeat.one-differs",
	`is:reviewed`:                            "slot.split",
	`is:stale`:                               "slot.rebound",
	`is:unreviewed (id:slot.* or id:same.*)`: "slot.collapsed slot.undeclared",
	`ruling:erratum`:                         "slot.rebound",
}

func TestSelections(t *testing.T) {
	c, reviews := reviewed(t)
	for text, want := range selections {
		if got := selected(t, c, reviews, text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	if got := selected(t, c, nil, "cause:"+c.Case("slot.split").Causes[0].ID); got != "slot.split" {
		t.Errorf("by cause: %s", got)
	}
	if got := strings.Fields(selected(t, c, nil, " \t")); len(got) != len(c.Cases) {
		t.Errorf("the empty query selects %d of %d", len(got), len(c.Cases))
	}
}

func TestSelectionsSinceBaseline(t *testing.T) {
	c := compare.Evaluate(load(t, "release-2"), load(t, "release-1"))
	for text, want := range map[string]string{"change:regressed,new": "r.new r.regressed", "regression:historical": "r.regressed"} {
		if got := selected(t, c, nil, text); got != want {
			t.Errorf("%s selects %s, want %s", text, got, want)
		}
	}
}

func TestMatchAllocatesNothing(t *testing.T) {
	c, reviews := reviewed(t)
	for text := range selections {
		if strings.HasPrefix(text, "odd:") || strings.Contains(text, "actual:") {
			continue // equality borrows from a pool, which the race detector empties, and an observation is searched as a tree
		}
		q, _ := query.Parse(text)
		if allocations := testing.AllocsPerRun(3, func() { count(q, c.Cases, reviews) }); allocations > 0 {
			t.Errorf("%s: %v allocations", text, allocations)
		}
	}
}

func count(q *query.Query, cases []*compare.Case, reviews *compare.Reviews) (matches int) {
	for _, k := range cases {
		if q.Match(k, reviews) {
			matches++
		}
	}
	return matches
}

func TestErrorsPointAtThePlace(t *testing.T) {
	c, _ := reviewed(t)
	vocabulary := query.NewVocabulary(c)
	for marked, want := range map[string]string{
		`a «(»b`:                 "never closed",
		`a«)»`:                   "closes nothing",
		`(«)»`:                   "must come before )",
		`a «or»`:                 "must follow or",
		`«and» a`:                "must come before and",
		`é «not»`:                "must follow not",
		`a «tag:"b c»`:           "quote is never closed",
		`«:fail»`:                "before the colon",
		`class:failed,«red»`:     "class: takes invalid, nondeterministic",
		`«is»:failed`:            "did you mean class:failed?",
		`«class:»`:               "class: takes",
		`«tag:!»`:                "tag: needs a value",
		`rust:!«green»`:          "an implementation takes pass, invalid, fail",
		`«classes»:failed`:       "did you mean class:?",
		`«status»:quarantined`:   "did you mean class:?",
		`not «go»:fail`:          "go is neither a key nor an implementation; the corpus has swift, rust and dotnet",
		"«\x1b»:fail":            `"\x1b" is neither`,
		`odd:rust,«go»`:          "go is not an implementation",
		`«change»:regressed`:     "needs --baseline",
		"«" + deeplyNested + "»": "at most 4,096 bytes",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		_, err := vocabulary.Parse(text)
		fault, ok := errors.AsType[*query.Error](err)
		if !ok {
			t.Errorf("%s: got %v", text, err)
		} else if got := text[:fault.Start] + "«" + text[fault.Start:fault.End] + "»" + text[fault.End:]; got != marked || !strings.Contains(fault.Message, want) {
			t.Errorf("got %s: %v\nwant %s: %s", got, fault, marked, want)
		}
	}
}

var deeplyNested = strings.Repeat("(", 5000)

func TestCompletion(t *testing.T) {
	c, _ := reviewed(t)
	vocabulary := query.NewVocabulary(c)
	for text, want := range map[string][]string{
		"ru":               {"rust:", "rule:", "ruling:"},
		"a (N":             {"a (not "},
		"rust:!sk":         {"rust:!skipped"},
		"class:failed,q":   {"class:failed,quarantined"},
		"odd:":             {"odd:swift", "odd:rust", "odd:dotnet"},
		"tag:":             {`tag:"a \"b\", (c)"`, "tag:smoke", "tag:smoke/slow"},
		`tag:"a `:          {`tag:"a \"b\", (c)"`},
		`path:artifact.v[`: {`path:artifact.v["a.b"]`, "path:artifact.v[]", "path:artifact.v[].n"},
		"go:":              nil,
		"cha":              nil,
	} {
		start, choices := vocabulary.Complete(text)
		for i, choice := range choices {
			choices[i] = text[:start] + choice
		}
		if !slices.Equal(choices, want) {
			t.Errorf("%s: got %q, want %q", text, choices, want)
		}
	}
}

func TestEveryCompletionParses(t *testing.T) {
	c, _ := reviewed(t)
	c.Corpus.Implementations = []string{"kind", "go:1.26", "\x1b[2J", "rust"}
	vocabulary := query.NewVocabulary(c)
	_, starts := vocabulary.Complete("")
	if !slices.Equal(starts[:3], []string{`"kind":`, `"go:1.26":`, "rust:"}) {
		t.Errorf("starts are %q", starts)
	}
	for _, start := range starts[:len(starts)-2] {
		_, values := vocabulary.Complete(start)
		if len(values) == 0 && start != "input:" && start != "actual:" {
			t.Errorf("nothing follows %s", start)
		}
		for _, value := range values {
			if _, err := vocabulary.Parse(start + value); err != nil && !strings.HasSuffix(value, ":") {
				t.Errorf("%s%s: %v", start, value, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range selections {
		f.Add(text)
	}
	f.Add("\xff\"\\")
	c, reviews := reviewed(f)
	vocabulary := query.NewVocabulary(c)
	f.Fuzz(func(t *testing.T, text string) {
		if start, _ := vocabulary.Complete(text); start < 0 || start > len(text) {
			t.Errorf("completion starts at %d", start)
		}
		q, err := vocabulary.Parse(text)
		if err != nil {
			fault, ok := errors.AsType[*query.Error](err)
			if !ok || fault.Start < 0 || fault.Start >= fault.End || fault.End > len(text) || model.Escape(fault.Message) != fault.Message {
				t.Errorf("bad error %#v", err)
			}
			return
		}
		if opposite, err := query.Parse("not (" + text + ")"); err == nil && count(q, c.Cases, reviews)+count(opposite, c.Cases, reviews) != len(c.Cases) {
			t.Error("a query and its opposite do not divide the cases")
		}
	})
}

// manyCases returns 50,000 distinct cases, nine in ten of which fail.
func manyCases(b *testing.B) (*compare.Comparison, *compare.Reviews) {
	b.Helper()
	c, reviews := reviewed(b)
	few := c.Cases
	c.Cases = nil
	for i := range 50_000 {
		k := *few[i%len(few)]
		fixture := *k.Fixture
		fixture.ID, fixture.Title = fmt.Sprintf("p7.%s.%05d", fixture.ID, i), fmt.Sprint("A challenge is bound to the boundary that issued it, take ", i)
		k.Fixture = &fixture
		c.Cases = append(c.Cases, &k)
	}
	return c, reviews
}

func BenchmarkMatch(b *testing.B) {
	c, reviews := manyCases(b)
	for _, text := range []string{"tenant", "rust:fail", "path:scopes", "odd:rust", "(rust:!pass or diff:order) not is:reviewed expired"} {
		q, _ := query.Parse(text)
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				count(q, c.Cases, reviews)
			}
		})
	}
}

func BenchmarkVocabulary(b *testing.B) {
	c, _ := manyCases(b)
	for b.Loop() {
		query.NewVocabulary(c)
	}
}

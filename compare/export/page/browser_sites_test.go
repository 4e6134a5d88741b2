package page_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/coverage"
	"triptych/compare/export/page"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/fixtures/demo"
	"triptych/fixtures/history"
	"triptych/model"
)

// site is a published folder, with the comparison that says what it should show.
type site struct {
	*compare.Comparison
	folder string
}

func publish(tb testing.TB, source page.Source) site {
	tb.Helper()
	return write(tb, source.Comparison, must(page.Build(source))(tb))
}

func write(tb testing.TB, c *compare.Comparison, built *page.Site) site {
	tb.Helper()
	folder := tb.TempDir()
	err := errors.Join(os.WriteFile(filepath.Join(folder, "index.html"), built.Index, 0o600), os.Mkdir(filepath.Join(folder, "badges"), 0o700))
	for _, badge := range built.Badges {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, badgePath(badge.Implementation)), badge.SVG, 0o600))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return site{Comparison: c, folder: folder}
}

func badgePath(implementation string) string {
	return "badges/" + fixtures.FileName(implementation) + ".svg"
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// file returns the page's address on disk.
func (s site) file() string {
	path := filepath.ToSlash(filepath.Join(s.folder, "index.html"))
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
}

// serve returns the address of a server for a folder.
func serve(t *testing.T, folder string) string {
	t.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	return server.URL
}

// ids lists the fixtures of which something is true.
func (s site) ids(isWanted func(*compare.Case) bool) (ids []string) {
	for _, k := range s.Cases {
		if isWanted(k) {
			ids = append(ids, k.Fixture.ID)
		}
	}
	return ids
}

func fails(k *compare.Case) bool { return k.Class != compare.Pass }

func failsIn(implementation string) func(*compare.Case) bool {
	return func(k *compare.Case) bool { return !k.Answer(implementation).Passes() }
}

func deepLink(id string) string { return "#fixture?id=" + url.QueryEscape(id) }

// builtDemo is made by the first test that needs it. The tests run one at a time.
var builtDemo struct {
	comparison *compare.Comparison
	site       *page.Site
}

// demoSite publishes the demo with all that a page can have: a baseline, history, decisions, coverage and logs.
func demoSite(t *testing.T) site {
	t.Helper()
	if builtDemo.site == nil {
		source := demoSource(t)
		builtDemo.comparison, builtDemo.site = source.Comparison, must(page.Build(source))(t)
	}
	return write(t, builtDemo.comparison, builtDemo.site)
}

func demoSource(t *testing.T) page.Source {
	t.Helper()
	ctx, store := t.Context(), fixtures.Store{Dir: t.TempDir()}
	if err := demo.Write(ctx, store); err != nil {
		t.Fatal(err)
	}
	baseline := fixtures.Store{Dir: store.Path(demo.BaselineFolder)}
	c := compare.Evaluate(must(store.Load(ctx, nil))(t), must(baseline.Load(ctx, nil))(t))
	err := store.View(ctx, func(files *fixtures.Snapshot) error {
		c.AddHistory(must(history.Read(ctx, files))(t))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	decisions := append(must(store.Decisions(ctx))(t).Decisions,
		model.Decision{FixtureID: view.IDs(c.Causes[0].Cases)[0], Ruling: model.SpecQuestion, Note: "Which is meant?", Link: "https://example.com/7"})
	table := must(coverage.Of(c, must(store.Requirements(ctx))(t)))(t)
	return page.Source{Comparison: c, Reviews: compare.NewReviews(c, decisions), Coverage: table, Logs: true}
}

package page_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"triptych/compare"
	"triptych/compare/export/page"
	"triptych/fixtures/synthetic"
	"triptych/model"
)

const markup = `</script><img src=x onerror=alert(1) id=made>`

var (
	hostileIDs = slices.Sorted(slices.Values([]string{
		markup, `"double" 'single' \`, "a#b?c&id=d%41%zz+e f", "100%2F%3A", "\u202eright\u200fto left", "עברית (1)", "javascript:alert(1)",
		"__proto__", " two  spaces ", strings.Repeat("long", 100),
	}))
	hostileNames = []string{markup, "a&of=b#c%20+\u202e", "constructor"}
)

// failingWorkspace has a fixture for each of some sorted ids, to which every implementation gives a wrong answer that holds its number.
func failingWorkspace(ids ...string) *model.Workspace {
	workspace := synthetic.Shape{Fixtures: len(ids)}.Workspace()
	for n, id := range ids {
		f := workspace.Corpus.Fixtures[n]
		f.ID, f.Title, f.Tags, f.RepeatCount = id, markup, []string{id}, 1
		f.Expected = &model.Observation{ExecutionState: model.Completed, Artifact: &model.Node{Kind: model.String, Value: "right"}}
		for _, report := range workspace.Reports {
			result := report.Results[n]
			result.FixtureID, result.Expected, result.Status, result.Reason = id, f.Expected, model.Fail, model.ReasonMismatch
			result.RepeatCountExecuted, result.Repeats = 1, nil
			result.Actual = &model.Observation{ExecutionState: model.Completed, Artifact: &model.Node{Kind: model.String, Value: fmt.Sprint(markup, n)}}
			report.Status = model.Fail
		}
	}
	return workspace
}

func hostileSite(t *testing.T) site {
	t.Helper()
	workspace := failingWorkspace(hostileIDs...)
	workspace.Corpus.Suite, workspace.Corpus.Implementations = markup, hostileNames
	for i, report := range workspace.Reports {
		report.Implementation = model.Implementation{ID: hostileNames[i], Version: markup}
	}
	var decisions []model.Decision
	for i, link := range []string{"javascript:alert(1)//https://example.com", " JavaScript:alert(1)", "data:text/html," + markup, webLink} {
		decisions = append(decisions, model.Decision{FixtureID: hostileIDs[i], Ruling: model.SpecQuestion, Note: markup + "\u202e", Author: markup, Link: link})
	}
	c := compare.Evaluate(workspace, nil)
	return publish(t, page.Source{Comparison: c, Reviews: compare.NewReviews(c, decisions)})
}

const webLink = "https://example.com/7?a=b&c#d"

// expectOnlyText checks that no text has become an element or a link, or can turn its neighbours around.
func (b *tab) expectOnlyText() {
	b.tb.Helper()
	expect(b, 1, `all("script, img, #made").length`)
	expect(b, []string{}, `all("a").map((link) => link.getAttribute("href")).filter((href) => !href.startsWith("#") && href !== %s)`, webLink)
	expect(b, false, `/\p{Bidi_Control}/u.test(document.title + document.body.innerText)`)
	b.expectToFit()
}

func TestHostileTextStaysTextInEveryView(t *testing.T) {
	b, s := newTab(t), hostileSite(t)
	b.do(chromedp.EmulateViewport(phoneWidth, 740))
	b.open(s.file() + "#run")
	b.expectText(".suite bdi", markup+" 1.0.0")
	for _, hash := range read[[]string](b, `all("nav a").map((link) => link.hash)`) {
		b.visit(hash)
		b.expectOnlyText()
	}
	b.visit("#decisions")
	b.expectText("blockquote", markup+`\u202e`)
	expect(b, []string{webLink}, `texts(".ruling a[rel]")`)
	expect(b, true, `one("main").innerText.includes("javascript:alert(1)//https://example.com")`)
}

func TestHostileIDsHaveDeepLinks(t *testing.T) {
	b, s := newTab(t), hostileSite(t)
	b.open(s.file() + "#fixtures")
	links := read[map[string]string](b, `Object.fromEntries(all(".list .name a").map((link) => ["id " + link.querySelector(".id").textContent, link.href]))`)
	for n, id := range hostileIDs {
		shown := model.Escape(id)
		b.open(links["id "+shown])
		b.expectFixture(shown)
		expect(b, shown, `one("h1").innerText`)
		expect(b, true, `one(".differs").textContent.includes(%s)`, fmt.Sprint(markup, n))
		b.expectOnlyText()
	}
}

func TestHostileNamesAndTagsNarrowTheList(t *testing.T) {
	b, s := newTab(t), hostileSite(t)
	b.open(s.file() + "#overview?by=tag")
	cells := read[[][3]string](b, `all(".matrix .rows .row").map((row, i) => {
		const cell = row.querySelectorAll(".heat")[i % 3];
		return [cell.hash, row.querySelector(".name a").title, texts(".implementation")[i % 3]];
	})`)
	if len(cells) != len(hostileIDs) {
		t.Fatalf("the matrix has %d rows, want %d", len(cells), len(hostileIDs))
	}
	for _, cell := range cells {
		hash, tag, implementation := cell[0], cell[1], cell[2]
		b.visit(hash)
		b.expectList([]string{tag})
		b.expectText("[name=implementation] :checked", implementation)
	}
}

// An escape is how the page shows a line break, so these two ids read the same.
func TestIDsThatReadAlikeLeadToTheirOwnDiffs(t *testing.T) {
	b := newTab(t)
	s := publish(t, page.Source{Comparison: compare.Evaluate(failingWorkspace("a\nb", `a\nb`), nil)})
	b.open(s.file() + "#fixtures")
	answers := map[string]bool{}
	for _, hash := range read[[]string](b, `all(".list .name a").map((link) => link.hash)`) {
		b.open(s.file() + hash)
		answers[read[string](b, `one(".differs").textContent`)] = true
	}
	if len(answers) != 2 {
		t.Errorf("the two rows lead to %v", answers)
	}
}

func TestBadgesLoadAsPictures(t *testing.T) {
	b := newTab(t)
	for _, s := range []site{demoSite(t), hostileSite(t)} {
		server := serve(t, s.folder)
		readme := []byte(`<!doctype html><link rel="icon" href="data:,">`)
		for _, implementation := range s.Corpus.Implementations {
			address := server + (&url.URL{Path: "/" + badgePath(implementation)}).EscapedPath()
			b.allow(address)
			readme = fmt.Appendf(readme, `<img src="%s">`, address)
		}
		if err := os.WriteFile(filepath.Join(s.folder, "readme.html"), readme, 0o600); err != nil {
			t.Fatal(err)
		}
		b.allow(server + "/readme.html")
		b.do(chromedp.Navigate(server + "/readme.html"))
		expect(b, []bool{true, true, true}, `all("img").map((badge) => badge.naturalHeight === 20 && badge.naturalWidth > 100)`)
	}
}

package page

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/compare/export/page/pagetest"
	"triptych/compare/view"
	"triptych/fixtures"
	"triptych/fixtures/synthetic"
	"triptych/model"
)

func load(t *testing.T, name string) *model.Workspace {
	t.Helper()
	workspace, err := fixtures.Store{Dir: "../../../fixtures/testdata/cases/" + name}.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func build(t *testing.T, workspace *model.Workspace, decisions ...model.Decision) *Site {
	t.Helper()
	c := compare.Evaluate(workspace, nil)
	site, err := Build(Source{Comparison: c, Reviews: compare.NewReviews(c, decisions)})
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func unpacked(t *testing.T, site *Site) []string {
	t.Helper()
	texts, err := pagetest.Unpack(site.Index)
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func TestTheSameInputGivesTheSameBytes(t *testing.T) {
	first, second := build(t, load(t, "fixture-rules")), build(t, load(t, "fixture-rules"))
	if !bytes.Equal(first.Index, second.Index) {
		t.Error("two pages of one workspace differ")
	}
}

func TestEveryFailingFixtureHasItsOwnDossier(t *testing.T) {
	workspace := synthetic.Shape{Fixtures: 300, FailEvery: 2}.Workspace()
	texts := unpacked(t, build(t, workspace))
	var told struct {
		Fixtures struct {
			IDs      []string `json:"ids"`
			Dossiers []int    `json:"dossiers"`
		} `json:"fixtures"`
	}
	type command struct {
		Command string `json:"command"`
	}
	var dossiers []command
	for _, text := range texts[1:] {
		var box []command
		if err := json.Unmarshal([]byte(text), &box); err != nil {
			t.Fatal(err)
		}
		dossiers = append(dossiers, box...)
	}
	if err := json.Unmarshal([]byte(texts[0]), &told); err != nil {
		t.Fatal(err)
	}
	c := compare.Evaluate(workspace, nil)
	for position, id := range told.Fixtures.IDs {
		place := told.Fixtures.Dossiers[position]
		if passes := c.Case(id).Class == compare.Pass; passes != (place < 0) || !passes && dossiers[place].Command != view.ShowCommand(id) {
			t.Errorf("%s, which is %s, has the dossier %d", id, c.Case(id).Class, place)
		}
	}
	if len(texts) < 3 {
		t.Errorf("%d boxes, want several", len(texts)-1)
	}
}

func TestEachWrongAnswerIsMarkedInItsColumn(t *testing.T) {
	for _, k := range compare.Evaluate(load(t, "fixture-rules"), nil).Cases {
		chapters := view.DossierOf(k, nil, false).Chapters
		sheet := chapters[slices.IndexFunc(chapters, func(c view.Chapter) bool { return c.Name == string(view.DiffTab) })].Sheets[0]
		for i, a := range k.Answers {
			isMarked := slices.ContainsFunc(sheet.Rows, func(row view.SheetRow) bool {
				return row.Explanation != nil && slices.Contains(row.Differing, i+1) && row.Cells[i+1].String() != row.Cells[0].String()
			})
			if a.Findings.Has(compare.ReferenceMismatch) && !isMarked {
				t.Errorf("%s: no row shows how %s differs", k.Fixture.ID, a.Implementation)
			}
		}
	}
}

func TestAChangeFarIntoALongValueShows(t *testing.T) {
	long := strings.Repeat("1", 5000)
	for kind, want := range map[model.Kind]string{model.String: `["2","bad marked"]`, model.Bytes: `["12","bad marked"]`, model.Decimal: long + "12"} {
		workspace := load(t, "pass")
		f, result := workspace.Corpus.Fixtures[0], workspace.Reports[0].Results[0]
		f.Expected = &model.Observation{ExecutionState: model.Completed, Artifact: &model.Node{Kind: kind, Type: "T", Value: long + "13"}}
		result.Expected = f.Expected
		result.Actual = &model.Observation{ExecutionState: model.Completed, Artifact: &model.Node{Kind: kind, Type: "T", Value: long + "12"}}
		if !strings.Contains(unpacked(t, build(t, workspace))[1], want) {
			t.Errorf("%s: the change does not show", kind)
		}
	}
}

func TestWhatDoesNotFitIsCounted(t *testing.T) {
	c := compare.Evaluate(synthetic.Shape{Fixtures: 250, FailEvery: 1}.Workspace(), nil)
	source := Source{Comparison: c}
	whole, err := packDossiers(source, maxDossierBytes)
	if err != nil {
		t.Fatal(err)
	}
	shelf, err := packDossiers(source, len(whole.boxes[0]))
	if err != nil {
		t.Fatal(err)
	}
	told := newContents(source, view.Summary{}, nil, shelf)
	if want := "Too big to include: the diffs of 150 fixtures. To see them, run: triptych show ID"; !slices.Equal(told.LeftOut, []string{want}) {
		t.Errorf("got %q", told.LeftOut)
	}
	for _, cause := range c.Causes {
		if !slices.Contains(shelf.cases, cause.Cases[0]) {
			t.Errorf("the example of %s is left out", cause.Sentence())
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "</script><b id=\"x\">'&\u202e"
	workspace := load(t, "fixture-rules")
	workspace.Corpus.Suite = hostile
	workspace.Corpus.Implementations[0] = hostile
	decision := func(id, link string) model.Decision {
		return model.Decision{FixtureID: id, Ruling: model.Erratum, Note: hostile, Link: link}
	}
	site := build(t, workspace, decision("slot.split", "javascript:alert(1)//https://a"), decision("slot.rebound", "https://example.com/7"))
	texts := unpacked(t, site)
	for _, text := range append(texts, string(site.Index), string(site.Badges[0].SVG)) {
		if strings.Contains(text, "\u202e") {
			t.Error("a right-to-left override is not escaped")
		}
	}
	if count := bytes.Count(site.Index, []byte("</script>")); count != 1 || bytes.Contains(site.Index, []byte("<b id=")) {
		t.Errorf("text has become markup, and the page has %d ends of scripts", count)
	}
	if strings.Contains(texts[0], `https://a","isWebLink"`) || !strings.Contains(texts[0], `example.com/7","isWebLink":true`) {
		t.Error("only a web address may be a link")
	}
	var badge struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(site.Badges[0].SVG, &badge); err != nil || badge.Texts[0] != model.Escape(hostile) {
		t.Errorf("the badge reads %q: %v", badge.Texts, err)
	}
}

func TestABadgeIsGreenOnlyWithoutAFinding(t *testing.T) {
	for name, want := range map[string]string{"pass": green, "environment": amber, "fixture-rules": red} {
		svg := string(build(t, load(t, name)).Badges[0].SVG)
		if !strings.Contains(svg, want) || want == amber && !strings.Contains(svg, "pass, environment") {
			t.Errorf("%s, want %s:\n%s", name, want, svg)
		}
	}
}

func TestSteps(t *testing.T) {
	for want, positions := range map[string][]int{"[]": nil, "[0 2]": {0, 1}, "[3 1 1 2]": {3, 5, 6}} {
		if got := fmt.Sprint(stepsThrough(positions)); got != want {
			t.Errorf("%v gives %s, want %s", positions, got, want)
		}
	}
}

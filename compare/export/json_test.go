package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
)

type members = map[string]jsontext.Value

func parsed(t *testing.T, record string) (top members, ids []string, fixtures map[string]members) {
	t.Helper()
	var list []members
	if err := json.Unmarshal([]byte(record), &top); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(top["fixtures"], &list); err != nil {
		t.Fatal(err)
	}
	fixtures = map[string]members{}
	for _, fixture := range list {
		var id string
		if err := json.Unmarshal(fixture["id"], &id); err != nil {
			t.Fatal(err)
		}
		ids, fixtures[id] = append(ids, id), fixture
	}
	return top, ids, fixtures
}

func TestRecordExplainsAFixture(t *testing.T) {
	c := everyRule(t)
	top, _, fixtures := parsed(t, written(t, JSON, c,
		fresh(c, "slot.split", model.AdapterBug), stale("slot.rebound", model.Erratum), stale("gone", model.SpecQuestion)))
	const signed = `"author":"reviewer","time":"2026-03-01T12:00:00Z"`
	for _, test := range []struct{ id, member, want string }{
		{"value.integer-domain", "findings", `"kind":"domain","expected":{"kind":"integer","domain":"u`},
		{"value.zero-width", "findings", `\u200b`},
		{"field.missing", "findings", `{"path":"artifact.singleUse","kind":"missing","expected":{"kind":"boolean","value":true}}`},
		{"failure.limit", "findings", `"expected":{"kind":"token","value":"16"}`},
		{"evidence.result-missing", "statuses", `{"swift":"PASS","dotnet":"PASS"}`},
		{"slot.collapsed", "oddOneOut", `"rust"`},
		{"slot.collapsed", "causes", c.Case("slot.collapsed").Causes[0].ID},
		{"slot.collapsed", "slots", `"faults":[{"kind":"collapsed","expected":"domain-b","actual":"domain-a","paths":["artifact.audience"]`},
		{"failure.later-in-precedence", "precedence", `"rung":3,"skipped":[{"reason":"unsupportedVersion","field":"version"},{"reason":"expired","field":"expiresAt"}]`},
		{"failure.accepted-instead", "precedence", `"rust":{"skipped":[{`},
		{"repeat.three-outcomes", "repeats", `{"dotnet":{"sequence":["A","B","C",`},
		{"repeat.three-outcomes", "repeats", `"firstDivergence":2,"varyingPaths":["`},
		{"repeat.three-outcomes", "repeats", `"isReference":true,"differences":[]}`},
		{"same.within-budget", "performance", `"ratio":1}`},
		{"slot.split", "review", `{"state":"reviewed","ruling":"adapter-bug",` + signed + `}`},
		{"slot.rebound", "review", `{"state":"stale","ruling":"erratum",`},
		{"slot.collapsed", "review", `{"state":"unreviewed"}`},
	} {
		expect(t, string(fixtures[test.id][test.member]), test.want)
	}
	expect(t, string(top["review"]), `"reviewed":1,"stale":1,"resolved":0,"orphaned":[{"fixtureID":"gone","state":"orphaned","ruling":"spec-question",`+signed)
	expect(t, string(top["kindTotals"]), `"canonicalization":{"failed":1}`)
	if plain := fixtures["same.plain"]; len(plain) != 7 || string(plain["findings"]) != "[]" {
		t.Errorf("a passing fixture has %s", plain)
	}
}

func TestRecordWithoutReviewsSaysNothingOfThem(t *testing.T) {
	var out strings.Builder
	if err := JSON(&out, everyRule(t), nil); err != nil {
		t.Fatal(err)
	}
	expect(t, out.String(), `!"review`, `!"undecided"`, `!"regressed"`)
}

func TestRecordOfABaseline(t *testing.T) {
	top, _, fixtures := parsed(t, written(t, JSON, compare.Evaluate(load(t, "release-2"), load(t, "release-1"))))
	expect(t, string(top["baseline"]), `"changes":{"changed":1,"fixed":1,"new":1,"regressed":1,"revised":2,"same":1}`, `"lost":["r.`)
	expect(t, string(fixtures["r.fixed"]["previousClass"]), "failed")
}

func TestRecordHasTitlesTagsAndEachImplementationsTotals(t *testing.T) {
	now := load(t, "release-2")
	fixed := now.Corpus.Fixture("r.fixed")
	fixed.Title, fixed.Tags = "Mended", []string{"time", "limits"}
	c := compare.Evaluate(now, load(t, "release-1"))
	top, _, fixtures := parsed(t, written(t, JSON, c, fresh(c, "r.changed", model.WontFix)))
	expect(t, string(fixtures["r.fixed"]["title"])+string(fixtures["r.fixed"]["tags"]), `"Mended"["time","limits"]`)
	expect(t, string(top["implementationTotals"]),
		`{"swift":{"passing":7,"failing":0,"undecided":0,"regressed":0,"fixed":0},"rust":{"passing":5,"failing":2,"undecided":1,"regressed":1,"fixed":1},`)
}

func TestRecordKeepsEveryIDInOrder(t *testing.T) {
	spoilt, _ := hostileEverywhere(t)
	for _, c := range []*compare.Comparison{spoilt, compare.Evaluate(multiplied(load(t, "pass"), 1300), nil)} {
		if _, ids, _ := parsed(t, written(t, JSON, c)); !slices.Equal(ids, view.IDs(c.Cases)) {
			t.Errorf("the record has %d ids, from %q", len(ids), ids[0])
		}
	}
}

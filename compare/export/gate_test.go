package export

import (
	"strings"
	"testing"

	"triptych/compare"
	"triptych/model"
)

// mended compares the second release with a copy of itself in which rust failed r.fixed.
func mended(t *testing.T) *compare.Comparison {
	t.Helper()
	earlier := load(t, "release-2")
	for _, report := range earlier.Reports {
		for _, result := range report.Results {
			if report.Implementation.ID == "rust" && result.FixtureID == "r.fixed" {
				result.Status, report.Status = model.Fail, model.Fail
			}
		}
	}
	return compare.Evaluate(load(t, "release-2"), earlier)
}

func TestAGreenGateIsGoodNewsAndNoPass(t *testing.T) {
	const note = "The verdict is FAIL, but --fail-on regression allows what failed already.\n"
	expect(t, "^"+written(t, markdownWith(compare.GateRegression), mended(t)),
		"^## ✅ Gate passed: no regressions, 1 answer fixed\n\n"+note, "| 1 answer fixed | rust: r.fixed |\n\n## Verdict on ", ": FAIL\n", "!❌", "!## ✅ PASS")
	expect(t, "^"+written(t, textWith(compare.GateRegression), mended(t)),
		"^Gate passed  no regressions, 1 answer fixed\n             "+note, "  1 answer fixed  rust: r.fixed\n\nFAIL  ", "!\nPASS")
}

func TestARedGateNamesWhatToMendOnce(t *testing.T) {
	c := compare.Evaluate(load(t, "release-2"), load(t, "release-1"))
	lead, _, _ := strings.Cut(written(t, markdownWith(compare.GateRegression), c), "## Verdict on ")
	expect(t, "^"+lead, "^## ❌ Gate failed: 1 fixture regressed, ", " new findings about the run\n",
		"- regressed fixture r.regressed (failed): rust\n  - rust: "+code(c.Case("r.regressed").Answer("rust").Description()),
		"- new finding lost-fixture: ", "| 1 answer fixed | rust: r.fixed |", "| 1 fixture new | r.new |", "!answer regressed")

	lead, _, _ = strings.Cut(written(t, markdownWith(compare.GateChange), c), "## Verdict on ")
	expect(t, lead, "1 fixture fixed, 1 fixture lost", "- fixed fixture r.fixed", "!### Since")
}

func TestAGateTellsOfAFlakyAnswerThatRegressed(t *testing.T) {
	c := compare.Evaluate(load(t, "release-2"), load(t, "release-1"))
	flaky := c.Case("r.regressed").Answer("rust").Decide(stale("", model.Flaky))
	expect(t, written(t, textWith(compare.GateRegression), c, flaky), "  1 flaky answer regressed  rust: r.regressed\n", "!regressed fixture")
}

func TestTheUnreviewedGateGivesTheCommandsThatSettleIt(t *testing.T) {
	c := compare.Evaluate(load(t, "release-2"), nil)
	write := markdownWith(compare.GateUnreviewed)
	expect(t, written(t, write, c, stale("r.changed", model.WontFix), c.Case("r.fixed").Answer("rust").Decide(stale("", model.WontFix))),
		"## ❌ Gate failed: 1 failure without a decision, 1 decision stale, 1 decided answer now passing\n",
		"\n  - `triptych decide r.regressed --implementation rust --as implementation-bug`\n")
	expect(t, written(t, write, c, fresh(c, "r.changed", model.WontFix), fresh(c, "r.regressed", model.WontFix)),
		"## ✅ Gate passed: every failure is known\n\nThe verdict is FAIL, but --fail-on unreviewed allows known failures.\n")
	expect(t, written(t, write, compare.Evaluate(load(t, "pass"), nil)), "## ✅ Gate passed: no failures\n", "The verdict is PASS.")
}

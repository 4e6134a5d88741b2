package compare_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/fixtures/review"
)

// The files in released were written by the release c3a7f57 over the workspace
// everyRule. They are never written again.
const (
	released  = "../cmd/triptych/testdata/released/"
	everyRule = "../fixtures/testdata/cases/fixture-rules"
)

// Scripts and notes hold cause ids, which are hashes of the sentences.
func TestCauseIDsAreFixedForGood(t *testing.T) {
	text, err := os.ReadFile(released + "causes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	c := compare.Evaluate(loadWorkspace(t, everyRule), nil)
	for line := range strings.Lines(string(text)) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		cause := c.Cause(id)
		if cause == nil {
			t.Errorf("the cause %s is gone: %s", id, rest)
			continue
		}
		if before, _, quotesLeak := strings.Cut(rest, " the diagnostic "); quotesLeak {
			rest = before + " a diagnostic" // the id stays, but no sentence quotes a leak
		}
		expect(t, id, fmt.Sprintf("%d\t%s\t%s", len(cause.Cases), cause.Rule, cause.Sentence()), rest)
	}
}

func TestReleasedDecisionsKeepTheirMeaning(t *testing.T) {
	decisions, warnings, err := review.Read(released + "review.jsonl")
	if err != nil || warnings != nil || len(decisions) != 86 {
		t.Fatal(len(decisions), warnings, err)
	}
	whole := compare.Evaluate(loadWorkspace(t, everyRule), nil)
	for _, c := range []*compare.Comparison{whole, whole.Narrow("rust")} {
		reviews := compare.NewReviews(c, decisions)
		for _, decision := range decisions {
			k := c.Case(decision.FixtureID)
			for _, a := range k.AtFault() {
				want := compare.Fresh
				if a.Findings.Has(compare.InvalidResult) {
					want = compare.Stale // the line cannot say which malformed result it was about
				}
				if k.Class != compare.Pass {
					expect(t, k.Fixture.ID+" "+a.Implementation, reviews.OfAnswer(a).State, want)
				}
			}
		}
		expect(t, "resolved", reviews.CountResolved(), 0)
	}
}

func TestCompareStillListsEveryPair(t *testing.T) {
	k := twoFixtures().fails(rust, 0, rejected("x")).first()
	expect(t, "pairs", k.Pairs, []compare.PairState{compare.Different, compare.Identical, compare.Different})
	expect(t, "last finding", k.Findings[len(k.Findings)-1].Subject, "rust-dotnet")
	expect(t, "side", k.Sides[rust].Class, k.Side("rust").Class)
}

package compare_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/fixtures"
)

// The files in released were written by the release c3a7f57 over the workspace
// everyRule. They are never written again.
const (
	released  = "../cmd/triptych/testdata/released/"
	everyRule = "../fixtures/testdata/cases/fixture-rules"
)

// Scripts and notes hold cause ids. The sentences beside them may change.
func TestReleasedCauseIDsNameTheSameCauses(t *testing.T) {
	text, err := os.ReadFile(released + "causes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	c := compare.Evaluate(loadWorkspace(t, everyRule), nil)
	for line := range strings.Lines(string(text)) {
		columns := strings.Split(line, "\t")
		cause := c.Cause(columns[0])
		if cause == nil {
			t.Errorf("this cause is gone: %s", line)
			continue
		}
		expect(t, line, []string{fmt.Sprint(len(cause.Cases)), string(cause.Rule)}, columns[1:3])
	}
}

func TestReleasedDecisionsKeepTheirMeaning(t *testing.T) {
	log, err := fixtures.Store{Dir: released}.Decisions(t.Context())
	decisions, warnings := log.Decisions, log.Warnings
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

func TestFindingsByPairListsEachPairThatDiffers(t *testing.T) {
	var pairs []string
	for _, finding := range twoFixtures().fails(rust, 0, rejected("x")).first().FindingsByPair() {
		if finding.Rule == compare.PairMismatch {
			pairs = append(pairs, finding.Subject)
		}
	}
	expect(t, "pairs", pairs, []string{"swift-rust", "rust-dotnet"})
}

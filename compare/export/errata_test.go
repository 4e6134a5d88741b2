package export

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/view"
	"triptych/model"
)

func TestErratumProposesTheNextRevision(t *testing.T) {
	c := everyRule(t)
	const id = "quarantine.all-alike"
	decision := fresh(c, id, model.Erratum)
	decision.Note, decision.Link = "Expiry comes first.\r\n\r\nSee <b>.", "https://example.com/7"
	expect(t, written(t, errataOf("", id), c, decision),
		"# Erratum: ", c.Corpus.Digest.String(), "swift simulated, rust simulated, dotnet simulated", "quarantined (§12)",
		"**Decision:** erratum, by reviewer on 2026-03-01, <https://example.com/7>\n\n> Expiry comes first.\n>\n> See `<b>.`\n",
		"| `"+id+"` | 1 | `"+c.Case(id).Fixture.Digest.String()+"` |",
		"| `stableFailure` | `unsupportedVersion version` | ≠ `expired expiresAt` (precedence) |",
		"-  \"revision\": 1,\n+  \"revision\": 2,\n", `+  "decision": "erratum to revision 1: https://example.com/7",`,
		"+      \"reason\": \"expired\",\n", "!Warning")
}

func TestErratumWarns(t *testing.T) {
	c := everyRule(t)
	for id, warning := range map[string]compare.Obstacle{
		"quarantine.not-by-majority":    compare.Disagreement,
		"quarantine.not-when-unalike":   compare.Disagreement,
		"quarantine.not-when-all-crash": compare.Unanswered,
		"status.skipped":                compare.Unanswered,
		"repeat.hidden-by-pass":         compare.Unsound,
		"evidence.stale-digest":         compare.Unsound,
	} {
		expect(t, written(t, errataOf("", id), c, fresh(c, id, model.Erratum)), "> **Warning:** ", string(warning[1:]), "!```diff", "!decision is stale")
	}
	expect(t, written(t, errataOf("", "same.plain"), c, fresh(c, "same.plain", model.Erratum)), "no other to propose")
	expect(t, written(t, errataOf("", "slot.collapsed"), c, stale("slot.collapsed", model.Erratum)), "The decision is stale")
	expect(t, written(t, errataOf("", "same.plain"), c, stale("same.plain", model.Erratum)), "!Erratum")
}

func TestProposalThatACorpusWouldRefuseSaysSo(t *testing.T) {
	workspace := load(t, "fixture-rules")
	for _, k := range compare.Evaluate(workspace, nil).Cases {
		for _, answer := range k.Answers {
			if rust := k.Answer("rust"); answer.Result != nil && rust.Result != nil {
				answer.Result.Actual = rust.Result.Actual
			}
		}
	}
	negative := workspace.Corpus.Fixture("failure.accepted-instead")
	negative.Input = []model.Input{{Name: "draft", Source: model.MalformedTestOnly, Value: negative.Input[0].Value}}
	c := compare.Evaluate(workspace, nil)
	for id, want := range map[string]string{"field.duplicated": "twice", "slot.undeclared": "does not declare", "field.missing": "!would refuse"} {
		expect(t, written(t, errataOf("", id), c), "```diff", want)
	}
	expect(t, view.WhyInvalidReference(c.Case(negative.ID)), "malformedTestOnly")

	vector := c.Case("canonical.one-byte")
	for artifact, want := range map[*model.Node]string{
		{Kind: model.Integer, Domain: "u8", Value: "256"}: "outside the domain u8",
		{Kind: model.String}:                              "must expect bytes",
	} {
		vector.Answers[0].Result.Actual = &model.Observation{ExecutionState: model.Completed, Artifact: artifact}
		expect(t, view.WhyInvalidReference(vector), want)
	}
}

func TestWhichFixturesAreDrafted(t *testing.T) {
	c := everyRule(t)
	const plain, doubted = "slot.split", "quarantine.all-alike"
	for _, test := range []struct {
		decision     model.Decision
		erratum, bug bool
	}{
		{stale(plain, ""), false, true},
		{fresh(c, plain, model.ImplementationBug), false, true},
		{fresh(c, plain, model.AdapterBug), false, true},
		{fresh(c, plain, model.SpecQuestion), false, false},
		{fresh(c, plain, model.Erratum), true, false},
		{stale(plain, model.Erratum), true, true},
		{stale(doubted, ""), true, false},
		{fresh(c, doubted, model.ImplementationBug), true, true},
		{fresh(c, "failure.limit", model.ImplementationBug), false, false},
		{stale("same.plain", model.ImplementationBug), false, false},
	} {
		drafted := func(implementation string) bool {
			return written(t, errataOf(implementation, test.decision.FixtureID), c, test.decision) != ""
		}
		if drafted("") != test.erratum || drafted("rust") != test.bug {
			t.Errorf("%s as %q: erratum %t, bug %t", test.decision.FixtureID, test.decision.Ruling, drafted(""), drafted("rust"))
		}
	}
}

func TestACauseIsOneDraftWithEachNoteOnce(t *testing.T) {
	c := compare.Evaluate(multiplied(load(t, "fixture-rules"), 200), nil)
	cases := lists.Filter(c.Cases, func(k *compare.Case) bool { return strings.HasSuffix(k.Fixture.ID, "not-when-unalike") })
	decisions := lists.Map(cases, func(k *compare.Case) model.Decision { return fresh(c, k.Fixture.ID, model.Erratum) })
	out := "\n" + written(t, errataOf("", view.IDs(cases)...), c, decisions...)
	for part, want := range map[string]int{"\n# ": 1, "\n## ": 2, "**Decision:**": 1, "**Warning:**": 1} {
		if got := strings.Count(out, part); got != want {
			t.Errorf("%q stands %d times, want %d", part, got, want)
		}
	}
}

func TestBugReportHasTheInput(t *testing.T) {
	c := everyRule(t)
	expect(t, written(t, errataOf("rust", "slot.collapsed"), c),
		"# Bug: rust ", "No one has reviewed this", "| `artifact.audience` | `domain-b` | *same* | ≠ `domain-a` (slot) | *same* |",
		"- rust collapsed domain-a and domain-b", "To reproduce it, hand `issueChallenge` this input", "```json\n[{\"name\":", "!```diff")
	expect(t, written(t, errataOf("rust", "items.removed"), c), "- Expected: `", "- Actual: `")
	expect(t, written(t, errataOf("rust", "status.skipped"), c), "| `executionState` | `completed` | *same* | ≠ `notExecuted` |", "it says SKIPPED", "!*absent*")
}

// In every row that is shown, a value that differs must also look different.
func TestEveryDifferenceShowsInItsTable(t *testing.T) {
	for _, k := range everyRule(t).Cases {
		rows := newSideBySide(k, nil).rows()
		if k.Findings.Has(compare.ReferenceMismatch) && len(rows) == 0 {
			t.Errorf("%s has no row", k.Fixture.ID)
		}
		for _, row := range rows {
			if slices.ContainsFunc(row[2:], func(cell string) bool { return strings.HasPrefix(cell+" (", "≠ "+row[1]+" (") }) {
				t.Errorf("%s: %q", k.Fixture.ID, row)
			}
		}
	}
}

func TestHunksTurnOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	line := func() string { return fmt.Sprint(random.IntN(12)) }
	for range 300 {
		before, after := []string{"{"}, []string{"{"}
		for range random.IntN(60) {
			switch same := line(); random.IntN(12) {
			case 0:
				before = append(before, same)
			case 1:
				after = append(after, same)
			default:
				before, after = append(before, same), append(after, same)
			}
		}
		if got := patched(t, before, hunks(before, after)); !slices.Equal(got, after) {
			t.Fatalf("%q became %q, not %q", before, got, after)
		}
	}
}

// patched applies hunks as strictly as patch does.
func patched(t *testing.T, before, diff []string) (after []string) {
	t.Helper()
	at, inBefore, inAfter := 0, 0, 0
	for _, line := range diff {
		if line[0] == '@' {
			var from, to int
			if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d,%d @@", &from, &inBefore, &to, &inAfter); err != nil {
				t.Fatal(err)
			}
			after = append(after, before[at:from-1]...)
			at = from - 1
			if len(after) != to-1 {
				t.Fatalf("%s follows %d lines", line, len(after))
			}
			continue
		}
		if line[0] != '+' {
			if before[at] != line[1:] {
				t.Fatalf("line %d is not %q", at+1, line)
			}
			at, inBefore = at+1, inBefore-1
		}
		if line[0] != '-' {
			after, inAfter = append(after, line[1:]), inAfter-1
		}
	}
	if inBefore != 0 || inAfter != 0 {
		t.Fatalf("wrong counts in %q", diff)
	}
	return append(after, before[at:]...)
}

func TestADraftQuotesOnlyItsOwnImplementationsNotes(t *testing.T) {
	c := everyRule(t)
	k := c.Case("quarantine.not-when-unalike")
	note := func(a *compare.Answer, ruling model.Ruling) model.Decision {
		return a.Decide(model.Decision{Ruling: ruling, Note: "4. It is about " + a.Implementation})
	}
	decisions := []model.Decision{note(k.Answers[0], model.WontFix), note(k.Answers[1], model.ImplementationBug), note(k.Answers[2], model.AdapterBug)}
	expect(t, written(t, errataOf("rust", k.Fixture.ID), c, decisions...), "> 4\\. It is about rust", "!about swift", "!about dotnet")
	expect(t, written(t, errataOf("swift", k.Fixture.ID), c, decisions...), "!Bug")
}

func TestADraftFitsInAnIssue(t *testing.T) {
	c := everyRule(t)
	k := c.Case("slot.collapsed")
	k.Fixture.Title = strings.Repeat("long ", 100_000)
	k.Fixture.Input[0].Value = &model.Node{Kind: model.String, Value: k.Fixture.Title}
	reviews := compare.NewReviews(c, []model.Decision{k.Answer("rust").Decide(model.Decision{Ruling: model.AdapterBug, Note: k.Fixture.Title})})
	drafts := view.Drafting{Comparison: c, Reviews: reviews, Implementation: "rust"}.Drafts(slices.Repeat([]*compare.Case{k}, 500))
	text := Drafts(drafts...)
	if len(drafts) != 1 || len(text) > 65_536 {
		t.Errorf("%d drafts of %d bytes", len(drafts), len(text))
	}
	expect(t, text, "of 500 examples follow", "more characters)", "The exact input takes", " more |")
}

func TestErratumWarnsOfAPassInTheBaseline(t *testing.T) {
	c := compare.Evaluate(load(t, "port-regressed"), load(t, "port-before"))
	expect(t, written(t, errataOf("", "g.b"), c, fresh(c, "g.b", model.Erratum)), "swift passed this in the baseline")
}

func TestAPatchIsExact(t *testing.T) {
	const want = "--- a/a b.json\t\n+++ b/a b.json\t\n@@ -1,2 +1,2 @@\n one\r\n-two\n\\ No newline at end of file\n+2\n"
	if got := Patch("a b.json", []byte("one\r\ntwo"), []byte("one\r\n2\n")); got != want {
		t.Errorf("got %q", got)
	}
	if got := Patch("new", nil, []byte("x\n")); got != "--- /dev/null\n+++ b/new\t\n@@ -0,0 +1,1 @@\n+x\n" {
		t.Errorf("got %q", got)
	}
}

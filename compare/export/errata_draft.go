package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/model"
)

func (d *drafter) draft(next *draft) {
	c := d.comparison
	d.block("# " + prose(d.title(next.cause)))
	about := []string{
		"**Corpus:** " + prose(suiteOf(c)) + ", " + code(c.Corpus.Digest.String()),
		"**Implementations:** " + prose(strings.Join(buildsOf(c), ", ")),
	}
	if next.cause != nil {
		about = append(about, "**Rule:** "+citation(next.cause.Rule), "**Cause:** "+code(next.cause.ID))
	}
	d.list(about...)
	d.warnings(next.cases)
	d.decisions(next.cases)
	d.table([]string{"Fixture", "Revision", "Digest"}, mapped(next.cases, func(k *compare.Case) []string {
		return []string{code(k.Fixture.ID), k.Fixture.Revision.String(), code(k.Fixture.Digest.String())}
	}))
	for _, k := range next.cases {
		d.fixture(k)
	}
}

func (d *drafter) title(cause *compare.Cause) string {
	switch {
	case cause == nil:
		return "Erratum: the reference is in doubt though all implementations pass"
	case d.implementation == "":
		return "Erratum: " + strings.TrimPrefix(cause.Sentence(), "the reference is in doubt: ") // which goes without saying
	case len(cause.Implementations) == 0:
		return "Bug in " + d.implementation + ": " + cause.Text
	}
	return "Bug: " + d.implementation + " " + cause.Text
}

// warnings give what to settle before the draft is filed, each once.
func (d *drafter) warnings(cases []*compare.Case) {
	warn := func(text string, applies func(*compare.Case) bool) {
		if ids := mapped(filtered(cases, applies), idOf); len(ids) > 0 {
			d.block("> **Warning:** " + text + scope(ids, cases))
		}
	}
	warn("The decision is stale: the fixture or the evidence has changed since. Review it again before filing.",
		func(k *compare.Case) bool { return d.reviews.Of(k).State == compare.Stale })
	if d.implementation != "" {
		warn("No one has reviewed this yet, so the fault may lie elsewhere.", func(k *compare.Case) bool { return d.reviews.Of(k).Decision == nil })
		return
	}
	for _, obstacle := range []groundless{unsound, unanswered, disagreement} {
		warn(string(obstacle), func(k *compare.Case) bool { return whyGroundless(k) == obstacle })
	}
}

// scope describes which of a draft's fixtures something holds for, unless it is all.
func scope(ids []string, cases []*compare.Case) string {
	if len(ids) == len(cases) {
		return ""
	}
	return " (" + strings.Join(mapped(ids, code), ", ") + ")"
}

// decisions returns each note once, however many fixtures it covers.
func (d *drafter) decisions(cases []*compare.Case) {
	type wording struct{ heading, note string }
	var distinct []wording
	covered := map[wording][]string{}
	for _, k := range cases {
		if decision := d.reviews.Of(k).Decision; decision != nil {
			said := wording{joined(", ", prose(decisionText(decision)), link(decision.Link)), decision.Note}
			if covered[said] == nil {
				distinct = append(distinct, said)
			}
			covered[said] = append(covered[said], k.Fixture.ID)
		}
	}
	for _, said := range distinct {
		d.block("**Decision:** " + said.heading + scope(covered[said], cases))
		d.block(mapped(slices.Collect(strings.Lines(said.note)), func(line string) string {
			return joined(" ", ">", prose(strings.TrimRight(line, "\r\n")))
		})...)
	}
}

func (d *drafter) fixture(k *compare.Case) {
	f := k.Fixture
	d.block("## " + code(f.ID))
	about := []string{"Profile " + code(f.Profile), "transition " + code(f.Transition), "file " + code(f.Path)}
	if f.RegressionClass != "" {
		about = append(about, "regression class "+code(f.RegressionClass))
	}
	if title := prose(f.Title); title != "" {
		d.block(title)
	}
	d.block(strings.Join(about, ", ") + ".")
	d.table(sideBySide(k, d.implementation))
	if d.implementation != "" {
		d.list(append(d.observations(k), wholeArtifacts(k, k.Side(d.implementation))...)...)
		d.input(f)
		return
	}
	d.list(d.observations(k)...)
	if whyGroundless(k) == "" {
		d.proposal(k)
	}
}

// observations say what the table of differences cannot.
func (d *drafter) observations(k *compare.Case) []string {
	var lines []string
	sides := filtered(k.Sides, func(side compare.Side) bool { return d.implementation == "" || side.Implementation == d.implementation })
	for _, side := range sides {
		for _, finding := range side.Findings {
			if finding.Rule != compare.ReferenceMismatch && finding.Rule != compare.ReportedFailure {
				lines = append(lines, prose(findingText(finding)))
			}
		}
	}
	for _, insight := range insights(k, sides) {
		lines = append(lines, joined(": ", prose(insight.label), code(insight.text)))
	}
	return lines
}

// wholeArtifacts returns both artifacts where they differ within and are short,
// since a few rows of differences can be harder to read than the two values.
func wholeArtifacts(k *compare.Case, side *compare.Side) []string {
	const longest = 240
	within := func(d compare.Difference) bool {
		return d.Path != "artifact" && strings.HasPrefix(d.Path, "artifact") && d.Path != "artifactType"
	}
	if !slices.ContainsFunc(side.Differences(), within) {
		return nil
	}
	want, got := k.Fixture.Expected.Artifact.Inline(longest), side.Result.Actual.Artifact.Inline(longest)
	if want == got || strings.HasSuffix(want, "…") || strings.HasSuffix(got, "…") {
		return nil
	}
	return []string{"Expected: " + code(want), "Actual: " + code(got)}
}

// input returns what reproduces a bug: for the eye, and then exactly.
func (d *drafter) input(f *model.Fixture) {
	const longest = 400
	if len(f.Input) == 0 {
		return
	}
	lead := "To reproduce it, hand " + code(f.Transition) + " this input"
	if len(f.Slots) > 0 {
		lead += ", with a distinct boundary for each slot (" + strings.Join(mapped(f.Slots, code), ", ") + ")"
	}
	if f.RepeatCount > 1 {
		lead += fmt.Sprintf(", %s times, each in a fresh process", f.RepeatCount)
	}
	d.block(lead + ":")
	d.list(mapped(f.Input, func(in model.Input) string {
		return joined(" ", code(in.Name), joined(" via ", string(in.Source), code(in.Via))) + ": " + code(in.Value.Inline(longest))
	})...)
	d.block("<details><summary>The input as the adapter receives it</summary>")
	exact, _ := json.Marshal(f.Input) // what was read from JSON can be written as JSON
	d.fenced("json", []string{string(model.EscapeJSON(exact))})
	d.block("</details>")
}

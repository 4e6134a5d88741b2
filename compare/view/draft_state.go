package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// DraftState is how far a draft has come.
type DraftState string

// The states of a draft, in the order in which it passes through them.
const (
	// DraftUndecided means that some answer in it has no fresh decision.
	DraftUndecided DraftState = "undecided"
	DraftReady     DraftState = "ready"
	// DraftFiled means that every decision in it has a link.
	DraftFiled DraftState = "filed"
	// DraftApplied is the state of an [AppliedErratum].
	DraftApplied DraftState = "applied"
)

// Text returns the state's name in its tone.
func (s DraftState) Text() Text {
	tones := map[DraftState]Tone{DraftUndecided: Unsteady, DraftReady: Accent, DraftFiled: Good, DraftApplied: Dim}
	return tones[s].Text(string(s))
}

// Answers returns the answers to one of the draft's cases that it is about.
func (d *Draft) Answers(k *compare.Case) []*compare.Answer {
	if !d.IsErratum() {
		return []*compare.Answer{k.Answer(d.Implementation)}
	}
	if slices.ContainsFunc(k.Causes, isQuarantine) {
		return k.AtFault()
	}
	return lists.Map(d.decisionsIn(k), func(decided compare.Decided) *compare.Answer { return decided.Answer })
}

// standsBehind reports whether a ruling is a reason to file the draft.
func (d *Draft) standsBehind(ruling model.Ruling) bool {
	if d.IsErratum() {
		return ruling == model.Erratum || ruling == model.SpecQuestion
	}
	return blamesImplementation(ruling)
}

// grounds returns the draft's answers with their reviews, but for those that a fresh decision puts down to something else.
func (d *Draft) grounds() (grounds []compare.Decided) {
	for _, k := range d.Cases {
		for _, a := range d.Answers(k) {
			if review := d.Reviews.OfAnswer(a); review.State != compare.Fresh || d.standsBehind(review.Decision.Ruling) {
				grounds = append(grounds, compare.Decided{Answer: a, Review: review})
			}
		}
	}
	return grounds
}

// HasGrounds reports whether there is anything to file: it is false if every answer is decided as something else.
func (d *Draft) HasGrounds() bool { return len(d.grounds()) > 0 }

// State returns the state of the least settled of the draft's answers.
func (d *Draft) State() DraftState {
	grounds := d.grounds()
	switch {
	case len(grounds) == 0 || slices.ContainsFunc(grounds, func(g compare.Decided) bool { return g.State != compare.Fresh }):
		return DraftUndecided
	case slices.ContainsFunc(grounds, func(g compare.Decided) bool { return g.Decision.Link == "" }):
		return DraftReady
	}
	return DraftFiled
}

// Link returns where the draft, or a part of it, was filed; empty if nowhere.
func (d *Draft) Link() string {
	for _, g := range d.grounds() {
		if g.Decision != nil && g.Decision.Link != "" && d.standsBehind(g.Decision.Ruling) {
			return g.Decision.Link
		}
	}
	return ""
}

// DefaultRuling is the ruling that filing the draft gives to an answer that has none.
func (d *Draft) DefaultRuling() model.Ruling {
	if d.IsErratum() {
		return model.Erratum
	}
	return model.ImplementationBug
}

// Filing returns the decisions that mark the draft as filed at link, and the answers that they are about.
// Each keeps its ruling and its note. If only some were filed before, those keep their link too.
func (d *Draft) Filing(link string) (answers []*compare.Answer, decisions []model.Decision) {
	isRefiled := d.State() == DraftFiled
	for _, g := range d.grounds() {
		if g.State == compare.Fresh && g.Decision.Link != "" && !isRefiled {
			continue
		}
		template := model.Decision{Ruling: d.DefaultRuling(), Link: link}
		if earlier := g.Decision; earlier != nil && d.standsBehind(earlier.Ruling) {
			template.Note = earlier.Note
			if earlier.Ruling != model.Flaky || g.WhyNotFlaky() == "" {
				template.Ruling = earlier.Ruling
			}
		}
		answers = append(answers, g.Answer)
		decisions = append(decisions, d.Reviews.Decide(g.Answer, template))
	}
	return answers, decisions
}

// AppliedErratum is the fixtures that one governing decision has revised after they were decided as erratum.
type AppliedErratum struct {
	// Governing is the governing decision or, where the fixtures have been revised again, what stands for it in the review log.
	Governing string
	// Fixtures has one decision for each fixture.
	Fixtures []compare.AppliedErratum
}

// AppliedErrata groups the errata that have been applied, the latest first.
func AppliedErrata(reviews *compare.Reviews) []*AppliedErratum {
	var all []*AppliedErratum
	byGoverning := map[string]*AppliedErratum{}
	sameFixture := func(a, b compare.AppliedErratum) bool { return a.Fixture == b.Fixture }
	for _, erratum := range slices.CompactFunc(slices.Clone(reviews.Applied), sameFixture) {
		governing := cmp.Or(erratum.Link, erratum.Note, erratum.FixtureID)
		if erratum.Fixture.Revision == erratum.Revision+1 {
			governing = cmp.Or(erratum.Fixture.Decision, governing)
		}
		if byGoverning[governing] == nil {
			byGoverning[governing] = &AppliedErratum{Governing: governing}
			all = append(all, byGoverning[governing])
		}
		byGoverning[governing].Fixtures = append(byGoverning[governing].Fixtures, erratum)
	}
	slices.SortStableFunc(all, func(a, b *AppliedErratum) int { return b.Fixtures[0].Time.Compare(a.Fixtures[0].Time) })
	return all
}

// Subject gives the governing decision, and why the first fixture needed it.
func (e *AppliedErratum) Subject() string {
	why := e.Fixtures[0].Note
	if why == "" || strings.Contains(e.Governing, why) {
		why = e.Fixtures[0].Answer
	}
	return lists.Join(": ", e.Governing, why)
}

// Page says what became of each fixture, and what had been decided.
func (e *AppliedErratum) Page() Page {
	const maxFixtures = 200
	shown, more := model.Head(e.Fixtures, maxFixtures)
	page := Page{{Notes: notes(Plain.Strong("Applied: " + e.Subject()))}}
	for _, erratum := range shown {
		revisions := Dim.Text("revision " + erratum.Revision.String() + " → " + erratum.Fixture.Revision.String())
		page = append(page, Section{Notes: notes(
			phrases(Plain.Strong(erratum.FixtureID), revisions),
			Dim.Text(erratum.Answer),
			words(Plain.Strong("Decision:"), Plain.Text(SignedRuling(&erratum.Decision)), Literal(erratum.Link)),
			Plain.Text(erratum.Note),
		)})
	}
	return newPage(append(page, Section{Notes: notes(andMore(more, "fixture"))})...)
}

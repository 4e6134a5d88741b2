package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// Remark is a sentence about some of a draft's fixtures.
type Remark struct {
	Text Text
	// IDs name the fixtures that it is about. They are nil if it is about all.
	IDs []string
	// Link and Quote are a decision's link and note.
	Link, Quote string
}

func (d *Draft) remark(text Text, ids []string) Remark {
	if len(ids) == len(d.Cases) {
		ids = nil
	}
	return Remark{Text: text, IDs: ids}
}

// Warnings say what must be settled before the draft is filed.
func (d *Draft) Warnings() (warnings []Remark) {
	warn := func(text string, applies func(*compare.Case) bool) {
		if ids := IDs(lists.Filter(d.Cases, applies)); len(ids) > 0 {
			warnings = append(warnings, d.remark(warning(text), ids))
		}
	}
	warn("The decision is stale: the fixture or the answer has changed since. Review it again before filing.", func(k *compare.Case) bool {
		return slices.ContainsFunc(d.decisionsIn(k), func(decided compare.Decided) bool { return decided.State == compare.Stale })
	})
	if !d.IsErratum() {
		warn("No one has reviewed this yet, so the fault may lie elsewhere.", func(k *compare.Case) bool { return d.decisionsIn(k) == nil })
		return warnings
	}
	passed := lists.Filter(d.Comparison.Corpus.Implementations, func(name string) bool {
		return slices.ContainsFunc(d.Cases, func(k *compare.Case) bool { return k.Answer(name).Change == compare.Regressed })
	})
	warn(model.FirstFew(passed)+" passed this in the baseline, so it may be a regression and no fault of the reference.",
		func(k *compare.Case) bool { return k.Changed(compare.Regressed) != nil })
	for _, obstacle := range []compare.Obstacle{compare.Unsound, compare.Altered, compare.Unanswered, compare.Disagreement, compare.Alone} {
		warn(strings.ToUpper(string(obstacle[:1]))+string(obstacle[1:])+".", func(k *compare.Case) bool { return k.Obstacle() == obstacle })
	}
	return warnings
}

func warning(text string) Text { return words(Unsteady.Strong("Warning:"), Plain.Text(text)) }

// SignedRuling returns a decision's ruling, author and day.
func SignedRuling(decision *model.Decision) string {
	return fmt.Sprintf("%s, by %s on %s", decision.Ruling.Words(), decision.Author, decision.Time.UTC().Format(time.DateOnly))
}

// Decisions gives each note once, however many fixtures it covers.
func (d *Draft) Decisions() []Remark {
	type wording struct{ ruling, link, note string }
	var distinct []wording
	covered := map[wording][]string{}
	for _, k := range d.Cases {
		for _, decided := range d.decisionsIn(k) {
			said := wording{SignedRuling(decided.Decision), decided.Decision.Link, decided.Decision.Note}
			if covered[said] == nil {
				distinct = append(distinct, said)
			}
			covered[said] = append(covered[said], k.Fixture.ID)
		}
	}
	return lists.Map(distinct, func(said wording) Remark {
		remark := d.remark(words(Plain.Strong("Decision:"), Plain.Text(said.ruling)), slices.Compact(covered[said]))
		remark.Link, remark.Quote = said.link, said.note
		return remark
	})
}

// History says when a bug report's answers broke, and which of them come and go.
func (d *Draft) History() (remarks []Remark) {
	if d.IsErratum() {
		return nil
	}
	var breaks []compare.Break
	broken := map[compare.Break][]string{}
	var flaky []string
	for _, k := range d.Cases {
		past := k.Answer(d.Implementation).Past()
		if past.IsFlaky() {
			flaky = append(flaky, k.Fixture.ID)
		}
		if broke := past.Break(); broke != nil {
			if broken[*broke] == nil {
				breaks = append(breaks, *broke)
			}
			broken[*broke] = append(broken[*broke], k.Fixture.ID)
		}
	}
	slices.SortStableFunc(breaks, func(a, b compare.Break) int { return len(broken[b]) - len(broken[a]) })
	const maxBreaks = 5
	shown, more := model.Head(breaks, maxBreaks)
	for _, broke := range shown {
		remarks = append(remarks, d.remark(blame(broke), broken[broke]))
	}
	if more > 0 {
		others := Plain.Text("Others broke in " + model.Plural(more, "more run") + ".")
		remarks = append(remarks, Remark{Text: words(others, Literal("triptych history ID"), Plain.Text("gives each fixture's."))})
	}
	if len(flaky) > 0 {
		const why = "one build gave different answers, so the fault may be older than the run that first showed it."
		remarks = append(remarks, d.remark(words(Plain.Strong("Flaky:"), Plain.Text(why)), flaky))
	}
	return remarks
}

func blame(broke compare.Break) Text {
	if broke.Revised {
		const why = ". The fixture was revised before it next ran, so no commit is to blame."
		return words(Plain.Strong("Last passed:"), Plain.Text(RunDate(broke.LastGood)+why))
	}
	at := func(label string, run *compare.PastRun) Text {
		return words(Plain.Strong(label), Literal(RunName(run)), Plain.Text("("+RunDate(run)+")."))
	}
	text := words(at("Last good:", broke.LastGood), at("First bad:", broke.FirstBad))
	if commits := CommitRange(broke.LastGood, broke.FirstBad); commits != "" {
		text = words(text, Plain.Text("The commits between:"), Literal(commits))
	}
	return text
}

package view

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

// CauseStory says of one cause who is wrong and why, since when, and what was decided.
type CauseStory struct {
	ID string `json:"id"`
	// Headline is the cause's sentence, after its glyph.
	Headline Text   `json:"headline"`
	Rule     string `json:"rule"`
	// Example is the fixture that Why is about.
	Example string `json:"example"`
	Why     []Note `json:"why,omitzero"`
	// Regressed counts the fixtures in which the cause is new since the baseline.
	Regressed Text `json:"regressed,omitzero"`
	// Since is empty without a history.
	Since   []Note  `json:"since,omitzero"`
	Rulings []Ruled `json:"rulings,omitzero"`
	// Undecided says what still has no fresh decision. It is empty if nothing does.
	Undecided string `json:"undecided,omitzero"`
}

// StoryOf tells of a cause. reviews may be nil.
func StoryOf(cause *compare.Cause, reviews *compare.Reviews) CauseStory {
	const maxRulings = 5
	var answers []*compare.Answer
	var decided []compare.Decided
	for _, k := range cause.Cases {
		for _, a := range cause.Answers(k) {
			answers = append(answers, a)
			if review := reviews.OfAnswer(a); review.Decision != nil {
				decided = append(decided, compare.Decided{Answer: a, Review: review})
			}
		}
	}
	class := cause.Rule.Class()
	story := CauseStory{
		ID: cause.ID, Rule: Citation(cause.Rule), Example: cause.Cases[0].Fixture.ID, Why: whyNotes(cause), Since: onsetNotes(answers, len(cause.Cases)),
		Headline: words(Glyph(class), ClassTone(class).Strong(model.FirstFew(cause.Implementations)), Plain.Text(cause.Text)),
	}
	story.Regressed = ChangeOf(compare.Regressed, lists.Count(len(RegressedIn(cause)), compare.Regressed))
	rulings, more := model.Head(RulingsOf(decided), maxRulings)
	story.Rulings = rulings
	if more > 0 {
		story.Rulings = append(rulings, Ruled{Ruling: andMore(more, "decision")})
	}
	switch tally := reviews.Tally(cause.Cases, cause); tally.Reviewed {
	case tally.Total:
	case 0:
		story.Undecided = "not decided yet"
	default:
		story.Undecided = model.Plural(tally.Total-tally.Reviewed, "fixture") + " not decided yet"
	}
	return story
}

// RegressedIn lists the cases in which an answer that has the cause has regressed.
func RegressedIn(cause *compare.Cause) []*compare.Case {
	return lists.Filter(cause.Cases, func(k *compare.Case) bool {
		return k.Change == compare.Regressed && slices.ContainsFunc(cause.Answers(k), func(a *compare.Answer) bool { return a.Change == compare.Regressed })
	})
}

// whyNotes shows what the cause looks like in its first fixture.
func whyNotes(cause *compare.Cause) []Note {
	const maxInsights = 3
	k := cause.Cases[0]
	answers := lists.Filter(cause.Answers(k), func(a *compare.Answer) bool { return a.Implementation != "" })
	isAboutValues := cause.Rule == compare.ReferenceMismatch || cause.Rule == compare.Quarantine
	if isAboutValues && k.Comparison().Corpus.HasValues() && len(answers) > 0 && answers[0].Completed() {
		if t := NewTree(k, AnswerZoom(answers[0]).Columns...); len(t.Stops) > 0 {
			return append(t.mainDifference(), falsePassNotes(answers)...)
		}
	}
	all := notes(Plain.Text(cause.Example(k)))
	insights, _ := model.Head(compare.Insights(answers), maxInsights) // the fixture's own view has them all
	for _, insight := range insights {
		all = append(all, Note{Text: Plain.Text(insight.Text), Detail: Dim.Text(insight.Values)})
	}
	return all
}

func falsePassNotes(answers []*compare.Answer) []Note {
	untrue := compare.Group(lists.Filter(answers, func(a *compare.Answer) bool { return a.Findings.Has(compare.FalsePass) }))
	if untrue == nil {
		return nil
	}
	return []Note{noteAbout(nil, model.FirstFew(untrue.Implementations()), "says PASS, which is not true")}
}

// mainDifference explains the first difference of a tree of two columns, and counts the others.
func (t *Tree) mainDifference() []Note {
	const maxValue = 80
	row := t.Stops[0]
	var all []Note
	for _, value := range t.Departures(row) {
		note := Note{Text: words(Dim.Text("at"), Plain.Text(row.Path(value.Column)+","), t.Explain(row, value))}
		if passages := t.Passages(row); passages != nil {
			want, got := markedPassage(passages[0].Passage, maxValue)
			note.Detail = slices.Concat(got, Dim.Text(", not "), want)
		} else if want, got := row.Cells[0].Node, value.Node; want != nil && got != nil && !AreSpelledOut(t.Values(row)) {
			wanted, given := diff.Difference{Kind: value.Mark, Want: want, Got: got}.Values(maxValue)
			note.Detail = Dim.Text(given + ", not " + wanted)
		}
		all = append(all, note)
	}
	return append(all, notes(andMore(len(t.Stops)-1, "difference"))...)
}

// onset is how some answers came to fail.
type onset struct {
	implementation string
	compare.Break
	isUnsteady bool
}

func onsetOf(a *compare.Answer) onset {
	past := a.Past()
	o := onset{implementation: a.Implementation, isUnsteady: past.IsFlaky() || past.IsFlipping()}
	if b := past.Break(); b != nil && !o.isUnsteady {
		o.Break = *b
	}
	return o
}

// onsetNotes says since which run the answers to so many fixtures have failed, the most common first.
func onsetNotes(answers []*compare.Answer, fixtures int) []Note {
	const maxOnsets = 4
	history := answers[0].Case.Comparison().History()
	counts := map[onset]int{}
	firsts := map[onset]*compare.Answer{}
	var onsets []onset
	for _, a := range answers {
		if history == nil || !history.HasSeveralRuns(a.Implementation) {
			continue
		}
		o := onsetOf(a)
		if counts[o] == 0 {
			onsets = append(onsets, o)
			firsts[o] = a
		}
		counts[o]++
	}
	slices.SortStableFunc(onsets, func(a, b onset) int { return counts[b] - counts[a] })
	shown, more := model.Head(onsets, maxOnsets)
	all := lists.Map(shown, func(o onset) Note {
		note := noteAbout(nil, o.implementation, onsetSentence(firsts[o]))
		if counts[o] < fixtures {
			note.Text = phrases(note.Text, Dim.Text("in "+model.Plural(counts[o], "fixture")))
		}
		return note
	})
	return append(all, notes(andMore(more, "run"))...)
}

func onsetSentence(a *compare.Answer) string {
	told := PastNotes(a)
	spans := a.Past().Spans()
	if len(spans) > 0 && !slices.ContainsFunc(spans, func(s compare.Span) bool { return s.Outcome.Passes() }) {
		first := spans[0].First
		told = append(told, "has never passed "+a.Case.Fixture.ID+", which it first ran at "+RunName(first)+" ("+RunDate(first)+")")
	}
	return cmp.Or(strings.Join(told, ". It "), "has no recorded run that shows where it broke")
}

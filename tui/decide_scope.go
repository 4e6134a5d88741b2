package tui

import (
	"cmp"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// decisionScope is the answers that one decision is about.
type decisionScope struct {
	title string
	// choices are the sets of answers on offer, those in focus first. They keep
	// the evidence that the user saw, so a reload meanwhile makes the decision stale.
	choices []scopeChoice
	chosen  int
	// reviews are those of the comparison that the answers are from.
	reviews *compare.Reviews
	// replacing is set once the user has asked to replace the fresh decisions too.
	replacing bool
}

type scopeChoice struct {
	name    string
	answers []compare.Decided
}

func newDecisionScope(a *app, cases []*compare.Case, in focus, subject string) decisionScope {
	s := decisionScope{title: cases[0].Fixture.ID, reviews: a.reviews}
	if len(cases) > 1 {
		s.title = strings.TrimSuffix(model.Plural(len(cases), "fixture")+": "+subject, ": ")
	}
	var focused, all, unsteady []compare.Decided
	reviewed := func(answers []*compare.Answer) (decided []compare.Decided) {
		for _, answer := range answers {
			decided = append(decided, compare.Decided{Answer: answer, Review: a.reviews.OfAnswer(answer)})
		}
		return decided
	}
	for _, k := range cases {
		resolved := slices.DeleteFunc(slices.Clone(a.decided(k)), func(d compare.Decided) bool { return !isResolved(d) })
		if k.Class != compare.Pass || len(resolved) == 0 {
			focused = append(focused, reviewed(in(k))...)
			all = append(all, reviewed(k.AtFault())...)
		}
		all = append(all, resolved...)
		unsteady = append(unsteady, slices.DeleteFunc(reviewed(k.Answers), func(d compare.Decided) bool { return !passesUnsteadily(d) })...)
	}
	if !slices.ContainsFunc(cases, func(k *compare.Case) bool { return k.Class != compare.Pass }) {
		s.offer(unsteady)
	}
	s.offer(focused)
	s.offer(all)
	for _, name := range a.comparison.Corpus.Implementations {
		s.offer(slices.DeleteFunc(slices.Clone(all), func(d compare.Decided) bool { return d.Implementation != name }))
	}
	// An answer that passes can be ruled flaky.
	s.offer(unsteady)
	if len(cases) == 1 {
		for _, d := range reviewed(cases[0].Answers) {
			if d.Passes() {
				s.offer([]compare.Decided{d})
			}
		}
	}
	return s
}

// passesUnsteadily reports whether an answer passes now, though history or a decision says that it comes and goes.
func passesUnsteadily(d compare.Decided) bool {
	return d.Passes() && (d.IsFlaky() || d.Past().IsFlipping() || d.Decision != nil && d.Decision.Ruling == model.Flaky)
}

// takes reports whether a ruling can be about an answer. Flaky is the only one for an answer that passes, and is never about the fixture itself.
func takes(d compare.Decided, ruling model.Ruling) bool {
	switch {
	case ruling == "":
		return d.Decision != nil
	case d.Implementation == "":
		return ruling != model.Flaky && d.State != compare.Resolved
	}
	return ruling == model.Flaky || !d.Passes()
}

// suit moves to the first choice that can be ruled flaky, if that is the ruling and the chosen answers cannot.
func (s *decisionScope) suit(ruling model.Ruling) {
	canTake := func(c scopeChoice) bool {
		return slices.ContainsFunc(c.answers, func(d compare.Decided) bool { return takes(d, ruling) })
	}
	if at := slices.IndexFunc(s.choices, canTake); at >= 0 && ruling == model.Flaky && !canTake(s.choices[s.chosen]) {
		s.chosen = at
	}
}

// offer adds a choice, unless it is empty or there already.
func (s *decisionScope) offer(answers []compare.Decided) {
	var names []string
	for _, d := range answers {
		if name := cmp.Or(d.Implementation, "the fixture itself"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	name := model.FirstFew(names)
	if len(answers) > 0 && !slices.ContainsFunc(s.choices, func(c scopeChoice) bool { return c.name == name && len(c.answers) == len(answers) }) {
		s.choices = append(s.choices, scopeChoice{name, answers})
	}
}

func (s *decisionScope) turn(direction int) {
	s.chosen = (s.chosen + direction + len(s.choices)) % len(s.choices)
}

// inState lists the chosen answers whose review is in one of the states.
func (s *decisionScope) inState(states ...compare.ReviewState) []compare.Decided {
	return slices.DeleteFunc(slices.Clone(s.choices[s.chosen].answers), func(d compare.Decided) bool { return !slices.Contains(states, d.State) })
}

// canClear reports whether any choice has a decision to take back.
func (s *decisionScope) canClear() bool {
	return slices.ContainsFunc(s.choices, func(c scopeChoice) bool {
		return slices.ContainsFunc(c.answers, func(d compare.Decided) bool { return d.Decision != nil })
	})
}

// initial returns what the form starts with: the decision that all the answers share, if they do.
func (s *decisionScope) initial() (initial model.Decision, clears bool) {
	answers := s.inState(compare.Unreviewed, compare.Stale, compare.Fresh)
	switch {
	case len(answers) == 0:
		return initial, true
	case !slices.ContainsFunc(answers, func(d compare.Decided) bool {
		return d.Decision == nil || d.Decision.Ruling != answers[0].Decision.Ruling
	}):
		return *answers[0].Decision, false
	case !slices.ContainsFunc(answers, func(d compare.Decided) bool { return d.Case.Class != compare.Quarantined }):
		initial.Ruling = model.Erratum
	case !slices.ContainsFunc(answers, func(d compare.Decided) bool { return d.Implementation == "" || !d.Passes() }):
		initial.Ruling = model.Flaky
	}
	return initial, false
}

func (s *decisionScope) hasChoice() bool {
	return len(s.inState(compare.Fresh)) > 0 && len(s.inState(compare.Unreviewed, compare.Stale)) > 0
}

func (s *decisionScope) toggle() { s.replacing = !s.replacing }

func (s *decisionScope) toggleHint() string {
	if s.replacing {
		return "keep decided"
	}
	return "replace all"
}

// keeps reports whether a ruling would pass over the fresh decisions. Clearing never does.
func (s *decisionScope) keeps(ruling model.Ruling) bool {
	return s.hasChoice() && !s.replacing && ruling != ""
}

// covered lists the answers that a ruling would be recorded for.
func (s *decisionScope) covered(ruling model.Ruling) (answers []*compare.Answer) {
	for _, d := range s.choices[s.chosen].answers {
		if takes(d, ruling) && (d.State != compare.Fresh || !s.keeps(ruling)) {
			answers = append(answers, d.Answer)
		}
	}
	return answers
}

// whose says whose answers are chosen, and that there are other choices.
func (s *decisionScope) whose(width int) paint.Line {
	choice := s.choices[s.chosen]
	var count, others paint.Line
	if len(choice.answers) > 1 {
		count = paint.Dim.Text(model.Plural(len(choice.answers), "answer"))
	}
	if len(s.choices) > 1 {
		others = paint.Spaced(1, paint.Accent.Text("←"), paint.Dim.Share(s.chosen+1, len(s.choices)), paint.Accent.Text("→"))
	}
	return paint.Spaced(2, paint.Bold.Text(choice.name).Cut(width-count.Width()-others.Width()-4), count, others)
}

// notes say what becomes of the fresh decisions, and name the first.
func (s *decisionScope) notes(ruling model.Ruling, width int) []paint.Line {
	fresh := s.inState(compare.Fresh)
	if len(fresh) == 0 || len(s.choices[s.chosen].answers) == 1 {
		return nil
	}
	lead := paint.Unsteady.Text("This replaces " + model.Plural(len(fresh), "decision") + ":")
	if s.keeps(ruling) {
		lead = paint.Plain.Text("This keeps " + model.Plural(len(fresh), "decision") + ":")
	}
	rest := " (" + strings.TrimPrefix(fresh[0].Implementation+", "+fresh[0].Decision.Ruling.Words(), ", ") + ")"
	if len(fresh) > 1 {
		rest += ", …"
	}
	lead = paint.Join(paint.Gap(2), lead, paint.Gap(1))
	return []paint.Line{paint.Join(lead, newShortener(nil, width-lead.Width()-len(rest)-1).of(fresh[0].Case.Fixture.ID), paint.Dim.Text(rest))}
}

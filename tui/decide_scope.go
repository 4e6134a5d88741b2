package tui

import (
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/paint"
)

// decisionScope is the fixtures that one decision is about. A fixture can have
// several causes, so deciding a cause leaves alone what was decided under another.
type decisionScope struct {
	title string
	// cases are those that were looked at: a reload meanwhile makes the decision stale.
	cases []*compare.Case
	// awaiting are those without a fresh decision, and decided the decisions in force, stale ones too.
	awaiting []*compare.Case
	decided  []compare.Review
	// replacing is set once the user has asked to replace the fresh decisions too.
	replacing bool
}

func newDecisionScope(a *app, cases []*compare.Case, subject string) decisionScope {
	s := decisionScope{title: cases[0].Fixture.ID, cases: cases}
	if len(cases) > 1 {
		s.title = strings.TrimSuffix(model.Plural(len(cases), "fixture")+": "+subject, ": ")
	}
	for _, k := range cases {
		review := a.reviewOf(k)
		if review.State != compare.Fresh {
			s.awaiting = append(s.awaiting, k)
		}
		if review.Decision != nil {
			s.decided = append(s.decided, review)
		}
	}
	return s
}

// usual returns what the form starts with: the decision that all the fixtures share, if they do.
func (s *decisionScope) usual() model.Decision {
	if len(s.decided) == len(s.cases) {
		first := *s.decided[0].Decision
		if !slices.ContainsFunc(s.decided, func(r compare.Review) bool { return r.Decision.Ruling != first.Ruling }) {
			return first
		}
	}
	if !slices.ContainsFunc(s.cases, func(k *compare.Case) bool { return k.Class != compare.Quarantined }) {
		return model.Decision{Ruling: model.Erratum}
	}
	return model.Decision{}
}

func (s *decisionScope) hasChoice() bool {
	return len(s.awaiting) > 0 && len(s.awaiting) < len(s.cases)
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

func (s *decisionScope) covered(ruling model.Ruling) []*compare.Case {
	if s.keeps(ruling) {
		return s.awaiting
	}
	return s.cases
}

// notes say what becomes of the fresh decisions, and name the first.
func (s *decisionScope) notes(ruling model.Ruling, width int) []paint.Line {
	first := slices.IndexFunc(s.decided, func(r compare.Review) bool { return r.State == compare.Fresh })
	if first < 0 || len(s.cases) == 1 {
		return nil
	}
	fresh, example := len(s.cases)-len(s.awaiting), s.decided[first].Decision
	lead := paint.Unsteady.Text("This replaces the decision on " + model.Plural(fresh, "fixture") + ":")
	if s.keeps(ruling) {
		lead = paint.Plain.Text("This keeps the decision on " + model.Plural(fresh, "fixture") + ":")
	}
	rest := " (" + example.Ruling.Words() + ")"
	if fresh > 1 {
		rest += ", …"
	}
	lead = paint.Join(paint.Gap(2), lead, paint.Gap(1))
	return []paint.Line{paint.Join(lead, shortened(example.FixtureID, width-lead.Width()-len(rest)-1), paint.Dim.Text(rest))}
}

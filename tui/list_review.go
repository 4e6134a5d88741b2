package tui

import (
	"slices"

	"triptych/compare"
	"triptych/compare/view"
)

// toUnreviewed moves to the next fixture that awaits a decision, even in a folded group. It wraps around.
func (l *list) toUnreviewed() *compare.Case {
	rows := l.appendRows(nil, func(*view.FixtureGroup) bool { return false })
	here := slices.Index(rows, l.Current())
	for i := range rows {
		if next := rows[(here+1+i)%len(rows)]; next.k != nil && l.app.awaitsReview(next.k, l.answersIn) {
			l.setFolded(next.group, false)
			l.pointAt(next.k.Fixture.ID)
			return next.k
		}
	}
	l.app.sayAllReviewed()
	return nil
}

// atCursor returns the fixture at the cursor, or those of its heading that need a decision made or cleared.
func (l *list) atCursor() []*compare.Case {
	switch at := l.Current(); {
	case at.group.Lost:
		return nil
	case at.k != nil:
		return []*compare.Case{at.k}
	default:
		return slices.DeleteFunc(slices.Clone(at.group.Cases), func(k *compare.Case) bool { return k.Class == compare.Pass && l.app.reviews.Decided(k) == nil })
	}
}

func (l *list) mark() {
	cases := l.atCursor()
	all := !slices.ContainsFunc(cases, func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] })
	for _, k := range cases {
		if all {
			delete(l.marked, k.Fixture.ID)
		} else {
			l.marked[k.Fixture.ID] = true
		}
	}
	if l.Current().k != nil {
		l.step(1)
	}
}

func (l *list) decide() {
	cases, subject := l.selection()
	l.app.askDecision(cases, l.answersIn, subject, func() { clear(l.marked) })
}

// selection returns the marked fixtures, or else those at the cursor, and a name for them.
func (l *list) selection() (cases []*compare.Case, subject string) {
	if len(l.marked) == 0 {
		return l.atCursor(), ""
	}
	return slices.DeleteFunc(slices.Clone(l.app.comparison.Cases), func(k *compare.Case) bool { return !l.marked[k.Fixture.ID] }), "those marked"
}

func (l *list) toRerun() (cases []*compare.Case) {
	if len(l.marked) > 0 || !l.narrowed() && l.Current().group != nil {
		cases, _ = l.selection()
		return cases
	}
	for _, g := range l.groups {
		if !g.Lost {
			cases = append(cases, g.Cases...)
		}
	}
	return cases
}

// editable returns the fixture at the cursor, unless it is lost.
func (l *list) editable() *compare.Case {
	if at := l.Current(); at.k != nil && !at.group.Lost {
		return at.k
	}
	return nil
}

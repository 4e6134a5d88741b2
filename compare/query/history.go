package query

import (
	"slices"
	"strings"
	"sync/atomic"

	"triptych/compare"
)

const brokeKey = "broke"

// pastStates are the values of is: that history decides.
var pastStates = []standing{
	{"flaky", (*compare.Answer).IsFlaky},
	{"flipping", func(a *compare.Answer) bool { return a.Past().IsFlipping() }},
	{"broken", func(a *compare.Answer) bool { return a.Past().Break() != nil }},
}

func pastStateIndex(name string) int {
	return slices.IndexFunc(pastStates, func(s standing) bool { return strings.EqualFold(s.name, name) })
}

// withPastStates makes a key take the states of history too.
func withPastStates(k key) key {
	ownPredicate := k.predicate
	for _, state := range pastStates {
		k.choices = append(k.choices, state.name)
	}
	k.predicate = func(value string) predicate {
		at := pastStateIndex(value)
		if at < 0 {
			return ownPredicate(value)
		}
		return func(s subject) bool { return s.anyAnswer(pastStates[at].holds) }
	}
	return k
}

func brokeTest(value string) predicate {
	// What the value names depends on the history, and is too slow to look up for every case.
	type meaning struct {
		history *compare.History
		when    compare.When
		err     error
	}
	var last atomic.Pointer[meaning]
	return func(s subject) bool {
		history := s.Comparison().History()
		m := last.Load()
		if m == nil || m.history != history {
			m = &meaning{history: history}
			m.when, m.err = history.When(value)
			last.Store(m)
		}
		return m.err == nil && s.anyAnswer(func(a *compare.Answer) bool { return a.Past().BrokeAt(m.when) })
	}
}

// breakingRuns names the runs in which something broke, newest first, as broke: takes them.
func breakingRuns(history *compare.History) []string {
	if history == nil {
		return nil
	}
	names := []string{compare.Previous}
	seen := map[string]bool{}
	for _, run := range slices.Backward(history.Runs) {
		if name := run.Label(); len(run.Broke) > 0 && !run.Now && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// NeedsHistory reports whether the query asks what only a comparison with a history can answer.
func (q *Query) NeedsHistory() bool {
	return q != nil && slices.ContainsFunc(q.terms, term.needsHistory)
}

func (t term) needsHistory() bool {
	if len(t.values) == 0 {
		return false
	}
	if t.name.text == "" || t.key().name == stateKey.name {
		return slices.ContainsFunc(t.values, func(value span) bool { return pastStateIndex(value.value()) >= 0 })
	}
	return t.key().name == brokeKey
}

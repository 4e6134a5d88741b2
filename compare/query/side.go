package query

import (
	"slices"

	"triptych/compare"
	"triptych/model"
)

type sideState struct {
	name  string
	holds func(*compare.Side) bool
}

// states believe no PASS: a result that ran either passes or fails.
var states = []sideState{
	{"pass", func(s *compare.Side) bool { return s.Class == compare.Pass }},
	{"invalid", func(s *compare.Side) bool { return s.Class == compare.Invalid }},
	{"fail", func(s *compare.Side) bool { return s.Ran() && s.Class != compare.Pass }},
	{"skipped", func(s *compare.Side) bool { return s.Status() == model.Skipped }},
	{"unsupported", func(s *compare.Side) bool { return s.Status() == model.UnsupportedVersion }},
	{"incomplete", func(s *compare.Side) bool { return s.Status() == model.IncompleteImplementation }},
	{"missing", func(s *compare.Side) bool { return len(s.Reported) == 0 }},
}

// Term returns the term that best says how a side stands, such as "rust:skipped".
func Term(side *compare.Side) string {
	at := slices.IndexFunc(states, func(state sideState) bool { return state.holds(side) })
	return spellImplementation(side.Implementation) + ":" + states[at].name
}

// spellImplementation quotes a name that would be taken for a key.
func spellImplementation(name string) string {
	if keyIndex(name) >= 0 {
		return quote(name)
	}
	return spell(name)
}

func sideStates() []string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = state.name
	}
	return names
}

// implementationKey asks about one side: for its state, or for a rule that it breaks.
func implementationKey(implementation string) key {
	resultRules := slices.DeleteFunc(fixtureRules(), func(r compare.Rule) bool { return r == compare.PairMismatch || r == compare.Quarantine })
	return key{name: implementation, choices: append(sideStates(), texts(resultRules)...), test: func(value string) test {
		holds := func(s *compare.Side) bool { return s.Findings.Has(compare.Rule(value)) }
		if at := slices.Index(sideStates(), value); at >= 0 {
			holds = states[at].holds
		}
		return func(k *compare.Case, _ *compare.Reviews) bool {
			side := k.Side(implementation)
			return side != nil && holds(side)
		}
	}}
}

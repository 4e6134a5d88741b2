package compare

import (
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Pair is two implementations, as indexes into a case's answers.
type Pair struct {
	// Name is such as "swift-rust". No two pairs have the same.
	Name          string
	First, Second int
	Totals        map[PairState]int
}

// PairState says how two implementations' projections compare.
type PairState string

// The states of a pair.
const (
	Identical       PairState = "identical"
	Different       PairState = "different"
	PairUnavailable PairState = "unavailable"
)

// PairStates lists the states of a pair.
func PairStates() []PairState { return []PairState{Identical, Different, PairUnavailable} }

// PairState returns how a pair's answers to the fixture compare.
func (k *Case) PairState(pair Pair) PairState {
	switch first, second := k.Answers[pair.First], k.Answers[pair.Second]; {
	case first.Result == nil || second.Result == nil:
		return PairUnavailable
	case first.group == second.group:
		return Identical
	}
	return Different
}

// disagree reports whether two answers to one fixture break the rule pair-mismatch.
// Two answers that the fixture both accepts do not.
func disagree(a, b *Answer) bool {
	return a.group != b.group && a.Ran() && b.Ran() && (!a.IsOneOfSeveralRight() || !b.IsOneOfSeveralRight())
}

// IsOneOfSeveralRight reports whether the fixture has several right answers and the projection
// is that of one, whatever other rules the answer breaks.
func (a *Answer) IsOneOfSeveralRight() bool {
	fixture := a.Case.Fixture
	return fixture.AllowsSeveralAnswers() && !fixture.Draft && a.Ran() &&
		a.Result.Status == model.Pass && a.Result.Reason == "" && fixture.Accepts(a.Result.Actual)
}

// PassesDifferently reports whether the fixture passes with right answers that are not all alike.
func (k *Case) PassesDifferently() bool { return k.Class == Pass && k.AnswersDiffer() }

// AnswersDiffer reports whether some pair is different, whether or not that is a fault.
func (k *Case) AnswersDiffer() bool {
	return len(k.distinct) > 1 && lists.CountFunc(k.distinct, func(a *Answer) bool { return a.Result != nil }) > 1
}

// disagreeing returns an answer of each group that disagrees with another.
func (k *Case) disagreeing() []*Answer {
	return lists.Filter(k.distinct, func(a *Answer) bool {
		return slices.ContainsFunc(k.distinct, func(other *Answer) bool { return disagree(a, other) })
	})
}

// differingItems names the items of the projection in which some of the others depart from the first.
func differingItems(first *Answer, others ...*Answer) string {
	own := first.Result.Projection()
	projections := lists.Map(others, func(a *Answer) model.Projection { return a.Result.Projection() })
	return model.Series(own.DifferingMembers(projections))
}

func pairsOf(implementations []string) []Pair {
	var pairs []Pair
	uses := map[string]int{}
	for first, name := range implementations {
		for second := first + 1; second < len(implementations); second++ {
			pairs = append(pairs, Pair{name + "-" + implementations[second], first, second, map[PairState]int{}})
			uses[pairs[len(pairs)-1].Name]++
		}
	}
	// Ids with hyphens can make one name twice: go with x-rs, and go-x with rs.
	for i, pair := range pairs {
		if uses[pair.Name] == 1 {
			continue
		}
		name := implementations[pair.First] + "/" + implementations[pair.Second]
		for uses[name] > 0 {
			name += "'"
		}
		pairs[i].Name = name
		uses[name] = 1
	}
	return pairs
}

func (c *Comparison) countPairs() {
	// Most cases have one group, and are identical for every pair.
	mixed := lists.Filter(c.Cases, func(k *Case) bool { return len(k.distinct) != 1 || k.distinct[0].Result == nil })
	for _, pair := range c.Pairs {
		if len(mixed) < len(c.Cases) {
			pair.Totals[Identical] = len(c.Cases) - len(mixed)
		}
		for _, k := range mixed {
			pair.Totals[k.PairState(pair)]++
		}
	}
}

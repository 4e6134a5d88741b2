package compare

import (
	"slices"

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

// FindingsByPair returns the case's findings with a pair-mismatch for each pair
// that has one, as the comparison record lists them.
func (k *Case) FindingsByPair() Findings {
	at := slices.IndexFunc(k.Findings, func(f Finding) bool { return f.Rule == PairMismatch })
	if at < 0 || k.Findings[at].Subject != "" {
		return k.Findings
	}
	findings, items := slices.Clone(k.Findings[:at]), map[[2]int]string{}
	for _, pair := range k.comparison.Pairs {
		first, second := k.Answers[pair.First], k.Answers[pair.Second]
		if !disagree(first, second) {
			continue
		}
		groups := [2]int{first.group, second.group}
		if items[groups] == "" {
			items[groups] = differingItems(first, second)
		}
		message := first.Implementation + " and " + second.Implementation + " differ in " + items[groups]
		findings = append(findings, Finding{Rule: PairMismatch, Subject: pair.Name, Message: message})
	}
	return append(findings, k.Findings[at+1:]...)
}

// disagree reports whether two answers to one fixture break the rule pair-mismatch.
// Two of several right answers do not.
func disagree(a, b *Answer) bool {
	return a.group != b.group && a.Ran() && b.Ran() && (len(a.Case.Fixture.Alternatives) == 0 || !a.hasPassingProjection() || !b.hasPassingProjection())
}

// hasPassingProjection reports whether the projection is one that passes, whatever else is held against the answer.
func (a *Answer) hasPassingProjection() bool {
	return a.Result.Status == model.Pass && a.Result.Reason == "" && a.Case.Fixture.Accepts(a.Result.Actual)
}

// disagreeing returns an answer of each group that disagrees with another.
func (k *Case) disagreeing() (answers []*Answer) {
	for _, a := range k.distinct {
		if slices.ContainsFunc(k.distinct, func(other *Answer) bool { return disagree(a, other) }) {
			answers = append(answers, a)
		}
	}
	return answers
}

// differingItems names the items of the projection in which some of the others depart from the first.
func differingItems(first *Answer, others ...*Answer) string {
	var columns [][]model.Field
	for _, other := range others {
		columns = append(columns, other.Result.Projection().Members())
	}
	var names []string
	for i, item := range first.Result.Projection().Members() {
		if slices.ContainsFunc(columns, func(members []model.Field) bool { return !item.Value.Equal(members[i].Value) }) {
			names = append(names, item.Name)
		}
	}
	return model.Series(names)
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
		pairs[i].Name, uses[name] = name, 1
	}
	return pairs
}

// countPairs adds up each pair's states. Most cases have one group, and then count alike for all pairs.
func (c *Comparison) countPairs() {
	states := PairStates()
	counts, agreed := make([][3]int, len(c.Pairs)), 0
	for _, k := range c.Cases {
		if len(k.distinct) == 1 && k.distinct[0].Result != nil {
			agreed++
			continue
		}
		for i, pair := range c.Pairs {
			counts[i][slices.Index(states, k.PairState(pair))]++
		}
	}
	for i, pair := range c.Pairs {
		counts[i][0] += agreed
		for at, state := range states {
			if counts[i][at] > 0 {
				pair.Totals[state] = counts[i][at]
			}
		}
	}
}

package query

import (
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/model"
)

// anyDifference looks at departures from the reference, and at those between repeats.
func anyDifference(s subject, holds func(diff.Difference) bool) bool {
	inFinding := func(f compare.Finding) bool { return slices.ContainsFunc(f.Differences, holds) }
	return s.Class != compare.Pass && s.anyAnswer(func(a *compare.Answer) bool {
		return slices.ContainsFunc(a.Findings, inFinding) || slices.ContainsFunc(a.Divergence(), holds)
	})
}

func pathsIn(k *compare.Case, add func(string)) {
	anyDifference(subject{Case: k}, func(d diff.Difference) bool { add(d.Pattern); return false })
}

func pathTest(part string) predicate {
	return func(s subject) bool {
		return anyDifference(s, func(d diff.Difference) bool { return containsFold(d.Path, part) || containsFold(d.Pattern, part) })
	}
}

func inputTest(part string) predicate {
	return func(s subject) bool {
		return slices.ContainsFunc(s.Fixture.Input, func(in model.Input) bool { return containsText(in.Value, part) })
	}
}

func actualTest(part string) predicate {
	return func(s subject) bool {
		var searched *model.Observation
		return s.anyAnswer(func(a *compare.Answer) bool {
			if a.Result == nil || a.Result.Actual == searched {
				return false
			}
			searched = a.Result.Actual
			return slices.ContainsFunc(searched.Members(), func(member model.Field) bool { return containsText(member.Value, part) })
		})
	}
}

// containsText searches a tree's values and field names. Bytes count as their hex digits and as text.
func containsText(tree *model.Node, part string) bool {
	if tree == nil {
		return false
	}
	if tree.Kind == model.Bytes && containsFold(string(tree.Octets()), part) {
		return true
	}
	return containsFold(tree.Value, part) || containsText(tree.Inner, part) ||
		slices.ContainsFunc(tree.Fields, func(f model.Field) bool { return containsFold(f.Name, part) || containsText(f.Value, part) }) ||
		slices.ContainsFunc(tree.Items, func(item *model.Node) bool { return containsText(item, part) })
}

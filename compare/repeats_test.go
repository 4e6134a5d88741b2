package compare_test

import (
	"fmt"
	"testing"

	"triptych/compare"
	"triptych/model"
)

func TestRepeatsAreSortedIntoVariants(t *testing.T) {
	right, swapped, edited := numbers(1, 2), numbers(2, 1), numbers(1, 3)
	s := newScene(accepted(right)).repeats(swapped, swapped, right, edited, swapped)
	s.result(rust).Repeats[1].Determinism = model.Nondeterministic
	series := compare.RepeatsOf(s.fixture(), s.result(rust))
	var variants []string
	for _, variant := range series.Variants {
		variants = append(variants, fmt.Sprintln(variant.Label, variant.Count, variant.IsReference))
	}
	expect(t, "variants", variants, []string{"A 3 false\n", "B 1 true\n", "C 1 false\n"})
	expect(t, "sequence", series.Sequence, []int{0, 0, 1, 2, 0})
	expect(t, "first divergence", series.FirstDivergence, 2)
	expect(t, "paths", series.VaryingPaths(), []string{"artifact", "artifact[0]", "artifact[1]"})
	expect(t, "summary", s.first().Summary(), "3 variants in 5")

	steady := compare.RepeatsOf(s.fixture(), s.result(swift))
	expect(t, "a steady series", []int{len(steady.Variants), steady.Variants[0].Count, steady.FirstDivergence}, []int{1, 5, 0})
}

// everVarying has rust observe something new in each repeat.
func everVarying(repeats int) *scene {
	return twoFixtures().repeats(numbers(count(0, repeats)...).Items...)
}

func TestVariantLabelsGoPastZ(t *testing.T) {
	s := everVarying(1000)
	series := compare.RepeatsOf(s.fixture(), s.result(rust))
	expect(t, "labels", []string{series.At(25).Label, series.At(26).Label, series.At(702).Label}, []string{"Z", "AA", "AAA"})
}

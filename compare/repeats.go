package compare

import (
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// Repeats sorts one result's observations into distinct variants (§15).
type Repeats struct {
	// Sequence has each repeat's variant, as an index into Variants.
	Sequence []int
	// Variants are in the order in which they first occur.
	Variants []Variant
	// FirstDivergence is the index of the first repeat that is not like the
	// first; 0 if there is none.
	FirstDivergence int

	fixture *model.Fixture
	// divergence is set only for a nondeterministic answer.
	divergence []diff.Difference
}

// Variant is one distinct observation among the repeats.
type Variant struct {
	// Label is "A", "B" … "Z", "AA" and so on.
	Label string
	// Observation lacks determinism, which describes the series.
	Observation *model.Observation
	Count       int
	IsReference bool
}

// RepeatsOf sorts a result's repeats. Where it exports none, its actual observation is the only one.
func RepeatsOf(fixture *model.Fixture, result *model.Result) *Repeats {
	observations := result.Repeats
	if len(observations) == 0 {
		observations = []*model.Observation{result.Actual}
	}
	series := &Repeats{Sequence: make([]int, len(observations)), fixture: fixture}
	reference := fixture.Expected.WithoutDeterminism()
	variantOf := map[string]int{}
	for i, observation := range observations {
		if i > 0 && observation == observations[i-1] {
			series.Sequence[i] = series.Sequence[i-1]
			series.At(i).Count++
			continue
		}
		bare := observation.WithoutDeterminism()
		key := string(bare.Tree().AppendKey(nil))
		variant, known := variantOf[key]
		if !known {
			variant = len(series.Variants)
			variantOf[key] = variant
			series.Variants = append(series.Variants, Variant{Label: variantLabel(variant), Observation: bare, IsReference: bare.Equal(reference)})
		}
		series.Sequence[i] = variant
		series.Variants[variant].Count++
	}
	series.FirstDivergence = max(slices.Index(series.Sequence, 1), 0)
	return series
}

// At returns the variant of the repeat with this index.
func (r *Repeats) At(repeat int) *Variant { return &r.Variants[r.Sequence[repeat]] }

// VaryingPaths lists the paths at which some variant departs from the first.
func (r *Repeats) VaryingPaths() []string {
	var paths []string
	seen := map[string]bool{}
	for _, difference := range r.variations() {
		if !seen[difference.Path] {
			seen[difference.Path] = true
			paths = append(paths, difference.Path)
		}
	}
	return paths
}

func (r *Repeats) variations() (all []diff.Difference) {
	for _, variant := range r.Variants[1:] {
		all = append(all, diff.Differences(r.fixture, r.Variants[0].Observation, variant.Observation)...)
	}
	return all
}

func variantLabel(index int) string {
	const letters = 26
	label := string(rune('A' + index%letters))
	if index >= letters {
		return variantLabel(index/letters-1) + label
	}
	return label
}

// DifferingRepeats returns the answer's repeats if they differ among themselves, and otherwise nil.
func (a *Answer) DifferingRepeats() *Repeats {
	if a.Passes() || a.Result == nil || len(a.Result.Repeats) < 2 {
		return nil
	}
	repeats := a.repeats
	if repeats == nil {
		repeats = RepeatsOf(a.Case.Fixture, a.Result)
	}
	if len(repeats.Variants) == 1 {
		return nil
	}
	return repeats
}

// Departures lists where a variant is not the reference.
func (r *Repeats) Departures(variant Variant) []diff.Difference {
	return diff.Differences(r.fixture, r.fixture.Expected.WithoutDeterminism(), variant.Observation)
}

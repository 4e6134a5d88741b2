package export

import (
	"bytes"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"triptych/compare"
	"triptych/model"
)

// writeFixture writes by hand what every fixture has, which is several times as
// fast as reflection, and for most fixtures is all there is.
func writeFixture(out *bytes.Buffer, c *compare.Comparison, k *compare.Case, reviews *compare.Reviews) error {
	out.WriteByte('{')
	writeText(out, "id", k.Fixture.ID)
	writeText(out, "class", k.Class)
	writeText(out, "kind", k.Fixture.Kind)
	writeText(out, "profile", k.Fixture.Profile)
	writeText(out, "regressionClass", k.Fixture.RegressionClass)
	writeText(out, "change", k.Change)
	if k.Previous != nil {
		writeText(out, "previousClass", k.Previous.Class)
	}
	out.WriteString(`,"statuses":{`)
	for i := range k.Sides {
		writeText(out, k.Sides[i].Implementation, k.Sides[i].Status())
	}
	out.WriteString(`},"pairs":{`)
	for i, state := range k.Pairs {
		writeText(out, c.Pairs[i].Name, state)
	}
	out.WriteByte('}')
	if len(k.Findings) == 0 && k.Fixture.Budget == (model.Budget{}) && reviews.Of(k).Decision == nil {
		out.WriteString(`,"findings":[]}`)
		return nil
	}
	opening := out.Len()
	if err := json.MarshalWrite(out, detailsOf(c, k, reviews), encoding); err != nil {
		return err
	}
	out.Bytes()[opening] = ',' // the details go on in the same object
	return nil
}

type detailsJSON struct {
	Findings    []findingJSON    `json:"findings"`
	Performance *performanceJSON `json:"performance,omitzero"`
	Review      reviewJSON       `json:"review,omitzero"`

	Title      string               `json:"title,omitzero"`
	Summary    string               `json:"summary,omitzero"`
	Causes     []string             `json:"causes,omitzero"`
	OddOneOut  string               `json:"oddOneOut,omitzero"`
	Slots      *slotsJSON           `json:"slots,omitzero"`
	Precedence *precedenceJSON      `json:"precedence,omitzero"`
	Repeats    object[*repeatsJSON] `json:"repeats,omitzero"`
}

func detailsOf(c *compare.Comparison, k *compare.Case, reviews *compare.Reviews) *detailsJSON {
	out := &detailsJSON{Findings: mapped(k.Findings, findingOf), Performance: performanceOf(c, k)}
	if review := reviews.Of(k); reviews != nil && (k.Class != compare.Pass || review.Decision != nil) {
		out.Review = reviewOf(review)
	}
	if k.Class != compare.Pass {
		out.Title, out.Summary, out.OddOneOut = k.Fixture.Title, k.Summary(), k.OddOneOut()
		out.Causes = mapped(k.Causes, func(cause *compare.Cause) string { return cause.ID })
		out.Slots, out.Precedence = slotsOf(k), precedenceOf(k)
		out.Repeats = bySide(k, func(side *compare.Side) *repeatsJSON { return repeatsOf(k, side) })
	}
	return out
}

// bySide has a member for each implementation whose value is not zero.
func bySide[T comparable](k *compare.Case, valueOf func(*compare.Side) T) object[T] {
	var (
		members object[T]
		zero    T
	)
	for i := range k.Sides {
		if value := valueOf(&k.Sides[i]); value != zero {
			members = append(members, named[T]{k.Sides[i].Implementation, value})
		}
	}
	return members
}

type performanceJSON struct {
	Budget model.Budget        `json:"budget"`
	Sides  object[measureJSON] `json:"implementations"`
}

type measureJSON struct {
	DurationNanos *model.Count `json:"durationNanos,omitzero"`
	ResidentBytes *model.Count `json:"residentBytes,omitzero"`
	Ratio         float64      `json:"ratio,omitzero"`
}

func performanceOf(c *compare.Comparison, k *compare.Case) *performanceJSON {
	if k.Fixture.Budget == (model.Budget{}) {
		return nil
	}
	out, ratios := &performanceJSON{Budget: k.Fixture.Budget}, c.Ratios(k)
	for i, side := range k.Sides {
		if !side.Ran() {
			continue
		}
		measure := measureJSON{DurationNanos: side.Result.DurationNanos, ResidentBytes: side.Result.ResidentBytes}
		if ratios != nil {
			measure.Ratio = math.Round(ratios[i]*100) / 100
		}
		out.Sides = append(out.Sides, named[measureJSON]{side.Implementation, measure})
	}
	return out
}

type slotsJSON struct {
	Declared  []string               `json:"declared"`
	Input     map[string][]string    `json:"input"`
	Reference map[string][]string    `json:"reference"`
	Sides     object[*sideSlotsJSON] `json:"implementations"`
}

type sideSlotsJSON struct {
	Places map[string][]string `json:"places"`
	Faults []slotFaultJSON     `json:"faults"`
}

type slotFaultJSON struct {
	Kind     compare.SlotFaultKind `json:"kind"`
	Expected string                `json:"expected,omitzero"`
	Actual   string                `json:"actual"`
	Paths    []string              `json:"paths"`
	Message  string                `json:"message"`
}

// slotsOf is nil where every side has its slots right.
func slotsOf(k *compare.Case) *slotsJSON {
	if !slices.ContainsFunc(k.Sides, func(side compare.Side) bool { return len(k.SlotFaults(&side)) > 0 }) {
		return nil
	}
	sides := bySide(k, func(side *compare.Side) *sideSlotsJSON {
		if !side.Completed() {
			return nil
		}
		return &sideSlotsJSON{compare.SlotPlaces(side.Result.Actual.Members()), mapped(k.SlotFaults(side), func(f compare.SlotFault) slotFaultJSON {
			return slotFaultJSON{f.Kind, f.Want, f.Got, f.Paths, f.String()}
		})}
	})
	return &slotsJSON{k.Fixture.Slots, k.InputSlots(), compare.SlotPlaces(k.Fixture.Expected.Members()), sides}
}

type precedenceJSON struct {
	Ladder []model.Failure       `json:"ladder"`
	Sides  object[*standingJSON] `json:"implementations"`
}

type standingJSON struct {
	Failure model.Failure   `json:"failure,omitzero"`
	Rung    int             `json:"rung,omitzero"`
	Skipped []model.Failure `json:"skipped"`
}

func precedenceOf(k *compare.Case) *precedenceJSON {
	if len(k.Ladder()) == 0 {
		return nil
	}
	return &precedenceJSON{k.Ladder(), bySide(k, func(side *compare.Side) *standingJSON {
		if standing := k.Standing(side); standing.Answered {
			return &standingJSON{standing.Failure, standing.Rung, standing.Skipped}
		}
		return nil
	})}
}

type repeatsJSON struct {
	Sequence        []string      `json:"sequence"`
	FirstDivergence int           `json:"firstDivergence"`
	VaryingPaths    []string      `json:"varyingPaths"`
	Variants        []variantJSON `json:"variants"`
}

type variantJSON struct {
	Label       string           `json:"label"`
	Count       int              `json:"count"`
	IsReference bool             `json:"isReference"`
	Differences []differenceJSON `json:"differences"`
}

func repeatsOf(k *compare.Case, side *compare.Side) *repeatsJSON {
	repeats := unsteadyRepeats(k, side)
	if repeats == nil {
		return nil
	}
	return &repeatsJSON{
		Sequence:        mapped(repeats.Sequence, func(variant int) string { return repeats.Variants[variant].Label }),
		FirstDivergence: repeats.FirstDivergence + 1,
		VaryingPaths:    repeats.VaryingPaths(),
		Variants: mapped(repeats.Variants, func(v compare.Variant) variantJSON {
			return variantJSON{v.Label, v.Count, v.IsReference, mapped(departuresOf(k, v), differenceOf)}
		}),
	}
}

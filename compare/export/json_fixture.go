package export

import (
	"math"
	"slices"

	"triptych/compare"
	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
)

type fixtureJSON struct {
	ID              string                    `json:"id"`
	Class           compare.Class             `json:"class"`
	Title           string                    `json:"title,omitzero"`
	Tags            []string                  `json:"tags,omitempty"`
	Kind            model.FixtureKind         `json:"kind,omitzero"`
	Profile         string                    `json:"profile,omitzero"`
	RegressionClass string                    `json:"regressionClass,omitzero"`
	Change          compare.Change            `json:"change,omitzero"`
	Changes         object[compare.Change]    `json:"changes,omitzero"`
	PreviousClass   compare.Class             `json:"previousClass,omitzero"`
	Statuses        object[model.Status]      `json:"statuses"`
	Pairs           object[compare.PairState] `json:"pairs"`
	Findings        compare.Findings          `json:"findings"`
	Performance     *performanceJSON          `json:"performance,omitzero"`
	Review          reviewJSON                `json:"review,omitzero"`
	Reviews         object[reviewJSON]        `json:"reviews,omitzero"`

	Summary    string               `json:"summary,omitzero"`
	Causes     []string             `json:"causes,omitzero"`
	Groups     [][]string           `json:"groups,omitzero"`
	OddOneOut  string               `json:"oddOneOut,omitzero"`
	Slots      *slotsJSON           `json:"slots,omitzero"`
	Precedence *precedenceJSON      `json:"precedence,omitzero"`
	Repeats    object[*repeatsJSON] `json:"repeats,omitzero"`
}

func fixtureOf(c *compare.Comparison, k *compare.Case, reviews *compare.Reviews) *fixtureJSON {
	f := k.Fixture
	out := &fixtureJSON{
		ID: f.ID, Class: k.Class, Title: f.Title, Tags: f.Tags, Kind: f.Kind, Profile: f.Profile, RegressionClass: f.RegressionClass, Change: k.Change,
		Changes:  byAnswer(k, func(a *compare.Answer) compare.Change { return a.Change }),
		Statuses: byAnswer(k, (*compare.Answer).Status), Pairs: make(object[compare.PairState], len(c.Pairs)),
		Findings: k.FindingsByPair(), Performance: performanceOf(c, k),
	}
	for i, pair := range c.Pairs {
		out.Pairs[i] = named[compare.PairState]{pair.Name, k.PairState(pair)}
	}
	if k.Previous != nil {
		out.PreviousClass = k.Previous.Class
	}
	if review := reviews.Of(k); reviews != nil && (k.Class != compare.Pass || review.Decision != nil) {
		out.Review = reviewOf(review)
		out.Reviews = byAnswer(k, func(a *compare.Answer) reviewJSON {
			if own := reviews.OfAnswer(a); own.Decision != nil || !a.Passes() {
				return reviewOf(own)
			}
			return reviewJSON{}
		})
	}
	if k.Class != compare.Pass || k.PassesDifferently() {
		out.Groups = lists.Map(k.Groups(), compare.Group.Implementations)
	}
	if k.Class != compare.Pass {
		out.Summary = k.Summary()
		out.OddOneOut = k.OddOneOut()
		out.Causes = lists.Map(k.Causes, func(cause *compare.Cause) string { return cause.ID })
		out.Slots = slotsOf(k)
		out.Precedence = precedenceOf(k)
		out.Repeats = byAnswer(k, repeatsOf)
	}
	return out
}

// byAnswer has a member for each implementation whose value is not zero.
func byAnswer[T comparable](k *compare.Case, valueOf func(*compare.Answer) T) object[T] {
	var (
		members object[T]
		zero    T
	)
	for _, a := range k.Answers {
		if value := valueOf(a); value != zero {
			members = append(members, named[T]{a.Implementation, value})
		}
	}
	return members
}

type performanceJSON struct {
	Budget  model.Budget        `json:"budget"`
	Answers object[measureJSON] `json:"implementations"`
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
	out := &performanceJSON{Budget: k.Fixture.Budget}
	ratios := c.Ratios(k)
	for i, answer := range k.Answers {
		if !answer.Ran() {
			continue
		}
		measure := measureJSON{DurationNanos: answer.Result.DurationNanos, ResidentBytes: answer.Result.ResidentBytes}
		if ratios != nil {
			measure.Ratio = math.Round(ratios[i]*100) / 100
		}
		out.Answers = append(out.Answers, named[measureJSON]{answer.Implementation, measure})
	}
	return out
}

type slotsJSON struct {
	Declared  []string                 `json:"declared"`
	Input     map[string][]string      `json:"input"`
	Reference map[string][]string      `json:"reference"`
	Answers   object[*answerSlotsJSON] `json:"implementations"`
}

type answerSlotsJSON struct {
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

// slotsOf is nil where every answer has its slots right.
func slotsOf(k *compare.Case) *slotsJSON {
	if !slices.ContainsFunc(k.Answers, func(a *compare.Answer) bool { return len(k.SlotFaults(a)) > 0 }) {
		return nil
	}
	answers := byAnswer(k, func(answer *compare.Answer) *answerSlotsJSON {
		if !answer.Completed() {
			return nil
		}
		return &answerSlotsJSON{compare.SlotPlaces(answer.Result.Actual.Members()), lists.Map(k.SlotFaults(answer), func(f compare.SlotFault) slotFaultJSON {
			return slotFaultJSON{f.Kind, f.Want, f.Got, f.Paths, f.String()}
		})}
	})
	return &slotsJSON{k.Fixture.Slots, k.InputSlots(), compare.SlotPlaces(k.Fixture.Expected.Members()), answers}
}

type precedenceJSON struct {
	Ladder  []model.Failure           `json:"ladder"`
	Answers object[*compare.Standing] `json:"implementations"`
}

func precedenceOf(k *compare.Case) *precedenceJSON {
	if len(k.Ladder()) == 0 {
		return nil
	}
	return &precedenceJSON{k.Ladder(), byAnswer(k, func(answer *compare.Answer) *compare.Standing {
		if standing := k.Standing(answer); standing.Answered {
			return &standing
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
	Label       string            `json:"label"`
	Count       int               `json:"count"`
	IsReference bool              `json:"isReference"`
	Differences []diff.Difference `json:"differences"`
}

func repeatsOf(a *compare.Answer) *repeatsJSON {
	repeats := a.DifferingRepeats()
	if repeats == nil {
		return nil
	}
	return &repeatsJSON{
		Sequence:        lists.Map(repeats.Sequence, func(variant int) string { return repeats.Variants[variant].Label }),
		FirstDivergence: repeats.FirstDivergence + 1,
		VaryingPaths:    repeats.VaryingPaths(),
		Variants: lists.Map(repeats.Variants, func(v compare.Variant) variantJSON {
			return variantJSON{v.Label, v.Count, v.IsReference, repeats.Departures(v)}
		}),
	}
}

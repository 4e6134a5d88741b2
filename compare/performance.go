package compare

import (
	"fmt"
	"slices"

	"triptych/compare/internal/lists"
	"triptych/model"
)

// Measure is the time or memory that a result took, beside what it may take.
type Measure struct {
	// Name is "time" or "memory".
	Name string
	// Used and Budget are nil where not measured or not bounded.
	Used, Budget *model.Count
	unit         func(model.Count) string
	smallestUnit string
}

// Measures returns a result's time and memory.
func Measures(fixture *model.Fixture, result *model.Result) [2]Measure {
	return [2]Measure{
		{"time", result.DurationNanos, fixture.Budget.DurationNanos, model.Duration, "ns"},
		{"memory", result.ResidentBytes, fixture.Budget.ResidentBytes, model.Size, "B"},
	}
}

// Over reports whether the budget is exceeded.
func (m Measure) Over() bool { return m.Used != nil && m.Budget != nil && *m.Used > *m.Budget }

// Amounts returns what was used and the budget in fitting units; either may be
// empty. Where rounding would hide an excess, they are exact.
func (m Measure) Amounts() (used, budget string) {
	if m.Used != nil {
		used = m.unit(*m.Used)
	}
	if m.Budget != nil {
		budget = m.unit(*m.Budget)
	}
	if used == budget && m.Over() {
		return m.Used.String() + " " + m.smallestUnit, m.Budget.String() + " " + m.smallestUnit
	}
	return used, budget
}

// String is such as "time 80 ms against a budget of 50 ms".
func (m Measure) String() string {
	used, budget := m.Amounts()
	if used == "" {
		used = "not measured"
	}
	if budget == "" {
		return m.Name + " " + used
	}
	return fmt.Sprintf("%s %s against a budget of %s", m.Name, used, budget)
}

// Ratios returns each answer's time as a multiple of the fastest's, and 0 for an
// answer without one. It is nil unless the case is a performance fixture and all
// reports come from one environment (§10). A ratio decides nothing.
func (c *Comparison) Ratios(k *Case) []float64 {
	if k.Fixture.Kind != model.Performance || c.Findings.Has(Environment) {
		return nil
	}
	times := lists.Map(k.Answers, func(a *Answer) float64 {
		if !a.Completed() || a.Result.DurationNanos == nil {
			return 0
		}
		return float64(*a.Result.DurationNanos)
	})
	measured := lists.Filter(times, func(time float64) bool { return time > 0 })
	if measured == nil {
		return nil
	}
	fastest := slices.Min(measured)
	return lists.Map(times, func(time float64) float64 { return time / fastest })
}

// exceeded lists the measures in which a result is over budget.
func exceeded(fixture *model.Fixture, result *model.Result) []Measure {
	measures := Measures(fixture, result)
	return lists.Filter(measures[:], Measure.Over)
}

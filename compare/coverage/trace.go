package coverage

import (
	"triptych/compare"
	"triptych/compare/internal/lists"
	"triptych/compare/query"
	"triptych/model"
)

// Trace is a requirement with the fixtures that test it.
type Trace struct {
	model.Requirement
	Count
	FixtureIDs []string
}

// TraceAll finds each requirement's fixtures. Its only error is a [*model.RequirementError].
func TraceAll(c *compare.Comparison, requirements []model.Requirement) ([]Trace, error) {
	if len(requirements) == 0 {
		return nil, nil
	}
	cases := withReference(c)
	traces := make([]Trace, len(requirements))
	for i, requirement := range requirements {
		q, err := query.ParseAboutFixtures(requirement.Query)
		if err != nil {
			message := "the fixtures of " + model.Name(requirement.ID) + ": " + err.Error()
			return nil, &model.RequirementError{Path: requirement.Path, Line: requirement.QueryLine, Message: message}
		}
		trace := Trace{Requirement: requirement}
		for _, k := range cases {
			if q.Match(k, nil) {
				trace.add(k)
				trace.FixtureIDs = append(trace.FixtureIDs, k.Fixture.ID)
			}
		}
		traces[i] = trace
	}
	return traces, nil
}

// Untested returns the requirements that have no fixture.
func Untested(traces []Trace) []Trace {
	return lists.Filter(traces, func(t Trace) bool { return t.Fixtures == 0 })
}

package compare

import (
	"cmp"
	"fmt"
	"slices"

	"triptych/model"
)

// Misrouted reports whether a setup trace breaks §6 for one of a fixture's inputs.
func Misrouted(fixture *model.Fixture, input model.Input, setup []model.SetupStep) bool {
	return routeFault(input, setup) != "" || slices.ContainsFunc(setup, func(step model.SetupStep) bool {
		return step.Name == input.Name && stepFault(fixture, step) != ""
	})
}

// routeFault describes how a trace departs from what an input demands; it is empty where the trace is right.
func routeFault(input model.Input, setup []model.SetupStep) string {
	if input.Source == "" {
		return ""
	}
	fault := "has no setup step"
	for _, step := range setup {
		switch {
		case step.Name != input.Name:
		case step.Source != input.Source:
			return fmt.Sprintf("came as %s, not %s", step.Source, input.Source)
		case input.Via != "" && step.Via != input.Via:
			return fmt.Sprintf("was built by %s, not %s", cmp.Or(step.Via, "no transition"), input.Via)
		default:
			fault = ""
		}
	}
	return fault
}

// stepFault describes what is wrong with a step whatever its input demands; it is empty if nothing is.
func stepFault(fixture *model.Fixture, step model.SetupStep) string {
	switch {
	case step.Source == model.ControlledPredecessor && step.Via == "":
		return "names no transition that constructed it"
	case step.Source == model.MalformedTestOnly && !fixture.Draft && fixture.Expected.StableFailure.IsZero():
		return "is malformedTestOnly though no failure is expected"
	}
	return ""
}

// setupFaults lists the ways in which a completed result's setup breaks §6.
// The texts go into cause ids, so they must not change.
func setupFaults(fixture *model.Fixture, result *model.Result) (faults []string) {
	if !result.Status.Ran() || result.Actual.ExecutionState != model.Completed {
		return nil
	}
	for _, input := range fixture.Input {
		if fault := routeFault(input, result.Setup); fault != "" {
			faults = append(faults, model.Name(input.Name)+" "+fault)
		}
	}
	for _, step := range result.Setup {
		if fault := stepFault(fixture, step); fault != "" {
			faults = append(faults, model.Name(step.Name)+" "+fault)
		}
	}
	return faults
}

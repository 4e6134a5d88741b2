package compare

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/model"
)

// Fingerprint identifies the fixture and the semantic evidence about it. It
// leaves out timings within budget, places in files, and the order and number
// of the repeats that gave each observation. Stored decisions hold
// fingerprints, so what goes into one is fixed for good.
func (k *Case) Fingerprint() model.Digest {
	var evidence []string
	for _, side := range k.Sides {
		for _, result := range side.Reported {
			evidence = append(evidence, fmt.Sprintf("%+q %s", side.Implementation, evidenceOf(k.Fixture, result)))
		}
	}
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "%s %+q", k.Fixture.Digest, evidence))
}

func evidenceOf(fixture *model.Fixture, result *model.Result) string {
	if result.Fault != "" {
		return "invalid"
	}
	observed := []string{hashOf(result.Actual.WithoutDeterminism())}
	for i, repeat := range result.Repeats {
		if i == 0 || repeat != result.Repeats[i-1] {
			observed = append(observed, hashOf(repeat.WithoutDeterminism()))
		}
	}
	var setup []string
	for _, step := range result.Setup {
		setup = append(setup, fmt.Sprintf("%+q %s %+q", step.Name, step.Source, step.Via))
	}
	measures := Measures(fixture, result)
	return fmt.Sprintf("%s %s %+q %s %+q %s %+q %+q %+q %t %t",
		result.FixtureDigest, result.Status, result.Reason, hashOf(result.Expected), result.Actual.Determinism, result.RepeatCountExecuted,
		distinct(observed), distinct(setup), distinct(slices.Clone(result.Diagnostics)), measures[0].Over(), measures[1].Over())
}

func hashOf(observation *model.Observation) string {
	return model.Digest(sha256.Sum256(observation.Tree().AppendKey(nil))).String()
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

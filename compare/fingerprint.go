package compare

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"triptych/model"
)

// Fingerprint identifies the fixture and the semantic evidence about it. It
// leaves out timings but for which side of the budget they are on, diagnostics
// unless one leaks, places in files, and the order and number of the repeats
// that gave each observation. Stored decisions hold fingerprints, so what goes
// into one is fixed for good.
func (k *Case) Fingerprint() model.Digest {
	var evidence []string
	for _, side := range k.Sides {
		for _, result := range side.Reported {
			evidence = append(evidence, fmt.Sprintf("%+q %s", side.Implementation, evidenceOf(k.Fixture, result, side.Findings)))
		}
	}
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "%s %+q", k.Fixture.Digest, evidence))
}

func evidenceOf(fixture *model.Fixture, result *model.Result, findings Findings) string {
	if result.Fault != "" {
		return "invalid"
	}
	observed := []string{hashOf(result.Actual.WithoutDeterminism())}
	for i, repeat := range result.Repeats {
		if i == 0 || repeat != result.Repeats[i-1] {
			observed = append(observed, hashOf(repeat.WithoutDeterminism()))
		}
	}
	var setup, diagnostics []string
	for _, step := range result.Setup {
		setup = append(setup, fmt.Sprintf("%+q %s %+q", step.Name, step.Source, step.Via))
	}
	if findings.Has(Leak) {
		diagnostics = slices.Clone(result.Diagnostics)
	}
	measures := Measures(fixture, result)
	// These breaches can come and go while all the rest stays.
	breaches := []bool{measures[0].Over(), measures[1].Over(), findings.Has(WrongStatus), findings.Has(RepeatCount), findings.Has(RepeatsDiffer)}
	return fmt.Sprintf("%s %s %+q %s %+q %s %+q %+q %+q %t",
		result.FixtureDigest, result.Status, result.Reason, hashOf(result.Expected), result.Actual.Determinism, result.RepeatCountExecuted,
		distinct(observed), distinct(setup), distinct(diagnostics), breaches)
}

func hashOf(observation *model.Observation) string {
	return model.Digest(sha256.Sum256(observation.Tree().AppendKey(nil))).String()
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

package compare

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
	"triptych/model"
	"triptych/model/failure"
)

// Stored decisions hold fingerprints, so the bytes that are hashed must never change.
// They leave out timings (except whether a budget is exceeded), diagnostics (unless one
// leaks), places in files, and the order and number of repeats that gave each observation.
// What only the log says is stored separately: see kindDigest.

// leakSource says where a fingerprint takes the text of a leaked diagnostic from. A run
// keeps that text in its log, but a decision may date from a report that held it.
type leakSource int

const (
	fromReport leakSource = iota
	fromLog
)

// Fingerprint identifies the fixture and this answer to it. If the answer's repeats
// differ, it covers where they vary but not how, since that changes with every run.
func (a *Answer) Fingerprint() model.Digest { return a.fingerprint(fromReport) }

func (a *Answer) hasFingerprint(stored model.Digest) bool {
	return stored == a.Fingerprint() || a.leaks() && stored == a.fingerprint(fromLog)
}

func (a *Answer) fingerprint(leaks leakSource) model.Digest {
	if a.Implementation == "" {
		return a.Case.fingerprint(leaks)
	}
	repeats := a.DifferingRepeats()
	evidence := lists.Map(a.Reported, func(result *model.Result) string {
		switch {
		case result.FormatError != "":
			return "invalid " + result.Seal().Content.String()
		case repeats != nil:
			return fmt.Sprintf("%s %s %s %+q %s", result.FixtureDigest, result.Status, hashObservation(result.Expected), repeats.stableTraits(), a.conductEvidence(result, leaks))
		}
		return a.evidence(result, leaks)
	})
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "answer %s %+q", a.Case.Fixture.Digest, evidence))
}

// Fingerprint identifies the fixture and all answers to it, including those that a partial comparison leaves out.
func (k *Case) Fingerprint() model.Digest { return k.fingerprint(fromReport) }

func (k *Case) hasFingerprint(stored model.Digest) bool {
	return stored == k.Fingerprint() || stored == k.fingerprint(fromLog)
}

func (k *Case) fingerprint(leaks leakSource) model.Digest {
	var evidence []string
	for _, a := range k.comparison.Whole().Cases[k.Index].Answers {
		for _, result := range a.Reported {
			evidence = append(evidence, fmt.Sprintf("%+q %s", a.Implementation, a.evidence(result, leaks)))
		}
	}
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "%s %+q", k.Fixture.Digest, evidence))
}

func (a *Answer) evidence(result *model.Result, leaks leakSource) string {
	if result.FormatError != "" {
		return "invalid"
	}
	observed := []string{hashObservation(result.Actual.WithoutDeterminism())}
	for _, repeat := range slices.Compact(slices.Clone(result.Repeats)) {
		observed = append(observed, hashObservation(repeat.WithoutDeterminism()))
	}
	return fmt.Sprintf("%s %s %+q %s %+q %s %+q %s", result.FixtureDigest, result.Status, result.Reason, hashObservation(result.Expected),
		result.Actual.Determinism, result.RepeatCountExecuted, sortedUnique(observed), a.conductEvidence(result, leaks))
}

// conductEvidence covers what can change while the observations stay the same.
func (a *Answer) conductEvidence(result *model.Result, leaks leakSource) string {
	setup := lists.Map(result.Setup, func(step model.SetupStep) string { return fmt.Sprintf("%+q %s %+q", step.Name, step.Source, step.Via) })
	var diagnostics []string
	if a.Findings.Has(Leak) {
		diagnostics = slices.Clone(result.Diagnostics)
		if logged := failure.Leaks(result.Log); leaks == fromLog && logged != nil {
			isAllowed := func(token string) bool { return slices.Contains(a.Case.comparison.Corpus.Diagnostics, token) }
			diagnostics = append(lists.Filter(diagnostics, isAllowed), logged...)
		}
	}
	measures := Measures(a.Case.Fixture, result)
	breaches := []bool{measures[0].Over(), measures[1].Over(), a.Findings.Has(WrongStatus), a.Findings.Has(RepeatCount), a.Findings.Has(RepeatsDiffer)}
	evidence := fmt.Sprintf("%+q %+q %t", sortedUnique(setup), sortedUnique(diagnostics), breaches)
	// The repeats count the tests of one name that fail, but not those that are skipped.
	if a.Result == result && a.namesakesNotPassing() > max(result.RepeatCountExecuted, 1) {
		evidence += " namesakes " + a.namesakesNotPassing().String()
	}
	return evidence
}

// stableTraits describes unsteady repeats by what does not depend on chance: the outermost
// fields in which they vary, and where all of them depart from the reference alike.
func (r *Repeats) stableTraits() []string {
	varying := map[string]diff.Path{}
	for _, difference := range r.variations() {
		field := difference.Steps.NearestField()
		varying[field.Pattern()] = field
	}
	var traits []string
	for pattern, field := range varying {
		if !withinAny(field[:len(field)-1], varying) {
			traits = append(traits, "varies at "+pattern)
		}
	}
	fields := slices.Collect(maps.Values(varying))
	for _, difference := range r.Departures(r.Variants[0]) {
		if !withinAny(difference.Steps, varying) && !slices.ContainsFunc(fields, difference.Steps.Contains) {
			traits = append(traits, fmt.Sprintf("%s %s %x", difference.Kind, difference.Path, sha256.Sum256(difference.Got.AppendKey(nil))))
		}
	}
	return sortedUnique(traits)
}

// withinAny reports whether p leads to or beneath one of the places, which are keyed by pattern.
func withinAny(p diff.Path, places map[string]diff.Path) bool {
	for ; len(p) > 0; p = p[:len(p)-1] {
		if places[p.Pattern()] != nil {
			return true
		}
	}
	return false
}

func hashObservation(observation *model.Observation) string {
	return model.Digest(sha256.Sum256(observation.Tree().AppendKey(nil))).String()
}

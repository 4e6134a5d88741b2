package compare

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"triptych/compare/diff"
	"triptych/model"
	"triptych/model/failure"
)

// Stored decisions hold fingerprints, so what goes into one is fixed for good.
// None takes in timings but for which side of the budget they are on, diagnostics
// unless one leaks, places in files, or the order and number of the repeats that
// gave each observation. What only the log tells is stored beside it, as the kind.

// Fingerprint identifies the fixture and this one answer to it. Of an answer
// whose repeats differ, it takes in where they vary but not how, since that is
// another way in every run.
func (a *Answer) Fingerprint() model.Digest { return a.fingerprint(reportedDiagnostics) }

// hasFingerprint also knows the fingerprint from a report that held the text of a leak, which a run keeps in its log.
func (a *Answer) hasFingerprint(stored model.Digest) bool {
	return stored == a.Fingerprint() || a.leaks() && stored == a.fingerprint(loggedDiagnostics)
}

func (k *Case) hasFingerprint(stored model.Digest) bool {
	return stored == k.Fingerprint() || stored == k.fingerprint(loggedDiagnostics)
}

// diagnosticsSource gives a copy of a result's diagnostics.
type diagnosticsSource func(*model.Corpus, *model.Result) []string

func reportedDiagnostics(_ *model.Corpus, result *model.Result) []string {
	return slices.Clone(result.Diagnostics)
}

// loggedDiagnostics puts the leaks that the log holds in place of what stands for them in the report.
func loggedDiagnostics(corpus *model.Corpus, result *model.Result) []string {
	diagnostics, leaks := slices.Clone(result.Diagnostics), failure.Leaks(result.Log)
	if leaks == nil {
		return diagnostics
	}
	allowed := slices.DeleteFunc(diagnostics, func(token string) bool { return !slices.Contains(corpus.Diagnostics, token) })
	return append(allowed, leaks...)
}

func (a *Answer) fingerprint(diagnostics diagnosticsSource) model.Digest {
	if a.Implementation == "" {
		return a.Case.fingerprint(diagnostics)
	}
	var evidence []string
	for _, result := range a.Reported {
		switch repeats := a.UnsteadyRepeats(); {
		case result.Fault != "":
			evidence = append(evidence, "invalid "+result.Seal.Content.String())
		case repeats != nil:
			evidence = append(evidence, fmt.Sprintf("%s %s %s %+q %s", result.FixtureDigest, result.Status, hashObservation(result.Expected), repeats.profile(), a.conductEvidence(result, diagnostics)))
		default:
			evidence = append(evidence, a.evidence(result, diagnostics))
		}
	}
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "answer %s %+q", a.Case.Fixture.Digest, evidence))
}

// Fingerprint identifies the fixture and all answers to it, those that a partial comparison leaves out too.
func (k *Case) Fingerprint() model.Digest { return k.fingerprint(reportedDiagnostics) }

func (k *Case) fingerprint(diagnostics diagnosticsSource) model.Digest {
	var evidence []string
	for _, a := range k.comparison.Whole().Cases[k.Index].Answers {
		for _, result := range a.Reported {
			evidence = append(evidence, fmt.Sprintf("%+q %s", a.Implementation, a.evidence(result, diagnostics)))
		}
	}
	slices.Sort(evidence)
	return sha256.Sum256(fmt.Appendf(nil, "%s %+q", k.Fixture.Digest, evidence))
}

func (a *Answer) evidence(result *model.Result, diagnostics diagnosticsSource) string {
	if result.Fault != "" {
		return "invalid"
	}
	observed := []string{hashObservation(result.Actual.WithoutDeterminism())}
	for i, repeat := range result.Repeats {
		if i == 0 || repeat != result.Repeats[i-1] {
			observed = append(observed, hashObservation(repeat.WithoutDeterminism()))
		}
	}
	return fmt.Sprintf("%s %s %+q %s %+q %s %+q %s", result.FixtureDigest, result.Status, result.Reason, hashObservation(result.Expected),
		result.Actual.Determinism, result.RepeatCountExecuted, sortedUnique(observed), a.conductEvidence(result, diagnostics))
}

// conductEvidence covers what can come and go while the observations stay.
func (a *Answer) conductEvidence(result *model.Result, diagnosticsOf diagnosticsSource) string {
	var setup, diagnostics []string
	for _, step := range result.Setup {
		setup = append(setup, fmt.Sprintf("%+q %s %+q", step.Name, step.Source, step.Via))
	}
	if a.Findings.Has(Leak) {
		diagnostics = diagnosticsOf(a.Case.comparison.Corpus, result)
	}
	measures := Measures(a.Case.Fixture, result)
	breaches := []bool{measures[0].Over(), measures[1].Over(), a.Findings.Has(WrongStatus), a.Findings.Has(RepeatCount), a.Findings.Has(RepeatsDiffer)}
	return fmt.Sprintf("%+q %+q %t", sortedUnique(setup), sortedUnique(diagnostics), breaches)
}

// profile describes unsteady repeats by what does not depend on chance: the outermost
// fields in which they vary, and where all of them depart from the reference alike.
func (r *Repeats) profile() []string {
	varying := map[string]diff.Path{}
	for _, difference := range r.variations() {
		field := difference.Steps().NearestField()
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
		if !withinAny(difference.Steps(), varying) && !slices.ContainsFunc(fields, difference.Steps().Contains) {
			traits = append(traits, fmt.Sprintf("%s %s %x", difference.Kind, difference.Path, sha256.Sum256(difference.Got.AppendKey(nil))))
		}
	}
	return sortedUnique(traits)
}

// withinAny reports whether p leads to one of the places, which are by pattern, or beneath it.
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

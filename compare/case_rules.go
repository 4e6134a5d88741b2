package compare

import (
	"slices"

	"triptych/model"
)

// judge groups the case's answers, and applies the rules to each and to the fixture.
func (k *Case) judge() {
	for _, a := range k.Answers {
		if len(a.Reported) == 1 && a.Reported[0].FormatError == "" {
			a.Result = a.Reported[0]
		}
		k.addToGroup(a)
		a.judge()
	}
	k.gatherFindings(k.fixtureFindings())
	k.Class = classOf(k.Findings)
}

func (k *Case) addToGroup(a *Answer) {
	a.group = slices.IndexFunc(k.distinct, a.sameProjection)
	if a.group < 0 {
		a.group = len(k.distinct)
		k.distinct = append(k.distinct, a)
	}
}

// fixtureFindings applies the rules about the fixture as a whole.
func (k *Case) fixtureFindings() (findings Findings) {
	if k.disagreeing() != nil {
		findings = append(findings, Finding{Rule: PairMismatch})
	}
	c := k.comparison
	referenceInDoubt := k.agreesAgainstReference() && len(k.Answers) > 1 && !c.IsPartial() && c.Corpus.HasValues()
	if k.Fixture.Draft || k.Fixture.State == model.Quarantined || referenceInDoubt {
		findings = append(findings, Finding{Rule: Quarantine})
	}
	return findings
}

func (k *Case) agreesAgainstReference() bool {
	return k.Unanimous() && k.Answers[0].Findings.Has(ReferenceMismatch)
}

// gatherFindings makes each answer's findings a subslice of the case's, so that they are stored once.
func (k *Case) gatherFindings(own Findings) {
	count := len(own)
	for _, a := range k.Answers {
		count += len(a.Findings)
	}
	k.Findings = slices.Grow(k.Findings, count)
	for _, a := range k.Answers {
		from := len(k.Findings)
		k.Findings = append(k.Findings, a.Findings...)
		a.Findings = slices.Clip(k.Findings[from:])
	}
	k.Findings = append(k.Findings, own...)
}

package compare

import (
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// mismatchSymptom returns the main way in which an answer departs from the reference.
// A crash or a wrong verdict brings many differences with it, so those come first.
func (a *Answer) mismatchSymptom() symptom {
	fixture := a.Case.Fixture
	actual := a.Result.Actual
	switch reference := fixture.ReferenceFor(actual); {
	case actual.ExecutionState != model.Completed:
		return a.abortedSymptom()
	case reference.StableFailure != actual.StableFailure:
		return failureSymptom(fixture.Precedence, reference, actual)
	}
	d := mainDifference(a.Differences())
	if d.Kind == diff.OtherSlot {
		return symptom{kind: kindOfSlotFault[a.Case.SlotFaults(a)[0].Kind], path: d.Steps}
	}
	return differenceSymptom(d)
}

func mainDifference(differences []diff.Difference) diff.Difference {
	return slices.MinFunc(differences, func(a, b diff.Difference) int { return differenceRank(a) - differenceRank(b) })
}

// draftSymptom returns how the first differing answer to a draft departs from the most common one.
func (k *Case) draftSymptom() *symptom {
	standIn := k.StandIn()
	if standIn == nil {
		return &symptom{rule: Quarantine, kind: unansweredDraft}
	}
	want := standIn.Result.Actual
	groups := k.Groups()
	at := slices.IndexFunc(groups, func(g Group) bool { return g[0].Ran() && !g[0].Result.Actual.Equal(want) })
	if at < 0 {
		return &symptom{rule: Quarantine, kind: agreedDraft}
	}
	other := groups[at]
	var s symptom
	switch got := other[0].Result.Actual; {
	case got.ExecutionState != model.Completed:
		s = other[0].abortedSymptom()
	case want.StableFailure != got.StableFailure:
		s = failureSymptom(nil, want, got)
	default:
		s = differenceSymptom(mainDifference(diff.Differences(k.Fixture, want, got)))
	}
	s.rule = Quarantine
	s.who = excerpt(model.FirstFew(other.Implementations()))
	s.against = excerpt(standIn.Implementation)
	return &s
}

var kindOfSlotFault = map[SlotFaultKind]symptomKind{Collapsed: slotsCollapsed, Split: slotSplit, Rebound: slotRebound, Undeclared: slotUndeclared}

// differenceRank is lower for a difference that says more about what went wrong.
func differenceRank(d diff.Difference) int {
	switch {
	case d.Steps.Is(model.MemberOutcome) || d.Steps.Is(model.MemberArtifactType):
		return 0
	case d.Kind == diff.OtherSlot:
		return 1
	case d.Kind == diff.OtherOrder:
		return 3
	}
	return 2
}

func failureSymptom(ladder []model.Failure, expected, actual *model.Observation) symptom {
	want, got := expected.StableFailure, actual.StableFailure
	otherOutcome := expected.Outcome != actual.Outcome
	s := symptom{kind: otherField, want: model.Escape(want.Reason), got: model.Escape(got.Reason)}
	rung := diff.Rung(ladder, got.Tree())
	switch {
	case want.IsZero() && otherOutcome:
		s.kind = rejected
	case want.IsZero():
		s.kind = extraFailure
	case got.IsZero() && otherOutcome:
		s.kind = accepted
	case got.IsZero():
		s.kind = noFailure
	case rung > 1:
		s.kind = laterFailure
		s.detail = model.Ordinal(rung)
		if s.got == s.want {
			s.got, s.want = excerpt(got.String()), excerpt(want.String())
		}
	case s.got != s.want:
		s.kind = otherFailure
	case got.Limit != want.Limit && got.Field == want.Field:
		s.kind = otherLimit
	case want.HasField && !got.HasField:
		s.kind = noField
	case got.HasField && !want.HasField:
		s.kind = extraField
	}
	return s
}

func differenceSymptom(d diff.Difference) symptom {
	s := bareDifferenceSymptom(d)
	s.shown = shownWordsOf(d, s)
	return s
}

func bareDifferenceSymptom(d diff.Difference) symptom {
	path := d.Steps
	switch d.Kind {
	case diff.Missing, diff.Additional, diff.Duplicate:
		return presenceSymptom(d, path)
	case diff.OtherOrder:
		return symptom{kind: otherOrder, path: path}
	case diff.OtherKind:
		return symptom{kind: swapped, path: path, want: d.Want.KindName(), got: d.Got.KindName()}
	case diff.OtherType:
		return symptom{kind: swapped, path: path, want: typeLabel(d.Want), got: typeLabel(d.Got)}
	case diff.OtherDomain:
		return symptom{kind: swapped, path: path, want: model.Escape(d.Want.Domain), got: model.Escape(d.Got.Domain)}
	default:
		return valueSymptom(d, path)
	}
}

func presenceSymptom(d diff.Difference, steps diff.Path) symptom {
	switch last := steps.Last(); {
	case last == diff.ItemStep:
		s := symptom{kind: missingItems, path: steps[:len(steps)-1], detail: "missing"}
		switch {
		case d.NoItems:
			s.detail = "no"
		case d.Kind == diff.Additional:
			s.kind = extraItems
		case d.Kind == diff.Duplicate:
			s.kind = repeatedMember
		}
		return s
	case d.Kind == diff.Missing && last == diff.InnerStep:
		return symptom{kind: missingValue, path: steps}
	case d.Kind == diff.Missing:
		return symptom{kind: missingField, path: steps}
	case d.Kind == diff.Additional:
		return symptom{kind: additionalField, path: steps}
	}
	return symptom{kind: repeatedField, path: steps}
}

// valueSymptom keeps only values from closed sets. Any other value would split fixtures that share a bug.
func valueSymptom(d diff.Difference, steps diff.Path) symptom {
	switch d.Want.Kind {
	case model.Token:
		return symptom{kind: otherToken, path: steps, want: d.Want.Text(), got: d.Got.Text()}
	case model.Variant, model.Boolean:
		return symptom{kind: swapped, path: steps, want: d.Want.Text(), got: d.Got.Text(), detail: fieldName(steps) + " " + d.Got.Text()}
	case model.Bytes:
		const digitsPerByte = 2
		return symptom{kind: otherBytes, path: steps, detail: model.Number(diff.CommonPrefix([]byte(d.Want.Value), []byte(d.Got.Value)) / digitsPerByte)}
	default:
		return symptom{kind: otherScalar, path: steps, got: string(d.Want.Kind)}
	}
}

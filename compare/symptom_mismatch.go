package compare

import (
	"slices"

	"triptych/compare/diff"
	"triptych/model"
)

// mismatchSymptom returns the chief way in which an observation is not the
// reference. A crash or a wrong verdict brings many differences with it, so those come first.
func (a *Answer) mismatchSymptom() symptom {
	fixture, got := a.Case.Fixture, a.Result.Actual
	switch {
	case got.ExecutionState != model.Completed:
		return a.brokenOffSymptom()
	case fixture.Expected.StableFailure != got.StableFailure:
		return failureSymptom(fixture.Precedence, fixture.Expected, got)
	}
	chief := chiefOf(a.Differences())
	if chief.Kind == diff.OtherSlot {
		return symptom{manner: mannerOfSlotFault[a.Case.SlotFaults(a)[0].Kind], path: chief.Steps()}
	}
	return symptomOf(chief)
}

func chiefOf(differences []diff.Difference) diff.Difference {
	return slices.MinFunc(differences, func(a, b diff.Difference) int { return rankOf(a) - rankOf(b) })
}

// draftSymptom returns how the first answer that does so departs from the most common one.
func (k *Case) draftSymptom() *symptom {
	standIn, groups := k.StandIn(), k.Groups()
	if standIn == nil {
		return &symptom{rule: Quarantine, manner: unansweredDraft}
	}
	want := standIn.Result.Actual
	other := slices.IndexFunc(groups, func(g Group) bool { return g[0].Ran() && !g[0].Result.Actual.Equal(want) })
	if other < 0 {
		return &symptom{rule: Quarantine, manner: agreedDraft}
	}
	var s symptom
	if got := groups[other][0].Result.Actual; got.ExecutionState != model.Completed {
		s = groups[other][0].brokenOffSymptom()
	} else if want.StableFailure != got.StableFailure {
		s = failureSymptom(nil, want, got)
	} else {
		s = symptomOf(chiefOf(diff.Differences(k.Fixture, want, got)))
	}
	s.rule, s.who, s.against = Quarantine, quotation(model.Some(groups[other].Implementations())), quotation(standIn.Implementation)
	return &s
}

var (
	mannerOfState     = map[model.ExecutionState]manner{model.Crashed: crashed, model.TimedOut: timedOut, model.NotExecuted: noObservation}
	mannerOfSlotFault = map[SlotFaultKind]manner{Collapsed: slotsCollapsed, Split: slotSplit, Rebound: slotRebound, Undeclared: slotUndeclared}
)

// rankOf is lower for a difference that tells more of what went wrong.
func rankOf(d diff.Difference) int {
	switch steps := d.Steps(); {
	case steps.Is(model.MemberOutcome) || steps.Is(model.MemberArtifactType):
		return 0
	case d.Kind == diff.OtherSlot:
		return 1
	case d.Kind == diff.OtherOrder:
		return 3
	}
	return 2
}

func failureSymptom(ladder []model.Failure, expected, actual *model.Observation) symptom {
	want, got, otherOutcome := expected.StableFailure, actual.StableFailure, expected.Outcome != actual.Outcome
	s := symptom{manner: otherField, want: model.Escape(want.Reason), got: model.Escape(got.Reason)}
	switch rung := diff.Rung(ladder, got.Tree()); {
	case want.IsZero() && otherOutcome:
		s.manner = rejected
	case want.IsZero():
		s.manner = extraFailure
	case got.IsZero() && otherOutcome:
		s.manner = accepted
	case got.IsZero():
		s.manner = noFailure
	case rung > 1:
		if s.manner, s.detail = laterFailure, model.Ordinal(rung); s.got == s.want {
			s.got, s.want = quotation(got.String()), quotation(want.String())
		}
	case s.got != s.want:
		s.manner = otherFailure
	case got.Limit != want.Limit && got.Field == want.Field:
		s.manner = otherLimit
	case want.HasField && !got.HasField:
		s.manner = noField
	case got.HasField && !want.HasField:
		s.manner = extraField
	}
	return s
}

func symptomOf(d diff.Difference) symptom {
	steps := d.Steps()
	s := symptom{manner: swapped, path: steps}
	name := fieldName(steps)
	switch d.Kind {
	case diff.Missing, diff.Additional, diff.Duplicate:
		return presenceSymptom(d, steps)
	case diff.OtherOrder:
		s.manner = otherOrder
	case diff.OtherKind:
		s.want, s.got, s.detail = d.Want.KindName(), d.Got.KindName(), "kind of "+name
	case diff.OtherType:
		s.want, s.got, s.detail = typeLabel(d.Want), typeLabel(d.Got), "type of "+name
	case diff.OtherDomain:
		s.want, s.got, s.detail = model.Escape(d.Want.Domain), model.Escape(d.Got.Domain), "domain of "+name
	default:
		return valueSymptom(d, steps)
	}
	return s
}

func presenceSymptom(d diff.Difference, steps diff.Path) symptom {
	switch last := steps.Last(); {
	case last == diff.ItemStep:
		s := symptom{manner: missingItems, path: steps[:len(steps)-1], detail: "missing"}
		switch {
		case d.NoItems:
			s.detail = "no"
		case d.Kind == diff.Additional:
			s.manner = extraItems
		case d.Kind == diff.Duplicate:
			s.manner = repeatedMember
		}
		return s
	case d.Kind == diff.Missing && last == diff.InnerStep:
		return symptom{manner: missingValue, path: steps}
	case d.Kind == diff.Missing:
		return symptom{manner: missingField, path: steps}
	case d.Kind == diff.Additional:
		return symptom{manner: additionalField, path: steps}
	}
	return symptom{manner: repeatedField, path: steps}
}

// valueSymptom keeps values of closed sets, which recur, and no others, which would part fixtures that share a bug.
func valueSymptom(d diff.Difference, steps diff.Path) symptom {
	switch d.Want.Kind {
	case model.Token:
		return symptom{manner: otherToken, path: steps, want: d.Want.Text(), got: d.Got.Text()}
	case model.Variant, model.Boolean:
		return symptom{manner: swapped, path: steps, want: d.Want.Text(), got: d.Got.Text(), detail: fieldName(steps) + " " + d.Got.Text()}
	case model.Bytes:
		const digitsPerByte = 2
		return symptom{manner: otherBytes, path: steps, detail: model.Number(diff.CommonPrefix([]byte(d.Want.Value), []byte(d.Got.Value)) / digitsPerByte)}
	default:
		return symptom{manner: otherScalar, path: steps, got: string(d.Want.Kind)}
	}
}

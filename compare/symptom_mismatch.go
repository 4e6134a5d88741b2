package compare

import (
	"fmt"
	"slices"
	"strings"

	"triptych/model"
)

// mismatchWording tells the chief way in which a side's observation is not the
// reference. A crash or a wrong verdict brings many differences with it, so those come first.
func (k *Case) mismatchWording(side *Side) wording {
	want, got := k.Fixture.Expected, side.Result.Actual
	switch {
	case got.ExecutionState == model.Crashed:
		return say("crashed", "crashed")
	case got.ExecutionState == model.TimedOut:
		return say("timed out", "timed out")
	case got.ExecutionState == model.NotExecuted:
		return say("gave no observation", "no observation")
	case want.StableFailure != got.StableFailure:
		return k.failureWording(want.StableFailure, got.StableFailure, got.Outcome != want.Outcome)
	}
	chief := slices.MinFunc(side.Differences(), func(a, b Difference) int { return a.rank() - b.rank() })
	if chief.Kind == OtherSlot {
		return slotWording(k.SlotFaults(side)[0].Kind, chief.Pattern)
	}
	return chief.wording()
}

// rank is lower for a difference that tells more of what went wrong.
func (d Difference) rank() int {
	switch {
	case d.Path == "outcome" || d.Path == "artifactType":
		return 0
	case d.Kind == OtherSlot:
		return 1
	case d.Kind == OtherOrder:
		return 3
	}
	return 2
}

func (k *Case) failureWording(want, got model.Failure, otherOutcome bool) wording {
	wanted, gave := model.Escape(want.Reason), model.Escape(got.Reason)
	switch rung := Rung(k.Fixture.Precedence, got.Tree()); {
	case want.IsZero() && otherOutcome:
		return say("rejected ("+gave+") where the reference accepts", "rejected: "+gave)
	case want.IsZero():
		return say("gave a failure ("+gave+") where the reference has none", "extra failure")
	case got.IsZero() && otherOutcome:
		return say("accepted where the reference rejects ("+wanted+")", "accepted, not rejected")
	case got.IsZero():
		return say("gave no failure where the reference has "+wanted, "no failure given")
	case rung > 1:
		if gave == wanted {
			gave, wanted = clip(got.String(), longestQuotation), clip(want.String(), longestQuotation)
		}
		return say("gave "+gave+" where "+wanted+" comes first", model.Ordinal(rung)+" failure, not 1st")
	case gave != wanted:
		return say("failed with "+gave+", not "+wanted, "failed with "+gave)
	case got.Limit != want.Limit && got.Field == want.Field:
		return say("gave another limit for "+wanted, "limit of the failure")
	case want.HasField && !got.HasField:
		return say("named no field for "+wanted, "field of the failure")
	case got.HasField && !want.HasField:
		return say("named a field for "+wanted+" where the reference has none", "field of the failure")
	}
	return say("named another field for "+wanted, "field of the failure")
}

func slotWording(fault SlotFaultKind, pattern string) wording {
	switch fault {
	case Collapsed:
		return sayAt("collapsed slots", "at", pattern, "slots collapsed")
	case Split:
		return sayAt("split a slot", "at", pattern, "slot split")
	case Rebound:
		return sayAt("bound another slot", "at", pattern, "slot rebound")
	default:
		return sayAt("gave an undeclared slot", "at", pattern, "undeclared slot")
	}
}

func (d Difference) wording() wording {
	name := model.Name(d.name)
	switch d.Kind {
	case Missing, Additional, Duplicate:
		return d.presenceWording(name)
	case OtherOrder:
		return wording{"ordered " + clipPath(d.Pattern) + " differently", "ordered items differently" + atVariousPaths, "order of " + name}
	case OtherKind:
		return d.swapWording(string(d.Want.Kind), string(d.Got.Kind), "kind of "+name)
	case OtherType:
		label := func(n *model.Node) string {
			if n.Type == "" {
				return "no type"
			}
			return "type " + model.Name(n.Type)
		}
		return d.swapWording(label(d.Want), label(d.Got), "type of "+name)
	case OtherDomain:
		return d.swapWording(model.Escape(d.Want.Domain), model.Escape(d.Got.Domain), "domain of "+name)
	default:
		return d.valueWording(name)
	}
}

func (d Difference) presenceWording(name string) wording {
	list := strings.TrimSuffix(d.Pattern, "[]")
	switch {
	case d.noItems:
		return sayAt("left out items", "of", list, "no items in "+name)
	case d.isItem && d.Kind == Missing:
		return sayAt("left out items", "of", list, "missing items in "+name)
	case d.isItem && d.Kind == Additional:
		return sayAt("returned extra items", "in", list, "extra items in "+name)
	case d.isItem:
		return sayAt("repeated a member", "of", list, "duplicate in "+name)
	case d.Kind == Missing && d.isInner:
		return sayAt("gave no value", "in", d.Pattern, "empty "+name)
	case d.Kind == Missing:
		return wording{"left out " + clipPath(d.Pattern), "left out values" + atVariousPaths, "missing " + name}
	case d.Kind == Additional:
		return wording{"added " + clipPath(d.Pattern), "added values" + atVariousPaths, "extra " + name}
	}
	return wording{"repeated the field " + clipPath(d.Pattern), "repeated fields" + atVariousPaths, "duplicate " + name}
}

// valueWording names values of closed sets, which recur, and no others, which would part fixtures that share a bug.
func (d Difference) valueWording(name string) wording {
	switch d.Want.Kind {
	case model.Token:
		return say(fmt.Sprintf("gave %s as %s, not %s", clipPath(d.Pattern), d.Got.Text(), d.Want.Text()), name+" "+d.Got.Text())
	case model.Variant, model.Boolean:
		return d.swapWording(d.Want.Text(), d.Got.Text(), name+" "+d.Got.Text())
	case model.Bytes:
		const digitsPerByte = 2
		offset := commonPrefix([]byte(d.Want.Value), []byte(d.Got.Value)) / digitsPerByte
		return sayAt("gave other bytes", "at", d.Pattern, "bytes differ at offset "+model.Number(offset))
	default:
		return sayAt("gave another "+string(d.Want.Kind), "at", d.Pattern, "value of "+name)
	}
}

func (d Difference) swapWording(want, got, summary string) wording {
	return sayAt(fmt.Sprintf("gave %s instead of %s", got, want), "at", d.Pattern, summary)
}

const atVariousPaths = " at various paths"

func sayAt(deed, preposition, pattern, summary string) wording {
	return wording{deed + " " + preposition + " " + clipPath(pattern), deed + atVariousPaths, summary}
}

// clipPath drops the middle of a long path, since its end tells the most.
func clipPath(pattern string) string {
	const half = longestQuotation / 2
	if len(pattern) <= longestQuotation {
		return pattern
	}
	return strings.ToValidUTF8(pattern[:half]+"…"+pattern[len(pattern)-half:], "")
}

package compare

import (
	"fmt"
	"slices"
	"strconv"

	"triptych/model"
)

// SlotFaultKind says what became of the relations among slots (§5).
type SlotFaultKind string

// The faults.
const (
	Collapsed  SlotFaultKind = "collapsed"
	Split      SlotFaultKind = "split"
	Rebound    SlotFaultKind = "rebound"
	Undeclared SlotFaultKind = "undeclared"
)

// SlotFault is a slot that stands where the reference has another.
type SlotFault struct {
	Kind SlotFaultKind
	// Want is the reference's slot; empty for an undeclared slot that replaces none.
	Want, Got string
	// Others are the rest of the slots that collapsed into Got, or into which Want split.
	Others []string
	Paths  []string
}

// String says what the side did, to follow its name.
func (f SlotFault) String() string {
	want, got := model.Name(f.Want), model.Name(f.Got)
	switch f.Kind {
	case Collapsed:
		return fmt.Sprintf("collapsed %s: distinct slots need distinct boundaries (§5)", slotSeries(f.Others, f.Want))
	case Split:
		return fmt.Sprintf("split %s into %s: one slot is one boundary (§5)", want, slotSeries(f.Others, f.Got))
	case Rebound:
		return fmt.Sprintf("has %s where the input binds %s (§5)", got, want)
	}
	return fmt.Sprintf("has %s, which the fixture does not declare: a rebuilt boundary or a leaked address (§5)", got)
}

func slotSeries(others []string, last string) string {
	names := append(slices.Clone(others), last)
	for i, name := range names {
		names[i] = model.Name(name)
	}
	return some(names)
}

// SlotPlaces gives, by slot name, the paths at which the members hold the slot.
func SlotPlaces(members []model.Field) map[string][]string {
	places := map[string][]string{}
	var visit func(node *model.Node, path func() string)
	visit = func(node *model.Node, path func() string) {
		if node == nil {
			return
		}
		if node.Kind == model.Slot {
			places[node.Value] = append(places[node.Value], path())
		}
		for _, field := range node.Fields {
			visit(field.Value, func() string { return fieldPath(path(), field.Name) })
		}
		for i, item := range node.Items {
			visit(item, func() string { return path() + "[" + strconv.Itoa(i) + "]" })
		}
		visit(node.Inner, path)
	}
	visit(&model.Node{Fields: members}, func() string { return "" })
	return places
}

// InputSlots gives, by slot name, the places at which the fixture's input binds the slot.
func (k *Case) InputSlots() map[string][]string {
	inputs := make([]model.Field, len(k.Fixture.Input))
	for i, input := range k.Fixture.Input {
		inputs[i] = model.Field{Name: input.Name, Value: input.Value}
	}
	return SlotPlaces(inputs)
}

// SlotFaults explains where a side's slots are not the reference's.
func (k *Case) SlotFaults(side *Side) []SlotFault {
	if !side.Findings.Has(ReferenceMismatch) {
		return nil
	}
	var faults []SlotFault
	for _, difference := range side.Differences() {
		if difference.Kind != OtherSlot {
			continue
		}
		want, got := difference.Want.Value, difference.Got.Value
		at := slices.IndexFunc(faults, func(f SlotFault) bool { return f.Want == want && f.Got == got })
		if at < 0 {
			at, faults = len(faults), append(faults, SlotFault{Want: want, Got: got})
		}
		faults[at].Paths = append(faults[at].Paths, difference.Path)
	}
	if len(faults) > 0 {
		kept := keptSlots(k.Fixture, side.Result.Actual)
		for i := range faults {
			faults[i].classify(k.Fixture.Slots, kept, faults)
		}
	}
	return append(faults, strayedSlots(k.Fixture, side.Result.Actual, faults)...)
}

// keptSlots gives the slots that an observation has somewhere just as the reference does.
func keptSlots(fixture *model.Fixture, actual *model.Observation) map[string]bool {
	kept := map[string]bool{}
	Align(fixture, Column{Members: fixture.Expected.Members()}, Column{Members: actual.Members()}).Walk(func(row *Row) bool {
		if cell := row.Cells[1]; !cell.Differs {
			cell.Node.Walk(func(node *model.Node) bool {
				if node.Kind == model.Slot {
					kept[node.Value] = true
				}
				return true
			})
		}
		return row.Differs()
	})
	return kept
}

func (f *SlotFault) classify(declared []string, kept map[string]bool, all []SlotFault) {
	var sources, targets []string
	if kept[f.Got] {
		sources = append(sources, f.Got)
	}
	if kept[f.Want] {
		targets = append(targets, f.Want)
	}
	for _, other := range all {
		if other.Got == f.Got && other.Want != f.Want {
			sources = append(sources, other.Want)
		}
		if other.Want == f.Want && other.Got != f.Got {
			targets = append(targets, other.Got)
		}
	}
	switch {
	case !slices.Contains(declared, f.Got):
		f.Kind = Undeclared
	case len(sources) > 0:
		f.Kind, f.Others = Collapsed, sources
	case len(targets) > 0:
		f.Kind, f.Others = Split, targets
	default:
		f.Kind = Rebound
	}
}

// strayedSlots finds undeclared slots that stand where the reference has no slot.
func strayedSlots(fixture *model.Fixture, actual *model.Observation, known []SlotFault) []SlotFault {
	var faults []SlotFault
	for name, paths := range SlotPlaces(actual.Members()) {
		if !slices.Contains(fixture.Slots, name) && !slices.ContainsFunc(known, func(f SlotFault) bool { return f.Got == name }) {
			faults = append(faults, SlotFault{Kind: Undeclared, Got: name, Paths: paths})
		}
	}
	slices.SortFunc(faults, func(a, b SlotFault) int { return slices.Compare(a.Paths, b.Paths) })
	return faults
}

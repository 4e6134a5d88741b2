package compare

import (
	"cmp"
	"fmt"
	"slices"

	"triptych/compare/diff"
	"triptych/compare/internal/lists"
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

// String describes what the answer did, to follow its name.
func (f SlotFault) String() string {
	want, got := model.Name(f.Want), model.Name(f.Got)
	switch f.Kind {
	case Collapsed:
		return fmt.Sprintf("collapsed %s: distinct slots need distinct boundaries (§5)", slotSeries(f.Others, f.Want))
	case Split:
		return fmt.Sprintf("split %s into %s: one slot is one boundary (§5)", want, slotSeries(f.Others, f.Got))
	case Rebound:
		return fmt.Sprintf("has %s where the input binds %s (§5)", got, want)
	default:
		return fmt.Sprintf("has %s, which the fixture does not declare: a rebuilt boundary or a leaked address (§5)", got)
	}
}

func slotSeries(others []string, last string) string {
	const maxNames = 4
	if len(others) >= maxNames {
		return model.Series(append(lists.Map(others[:maxNames-1], model.Name), model.Number(len(others)-2)+" more"))
	}
	return model.Series(append(lists.Map(others, model.Name), model.Name(last)))
}

// SlotPlaces returns, by slot name, the paths at which the members hold the slot.
func SlotPlaces(members []model.Field) map[string][]string {
	places := map[string][]string{}
	var visit func(node *model.Node, path []byte)
	visit = func(node *model.Node, path []byte) {
		if !mayHoldSlots(node) {
			return
		}
		if node.Kind == model.Slot {
			places[node.Value] = append(places[node.Value], string(path))
		}
		for _, field := range node.Fields {
			visit(field.Value, diff.AppendField(path, field.Name))
		}
		for i, item := range node.Items {
			visit(item, diff.AppendIndex(path, i))
		}
		visit(node.Inner, path)
	}
	visit(&model.Node{Fields: members}, nil)
	return places
}

func mayHoldSlots(node *model.Node) bool {
	return node != nil && (node.Component == nil || !node.Component.Slotless)
}

// InputSlots returns, by slot name, the places at which the fixture's input binds the slot.
func (k *Case) InputSlots() map[string][]string {
	return SlotPlaces(lists.Map(k.Fixture.Input, func(in model.Input) model.Field { return model.Field{Name: in.Name, Value: in.Value} }))
}

// SlotFaults explains where an answer's slots are not the reference's.
func (k *Case) SlotFaults(answer *Answer) []SlotFault {
	if !answer.Findings.Has(ReferenceMismatch) {
		return nil
	}
	var faults []SlotFault
	known := map[[2]string]int{}
	for _, difference := range answer.Differences() {
		if difference.Kind != diff.OtherSlot {
			continue
		}
		swap := [2]string{difference.Want.Value, difference.Got.Value}
		at, seen := known[swap]
		if !seen {
			at = len(faults)
			known[swap] = at
			faults = append(faults, SlotFault{Kind: Rebound, Want: swap[0], Got: swap[1]})
		}
		faults[at].Paths = append(faults[at].Paths, difference.Path)
	}
	declared := map[string]bool{}
	for _, name := range k.Fixture.Slots {
		declared[name] = true
	}
	if len(faults) > 0 {
		classifySlotFaults(faults, declared, keptSlots(k.Fixture, answer.Result.Actual))
	}
	return append(faults, undeclaredSlots(answer.Result.Actual, declared, faults)...)
}

// keptSlots returns the slots that an observation has somewhere just as the reference does.
func keptSlots(fixture *model.Fixture, actual *model.Observation) map[string]bool {
	kept := map[string]bool{}
	diff.Align(fixture, diff.Column{Members: fixture.Expected.Members()}, diff.Column{Members: actual.Members()}).Walk(func(row *diff.Row) bool {
		if cell := row.Cells[1]; !cell.Differs {
			cell.Node.Walk(func(node *model.Node) bool {
				if node.Kind == model.Slot {
					kept[node.Value] = true
				}
				return mayHoldSlots(node)
			})
		}
		return row.Differs()
	})
	return kept
}

// classifySlotFaults sets the kind of each fault that is more than a rebound slot.
func classifySlotFaults(faults []SlotFault, declared, kept map[string]bool) {
	sources := siblingSlots(faults, kept, func(f SlotFault) (string, string) { return f.Got, f.Want })
	targets := siblingSlots(faults, kept, func(f SlotFault) (string, string) { return f.Want, f.Got })
	for i := range faults {
		switch fault := &faults[i]; {
		case !declared[fault.Got]:
			fault.Kind = Undeclared
		case len(sources[i]) > 0:
			fault.Kind, fault.Others = Collapsed, sources[i]
		case len(targets[i]) > 0:
			fault.Kind, fault.Others = Split, targets[i]
		}
	}
}

// siblingSlots treats each fault as a link from a hub slot to another slot, and returns for each
// fault the other slots linked to its hub. A slot that was kept is linked to itself.
func siblingSlots(faults []SlotFault, kept map[string]bool, link func(SlotFault) (hub, slot string)) [][]string {
	linked := map[string][]string{}
	places := make([]int, len(faults))
	for i, fault := range faults {
		hub, slot := link(fault)
		if linked[hub] == nil && kept[hub] {
			linked[hub] = []string{hub}
		}
		places[i] = len(linked[hub])
		linked[hub] = append(linked[hub], slot)
	}
	// In the doubled list a b c a b c, "all but b" is the subslice c a. Copies would take quadratic memory.
	for hub, slots := range linked {
		linked[hub] = slices.Repeat(slots, 2)
	}
	others := make([][]string, len(faults))
	for i, fault := range faults {
		hub, _ := link(fault)
		others[i] = slices.Clip(linked[hub][places[i]+1 : places[i]+len(linked[hub])/2])
	}
	return others
}

// undeclaredSlots finds undeclared slots that stand where the reference has no slot.
func undeclaredSlots(actual *model.Observation, declared map[string]bool, known []SlotFault) []SlotFault {
	places := SlotPlaces(actual.Members())
	for _, fault := range known {
		delete(places, fault.Got)
	}
	var faults []SlotFault
	for name, paths := range places {
		if !declared[name] {
			faults = append(faults, SlotFault{Kind: Undeclared, Got: name, Paths: paths})
		}
	}
	// A repeated field gives two slots one path.
	slices.SortFunc(faults, func(a, b SlotFault) int { return cmp.Or(slices.Compare(a.Paths, b.Paths), cmp.Compare(a.Got, b.Got)) })
	return faults
}

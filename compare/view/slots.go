package view

import (
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
)

// maxSlots limits the rows of each table, and the faults listed for each answer.
const maxSlots = 200

// answerSlots is where a completed answer has its slots, and what is wrong with that.
type answerSlots struct {
	paths map[string][]string
	// faults are keyed by the slot that the reference has.
	faults map[string][]compare.SlotFault
}

// Slots shows where the input binds each slot, and where each answer has it.
func Slots(k *compare.Case) Page {
	marks := NewSlotMarks(k.Fixture)
	reference := compare.SlotPlaces(k.Fixture.Expected.Members())
	byAnswer := map[*compare.Answer]*answerSlots{}
	faulty := map[string]bool{}
	var explanations []Note
	var places Table
	for _, group := range k.Groups() {
		if !group[0].Completed() {
			continue
		}
		who := model.FirstFew(group.Implementations())
		own := &answerSlots{compare.SlotPlaces(group[0].Result.Actual.Members()), map[string][]compare.SlotFault{}}
		faults := k.SlotFaults(group[0])
		for i, fault := range faults {
			own.faults[fault.Want] = append(own.faults[fault.Want], fault)
			faulty[fault.Want] = true
			if i < maxSlots {
				explanations = append(explanations, noteAbout(check(false), who, fault.String()))
			}
		}
		explanations = append(explanations, notes(andMore(len(faults)-maxSlots, "fault"))...)
		places.Rows = append(places.Rows, own.placeRows(who, marks, reference)...)
		for _, a := range group {
			byAnswer[a] = own
		}
	}
	names := k.Fixture.Slots
	if len(names) == 0 && len(explanations) == 0 {
		return Page{{Notes: notes(Dim.Text("This fixture declares no slots. A slot names an opaque boundary, such as domain-a, that cannot be compared by its bytes (§5)."))}}
	}
	if len(names) > maxSlots {
		names = moveToFront(names, func(name string) bool { return faulty[name] })[:maxSlots]
	}
	bound := k.InputSlots()
	head := heads("slot", "bound by input", "in the reference at")
	if k.Fixture.Draft {
		head = head[:2]
	}
	table := newAnswerTable(k, head...)
	for _, name := range names {
		keys := []Text{marks.Name(name), pathList(bound[name]), pathList(reference[name])}
		table.addRow(func(a *compare.Answer) Text { return byAnswer[a].cell(marks, name, len(reference[name]) > 0) }, keys[:len(head)]...)
	}
	return newPage(
		Section{Table: table.table(), Notes: notes(andMore(len(k.Fixture.Slots)-len(names), "slot"))},
		Section{Notes: explanations},
		Section{Title: "Where each has its slots", Table: places})
}

// cell shows what the answer has where the reference has a slot. s is nil if the answer did not complete.
func (s *answerSlots) cell(marks SlotMarks, name string, expected bool) Text {
	const maxFaults = 8
	switch {
	case s == nil:
		return Dim.Text("no answer")
	case len(s.faults[name]) > 0:
		faults := s.faults[name]
		var cell Text
		for _, fault := range faults[:min(len(faults), maxFaults)] {
			cell = words(cell, marks.Glyph(fault.Got), Bad.Text(string(fault.Kind)))
		}
		return phrases(cell, andMore(len(faults)-maxFaults, "fault"))
	case len(s.paths[name]) > 0:
		return marks.Glyph(name)
	case expected:
		return Bad.Text("absent")
	}
	return emptyCell()
}

// placeRows lists the paths of each of the answer's slots, unless they are all the reference's.
func (s *answerSlots) placeRows(who string, marks SlotMarks, reference map[string][]string) (rows [][]Text) {
	samePaths := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	if len(s.paths) > 0 && maps.EqualFunc(s.paths, reference, samePaths) {
		return [][]Text{{Plain.Strong(who), Dim.Text("all"), Dim.Text("as in the reference")}}
	}
	for _, name := range slices.Sorted(maps.Keys(s.paths))[:min(len(s.paths), maxSlots)] {
		rows = append(rows, []Text{Plain.Strong(who), marks.Name(name), pathList(s.paths[name])})
		who = ""
	}
	if more := andMore(len(s.paths)-maxSlots, "slot"); more != nil {
		rows = append(rows, []Text{nil, more})
	}
	return rows
}

func pathList(paths []string) Text {
	const maxPaths = 8
	switch {
	case len(paths) == 0:
		return emptyCell()
	case len(paths) > maxPaths:
		return Plain.Text(strings.Join(paths[:maxPaths], ", ") + " and " + model.Number(len(paths)-maxPaths) + " more")
	}
	return Plain.Text(strings.Join(paths, ", "))
}

// HoldsSlot reports whether a tree has a slot anywhere in it.
func HoldsSlot(node *model.Node) (found bool) {
	node.Walk(func(n *model.Node) bool {
		found = found || n.Kind == model.Slot
		return !found
	})
	return found
}

package pages

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"triptych/compare"
	"triptych/model"
	"triptych/tui/internal/look"
	"triptych/tui/internal/paint"
)

// Slots shows where the input binds each slot, and where each side has it.
func Slots(k *compare.Case, width int) []paint.Line {
	faults, places := map[*compare.Side][]compare.SlotFault{}, map[*compare.Side]map[string][]string{}
	var explanations []paint.Line
	for i := range k.Sides {
		side := &k.Sides[i]
		if !side.Completed() {
			continue
		}
		faults[side], places[side] = k.SlotFaults(side), compare.SlotPlaces(side.Result.Actual.Members())
		for _, fault := range faults[side] {
			explanations = append(explanations, said(look.Check(false), side.Implementation, fault.String(), width)...)
		}
	}
	if len(k.Fixture.Slots) == 0 && len(explanations) == 0 {
		return sentence(paint.Dim, "This fixture declares no slots. A slot names an opaque boundary, such as domain-a, that cannot be compared by its bytes (§5).", width)
	}

	bound, reference := k.InputSlots(), compare.SlotPlaces(k.Fixture.Expected.Members())
	rows := [][]paint.Line{perSide(k, sideName, paint.Heads("slot", "bound by input", "in the reference at")...)}
	for _, name := range k.Fixture.Slots {
		rows = append(rows, perSide(k, func(side *compare.Side) paint.Line {
			return slotCell(k.Fixture, name, places[side], len(reference[name]) > 0, faults[side])
		}, look.SlotName(k.Fixture, name), pathList(bound[name]), pathList(reference[name])))
	}
	return parts(paint.Table(width, rows...), explanations, titled("Where each has its slots", slotPlaces(k, places, reference, width)))
}

// slotCell shows what stands where the reference has a slot.
func slotCell(fixture *model.Fixture, name string, places map[string][]string, expected bool, faults []compare.SlotFault) paint.Line {
	var cells []paint.Line
	for _, fault := range faults {
		if fault.Want == name {
			glyph, style := look.Slot(fixture, fault.Got)
			cells = append(cells, paint.Spaced(1, style.Text(glyph), paint.Bad.Text(string(fault.Kind))))
		}
	}
	glyph, style := look.Slot(fixture, name)
	switch {
	case len(cells) > 0:
		return paint.Spaced(1, cells...)
	case places == nil:
		return paint.Dim.Text("no answer")
	case len(places[name]) > 0:
		return style.Text(glyph)
	case expected:
		return paint.Bad.Text("absent")
	}
	return paint.Faint.Text("·")
}

func slotPlaces(k *compare.Case, places map[*compare.Side]map[string][]string, reference map[string][]string, width int) []paint.Line {
	samePaths := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	var rows [][]paint.Line
	for i := range k.Sides {
		own, who := places[&k.Sides[i]], sideName(&k.Sides[i])
		if len(own) > 0 && maps.EqualFunc(own, reference, samePaths) {
			rows = append(rows, []paint.Line{who, paint.Dim.Text("all"), paint.Dim.Text("as in the reference")})
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(own)) {
			rows, who = append(rows, []paint.Line{who, look.SlotName(k.Fixture, name), pathList(own[name])}), nil
		}
	}
	return paint.Table(width, rows...)
}

func pathList(paths []string) paint.Line {
	const most = 8
	if len(paths) == 0 {
		return paint.Faint.Text("·")
	}
	text := strings.Join(paths[:min(len(paths), most)], ", ")
	if len(paths) > most {
		text += fmt.Sprintf(" and %s more", model.Number(len(paths)-most))
	}
	return paint.Plain.Text(text)
}

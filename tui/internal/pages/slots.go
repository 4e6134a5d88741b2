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

// mostSlots bounds the rows of each table, and the faults told of each answer.
const mostSlots = 200

// slotsOfAnswer is where one answer that completed has its slots, and what is wrong with that.
type slotsOfAnswer struct {
	places map[string][]string
	// faults are by the reference's slot.
	faults map[string][]compare.SlotFault
}

// Slots shows where the input binds each slot, and where each answer has it.
func Slots(k *compare.Case, width int) []paint.Line {
	of, faulty := map[*compare.Answer]*slotsOfAnswer{}, map[string]bool{}
	var explanations []paint.Line
	for _, group := range k.Groups() {
		if !group[0].Completed() {
			continue
		}
		own := &slotsOfAnswer{compare.SlotPlaces(group[0].Result.Actual.Members()), map[string][]compare.SlotFault{}}
		faults := k.SlotFaults(group[0])
		for i, fault := range faults {
			own.faults[fault.Want], faulty[fault.Want] = append(own.faults[fault.Want], fault), true
			if i < mostSlots {
				explanations = append(explanations, said(look.Check(false), model.Some(group.Implementations()), fault.String(), width)...)
			}
		}
		explanations = append(explanations, more(len(faults)-mostSlots, "fault")...)
		for _, a := range group {
			of[a] = own
		}
	}
	if len(k.Fixture.Slots) == 0 && len(explanations) == 0 {
		return sentence(paint.Dim, "This fixture declares no slots. A slot names an opaque boundary, such as domain-a, that cannot be compared by its bytes (§5).", width)
	}
	slots, bound, reference := look.SlotsOf(k.Fixture), k.InputSlots(), compare.SlotPlaces(k.Fixture.Expected.Members())
	names := k.Fixture.Slots
	if len(names) > mostSlots { // then those at fault must be among the ones shown
		sound := func(name string) bool { return !faulty[name] }
		names = slices.Concat(slices.DeleteFunc(slices.Clone(names), sound), slices.DeleteFunc(slices.Clone(names), func(name string) bool { return faulty[name] }))[:mostSlots]
	}
	table := newAnswerTable(k, paint.Heads("slot", "bound by input", "in the reference at")...)
	for _, name := range names {
		table.add(func(a *compare.Answer) paint.Line { return of[a].cell(slots, name, len(reference[name]) > 0) },
			slots.Name(name), pathList(bound[name]), pathList(reference[name]))
	}
	return parts(append(table.draw(width), more(len(k.Fixture.Slots)-len(names), "slot")...), explanations,
		titled("Where each has its slots", slotPlaces(k, slots, of, reference, width)))
}

// cell shows what stands where the reference has a slot.
func (s *slotsOfAnswer) cell(slots look.Slots, name string, expected bool) paint.Line {
	const mostFaults = 8
	if s == nil {
		return paint.Dim.Text("no answer")
	}
	var cells []paint.Line
	for _, fault := range s.faults[name][:min(len(s.faults[name]), mostFaults)] {
		glyph, style := slots.Glyph(fault.Got)
		cells = append(cells, paint.Spaced(1, style.Text(glyph), paint.Bad.Text(string(fault.Kind))))
	}
	glyph, style := slots.Glyph(name)
	switch {
	case len(cells) > 0:
		return paint.Spaced(1, slices.Concat(cells, more(len(s.faults[name])-mostFaults, "fault"))...)
	case len(s.places[name]) > 0:
		return style.Text(glyph)
	case expected:
		return paint.Bad.Text("absent")
	}
	return paint.Faint.Text("·")
}

func slotPlaces(k *compare.Case, slots look.Slots, of map[*compare.Answer]*slotsOfAnswer, reference map[string][]string, width int) []paint.Line {
	samePaths := func(a, b []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	var rows [][]paint.Line
	for _, group := range k.Groups() {
		if of[group[0]] == nil {
			continue
		}
		own, who := of[group[0]].places, paint.Bold.Text(model.Some(group.Implementations()))
		if len(own) > 0 && maps.EqualFunc(own, reference, samePaths) {
			rows = append(rows, []paint.Line{who, paint.Dim.Text("all"), paint.Dim.Text("as in the reference")})
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(own))[:min(len(own), mostSlots)] {
			rows, who = append(rows, []paint.Line{who, slots.Name(name), pathList(own[name])}), nil
		}
		if len(own) > mostSlots {
			rows = append(rows, append([]paint.Line{nil}, more(len(own)-mostSlots, "slot")...))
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

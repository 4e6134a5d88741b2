package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"triptych/compare"
	"triptych/model"
)

func TestSlotFaults(t *testing.T) {
	for _, test := range []struct {
		name      string
		want, got node
		faults    []string
	}{
		{"kept", slots("a", "b"), slots("a", "b"), nil},
		{"collapsed", slots("a", "b"), slots("a", "a"), []string{"collapsed a and b at [artifact.s1]"}},
		{"collapsed into a third", slots("a", "b"), slots("c", "c"), []string{"collapsed b and a at [artifact.s0]", "collapsed a and b at [artifact.s1]"}},
		{"split", slots("a", "a", "a"), slots("a", "b", "b"), []string{"split a into a and b at [artifact.s1 artifact.s2]"}},
		{"a renaming is no match", slots("a", "b"), slots("b", "a"),
			[]string{"has b where the input binds a (§5) at [artifact.s0]", "has a where the input binds b (§5) at [artifact.s1]"}},
		{"undeclared", slots("a"), slots("0x7f"), []string{"has 0x7f, which the fixture does not declare at [artifact.s0]"}},
		{"undeclared in a new field", slots("a"), slots("a", "z"), []string{"has z, which the fixture does not declare at [artifact.s1]"}},
	} {
		k := newScene(accepted(test.want)).fails(rust, 0, accepted(test.got)).first()
		var faults []string
		for _, fault := range k.SlotFaults(k.Answers[rust]) {
			deed, _, _ := strings.Cut(fault.String(), ":")
			faults = append(faults, fmt.Sprint(deed, " at ", fault.Paths))
		}
		expect(t, test.name, faults, test.faults)
	}
}

// collapsing has rust give the first of so many slots for all of them.
func collapsing(slotCount int) *scene {
	names, collapsed := make([]string, slotCount), make([]string, slotCount)
	for i := range names {
		names[i], collapsed[i] = fmt.Sprint("d", i), "d0"
	}
	s := newScene(accepted(slots(names...))).fails(rust, 0, accepted(slots(collapsed...)))
	s.fixture().Slots = names
	return s
}

func TestManyCollapsedSlotsAreToldBriefly(t *testing.T) {
	k := collapsing(1000).first()
	faults := k.SlotFaults(k.Answers[rust])
	expect(t, "faults", len(faults), 999)
	expect(t, "the last", faults[998].String(), "collapsed d0, d1, d2 and 997 more: distinct slots need distinct boundaries (§5)")
}

func TestSlotPlaces(t *testing.T) {
	members := []model.Field{field("host", slot("a")), field("draft", record(field("a.b", list(number(1), some(slot("a")), slot("b")))))}
	expect(t, "places", compare.SlotPlaces(members), map[string][]string{"a": {"host", `draft["a.b"][1]`}, "b": {`draft["a.b"][2]`}})
}

package page

import (
	"slices"
	"strconv"

	"triptych/compare"
	"triptych/compare/view"
	"triptych/model"
)

// selection is a set of fixtures.
type selection struct {
	// Key names it in an address, and stays the same from one page to the next where it can.
	Key   string `json:"key"`
	Title string `json:"title"`
	// Steps alternate between how many fixtures of the list to pass over, and how many to take.
	Steps []int `json:"steps"`
}

// linkTo adds a selection, and returns a link to it that counts its fixtures.
func (b *builder) linkTo(name, title string, cases []*compare.Case) link {
	key := name
	for number := 2; b.keys[key]; number++ {
		key = name + "~" + strconv.Itoa(number)
	}
	b.keys[key] = true
	positions := make([]int, len(cases))
	for i, k := range cases {
		positions[i] = b.positions[k.Index]
	}
	slices.Sort(positions)
	b.Selections = append(b.Selections, selection{Key: key, Title: title, Steps: stepsThrough(positions)})
	return link{Text: view.Plain.Text(model.Plural(len(cases), "fixture")), Selection: key}
}

func stepsThrough(sorted []int) (steps []int) {
	next := 0
	for i, position := range sorted {
		if i == 0 || position > next {
			steps = append(steps, position-next, 0)
		}
		steps[len(steps)-1]++
		next = position + 1
	}
	return steps
}

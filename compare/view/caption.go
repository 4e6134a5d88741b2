package view

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"triptych/compare"
	"triptych/model"
)

const (
	digits    = "0123456789"
	hexDigits = digits + "abcdef"
)

// endsInHash reports whether an id's last word is a run of hex digits too long to be a count.
func endsInHash(id string) bool {
	const minHash = 8
	stem := strings.TrimRight(id, hexDigits)
	last, _ := utf8.DecodeLastRuneInString(stem)
	return len(id)-len(stem) >= minHash && !unicode.IsLetter(last)
}

// captions describes each fixture whose id says nothing: one that ends in a hash,
// or that only a number tells from many others.
func captions(cases []*compare.Case) map[string]string {
	const manyAlike = 20
	stem := func(id string) string { return strings.TrimRight(id, digits) }
	stems, titles := map[string]int{}, map[string]int{}
	var described []*model.Fixture
	for _, k := range cases {
		if f := k.Fixture; f.Title != "" || len(f.Input) > 0 {
			described = append(described, f)
			stems[stem(f.ID)]++
			titles[f.Title]++
		}
	}
	found := map[string]string{}
	for _, f := range described {
		if stem(f.ID) == "" || stems[stem(f.ID)] >= manyAlike || endsInHash(f.ID) {
			found[f.ID] = caption(f, titles[f.Title] == 1)
		}
	}
	return found
}

// caption returns a fixture's title and, unless that tells it from all others, its input.
func caption(f *model.Fixture, hasOwnTitle bool) string {
	const maxValue = 120
	// A draft's title says where it came from, and not what it is.
	showsTitle := strings.TrimSpace(f.Title) != "" && (!f.Draft || len(f.Input) == 0)
	var inputs []string
	for _, input := range f.Input {
		value := input.Value
		if value != nil && value.Kind == model.Optional {
			value = value.Inner
		}
		if value == nil {
			continue
		}
		if value.Value == f.Title { // as an input it is quoted, which shows its spaces
			showsTitle = false
		}
		inputs = append(inputs, value.Inline(maxValue))
	}
	switch {
	case !showsTitle:
		return strings.Join(inputs, " ")
	case hasOwnTitle:
		return f.Title
	}
	return strings.Join(append([]string{f.Title}, inputs...), " ")
}

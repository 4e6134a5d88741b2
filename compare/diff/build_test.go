package diff_test

import (
	"flag"
	"fmt"
	"testing"

	"triptych/compare/diff"
	"triptych/compare/internal/sample"
	"triptych/model"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so -rapid.seed and -rapid.checks still apply.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

type node = *model.Node

// Short names keep a nested tree readable on one line.
var (
	text     = sample.Text
	slot     = sample.Slot
	some     = sample.Some
	list     = sample.List
	set      = sample.Set
	number   = sample.Number
	numbers  = sample.Numbers
	field    = sample.Field
	record   = sample.Record
	accepted = sample.Accepted
)

func located(differences []diff.Difference) []string {
	places := []string{}
	for _, difference := range differences {
		places = append(places, string(difference.Kind)+" "+difference.Path)
	}
	return places
}

func between(want, got node) []diff.Difference {
	return diff.Differences(&model.Fixture{}, accepted(want), accepted(got))
}

// expect compares two values as fmt prints them.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

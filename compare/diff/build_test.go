package diff_test

import (
	"flag"
	"fmt"
	"strconv"
	"testing"

	"triptych/compare/diff"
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

func text(value string) node  { return &model.Node{Kind: model.String, Value: value} }
func slot(name string) node   { return &model.Node{Kind: model.Slot, Value: name} }
func some(inner node) node    { return &model.Node{Kind: model.Optional, Inner: inner} }
func list(items ...node) node { return &model.Node{Kind: model.List, Items: items} }
func set(items ...node) node  { return &model.Node{Kind: model.Set, Items: items} }

func number(value int) node {
	return &model.Node{Kind: model.Integer, Domain: "u64", Value: strconv.Itoa(value)}
}

func numbers(values ...int) node {
	items := make([]node, len(values))
	for i, value := range values {
		items[i] = number(value)
	}
	return list(items...)
}

func field(name string, value node) model.Field { return model.Field{Name: name, Value: value} }

func record(fields ...model.Field) node {
	return &model.Node{Kind: model.Record, Type: "Grant", Fields: fields}
}

func accepted(artifact node) *model.Observation {
	return &model.Observation{ExecutionState: model.Completed, Outcome: "accepted", Artifact: artifact}
}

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

// Package sample builds small typed trees for the tests of compare and diff.
package sample

import (
	"strconv"

	"triptych/model"
)

// Text returns a string.
func Text(value string) *model.Node { return &model.Node{Kind: model.String, Value: value} }

// Slot returns the slot of that name.
func Slot(name string) *model.Node { return &model.Node{Kind: model.Slot, Value: name} }

// Some returns an optional, which is empty if inner is nil.
func Some(inner *model.Node) *model.Node { return &model.Node{Kind: model.Optional, Inner: inner} }

// List returns a list.
func List(items ...*model.Node) *model.Node { return &model.Node{Kind: model.List, Items: items} }

// Set returns a set, with its items in the order given.
func Set(items ...*model.Node) *model.Node { return &model.Node{Kind: model.Set, Items: items} }

// Number returns a u64.
func Number(value int) *model.Node {
	return &model.Node{Kind: model.Integer, Domain: "u64", Value: strconv.Itoa(value)}
}

// Numbers returns a list of u64.
func Numbers(values ...int) *model.Node {
	items := make([]*model.Node, len(values))
	for i, value := range values {
		items[i] = Number(value)
	}
	return List(items...)
}

// Field returns a field of a [Record].
func Field(name string, value *model.Node) model.Field { return model.Field{Name: name, Value: value} }

// Record returns a record of the type Grant.
func Record(fields ...model.Field) *model.Node {
	return &model.Node{Kind: model.Record, Type: "Grant", Fields: fields}
}

// Accepted returns the observation of a run that accepted its input and gave the artifact.
func Accepted(artifact *model.Node) *model.Observation {
	return &model.Observation{ExecutionState: model.Completed, Outcome: "accepted", Artifact: artifact}
}

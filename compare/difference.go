package compare

import (
	"fmt"

	"triptych/model"
)

// DifferenceKind says how two values differ.
type DifferenceKind string

// The kinds of difference.
const (
	Missing     DifferenceKind = "missing"
	Additional  DifferenceKind = "additional"
	Duplicate   DifferenceKind = "duplicate"
	OtherKind   DifferenceKind = "kind"
	OtherType   DifferenceKind = "type"
	OtherDomain DifferenceKind = "domain"
	OtherValue  DifferenceKind = "value"
	OtherOrder  DifferenceKind = "order"
	OtherSlot   DifferenceKind = "slot"
	Precedence  DifferenceKind = "precedence"
)

// DifferenceKinds lists the kinds of difference.
func DifferenceKinds() []DifferenceKind {
	return []DifferenceKind{Missing, Additional, Duplicate, OtherKind, OtherType, OtherDomain, OtherValue, OtherOrder, OtherSlot, Precedence}
}

// Difference is one place at which a value departs from the one that it is held to.
type Difference struct {
	Kind DifferenceKind
	// Path is such as "artifact.scopes[2]", and Pattern the same without
	// indexes: "artifact.scopes[]".
	Path, Pattern string
	// Want is the value held to, and Got the one found. Either may be absent.
	Want, Got *model.Node

	// name is that of the nearest field, and holder the node that has or lacks Got.
	name   string
	holder *model.Node
}

// Differences lists where got departs from want, each at the deepest place that
// explains it. It is empty exactly when they are equal.
func Differences(fixture *model.Fixture, want, got *model.Observation) []Difference {
	return Align(fixture, Column{Members: want.Members()}, Column{Members: got.Members()}).Differences(1)
}

// Values gives both values on one line each, in at most about limit characters,
// spelled so that what tells them apart shows.
func (d Difference) Values(limit int) (want, got string) {
	want, got = d.Want.Inline(limit), d.Got.Inline(limit)
	switch d.Kind {
	case OtherKind, OtherType, OtherDomain:
		return want + " (" + d.Want.Signature() + ")", got + " (" + d.Got.Signature() + ")"
	case Precedence:
		return FailureText(d.Want), FailureText(d.Got)
	case OtherValue, OtherSlot:
		if want == got {
			return excerpts(d.Want.Text(), d.Got.Text(), limit)
		}
	}
	return want, got
}

// String is such as `value artifact.count: 2, not 3`.
func (d Difference) String() string {
	const limit = 48
	want, got := d.Values(limit)
	switch d.Kind {
	case Missing:
		return fmt.Sprintf("%s %s: %s", d.Kind, d.Path, want)
	case Additional, Duplicate:
		return fmt.Sprintf("%s %s: %s", d.Kind, d.Path, got)
	}
	return fmt.Sprintf("%s %s: %s, not %s", d.Kind, d.Path, got, want)
}

// FailureText gives the tree of a stable failure on one line: "limitExceeded scopes 16".
func FailureText(tree *model.Node) string {
	if tree == nil {
		return tree.Text()
	}
	text := ""
	for _, field := range tree.Fields {
		text += " " + model.Name(field.Value.Value)
	}
	return text[1:]
}

// excerpts cuts two long texts around their first differing character.
func excerpts(want, got string, limit int) (wantPart, gotPart string) {
	a, b := []rune(want), []rune(got)
	from := max(commonPrefix(a, b)-limit/3, 0)
	cut := func(text []rune) string {
		part := string(text[from:min(len(text), from+limit)])
		if from > 0 {
			part = "…" + part
		}
		if from+limit < len(text) {
			part += "…"
		}
		return part
	}
	return cut(a), cut(b)
}

func commonPrefix[T comparable](a, b []T) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func summarise(differences []Difference) string {
	if more := len(differences) - 1; more > 0 {
		return fmt.Sprintf("%s (and %s)", differences[0], model.Plural(more, "more difference"))
	}
	return differences[0].String()
}

package diff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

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

// Difference is one place at which a value departs from the expected one.
type Difference struct {
	// Path is such as "artifact.scopes[2]", and Pattern the same without indexes: "artifact.scopes[]".
	Path    string         `json:"path"`
	Pattern string         `json:"-"`
	Kind    DifferenceKind `json:"kind"`
	// Want is the expected value, and Got the one found. Either may be absent.
	Want *model.Node `json:"expected,omitzero"`
	Got  *model.Node `json:"actual,omitzero"`

	// Steps is the path step by step.
	Steps Path `json:"-"`
	// NoItems is set on an item that is missing from an empty sequence.
	NoItems bool `json:"-"`
}

// Differences lists where got departs from want, each at the deepest place that
// explains it. It is empty exactly when they are equal.
func Differences(fixture *model.Fixture, want, got *model.Observation) []Difference {
	wanted, found := model.DifferingMembers(want, got)
	return Align(fixture, Column{Members: wanted}, Column{Members: found}).Differences(1)
}

// Values returns both values on one line each, in at most about limit characters,
// spelled so that what tells them apart shows.
func (d Difference) Values(limit int) (want, got string) {
	want, got = d.Want.Inline(limit), d.Got.Inline(limit)
	switch d.Kind {
	case OtherKind, OtherType, OtherDomain:
		return want + " (" + d.Want.Signature() + ")", got + " (" + d.Got.Signature() + ")"
	case Precedence:
		return FailureText(d.Want), FailureText(d.Got)
	case OtherOrder:
		if want == got {
			return fromFirstDifferingItem(d.Want, d.Got, limit)
		}
	case OtherValue, OtherSlot:
		if want == got {
			want, got = excerpts(d.Want.Text(), d.Got.Text(), limit)
		}
		wantNote, gotNote := codePoints(d.Want.Value, d.Got.Value)
		return want + wantNote, got + gotNote
	default:
	}
	return want, got
}

// fromFirstDifferingItem formats two long sequences from their first differing item.
// If that still reads the same, it says which item stands there.
func fromFirstDifferingItem(want, got *model.Node, limit int) (wantPart, gotPart string) {
	from := 0
	for from < min(len(want.Items), len(got.Items))-1 && want.Items[from].Equal(got.Items[from]) {
		from++
	}
	rest := func(sequence *model.Node) string {
		lead := fmt.Sprintf("from [%d] ", from)
		return lead + (&model.Node{Kind: model.List, Items: sequence.Items[from:]}).Inline(max(limit-len(lead), limit/2))
	}
	wantPart, gotPart = rest(want), rest(got)
	if wantPart != gotPart {
		return wantPart, gotPart
	}
	wantPart = fmt.Sprintf("item %d at [%d]", from, from)
	if home := slices.IndexFunc(want.Items, got.Items[from].Equal); home >= 0 {
		return wantPart, fmt.Sprintf("item %d at [%d]", home, from)
	}
	return wantPart, fmt.Sprintf("another item at [%d]", from)
}

// codePoints names the first differing characters unless both are ASCII, since
// Cyrillic U+0430 looks just like Latin U+0061.
func codePoints(want, got string) (wantNote, gotNote string) {
	a, b := []rune(want), []rune(got)
	at := CommonPrefix(a, b)
	if len(a) != len(b) || at == len(a) || max(a[at], b[at]) < utf8.RuneSelf {
		return "", ""
	}
	return fmt.Sprintf(" (%U)", a[at]), fmt.Sprintf(" (%U)", b[at])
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
	default:
		return fmt.Sprintf("%s %s: %s, not %s", d.Kind, d.Path, got, want)
	}
}

// FailureText returns the tree of a stable failure on one line: "limitExceeded scopes 16".
func FailureText(tree *model.Node) string {
	if tree == nil {
		return tree.Text()
	}
	parts := make([]string, len(tree.Fields))
	for i, field := range tree.Fields {
		parts[i] = model.Name(field.Value.Value)
	}
	return strings.Join(parts, " ")
}

// excerpts cuts two long texts around their first differing character.
func excerpts(want, got string, limit int) (wantPart, gotPart string) {
	a, b := []rune(want), []rune(got)
	from := max(CommonPrefix(a, b)-limit/3, 0)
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

// CommonPrefix returns the number of leading elements that a and b share.
func CommonPrefix[T comparable](a, b []T) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

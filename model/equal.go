package model

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// Equal reports whether two trees are exactly the same typed value.
func (n *Node) Equal(other *Node) bool {
	return n == other || n.SameHead(other) && n.Inner.Equal(other.Inner) &&
		slices.EqualFunc(n.Items, other.Items, (*Node).Equal) && sameFields(n.Fields, other.Fields)
}

// sameFields compares fields in any order.
func sameFields(a, b []Field) bool {
	if len(a) != len(b) || len(a) == 0 {
		return len(a) == len(b)
	}
	a, b = append(make([]Field, 0, 16), a...), append(make([]Field, 0, 16), b...)
	byName := func(x, y Field) int { return strings.Compare(x.Name, y.Name) }
	slices.SortFunc(a, byName)
	slices.SortFunc(b, byName)
	for i := 1; i < len(a); i++ {
		if a[i].Name == a[i-1].Name { // names alone do not say which fields belong together
			return bytes.Equal(appendFields(nil, a), appendFields(nil, b))
		}
	}
	return slices.EqualFunc(a, b, func(x, y Field) bool { return x.Name == y.Name && x.Value.Equal(y.Value) })
}

// SameHead reports whether two nodes are equal apart from their children.
func (n *Node) SameHead(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.head() == other.head()
}

func (n *Node) head() [4]string {
	return [4]string{string(n.Kind), n.Type, n.Domain, n.Value}
}

// AppendKey appends bytes that are the same for two trees exactly when the
// trees are equal. Stored decisions hold hashes of keys, so the encoding is
// fixed for good.
func (n *Node) AppendKey(key []byte) []byte {
	if n == nil {
		return append(key, 0)
	}
	key = append(key, 1)
	for _, text := range n.head() {
		key = appendText(key, text)
	}
	key = binary.AppendUvarint(key, uint64(len(n.Fields)))
	key = appendFields(key, n.Fields)
	key = binary.AppendUvarint(key, uint64(len(n.Items)))
	for _, item := range n.Items {
		key = item.AppendKey(key)
	}
	return n.Inner.AppendKey(key)
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// appendFields appends the fields' keys in sorted order, so that the order in
// which they were written never shows, not even among repeated names.
func appendFields(key []byte, fields []Field) []byte {
	if len(fields) == 0 {
		return key
	}
	start := len(key)
	spans := make([][2]int, 0, 16)
	for _, field := range fields {
		from := len(key)
		key = field.Value.AppendKey(appendText(key, field.Name))
		spans = append(spans, [2]int{from, len(key)})
	}
	end := len(key)
	slices.SortFunc(spans, func(a, b [2]int) int { return bytes.Compare(key[a[0]:a[1]], key[b[0]:b[1]]) })
	for _, span := range spans {
		key = append(key, key[span[0]:span[1]]...)
	}
	return append(key[:start], key[end:]...)
}

// Equal reports whether two observations agree in every member.
func (o *Observation) Equal(other *Observation) bool {
	if o == other {
		return true
	}
	if o == nil || other == nil {
		return false
	}
	// Comparing whole structs means that a new member cannot be forgotten.
	a, b := *o, *other
	a.Artifact, a.OrderedValues, b.Artifact, b.OrderedValues = nil, nil, nil, nil
	return a == b && o.Artifact.Equal(other.Artifact) && o.OrderedValues.Equal(other.OrderedValues)
}

// Equal reports whether two projections are identical in all 15 items.
func (p Projection) Equal(other Projection) bool {
	a, b := p, other
	a.Expected, a.Actual, b.Expected, b.Actual = nil, nil, nil, nil
	return a == b && p.Expected.Equal(other.Expected) && p.Actual.Equal(other.Actual)
}

package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/big"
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
	if len(a) != len(b) {
		return false
	}
	for i, field := range a {
		if field.Name != b[i].Name {
			return sameSortedFields(sortedFields(make([]Field, 0, 16), a[i:]), sortedFields(make([]Field, 0, 16), b[i:]))
		}
		if !field.Value.Equal(b[i].Value) {
			return slices.ContainsFunc(a[i+1:], func(f Field) bool { return f.Name == field.Name }) && sameKeys(a[i:], b[i:])
		}
	}
	return true
}

func sameSortedFields(a, b []Field) bool {
	for i := 1; i < len(a); i++ {
		if a[i].Name == a[i-1].Name {
			return sameKeys(a, b)
		}
	}
	return slices.EqualFunc(a, b, func(x, y Field) bool { return x.Name == y.Name && x.Value.Equal(y.Value) })
}

// sameKeys compares fields among which a name repeats, so that names alone cannot pair them.
func sameKeys(a, b []Field) bool { return bytes.Equal(appendFields(nil, a), appendFields(nil, b)) }

// sortedFields copies fields into buffer, sorted by length of name and then by name.
// The caller makes the buffer, so that a small one stays on its stack.
func sortedFields(buffer, fields []Field) []Field {
	sorted := append(buffer, fields...)
	slices.SortFunc(sorted, func(a, b Field) int {
		if len(a.Name) != len(b.Name) {
			return len(a.Name) - len(b.Name)
		}
		return strings.Compare(a.Name, b.Name)
	})
	return sorted
}

// SameHead reports whether two nodes are equal apart from their children.
func (n *Node) SameHead(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.Kind == other.Kind && n.Type == other.Type && n.Domain == other.Domain &&
		(n.Value == other.Value || n.Kind == Decimal && exactNumber(n.Value) == exactNumber(other.Value))
}

func (n *Node) head() [4]string {
	if n.Kind == Decimal {
		return [4]string{string(n.Kind), n.Type, n.Domain, exactNumber(n.Value)}
	}
	return [4]string{string(n.Kind), n.Type, n.Domain, n.Value}
}

// exactNumber returns the one spelling of a JSON number's value: its significant
// digits and their exponent. It never writes the zeros out, however many there are.
func exactNumber(spelled string) string {
	mantissa, power, _ := strings.Cut(strings.ToLower(spelled), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return "0"
	}
	exponent, _ := new(big.Int).SetString(cmp.Or(power, "0"), 10)
	exponent.Add(exponent, big.NewInt(int64(len(digits)-len(significant)-len(fraction))))
	if negative {
		significant = "-" + significant
	}
	return significant + "e" + exponent.String()
}

// AppendKey appends bytes that are the same for two trees exactly when the
// trees are equal. Stored decisions hold hashes of keys, so the encoding must
// never change.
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
	fields = sortedFields(make([]Field, 0, 16), fields)
	for len(fields) > 0 {
		sameName := 1
		for sameName < len(fields) && fields[sameName].Name == fields[0].Name {
			sameName++
		}
		key = appendSameNameFields(key, fields[:sameName])
		fields = fields[sameName:]
	}
	return key
}

// appendSameNameFields appends fields of one name in the order of their keys.
func appendSameNameFields(key []byte, fields []Field) []byte {
	if len(fields) == 1 {
		return fields[0].Value.AppendKey(appendText(key, fields[0].Name))
	}
	keys := make([][]byte, len(fields))
	for i := range fields {
		keys[i] = appendSameNameFields(nil, fields[i:i+1])
	}
	slices.SortFunc(keys, bytes.Compare)
	return append(key, slices.Concat(keys...)...)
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

// DifferingMembers names, in the order of [Projection.Members], those in which any of the others differs.
func (p Projection) DifferingMembers(others []Projection) (names []string) {
	note := func(name Member, differs func(Projection) bool) {
		if slices.ContainsFunc(others, differs) {
			names = append(names, string(name))
		}
	}
	note(MemberFixtureID, func(o Projection) bool { return o.FixtureID != p.FixtureID })
	note(MemberFixtureDigest, func(o Projection) bool { return o.FixtureDigest != p.FixtureDigest })
	note(MemberStatus, func(o Projection) bool { return o.Status != p.Status })
	note(MemberReason, func(o Projection) bool { return o.Reason != p.Reason })
	note(MemberExpected, func(o Projection) bool { return !o.Expected.Equal(p.Expected) })
	for _, member := range observationMembers {
		note(member.Name, func(o Projection) bool { return member.differs(o.Actual, p.Actual) })
	}
	note(MemberRepeatCount, func(o Projection) bool { return o.RepeatCountExecuted != p.RepeatCountExecuted })
	return names
}

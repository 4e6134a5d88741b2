package model

import (
	"math/big"
	"slices"
	"strconv"
)

// WhyMalformed says why no correct implementation could produce the node, or
// returns "" if one could. It does not check the node's children.
func (n *Node) WhyMalformed() string {
	const excerpt = 60
	switch n.Kind {
	case Record:
		name := func(f Field) string { return f.Name }
		if at := firstRepeat(n.Fields, func(a, b Field) bool { return a.Name == b.Name }, name); at >= 0 {
			return "the field " + (&Node{Kind: String, Value: n.Fields[at].Name}).Inline(excerpt) + " twice"
		}
	case Set:
		if at := firstRepeat(n.Items, (*Node).Equal, func(item *Node) string { return string(item.AppendKey(nil)) }); at >= 0 {
			return "a set that holds " + n.Items[at].Inline(excerpt) + " twice, as only a rawSet may"
		}
	case Integer:
		if !inDomain(n.Value, n.Domain) {
			return n.Value + ", which is outside the domain " + n.Domain
		}
	default:
	}
	return ""
}

// firstRepeat returns the index of the first item that equals an earlier one, or -1.
// A few items are compared in pairs, since building a key expands every component.
func firstRepeat[T any](items []T, equal func(a, b T) bool, key func(T) string) int {
	const few = 32
	if len(items) > few {
		seen := make(map[string]bool, len(items))
		return slices.IndexFunc(items, func(item T) bool {
			k := key(item)
			repeated := seen[k]
			seen[k] = true
			return repeated
		})
	}
	for at, item := range items {
		if slices.ContainsFunc(items[:at], func(earlier T) bool { return equal(earlier, item) }) {
			return at
		}
	}
	return -1
}

// inDomain checks a value against an iN or uN domain. Any other domain takes all.
func inDomain(decimal, domain string) bool {
	bits, err := strconv.ParseUint(domain[1:], 10, 31)
	if err != nil || domain[0] != 'i' && domain[0] != 'u' {
		return true
	}
	value, _ := new(big.Int).SetString(decimal, 10)
	if domain[0] == 'u' {
		return value.Sign() >= 0 && value.BitLen() <= int(bits)
	}
	if value.Sign() < 0 {
		value.Not(value)
	}
	return value.BitLen() < int(bits)
}

package model

import "slices"

// PlainType labels the records and optionals that stand for JSON's objects and its null.
const PlainType = "JSON"

// AppendPlain appends the tree as ordinary JSON, which keeps only its values. That
// is exact for a tree that came from JSON. In any other, integers and times become
// numbers, bytes their hex digits, and a variant its token or {token: payload}.
func (n *Node) AppendPlain(text []byte) []byte {
	switch {
	case n.Kind == Record:
		text = append(text, '{')
		for i, field := range n.Fields {
			text = appendString(appendComma(text, i), field.Name)
			text = field.Value.AppendPlain(append(text, ':'))
		}
		return append(text, '}')
	case n.Kind.IsSequence():
		text = append(text, '[')
		for i, item := range n.Items {
			text = item.AppendPlain(appendComma(text, i))
		}
		return append(text, ']')
	case n.Kind == Optional && n.Inner == nil:
		return append(text, "null"...)
	case n.Kind == Optional:
		return n.Inner.AppendPlain(text)
	case n.Inner != nil:
		text = appendString(append(text, '{'), n.Value)
		text = n.Inner.AppendPlain(append(text, ':'))
		return append(text, '}')
	case n.Kind == Decimal || n.Kind == Integer || n.Kind == Time || n.Kind == Boolean:
		return append(text, n.Value...)
	}
	return appendString(text, n.Value)
}

// IsPlain reports whether the whole tree is one that JSON can hold without loss.
func (n *Node) IsPlain() bool {
	return n != nil && !n.Contains(func(n *Node) bool {
		switch n.Kind {
		case Record, Optional:
			return n.Type != PlainType || n.Inner != nil
		case List, String, Decimal, Boolean:
			return n.Type != ""
		default:
			return true
		}
	})
}

// KindName returns the node's kind as a person would call it: "object" and "null" where it came from JSON.
func (n *Node) KindName() string {
	switch {
	case n.Type == PlainType && n.Kind == Record:
		return "object"
	case n.Type == PlainType && n.Kind == Optional:
		return "null"
	}
	return string(n.Kind)
}

// PlainKind returns JSON's name for the kind of a node in a plain tree.
func (n *Node) PlainKind() string {
	switch n.Kind {
	case List:
		return "array"
	case Decimal:
		return "number"
	default:
		return n.KindName()
	}
}

// PlainText is [Node.Text] for a node in a plain tree.
func (n *Node) PlainText() string {
	switch {
	case n.Kind == List && len(n.Items) > 0:
		return "array of " + Number(len(n.Items))
	case n.Kind == List, n.Kind == Record && len(n.Fields) == 0:
		return "empty " + n.PlainKind()
	}
	return n.Text()
}

// EqualAsSpelled reports whether n is equal to other and spells each number as it does.
// Only then may one tree be kept or shown in place of the other.
func (n *Node) EqualAsSpelled(other *Node) bool {
	return n.Equal(other) && sameSpelling(n, other)
}

// sameSpelling compares the numbers of two equal trees. A number in a field that has moved counts as respelt.
func sameSpelling(a, b *Node) bool {
	if a == b {
		return true
	}
	if a == nil || b == nil || a.Value != b.Value || len(a.Fields) != len(b.Fields) {
		return false
	}
	for i, field := range a.Fields {
		inPlace := field.Name == b.Fields[i].Name && sameSpelling(field.Value, b.Fields[i].Value)
		if !inPlace && field.Value.ContainsNumber() {
			return false
		}
	}
	return slices.EqualFunc(a.Items, b.Items, sameSpelling) && sameSpelling(a.Inner, b.Inner)
}

// ContainsNumber reports whether a JSON number is anywhere in the tree.
func (n *Node) ContainsNumber() bool {
	return n.Contains(func(n *Node) bool { return n.Kind == Decimal })
}

package model

import "iter"

// Kind is the shape of a [Node], spelled as in the files.
type Kind string

// The kinds of node. A component reference is no kind: readers replace it with
// the tree that it stands for.
const (
	Record     Kind = "record"
	Variant    Kind = "variant"
	Identifier Kind = "identifier"
	String     Kind = "string"
	Integer    Kind = "integer"
	Time       Kind = "time"
	Boolean    Kind = "boolean"
	Bytes      Kind = "bytes"
	List       Kind = "list"
	Tuple      Kind = "tuple"
	Set        Kind = "set"
	RawSet     Kind = "rawSet"
	Optional   Kind = "optional"
	Slot       Kind = "slot"
	// Decimal is a JSON number. Its Value is as it was spelled, and it is equal by exact value.
	Decimal Kind = "number"

	// Token never occurs in a file. It stands for a bare member, such as an
	// outcome, when an observation is viewed as a tree.
	Token Kind = "token"
)

// IsSequence reports whether nodes of the kind hold items.
func (k Kind) IsSequence() bool {
	return k == List || k == Tuple || k == Set || k == RawSet
}

// Node is one value of a typed tree. A nil Node is an absent value.
type Node struct {
	Kind Kind
	// Type is the neutral type label, or a variant's family.
	Type string
	// Value is a scalar in its one normal spelling (decimal without leading
	// zeros, lower-case hex, "true" or "false"), or a variant's token.
	Value string
	// Domain is an integer's domain, such as "u64".
	Domain string
	Fields []Field
	Items  []*Node
	// Inner is an optional's value or a variant's payload.
	Inner *Node
	// Component is set on the root of a tree that a component supplied.
	// It plays no part in equality.
	Component *Component
}

// Field is a named value of a record. A record keeps a repeated name.
type Field struct {
	Name  string
	Value *Node
}

// Component is a frozen tree that fixtures and results cite by id and digest.
type Component struct {
	ID     string
	Path   string
	Digest Digest
	Tree   *Node
	// Slotless is set where the tree is known to hold no slot, which spares searching it.
	Slotless bool
}

// Children yields the nodes directly beneath n.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, field := range n.Fields {
			if !yield(field.Value) {
				return
			}
		}
		for _, item := range n.Items {
			if !yield(item) {
				return
			}
		}
		if n.Inner != nil {
			yield(n.Inner)
		}
	}
}

// Walk calls visit for n and the nodes beneath it, parents first. It leaves
// out the children of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for child := range n.Children() {
		child.Walk(visit)
	}
}

// Contains reports whether match is true for n or for any node beneath it.
func (n *Node) Contains(match func(*Node) bool) bool {
	found := false
	n.Walk(func(n *Node) bool {
		found = found || match(n)
		return !found
	})
	return found
}

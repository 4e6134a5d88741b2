package view

import (
	"slices"
	"strings"

	"triptych/compare/diff"
	"triptych/model"
)

// Naming chooses the words for kinds of value: JSON's own for plain JSON, and otherwise those of typed trees.
type Naming struct{ plain bool }

// NamingOf returns the words that suit some whole trees, of which any may be nil.
func NamingOf(trees ...*model.Node) Naming {
	return Naming{plain: !slices.ContainsFunc(trees, func(n *model.Node) bool { return n != nil && !n.IsPlain() })}
}

// Kind returns "array" or "list".
func (w Naming) Kind(node *model.Node) string {
	if w.plain {
		return node.PlainKind()
	}
	return node.KindName()
}

// Signature returns what is compared besides a node's value. node may be nil.
func (w Naming) Signature(node *model.Node) string {
	if w.plain && node != nil {
		return node.PlainKind()
	}
	return node.Signature()
}

// Text returns a scalar's value, or names a tree: "array of 3".
func (w Naming) Text(node *model.Node) string {
	if w.plain {
		return node.PlainText()
	}
	return node.Text()
}

// aKind returns "an array" or "null".
func (w Naming) aKind(node *model.Node) string {
	kind := w.Kind(node)
	switch {
	case kind == "null" || node.Kind == model.Bytes:
		return kind
	case strings.ContainsAny(kind[:1], "aeiou"):
		return "an " + kind
	}
	return "a " + kind
}

// Naming returns the words for the values in a row.
func (t *Tree) Naming(row *diff.Row) Naming {
	for row.Parent != nil {
		row = row.Parent
	}
	naming, known := t.namings[row]
	if !known {
		trees := make([]*model.Node, len(row.Cells))
		for i, cell := range row.Cells {
			trees[i] = cell.Node
		}
		naming = NamingOf(trees...)
		t.namings[row] = naming
	}
	return naming
}

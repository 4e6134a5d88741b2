package coverage

import (
	"maps"

	"triptych/model"
)

// use is a type that a tree holds, or one field of it.
type use struct {
	label, field string
	isField      bool
}

func (u use) names() []string {
	if u.isField {
		return []string{u.label, u.label + "." + u.field}
	}
	return []string{u.label}
}

// useFinder walks each component once, however many fixtures cite it.
type useFinder struct {
	ofComponent map[*model.Component]map[use]bool
	ofFixture   map[use]bool
}

func newUseFinder() *useFinder {
	return &useFinder{ofComponent: map[*model.Component]map[use]bool{}, ofFixture: map[use]bool{}}
}

// in returns what a fixture's input and reference use. The set is valid until the next call.
func (u *useFinder) in(f *model.Fixture) map[use]bool {
	clear(u.ofFixture)
	for _, tree := range f.Trees() {
		u.collect(u.ofFixture, tree, nil)
	}
	return u.ofFixture
}

// collect adds the uses of a tree, which is that of the component own if it is not nil.
func (u *useFinder) collect(found map[use]bool, tree *model.Node, own *model.Component) {
	tree.Walk(func(n *model.Node) bool {
		if cited := n.Component; cited != nil && cited != own {
			if u.ofComponent[cited] == nil {
				u.ofComponent[cited] = map[use]bool{}
				u.collect(u.ofComponent[cited], n, cited)
			}
			maps.Copy(found, u.ofComponent[cited])
			return false
		}
		if n.Type != "" {
			found[use{label: n.Type}] = true
			for _, field := range n.Fields {
				found[use{label: n.Type, field: field.Name, isField: true}] = true
			}
		}
		return true
	})
}

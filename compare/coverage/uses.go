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

// useFinder walks each component once, however many fixtures cite it.
type useFinder struct {
	ofComponent map[*model.Component]map[use]bool
	ofFixture   map[use]bool
	// names spares joining a type and a field anew for every fixture.
	names map[use][]string
}

func newUseFinder() *useFinder {
	return &useFinder{ofComponent: map[*model.Component]map[use]bool{}, ofFixture: map[use]bool{}, names: map[use][]string{}}
}

// namesOf returns the name of a use's type, and then that of its field.
func (u *useFinder) namesOf(used use) []string {
	names := u.names[used]
	if names == nil {
		names = []string{used.label}
		if used.isField {
			names = append(names, used.label+"."+used.field)
		}
		u.names[used] = names
	}
	return names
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

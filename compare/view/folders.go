package view

import (
	"slices"

	"triptych/compare"
)

// folderTree is the folders that a comparison's ids spell.
type folderTree struct {
	root *folder
	// homes holds each case's folder, by the case's index.
	homes []*folder
}

type folder struct {
	path     string
	parent   *folder
	children []*folder
	// size counts the fixtures at any depth.
	size int
	// suffix is "/" for a folder of files.
	suffix string
}

func newFolderTree(cases []*compare.Case) folderTree {
	tree := folderTree{root: &folder{}, homes: make([]*folder, len(cases))}
	byPath := map[string]*folder{}
	for _, k := range cases {
		home := tree.root
		for path := range compare.Folders(k.Fixture.ID) {
			child := byPath[path]
			if child == nil {
				child = &folder{path: path, parent: home}
				if k.Fixture.ID[len(path)] == '/' {
					child.suffix = "/"
				}
				byPath[path] = child
				home.children = append(home.children, child)
			}
			home = child
		}
		tree.homes[k.Index] = home
	}
	for _, k := range cases {
		if ofSubtests := byPath[k.Fixture.ID]; ofSubtests != nil {
			tree.homes[k.Index] = ofSubtests
		}
		for f := tree.homes[k.Index]; f != nil; f = f.parent {
			f.size++
		}
	}
	// A folder of one fixture would only be one more thing to open.
	for i, home := range tree.homes {
		for home.size == 1 && home.parent != nil {
			home = home.parent
		}
		tree.homes[i] = home
	}
	return tree
}

// branches reports whether the fixtures are in more than one folder.
func (t folderTree) branches() bool {
	return slices.ContainsFunc(t.homes, func(home *folder) bool { return home != t.homes[0] })
}

// group returns the outermost folders that hold some cases.
func (t folderTree) group(cases []*compare.Case, order Order) []*FixtureGroup {
	held := map[*folder][]*compare.Case{}
	for _, k := range cases {
		held[t.homes[k.Index]] = append(held[t.homes[k.Index]], k)
	}
	groups := t.root.subgroups(held, order)
	placeFolders(groups, nil)
	if loose := held[t.root]; loose != nil {
		group := newGroup("", loose, nil, order)
		group.Title, group.Scored = Dim.Text("in no folder"), true
		groups = append(groups, group)
	}
	return groups
}

// subgroups returns a group for each child that holds anything. One that holds only a folder gives way to it.
func (f *folder) subgroups(held map[*folder][]*compare.Case, order Order) (groups []*FixtureGroup) {
	for _, child := range f.children {
		switch inner := child.subgroups(held, order); {
		case held[child] != nil || len(inner) > 1:
			group := newGroup(child.path, held[child], inner, order)
			group.folder, group.Scored, group.Key = child, true, ByFolder.key()
			groups = append(groups, group)
		case len(inner) == 1:
			groups = append(groups, inner[0])
		}
	}
	slices.SortFunc(groups, order.Compare)
	return groups
}

// placeFolders names each folder by what it adds to its parent, which may be nil.
func placeFolders(groups []*FixtureGroup, parent *FixtureGroup) {
	for _, g := range groups {
		name := g.Name
		if parent != nil {
			g.Parent, g.Depth = parent, parent.Depth+1
			name = parent.NameOf(g.Name)
		}
		g.Title = Plain.Text(name + g.folder.suffix)
		placeFolders(g.Groups, g)
	}
}

package model

import "slices"

// WhyUnofficial lists what keeps the corpus from proving compatibility (§19).
// It is empty for an official corpus.
func (c *Corpus) WhyUnofficial() []string {
	var reasons []string
	if c.IsNormalized() {
		reasons = append(reasons, "its outputs are normalised before they are compared")
	}
	if c.Imported != nil {
		reasons = append(reasons, "it was imported from "+c.Imported.From+" results")
	}
	switch {
	case len(c.Omitted) > 0:
		reasons = append(reasons, "the comparison is partial: it leaves out "+FirstFew(c.Omitted))
	case !slices.Equal(c.Implementations, OfficialImplementations()):
		reasons = append(reasons, "its implementations are not exactly swift, rust, dotnet")
	}
	for _, profile := range []string{"p1-6-v1", "p7-v1"} {
		switch required, declared := c.Profiles[profile]; {
		case !declared:
			reasons = append(reasons, "it lacks the profile "+profile)
		case len(Versions{}.Lacking(required)) == 0:
			reasons = append(reasons, "its profile "+profile+" requires no version")
		case len(required.otherThanFirst()) > 0:
			reasons = append(reasons, "its profile "+profile+" requires "+FirstFew(required.otherThanFirst())+", and not version 1 alone")
		case !slices.ContainsFunc(c.Fixtures, func(f *Fixture) bool { return f.Profile == profile && f.State != Retired }):
			reasons = append(reasons, "it has no fixture of the profile "+profile)
		}
	}
	if at := slices.IndexFunc(c.Fixtures, func(f *Fixture) bool { return f.AllowsSeveralAnswers() && f.State != Retired }); at >= 0 {
		reasons = append(reasons, c.Fixtures[at].ID+" has several right answers")
	}
	if holder := c.firstWithNumber(); holder != "" {
		reasons = append(reasons, holder+" has a number, which has no exact integer domain")
	}
	for _, fixture := range c.Fixtures {
		if slices.ContainsFunc(fixture.Input, func(in Input) bool { return in.Source == "" }) {
			return append(reasons, "an input of "+fixture.ID+" has no source class")
		}
	}
	return reasons
}

// firstWithNumber names the first component or current fixture with a node of the kind number, if there is one.
func (c *Corpus) firstWithNumber() string {
	for _, component := range c.Components {
		if holdsOwnNumber(component.Tree) {
			return "the component " + component.ID
		}
	}
	uncited := func(tree *Node) bool { return tree != nil && tree.Component == nil && holdsOwnNumber(tree) }
	for _, f := range c.Fixtures {
		if f.State == Retired {
			continue
		}
		inInput := slices.ContainsFunc(f.Input, func(in Input) bool { return uncited(in.Value) })
		if inInput || uncited(f.Expected.Artifact) || uncited(f.Expected.OrderedValues) {
			return f.ID
		}
	}
	return ""
}

// holdsOwnNumber is [Node.HoldsNumber], but skips the components that the tree cites, which are checked once each.
func holdsOwnNumber(tree *Node) bool {
	found := false
	tree.Walk(func(n *Node) bool {
		found = found || n.Kind == Decimal
		return !found && (n == tree || n.Component == nil)
	})
	return found
}

// otherThanFirst describes each family that is not at exactly version 1, in order.
func (v Versions) otherThanFirst() []string {
	first := Versions{}
	var empty []string
	for family, versions := range v {
		first[family] = []Count{1}
		if len(versions) == 0 {
			empty = append(empty, "no version of "+family)
		}
	}
	slices.Sort(empty)
	return append(first.Lacking(v), empty...)
}

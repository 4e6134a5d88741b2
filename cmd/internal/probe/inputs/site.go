// Package inputs derives inputs from fixtures: smaller ones, and ones that may show a fault.
//
// It runs nothing, never changes a fixture that it is given, and is deterministic for a given seed.
package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"triptych/model"
)

// Draft returns a draft that has only the fixture's input, and runs once.
func Draft(f *model.Fixture) *model.Fixture {
	draft := &model.Fixture{
		ID: f.ID, Revision: 1, Profile: f.Profile, Transition: f.Transition, Kind: model.Semantic, State: model.Active,
		Slots: f.Slots, Input: f.Input, RepeatCount: 1, AnyArtifact: f.AnyArtifact,
	}
	if f.Kind == model.Canonicalization {
		draft.Kind = f.Kind
	}
	draft.MakeDraft()
	return draft
}

// Key returns a digest that two fixtures share exactly when they make the same request.
func Key(f *model.Fixture) model.Digest {
	text, _ := json.Marshal(f.Input) // what was read from JSON can be written as JSON
	return sha256.Sum256(fmt.Appendf(text, "%q%q%q", f.Profile, f.Transition, f.Slots))
}

// Size counts an input's values and the bytes of their text.
func Size(f *model.Fixture) (size int) {
	walkInput(f, func(n *model.Node) { size += 1 + len(textOf(n)) })
	return size
}

// walkInput calls visit for every value in a fixture's input.
func walkInput(f *model.Fixture, visit func(*model.Node)) {
	for _, input := range f.Input {
		input.Value.Walk(func(n *model.Node) bool {
			visit(n)
			return true
		})
	}
}

// IsMalformed reports whether a fixture has input that only a negative one may have (§6).
func IsMalformed(f *model.Fixture) bool {
	return slices.ContainsFunc(f.Input, func(in model.Input) bool { return in.Source == model.MalformedTestOnly })
}

// site is one value within a fixture's input.
type site struct {
	fixture *model.Fixture
	input   int
	node    *model.Node
	// parent is nil at an input's top. index is the place among its children.
	parent *site
	index  int
}

// maxSites bounds the work on one fixture.
const maxSites = 2000

// sitesOf lists a fixture's values, parents first.
func sitesOf(f *model.Fixture) (sites []*site) {
	for i, input := range f.Input {
		sites = append(sites, &site{fixture: f, input: i, node: input.Value})
	}
	for at := 0; at < len(sites); at++ {
		for i, child := range childrenOf(sites[at].node) {
			if len(sites) < maxSites {
				sites = append(sites, &site{f, sites[at].input, child, sites[at], i})
			}
		}
	}
	return sites
}

func childrenOf(n *model.Node) []*model.Node { return slices.Collect(n.Children()) }

// name returns the name of the site's field or input, or "" for an item of a sequence.
func (s *site) name() string {
	switch {
	case s.parent == nil:
		return s.fixture.Input[s.input].Name
	case s.parent.node.Kind == model.Record:
		return s.parent.node.Fields[s.index].Name
	}
	return ""
}

// path returns the site's location, such as "draft.scopes[]".
func (s *site) path() string {
	switch {
	case s.parent == nil:
		return model.Name(s.name())
	case s.parent.node.Kind == model.Record:
		return s.parent.path() + "." + model.Name(s.name())
	case s.parent.node.Kind.IsSequence():
		return s.parent.path() + "[]"
	}
	return s.parent.path()
}

func (s *site) source() model.SourceClass { return s.fixture.Input[s.input].Source }

// with returns a copy of the fixture with node at the site. A nil node removes the site.
func (s *site) with(node *model.Node) *model.Fixture {
	if s.parent != nil {
		return s.parent.with(withChild(s.parent.node, s.index, node))
	}
	changed := *s.fixture
	changed.Input = slices.Clone(changed.Input)
	changed.Input[s.input].Value = node
	if node == nil {
		changed.Input = slices.Delete(changed.Input, s.input, s.input+1)
	}
	return &changed
}

// withMalformed is like with, but marks the input as one that no native type could hold (§6).
func (s *site) withMalformed(node *model.Node) *model.Fixture {
	changed := s.with(node)
	if s.source() != "" && len(changed.Input) == len(s.fixture.Input) {
		changed.Input[s.input].Source = model.MalformedTestOnly
		changed.Input[s.input].Via = ""
	}
	return changed
}

// edited returns a changed copy of a node. The copy no longer cites a component.
func edited(n *model.Node, change func(*model.Node)) *model.Node {
	copied := *n
	copied.Component = nil
	change(&copied)
	return &copied
}

func withValue(n *model.Node, value string) *model.Node {
	return edited(n, func(n *model.Node) { n.Value = value })
}

func withItems(n *model.Node, items []*model.Node) *model.Node {
	return edited(n, func(n *model.Node) { n.Items = items })
}

func withChild(parent *model.Node, index int, child *model.Node) *model.Node {
	return edited(parent, func(n *model.Node) {
		n.Fields = slices.Clone(n.Fields)
		n.Items = slices.Clone(n.Items)
		switch {
		case n.Kind == model.Record && child == nil:
			n.Fields = slices.Delete(n.Fields, index, index+1)
		case n.Kind == model.Record:
			n.Fields[index].Value = child
		case n.Kind.IsSequence() && child == nil:
			n.Items = slices.Delete(n.Items, index, index+1)
		case n.Kind.IsSequence():
			n.Items[index] = child
		default:
			n.Inner = child
		}
	})
}

func isText(n *model.Node) bool {
	return n.Kind == model.String || n.Kind == model.Identifier || n.Kind == model.Bytes
}

// textOf returns a scalar's value. Bytes are decoded from hex.
func textOf(n *model.Node) string {
	if n.Kind == model.Bytes {
		return string(n.Octets())
	}
	return n.Value
}

func withText(n *model.Node, text string) *model.Node {
	if n.Kind == model.Bytes {
		text = hex.EncodeToString([]byte(text))
	}
	return withValue(n, text)
}

// charactersOf splits text into characters, and invalid UTF-8 into bytes.
func charactersOf(text string) []string { return strings.Split(text, "") }

func integerOf(n *model.Node) *big.Int {
	value, _ := new(big.Int).SetString(n.Value, 10) // the reader lets only integers through
	return value
}

// isValid reports whether every value in a fixture's input obeys its own kind and domain.
func isValid(f *model.Fixture) bool {
	isMalformed := func(n *model.Node) bool { return n.WhyMalformed() != "" }
	return !slices.ContainsFunc(f.Input, func(in model.Input) bool { return in.Value.Contains(isMalformed) })
}

// isOuter reports whether the site is a whole input or directly inside one.
func (s *site) isOuter() bool { return s.parent == nil || s.parent.parent == nil }

package inputs

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"triptych/model"
)

// twoFaults gives a negative fixture another's fault too, to see which is reported first (§8.6). Where
// that other's fault lies is not known, so each place at which the two differ is taken over in turn.
func twoFaults(seeds []*model.Fixture) func(*model.Fixture) iter.Seq[edit] {
	const mostFailures, mostPlaces = 32, 12
	// One fixture stands for each failure of a transition.
	standing := map[[2]string][]*model.Fixture{}
	for _, seed := range seeds {
		failure, key := seed.Expected.StableFailure, [2]string{seed.Profile, seed.Transition}
		if !failure.IsZero() && len(standing[key]) < mostFailures && !slices.ContainsFunc(standing[key], func(f *model.Fixture) bool { return f.Expected.StableFailure == failure }) {
			standing[key] = append(standing[key], seed)
		}
	}
	return func(f *model.Fixture) iter.Seq[edit] {
		others := standing[[2]string{f.Profile, f.Transition}]
		return func(yield func(edit) bool) {
			if !slices.ContainsFunc(others, func(other *model.Fixture) bool { return other.ID == f.ID }) {
				return
			}
			for _, other := range others {
				edits := grafts(f, other)
				for _, e := range edits[:min(len(edits), mostPlaces)] {
					if !yield(e) {
						return
					}
				}
			}
		}
	}
}

func grafts(f, donor *model.Fixture) (edits []edit) {
	for i, input := range f.Input {
		if at := slices.IndexFunc(donor.Input, func(in model.Input) bool { return in.Name == input.Name }); at >= 0 {
			edits = append(edits, graftsAt(&site{fixture: f, input: i, node: input.Value}, donor.Input[at].Value, donor, donor.Input[at].Source)...)
		}
	}
	return edits
}

// graftsAt returns an edit for each deepest place at which a value, which may be nil, differs from the site's.
func graftsAt(s *site, value *model.Node, donor *model.Fixture, source model.SourceClass) (edits []edit) {
	graft := func(node *model.Node) edit {
		return edit{fmt.Sprintf("%s has the fault of %s too, at %s", s.fixture.ID, donor.ID, s.path()), func() *model.Fixture {
			if source == model.MalformedTestOnly {
				return declaring(s.withMalformed(node))
			}
			return declaring(s.with(node))
		}}
	}
	switch {
	case s.node.Equal(value):
		return nil
	case value != nil && isText(value) && value.Kind == s.node.Kind && strings.HasSuffix(textOf(s.node), "\n"):
		return []edit{graft(withText(s.node, textOf(s.node)+textOf(value)))}
	case value == nil || s.node.Kind != model.Record || !s.node.SameHead(value):
		return []edit{graft(value)}
	}
	for i, field := range s.node.Fields {
		edits = append(edits, graftsAt(&site{s.fixture, s.input, field.Value, s, i}, fieldOf(value, field.Name), donor, source)...)
	}
	for _, field := range value.Fields {
		if fieldOf(s.node, field.Name) == nil {
			edits = append(edits, graft(edited(s.node, func(n *model.Node) { n.Fields = append(slices.Clip(n.Fields), field) })))
		}
	}
	return edits
}

func fieldOf(record *model.Node, name string) *model.Node {
	if at := slices.IndexFunc(record.Fields, func(f model.Field) bool { return f.Name == name }); at >= 0 {
		return record.Fields[at].Value
	}
	return nil
}

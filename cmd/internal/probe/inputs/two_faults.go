package inputs

import (
	"fmt"
	"slices"
	"strings"

	"triptych/model"
)

// twoFaults adds the fault of one negative fixture to another, to see which fault is reported first (§8.6).
// Where a fixture's fault lies is unknown, so each place where the two differ is copied in turn.
func twoFaults(seeds []*model.Fixture) generator {
	const maxFailures, maxPlaces = 32, 12
	examples := map[[2]string][]*model.Fixture{} // one for each failure, by profile and transition
	for _, seed := range seeds {
		failure := seed.Expected.StableFailure
		key := [2]string{seed.Profile, seed.Transition}
		hasExample := slices.ContainsFunc(examples[key], func(f *model.Fixture) bool { return f.Expected.StableFailure == failure })
		if !failure.IsZero() && !hasExample && len(examples[key]) < maxFailures {
			examples[key] = append(examples[key], seed)
		}
	}
	return func(f *model.Fixture) (edits []edit) {
		donors := examples[[2]string{f.Profile, f.Transition}]
		if !slices.ContainsFunc(donors, func(donor *model.Fixture) bool { return donor.ID == f.ID }) {
			return nil
		}
		for _, donor := range donors {
			var all []edit
			for i, input := range f.Input {
				if at := slices.IndexFunc(donor.Input, func(in model.Input) bool { return in.Name == input.Name }); at >= 0 {
					all = append(all, graftsAt(&site{fixture: f, input: i, node: input.Value}, donor.Input[at].Value, donor, donor.Input[at].Source)...)
				}
			}
			edits = append(edits, all[:min(len(all), maxPlaces)]...)
		}
		return edits
	}
}

// graftsAt returns an edit for each deepest place where the donor's value, which may be nil, differs from the site's.
func graftsAt(s *site, value *model.Node, donor *model.Fixture, source model.SourceClass) (edits []edit) {
	graft := func(node *model.Node) edit {
		return edit{fmt.Sprintf("%s has the fault of %s too, at %s", s.fixture.ID, donor.ID, s.path()), func() *model.Fixture {
			if source == model.MalformedTestOnly {
				return declareSlots(s.withMalformed(node))
			}
			return declareSlots(s.with(node))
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

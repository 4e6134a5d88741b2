package coverage

import (
	"maps"
	"slices"
	"strings"

	"triptych/compare/query"
	"triptych/model"
)

// GapKind is public: scripts read it from the JSON.
type GapKind string

// The kinds of gap.
const (
	// LowerRungOnly is a failure that some fixture's precedence lists, and that none expects.
	LowerRungOnly GapKind = "lower-rung-only"
	// VersionNeverRejected is a version family of which no fixture refuses another version.
	VersionNeverRejected GapKind = "version-never-rejected"
	// NoNegativeFixture is a transition of which no fixture expects a failure.
	NoNegativeFixture GapKind = "no-negative-fixture"
)

// GapKinds lists the kinds of gap.
func GapKinds() []GapKind { return []GapKind{LowerRungOnly, VersionNeverRejected, NoNegativeFixture} }

// Gap is something that the corpus itself names, and does not test.
type Gap struct {
	Kind GapKind `json:"kind"`
	// Subject is the failure, the family or the transition.
	Subject string `json:"subject"`
	// Query selects the fixtures that come nearest to testing it.
	Query string `json:"-"`
}

func findGaps(corpus *model.Corpus, fixtures []*model.Fixture) (gaps []Gap) {
	add := func(kind GapKind, key string, subjects map[string]bool) {
		for _, subject := range slices.Sorted(maps.Keys(subjects)) {
			gaps = append(gaps, Gap{Kind: kind, Subject: subject, Query: query.Narrowed("", key, subject)})
		}
	}
	add(LowerRungOnly, "precedence", neverExpected(fixtures))
	add(VersionNeverRejected, "uses", neverRejected(corpus, fixtures))
	add(NoNegativeFixture, "transition", neverFailing(fixtures))
	return gaps
}

// neverExpected finds the failures that an implementation could lack altogether, since another always comes first.
func neverExpected(fixtures []*model.Fixture) map[string]bool {
	failures := map[string]bool{}
	for _, f := range fixtures {
		for _, failure := range f.Precedence {
			failures[failure.String()] = true
		}
	}
	for _, f := range fixtures {
		delete(failures, f.Expected.StableFailure.String())
	}
	return failures
}

// supportedVersions gathers the versions that any profile requires.
func supportedVersions(corpus *model.Corpus) model.Versions {
	all := model.Versions{}
	for _, required := range corpus.Profiles {
		for family, versions := range required {
			all[family] = append(all[family], versions...)
		}
	}
	return all
}

// neverRejected finds the families for which no negative fixture has an unsupported version in
// its input, or names the family as the field at fault. To fail with a good version shows nothing.
func neverRejected(corpus *model.Corpus, fixtures []*model.Fixture) map[string]bool {
	supported := supportedVersions(corpus)
	families := map[string]bool{}
	for family := range supported {
		families[family] = true
	}
	for _, f := range fixtures {
		if !isNegative(f) || len(families) == 0 {
			continue
		}
		maps.DeleteFunc(families, func(family string, _ bool) bool { return strings.EqualFold(family, f.Expected.StableFailure.Field) })
		for _, input := range f.Input {
			input.Value.Walk(func(n *model.Node) bool {
				versions, inProfile := corpus.Profiles[f.Profile][n.Type]
				if !inProfile {
					versions = supported[n.Type]
				}
				if families[n.Type] && isOtherVersion(n, versions) {
					delete(families, n.Type)
				}
				return true
			})
		}
	}
	return families
}

// isOtherVersion reports whether a node is a scalar that spells none of the versions, as 1 or as v1.
func isOtherVersion(n *model.Node, versions []model.Count) bool {
	number := strings.TrimLeft(n.Value, "vV")
	return n.Value != "" && !slices.ContainsFunc(versions, func(version model.Count) bool { return version.String() == number })
}

// neverFailing finds the transitions that could refuse an input, and never have to.
func neverFailing(fixtures []*model.Fixture) map[string]bool {
	transitions := map[string]bool{}
	for _, f := range fixtures {
		if couldBeRefused(f) {
			transitions[f.Transition] = true
		}
	}
	for _, f := range fixtures {
		if isNegative(f) {
			delete(transitions, f.Transition)
		}
	}
	return transitions
}

// couldBeRefused holds where an input states its source class. Plain vectors and imported results state none,
// and many, such as those of a hash or of Markdown, have no bad input. Nor has a test of equality.
func couldBeRefused(f *model.Fixture) bool {
	return f.Expected.EqualityRelation == "" && slices.ContainsFunc(f.Input, func(input model.Input) bool { return input.Source != "" })
}
